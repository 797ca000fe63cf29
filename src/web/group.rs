//! A browser at a party or in a tournament: what each control sends.

use serde::de::DeserializeOwned;

use super::table::edit_card;
use super::{Click, Control};
use crate::ai::Random;
use crate::app::play::CardEditor;
use crate::group::Offer;
use crate::group::party::{self, HostCommand};
use crate::group::tournament::{self, OrganiserCommand};
use crate::lobby::ClientMessage;
use crate::referee::Command;
use crate::text::{Language, Phrase};

/// The question that is being asked, and the command that a yes sends.
pub(super) struct Question<C>(pub(super) Option<(Phrase, C)>);

impl<C: DeserializeOwned + PartialEq> Question<C> {
    /// The command that a click on one of `offers` sends, once its question has been answered.
    fn take_click(
        &mut self,
        click: &Click,
        mut offers: impl Iterator<Item = Offer<C>>,
    ) -> Option<C> {
        let asked = self.0.take();
        if click.control == Control::Confirm {
            return asked.map(|(_, command)| command);
        }
        let wanted: C = serde_json::from_str(&click.value)
            .ok()
            .filter(|_| click.control == Control::Offer)?;
        match offers.find(|offer| offer.command == wanted)?.question {
            Some(question) => self.0 = Some((question, wanted)),
            None => return Some(wanted),
        }
        None
    }
}

pub(super) struct PartyPage {
    pub(super) view: party::View,
    pub(super) card_editor: CardEditor,
    pub(super) question: Question<party::Command>,
}

impl PartyPage {
    pub(super) fn new(view: party::View) -> Self {
        Self {
            card_editor: CardEditor::with(view.draft()),
            view,
            question: Question(None),
        }
    }

    /// Takes a new view. Returns whether the game has moved on.
    pub(super) fn update(&mut self, view: party::View) -> bool {
        if view.is_writing() != self.view.is_writing() || view.hall.round != self.view.hall.round {
            self.card_editor = CardEditor::with(view.draft());
        }
        let has_moved_on = view.hall.has_moved_on_from(&self.view.hall);
        self.view = view;
        has_moved_on
    }

    pub(super) fn click(&mut self, click: &Click, random: &mut Random) -> Option<ClientMessage> {
        let view = &self.view;
        let offers = view
            .next_step()
            .into_iter()
            .chain(view.offers())
            .chain(view.removals());
        Some(ClientMessage::InParty(
            match (self.question.take_click(click, offers), click.control) {
                (Some(command), _) => command,
                (_, Control::Join) => party::Command::Join(click.value.clone()),
                (_, Control::Play) => view.command_for(click.parsed()?),
                (_, Control::Claim) => party::Command::Claim,
                (_, Control::CheckCard) => HostCommand::check(&click.value).into(),
                (_, Control::GroupSetting) => {
                    HostCommand::SetRules(click.chosen(view.settings())?).into()
                }
                _ => match edit_card(&mut self.card_editor, click, random)
                    .filter(|_| view.is_writing())?
                {
                    Command::Draft(draft) => party::Command::Draft(draft),
                    Command::Fill(card) => party::Command::Fill(card),
                    _ => return None,
                },
            },
        ))
    }
}

pub(super) struct TournamentPage {
    pub(super) view: tournament::View,
    /// The number of the round that is shown beside the standings. It is 0 before the first.
    pub(super) round: usize,
    pub(super) question: Question<tournament::Command>,
}

impl TournamentPage {
    pub(super) fn new(view: tournament::View) -> Self {
        Self {
            round: view.table.rounds.len(),
            view,
            question: Question(None),
        }
    }

    pub(super) fn update(&mut self, view: tournament::View) {
        if view.table.rounds.len() != self.view.table.rounds.len() {
            self.round = view.table.rounds.len();
        }
        self.view = view;
    }

    pub(super) fn boards(&self) -> &[tournament::BoardRow] {
        self.round
            .checked_sub(1)
            .map_or(&[], |round| &self.view.table.rounds[round].0)
    }

    pub(super) fn click(&mut self, click: &Click, language: Language) -> Option<ClientMessage> {
        let view = &self.view;
        let about_players = view
            .table
            .standings
            .iter()
            .filter_map(|standing| view.offer_about(standing));
        let at_boards = view
            .table
            .rounds
            .iter()
            .flat_map(|(boards, _)| boards)
            .flat_map(|row| view.offers_at(row));
        let offers = view
            .next_step()
            .into_iter()
            .chain(view.offers())
            .chain(about_players)
            .chain(at_boards);
        match (self.question.take_click(click, offers), click.control) {
            (Some(command), _) => Some(ClientMessage::InTournament(command)),
            (_, Control::EnterPlayer) => Some(ClientMessage::InTournament(
                OrganiserCommand::Enter(click.value.clone()).into(),
            )),
            (_, Control::Download) => click
                .parsed()
                .map(|what| ClientMessage::Export(what, language)),
            (_, Control::Join) => Some(ClientMessage::InTournament(tournament::Command::JoinAs(
                click.value.clone(),
            ))),
            (_, Control::Round) => {
                self.round = click
                    .parsed()
                    .filter(|round| (1..=view.table.rounds.len()).contains(round))
                    .unwrap_or(self.round);
                None
            }
            _ => None,
        }
    }
}
