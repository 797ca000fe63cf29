//! A browser in a room: what each control sends, and the little that only the page remembers.

use std::time::Duration;

use strum::VariantArray;

use super::{Click, Control, Effect, Route};
use crate::ai::Random;
use crate::app::play::CardEditor;
use crate::app::{Answer, Input};
use crate::coach::{self, Hint, Warning};
use crate::document::Document;
use crate::games::bingo::Card;
use crate::games::{AnyMove, AnyView};
use crate::keys::Action;
use crate::lobby::{ChatPhrase, ClientMessage, RoomCommand, RoomView};
use crate::referee::{Choice, Command, First, GameView, Phase, Situation};
use crate::store::Guide;
use crate::text::{Phrase, ToPhrase, tr};

pub(super) struct Table {
    pub(super) room: RoomView,
    /// When `room` arrived. Its clocks have been running since.
    pub(super) received: Duration,
    pub(super) advice: Advice,
    pub(super) card_editor: CardEditor,
    /// The question that is being asked, and the command that a yes sends.
    pub(super) question: Option<(Phrase, Command)>,
    /// The game, once it is over.
    pub(super) replay: Option<Replay>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Advice {
    #[default]
    None,
    Wanted,
    Move(Hint),
    Choice(Choice),
}

/// A stored or finished game, and how many of its moves are shown.
pub(super) struct Replay {
    pub(super) document: Document,
    pub(super) shown: usize,
}

impl Replay {
    pub(super) fn of(document: Document) -> Self {
        Self {
            shown: document.record.moves().len(),
            document,
        }
    }

    pub(super) fn step(&mut self, click: &Click) {
        self.shown = click
            .parsed()
            .unwrap_or(self.shown)
            .min(self.document.record.moves().len());
    }

    pub(super) fn position(&self) -> AnyView {
        self.document.record.earlier_position(self.shown, None)
    }
}

impl Table {
    pub(super) fn new(room: RoomView, now: Duration) -> Self {
        let card_editor = CardEditor::with(room.game.draft);
        Self {
            replay: room.finished.clone().map(Replay::of),
            room,
            received: now,
            advice: Advice::None,
            card_editor,
            question: None,
        }
    }

    /// Takes a new view of the room. Returns whether a new turn has begun.
    pub(super) fn update(&mut self, room: RoomView, now: Duration) -> bool {
        let turn = |game: &GameView| {
            (
                game.id.clone(),
                game.acts.len(),
                game.is_over(),
                game.is_filling(),
            )
        };
        let is_new_turn = turn(&self.room.game) != turn(&room.game);
        if is_new_turn {
            // The opponent's move must not take away a question about giving up.
            let question = self.question.take().filter(|(_, command)| {
                room.allowed.resign && *command != Command::Move(AnyMove::Pass)
            });
            *self = Self {
                question,
                ..Self::new(room, now)
            };
        } else {
            (self.room, self.received) = (room, now);
        }
        is_new_turn
    }

    pub(super) fn take_advice(&mut self, answer: Answer) {
        self.advice = match answer {
            _ if self.advice != Advice::Wanted => return,
            Answer::Hint(Some(hint)) => Advice::Move(hint),
            Answer::Choice(choice) => Advice::Choice(choice),
            _ => Advice::None,
        };
    }

    /// The guide's warning, against the levels that have one by default.
    pub(super) fn warning(&self) -> Option<Warning> {
        let game = &self.room.game;
        let is_guided =
            Guide::Auto.is_on_at(game.opponent_level()?) && game.own_phase() == Some(&Phase::Move);
        is_guided.then(|| coach::guide(&game.position))?
    }

    /// A reload must neither open a new room in place of one that has closed, nor seat a watcher.
    pub(super) fn route(&self) -> Route {
        let RoomView { id, game, .. } = &self.room;
        match game.is_watched() {
            true => Route::Watch(id.clone()),
            false
                if game.is_over()
                    || game.opponent_level().is_some()
                    || self.room.tournament.is_some() =>
            {
                Route::Table(id.clone())
            }
            false => Route::Room(id.clone()),
        }
    }

    /// Following a link never gives a game up. It only closes a table where nothing has happened.
    pub(super) fn way_out(&self) -> ClientMessage {
        match self.room.has_free_seat() && self.room.game.acts.is_empty() {
            true => ClientMessage::Leave,
            false => ClientMessage::StepAway,
        }
    }

    pub(super) fn click(
        &mut self,
        click: &Click,
        random: &mut Random,
        now: Duration,
    ) -> Result<Vec<Effect>, Phrase> {
        use RoomCommand::Play;
        let (game, question) = (&self.room.game, self.question.take());
        let command = match click.control {
            Control::Play => Play(Command::Move(
                game.position
                    .parse_move(&click.value)
                    .map_err(|why| why.to_phrase())?,
            )),
            Control::Choose
                if let Some(Phase::Choose(choices)) = game.own_phase()
                    && let Some(&choice) = click.parsed().and_then(|at: usize| choices.get(at)) =>
            {
                Play(Command::Choose(choice))
            }
            Control::Pass if game.must_pass() => Play(Command::Move(AnyMove::Pass)),
            Control::Pass => {
                return Ok(self.ask(tr!("play.ask_pass"), Command::Move(AnyMove::Pass)));
            }
            Control::GiveUp => return Ok(self.ask(tr!("play.ask_give_up"), Command::Resign)),
            Control::OfferDraw => return Ok(self.ask(tr!("draw.ask"), Command::OfferDraw)),
            Control::Confirm if let Some((_, command)) = question => Play(command),
            Control::Undo => Play(Command::Undo),
            Control::Hint => return self.ask_for_advice(now),
            Control::AcceptDraw => Play(Command::AcceptDraw),
            Control::DeclineDraw => Play(Command::DeclineDraw),
            Control::AllowUndo => RoomCommand::AllowUndo,
            Control::Decline => RoomCommand::Decline,
            Control::Say
                if let Some(&phrase) = click
                    .parsed()
                    .and_then(|at: usize| ChatPhrase::VARIANTS.get(at)) =>
            {
                RoomCommand::Say(phrase)
            }
            Control::Rematch => RoomCommand::Rematch,
            Control::ClaimWin => RoomCommand::ClaimWin,
            Control::CallOff => RoomCommand::CallOff,
            Control::SitDown => {
                return Ok(vec![Effect::Lobby(ClientMessage::Enter(
                    self.room.id.clone(),
                ))]);
            }
            Control::PlayComputer if let Some(level) = click.parsed() => {
                let challenge = ClientMessage::Challenge(level, game.options, First::Human);
                return Ok([self.way_out(), challenge].map(Effect::Lobby).into());
            }
            Control::Step if let Some(replay) = &mut self.replay => {
                replay.step(click);
                return Ok(Vec::new());
            }
            _ if game.is_filling()
                && let Some(command) = edit_card(&mut self.card_editor, click, random) =>
            {
                Play(command)
            }
            _ => return Ok(Vec::new()),
        };
        Ok(vec![Effect::Lobby(ClientMessage::InRoom(command))])
    }

    fn ask(&mut self, question: Phrase, command: Command) -> Vec<Effect> {
        self.question = Some((question, command));
        Vec::new()
    }

    fn ask_for_advice(&mut self, now: Duration) -> Result<Vec<Effect>, Phrase> {
        let game = &self.room.game;
        match (self.room.allowed.hint, game.is_own_turn()) {
            (false, _) => return Err(tr!("table.not_while_live")),
            (_, false) => return Err(tr!("play.not_your_turn")),
            _ if self.advice != Advice::None => return Ok(Vec::new()),
            _ => self.advice = Advice::Wanted,
        }
        let clocks = game.clocks.map(|clocks| clocks.after(now - self.received));
        let situation = Situation {
            view: game.position.clone(),
            moves: game.moves.clone(),
            seat: game.home,
            phase: game.phase.clone(),
            is_offered_draw: false,
            clock: clocks.map(|clocks| (clocks.control, clocks.left[game.to_act])),
        };
        let note = ClientMessage::InRoom(RoomCommand::Play(Command::TakeAdvice));
        Ok(vec![
            Effect::Lobby(note),
            Effect::Advise(Box::new(situation)),
        ])
    }
}

/// Applies a click to a card that is being written, and returns what the lobby must be told.
pub(super) fn edit_card(
    editor: &mut CardEditor,
    click: &Click,
    random: &mut Random,
) -> Option<Command> {
    let input = match click.control {
        Control::Write => Input::Move(Card::SIZE.points().nth(click.parsed()?)?.into()),
        Control::Shuffle => Input::Action(CardEditor::SHUFFLE),
        Control::Erase => Input::Action(Action::Undo),
        Control::CardDone => return Some(Command::Fill(Box::new(editor.draft.card()?))),
        _ => return None,
    };
    let before = editor.draft;
    editor.handle(&input, random);
    (editor.draft != before).then_some(Command::Draft(editor.draft))
}
