//! A party's screen, for its host and for a guest alike.

use super::play::CardEditor;
use super::popup::{Choice, Dialog, Prompt, Purpose, ask, take_offer};
use super::selection::Pick;
use super::{AppMode, Controller, Effect, Input, Selection, Session, Transition};
use crate::games::AnyMove;
use crate::games::bingo::Card;
use crate::group::party::{Command, HostCommand, Rules, Stage, View};
use crate::group::{Offer, Setting};
use crate::keys::Action;
use crate::lobby::{ClientMessage, GroupId};
use crate::text::{Phrase, tr};

/// These reuse keys that have no other use at a party.
pub(crate) const NEXT_STEP: Action = Action::NewGame;
pub(crate) const CLAIM: Action = Action::Analyse;
pub(crate) const CHECK_CARD: Action = Action::Comment;
pub(crate) const SHOW_CODE: Action = Action::Focus;
pub(crate) const MARK_FOR_ME: Action = Action::TryAgain;
const JOIN: Action = Action::SitDown;
const REMOVE: Action = Action::Delete;
const CHANGE_PACE: Action = Action::ChangeRule;

/// A row of the host's form, before the first round.
pub(crate) enum Row {
    Setting(Setting<Rules>),
    Join,
    AddComputer,
    Start,
}

pub(crate) struct PartyScreen {
    pub(crate) view: View,
    /// It has the cursor on one's own card too, once that is written or dealt.
    pub(crate) card_editor: CardEditor,
    pub(crate) selection: Selection,
    /// The QR code fills the screen.
    pub(crate) shows_code: bool,
    /// The selected one of this machine's addresses.
    pub(crate) address: Selection,
}

fn send(command: impl Into<Command>, session: &mut Session) -> Transition {
    session.send_to_lobby(ClientMessage::InParty(command.into()));
    Transition::Stay
}

/// Asks for a card. On a server everybody has a name already.
pub(super) fn join(session: &mut Session) -> Transition {
    match (session.mode, session.settings.player.name.clone()) {
        (AppMode::Club, name) => send(Command::Join(name), session),
        (AppMode::Home | AppMode::Friend, name) => Prompt::show(Purpose::PartyName, name),
    }
}

impl PartyScreen {
    pub(super) fn new(view: View) -> Self {
        Self {
            card_editor: CardEditor::with(view.draft()),
            view,
            selection: Selection::default(),
            shows_code: false,
            address: Selection::default(),
        }
    }

    pub(super) fn update(&mut self, view: View, session: &mut Session) {
        if view.hall.has_moved_on_from(&self.view.hall) {
            session.clear_notices();
        }
        if view.is_writing() != self.view.is_writing() || view.hall.round != self.view.hall.round {
            self.card_editor = CardEditor::with(view.draft());
        }
        self.shows_code &= view.hall.stage == self.view.hall.stage;
        self.view = view;
        self.selection = Selection::at(
            self.selection
                .row()
                .min(self.rows().len().saturating_sub(1)),
        );
    }

    /// The link for phones, if there is one to pass on.
    pub(crate) fn link(&self, session: &Session) -> Option<String> {
        match &session.invitation {
            _ if self.view.hall.stage == Stage::Ended => None,
            Some(invitation) => Some(invitation.link(invitation.addresses[self.address.row()])),
            None => session.link_to(&GroupId::Party(self.view.name.clone())),
        }
    }

    /// The host's form. It is empty for a guest, and during a round.
    pub(crate) fn rows(&self) -> Vec<Row> {
        if !self.view.is_host || self.view.hall.stage != Stage::Gathering {
            return Vec::new();
        }
        let settings = self.view.settings().into_iter().map(Row::Setting);
        settings
            .chain(self.view.may_join().then_some(Row::Join))
            .chain([Row::AddComputer, Row::Start])
            .collect()
    }

    pub(crate) fn join_label(&self) -> Phrase {
        if self.view.is_host {
            tr!("party.play_too")
        } else {
            tr!("party.join")
        }
    }

    /// Whether Enter marks or calls the number under the cursor.
    pub(crate) fn is_playing(&self) -> bool {
        let view = &self.view;
        view.may_claim() || view.card().is_some() && view.hall.turn.is_some()
    }

    fn next_step(&self, session: &mut Session) -> Transition {
        match self.view.next_step() {
            Some(offer) => take_offer(offer.map(ClientMessage::InParty), session),
            None if self.view.may_join() => join(session),
            None => Transition::Stay,
        }
    }

    fn menu(&self, session: &Session) -> Dialog {
        let view = &self.view;
        let first = [
            Choice::keyed(view.may_claim(), tr!("party.bingo"), CLAIM),
            view.next_step()
                .map(|offer| Choice::new(offer.label, Input::Action(NEXT_STEP))),
            Choice::keyed(view.may_check_cards(), tr!("party.check"), CHECK_CARD),
        ];
        let (last, offers): (Vec<_>, Vec<_>) = view
            .offers()
            .into_iter()
            .partition(|offer| offer.question.is_some());
        let rest = [
            Choice::keyed(view.may_join(), self.join_label(), JOIN),
            Choice::keyed(
                self.rows().is_empty() && !view.settings().is_empty(),
                tr!("party.change_pace"),
                CHANGE_PACE,
            ),
            Choice::keyed(
                self.link(session).is_some(),
                tr!("party.show_code"),
                SHOW_CODE,
            ),
            Choice::keyed(
                view.removals().next().is_some(),
                tr!("party.remove"),
                REMOVE,
            ),
        ];
        let choices = |offers: Vec<Offer<Command>>| {
            offers
                .into_iter()
                .map(|offer| Choice::from(offer.map(ClientMessage::InParty)))
        };
        let all = first
            .into_iter()
            .flatten()
            .chain(choices(offers))
            .chain(rest.into_iter().flatten())
            .chain(choices(last));
        Dialog::menu(
            tr!("party.title"),
            all.chain([Action::LeaveTable.into()]).collect(),
        )
    }

    fn handle_form(&mut self, input: &Input, session: &mut Session) -> Transition {
        let rows = self.rows();
        match (
            self.selection.handle(input, rows.len()),
            &rows[self.selection.row()],
        ) {
            (Some(Pick::Adjusted(step)), Row::Setting(setting)) => {
                send(HostCommand::SetRules(setting.stepped(step)), session)
            }
            (Some(Pick::Chosen), Row::Setting(setting)) => {
                send(HostCommand::SetRules(setting.stepped(1)), session)
            }
            (Some(Pick::Chosen), Row::Join) => join(session),
            (Some(Pick::Chosen), Row::AddComputer) => send(HostCommand::AddComputer, session),
            (Some(Pick::Chosen), Row::Start) => self.next_step(session),
            _ => Transition::Stay,
        }
    }

    fn handle_writing(&mut self, input: &Input, session: &mut Session) -> Transition {
        let before = self.card_editor.draft;
        match self.card_editor.handle(input, &mut session.random) {
            Some(card) => send(Command::Fill(Box::new(card)), session),
            None if self.card_editor.draft != before => {
                send(Command::Draft(self.card_editor.draft), session)
            }
            None => Transition::Stay,
        }
    }

    fn handle_card(&mut self, input: &Input, session: &mut Session) -> Transition {
        let (cursor, Some((card, _))) = (&mut self.card_editor.cursor, self.view.card()) else {
            return Transition::Stay;
        };
        match *input {
            Input::Action(Action::Step(direction)) => {
                *cursor = Card::SIZE.step(*cursor, direction).unwrap_or(*cursor)
            }
            Input::Move(AnyMove::Place(cell)) if Card::SIZE.contains(cell) => {
                *cursor = cell;
                return self.handle_card(&Input::Action(Action::Choose), session);
            }
            Input::Action(Action::Choose) => {
                return send(
                    self.view.command_for(card.0[Card::SIZE.index(*cursor)]),
                    session,
                );
            }
            Input::Action(Action::Digit(digit)) => {
                return Prompt::resume((Purpose::Number, digit.to_string()), None);
            }
            Input::Action(Action::TypeMove) => return Prompt::show(Purpose::Number, String::new()),
            Input::Typed(Purpose::Number, ref typed) => match typed
                .parse()
                .ok()
                .filter(|number| *number > 0 && card.0.contains(number))
            {
                Some(number) => return send(self.view.command_for(number), session),
                None => session.warn(tr!("party.not_on_card", number = typed)),
            },
            _ => {}
        }
        Transition::Stay
    }

    /// While the code fills the screen, the arrows choose among this machine's addresses.
    fn handle_code(&mut self, input: &Input, session: &mut Session) -> Transition {
        let addresses = session
            .invitation
            .as_ref()
            .map_or(1, |it| it.addresses.len());
        self.address.handle_tabs(input, addresses);
        self.shows_code = !matches!(
            input,
            Input::Action(SHOW_CODE | Action::Back | Action::Choose)
        );
        Transition::Stay
    }
}

impl Controller for PartyScreen {
    fn handle(&mut self, input: Input, session: &mut Session) -> Transition {
        let view = &self.view;
        match input {
            Input::Action(Action::Copy) if let Some(link) = self.link(session) => {
                session.effect(Effect::Copy(link));
                session.tell(tr!("friend.copied"));
                Transition::Stay
            }
            _ if self.shows_code => self.handle_code(&input, session),
            Input::Action(SHOW_CODE) => {
                self.shows_code = self.link(session).is_some();
                Transition::Stay
            }
            Input::Action(Action::Back | Action::Choose) if view.hall.stage == Stage::Ended => {
                Transition::Menu
            }
            Input::Action(Action::Back) if self.card_editor.swap_from.take().is_some() => {
                Transition::Stay
            }
            Input::Action(Action::Back) => self.menu(session).show(),
            Input::Action(Action::LeaveTable)
                if session.mode == AppMode::Home && !view.hall.players.is_empty() =>
            {
                ask(Action::LeaveTable, tr!("party.ask_leave"))
            }
            Input::Action(Action::LeaveTable) | Input::Confirmed(Action::LeaveTable) => {
                Transition::Menu
            }
            Input::Action(NEXT_STEP) => self.next_step(session),
            Input::Action(JOIN) => join(session),
            Input::Typed(Purpose::PartyName, name) => send(Command::Join(name), session),
            Input::Action(CLAIM) if view.may_claim() => send(Command::Claim, session),
            Input::Action(MARK_FOR_ME)
                if let Some(hand) = view.hand.as_ref().filter(|_| view.hall.rules.has_caller()) =>
            {
                send(Command::MarkForMe(!hand.is_automatic), session)
            }
            Input::Action(Action::Pause) if view.is_host => {
                send(HostCommand::Pause(!view.hall.is_paused), session)
            }
            Input::Action(CHECK_CARD) if view.may_check_cards() => {
                Prompt::show(Purpose::PrintedCard, String::new())
            }
            Input::Action(Action::Digit(digit)) if view.may_check_cards() && !self.is_playing() => {
                Prompt::resume((Purpose::PrintedCard, digit.to_string()), None)
            }
            Input::Typed(Purpose::PrintedCard, typed) => send(HostCommand::check(&typed), session),
            Input::Action(REMOVE) if view.removals().next().is_some() => Dialog::menu(
                tr!("party.remove"),
                view.removals()
                    .map(|offer| offer.map(ClientMessage::InParty).into())
                    .collect(),
            )
            .show(),
            Input::Action(CHANGE_PACE) if let Some(pace) = view.settings().pop() => {
                let choice = |(label, rules)| {
                    Offer::new(
                        label,
                        ClientMessage::InParty(HostCommand::SetRules(rules).into()),
                    )
                    .into()
                };
                Dialog::menu(pace.label, pace.choices.into_iter().map(choice).collect())
                    .selecting(pace.chosen)
                    .show()
            }
            _ if !self.rows().is_empty() => self.handle_form(&input, session),
            _ if view.is_writing() => self.handle_writing(&input, session),
            _ if self.is_playing() => self.handle_card(&input, session),
            Input::Action(Action::Choose) => self.next_step(session),
            _ => Transition::Stay,
        }
    }
}
