//! A tournament's screen: its standings, and the boards of each round.

use super::popup::{Choice, Dialog, Prompt, Purpose, take_offer};
use super::selection::Pick;
use super::{Controller, Effect, Input, Selection, Session, Transition};
use crate::formats::Format;
use crate::group::Offer;
use crate::group::tournament::{BoardRow, Command, OrganiserCommand, Standing, View};
use crate::keys::{Action, LEFT, RIGHT};
use crate::lobby::{ClientMessage, GroupId};
use crate::text::{Phrase, ToPhrase, tr};

/// These reuse keys that have no other use here.
const NEXT_STEP: Action = Action::NewGame;
const ENTER_PLAYER: Action = Action::TryAgain;
const FILES: Action = Action::Save;

/// A row of the list. The first rows are buttons.
pub(crate) enum Row<'a> {
    Offer(Offer<Command>),
    EnterPlayer,
    Files,
    Menu,
    Standing(&'a Standing),
    Board(&'a BoardRow),
}

pub(crate) struct TournamentScreen {
    pub(crate) view: View,
    /// The standings, and then each round.
    pub(crate) tab: Selection,
    pub(crate) selection: Selection,
}

fn choice(offer: Offer<Command>) -> Choice {
    offer.map(ClientMessage::InTournament).into()
}

impl Row<'_> {
    /// The label of a row that is a button.
    pub(crate) fn label(&self) -> Option<Phrase> {
        Some(match self {
            Self::Offer(offer) => offer.label.clone(),
            Self::EnterPlayer => tr!("contest.enter_player"),
            Self::Files => tr!("contest.files"),
            Self::Menu => tr!("dialog.more"),
            Self::Standing(_) | Self::Board(_) => return None,
        })
    }
}

impl TournamentScreen {
    pub(super) fn new(view: View) -> Self {
        Self {
            tab: Selection::at(view.table.round_under_way()),
            view,
            selection: Selection::default(),
        }
    }

    /// The tab follows the tournament: to each new round, and to the standings once that is over.
    pub(super) fn update(&mut self, view: View) {
        if view.table.round_under_way() != self.view.table.round_under_way() {
            *self = Self::new(view);
        } else {
            self.view = view;
            self.selection = Selection::at(self.selection.row().min(self.rows().len() - 1));
        }
    }

    pub(crate) fn id(&self) -> GroupId {
        GroupId::Tournament(self.view.table.name.clone())
    }

    /// The index of the round that is shown, if the standings are not.
    pub(crate) fn round(&self) -> Option<usize> {
        self.tab.row().checked_sub(1)
    }

    pub(crate) fn rows(&self) -> Vec<Row<'_>> {
        let (view, table) = (&self.view, &*self.view.table);
        // There is always a first button, so that the rows below it stay where they are.
        let otherwise = if table.is_finished {
            Row::Files
        } else {
            Row::Menu
        };
        let mut rows = vec![view.next_step().map_or(otherwise, Row::Offer)];
        if view.is_organiser && table.rounds.is_empty() {
            rows.push(Row::EnterPlayer);
            rows.extend(
                view.offers()
                    .into_iter()
                    .find(|offer| offer.command == Command::Join)
                    .map(Row::Offer),
            );
        }
        match self.round() {
            Some(round) => rows.extend(table.rounds[round].0.iter().map(Row::Board)),
            None => rows.extend(table.standings.iter().map(Row::Standing)),
        }
        rows
    }

    fn menu(&self, session: &Session) -> Transition {
        let view = &self.view;
        let keyed = [
            view.next_step()
                .map(|offer| Choice::new(offer.label, Input::Action(NEXT_STEP))),
            Choice::keyed(
                view.may_enter_others(),
                tr!("contest.enter_player"),
                ENTER_PLAYER,
            ),
            Choice::keyed(
                session.link_to(&self.id()).is_some(),
                tr!("web.copy"),
                Action::Copy,
            ),
            Choice::keyed(!view.table.rounds.is_empty(), tr!("contest.files"), FILES),
        ];
        let choices = keyed
            .into_iter()
            .flatten()
            .chain(view.offers().into_iter().map(choice));
        Dialog::menu(
            view.table.title.to_phrase(),
            choices.chain([Action::MainMenu.into()]).collect(),
        )
        .show()
    }

    /// A terminal cannot be given a file, so this says how `ssh` fetches each.
    fn files(&self) -> Transition {
        let table = &self.view.table;
        let name = shlex::try_quote(&table.name)
            .unwrap_or_default()
            .into_owned();
        let extension = Format::for_sharing(table.rules.options.variant.game()).extension();
        let lines = format!("crosstable {name} > table.csv\ngames {name} > games.{extension}");
        Dialog::message(
            tr!("contest.files"),
            tr!("contest.how_to_fetch", lines = lines),
        )
        .show()
    }

    fn choose(&self, row: Row, session: &mut Session) -> Transition {
        let (title, mut offers) = match row {
            Row::Offer(offer) => {
                return take_offer(offer.map(ClientMessage::InTournament), session);
            }
            Row::EnterPlayer => return Prompt::show(Purpose::Entrant, String::new()),
            Row::Files => return self.files(),
            Row::Menu => return self.menu(session),
            Row::Standing(standing) => (
                self.view.table.name_of(standing).to_phrase(),
                Vec::from_iter(self.view.offer_about(standing)),
            ),
            Row::Board(row) => (
                tr!("contest.board", board = row.board.number + 1),
                self.view.offers_at(row),
            ),
        };
        match &offers[..] {
            [] => Transition::Stay,
            [
                Offer {
                    command: Command::GoTo(_),
                    ..
                },
            ] => take_offer(offers.remove(0).map(ClientMessage::InTournament), session),
            _ => Dialog::menu(title, offers.into_iter().map(choice).collect()).show(),
        }
    }
}

impl Controller for TournamentScreen {
    fn handle(&mut self, input: Input, session: &mut Session) -> Transition {
        match input {
            Input::Action(Action::Back) => return self.menu(session),
            Input::Action(NEXT_STEP) if let Some(offer) = self.view.next_step() => {
                return self.choose(Row::Offer(offer), session);
            }
            Input::Action(ENTER_PLAYER) if self.view.may_enter_others() => {
                return self.choose(Row::EnterPlayer, session);
            }
            Input::Action(FILES) => return self.files(),
            Input::Action(Action::Copy) if let Some(link) = session.link_to(&self.id()) => {
                session.effect(Effect::Copy(link));
                session.tell(tr!("friend.copied"));
            }
            Input::Typed(Purpose::Entrant, name) => session.send_to_lobby(
                ClientMessage::InTournament(OrganiserCommand::Enter(name).into()),
            ),
            Input::Action(LEFT | RIGHT) | Input::Tab(_) => {
                self.tab
                    .handle_tabs(&input, 1 + self.view.table.rounds.len());
                self.selection = Selection::default();
            }
            _ => {
                if self.selection.handle(&input, self.rows().len()) == Some(Pick::Chosen) {
                    return self.choose(self.rows().swap_remove(self.selection.row()), session);
                }
            }
        }
        Transition::Stay
    }
}
