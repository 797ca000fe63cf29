//! The game screen, for all three games and for both local and remote play.
//!
//! [`Play`] holds only the cursor and the like. It gets a view from its [`GameSource`], and gives
//! the user's commands to that.

mod afterwards;
mod card_editor;
mod controls;
mod draws;
mod local;
mod remote;
mod scores;
mod source;
mod start;

pub(crate) use afterwards::{Debrief, NextStep};
pub(crate) use card_editor::CardEditor;
pub(crate) use remote::SAY;
pub(crate) use scores::{Score, Scores};
pub(crate) use source::Captions;
use source::GameSource;
pub(super) use source::SourceEvent;

use super::study::Study;
use super::{Cursor, Selection, Session, Transition, WorkerSlot};
use crate::coach::{self, Hint, Remedy, Warning};
use crate::document::Document;
use crate::games::{AnyView, BoardView, Digits, Seat};
use crate::keys::Action;
use crate::lobby::RoomView;
use crate::referee::{Choice, Command, Difficulty, GameView, Phase, Player};

pub(crate) struct Play {
    source: Box<dyn GameSource>,
    /// The source's view at the time of the latest event.
    pub(crate) view: GameView,
    pub(crate) cursor: Cursor,
    pub(crate) hint: Option<Hint>,
    /// The selected row among an opening's choices, and whether a hint selected it.
    pub(crate) choice: Selection,
    pub(crate) is_choice_advised: bool,
    pub(crate) card_editor: CardEditor,
    /// How many moves of a finished game are shown, while the user steps through it.
    pub(crate) replay: Option<usize>,
    pub(crate) debrief: Debrief,
    /// The board shows the game's mistake in place of its end.
    pub(crate) shows_mistake: bool,
    /// The selected row of [`Self::next_steps`].
    pub(crate) next_step: Selection,
    /// The analysis board that this game was started from.
    pub(crate) origin: Option<Box<Study>>,
}

impl Play {
    fn new(source: impl GameSource + 'static, session: &Session) -> Self {
        let view = source.view(session.now);
        let mut play = Self {
            source: Box::new(source),
            cursor: Cursor::centred(&view.position),
            view,
            hint: None,
            choice: Selection::default(),
            is_choice_advised: false,
            card_editor: CardEditor::default(),
            replay: None,
            debrief: Debrief::None,
            shows_mistake: false,
            next_step: Selection::default(),
            origin: None,
        };
        if play.view.kind().profile().digits == Digits::PickCell {
            play.cursor.move_to_free_place(&play.view.position, None);
        }
        play.begin_turn();
        play
    }

    pub(super) fn begin(self) -> Transition {
        Transition::Begin(Box::new(self))
    }

    pub(crate) fn document(&self) -> Option<Document> {
        self.source.document()
    }

    pub(crate) fn room(&self) -> Option<&RoomView> {
        self.source.room()
    }

    pub(crate) fn allows(&self, action: Action) -> bool {
        self.source.allows(action)
    }

    pub(crate) fn score(&self, session: &Session) -> Score {
        self.source.score(session)
    }

    pub(crate) fn captions(&self, session: &Session) -> Captions {
        self.source.captions(session)
    }

    /// Passes `event` to the source. Returns whether a new turn has begun.
    pub(super) fn notify(&mut self, event: SourceEvent, session: &mut Session) -> bool {
        self.source.notify(event, session);
        self.refresh(session)
    }

    pub(super) fn send(&mut self, player: Player, command: Command, session: &mut Session) {
        self.source.send(player, command, session);
        self.refresh(session);
    }

    /// Sends the user's command to the source, and cancels any hint that is being worked out.
    fn act(&mut self, command: Command, session: &mut Session) {
        session.stop_thinking(WorkerSlot::Coach);
        self.send(self.view.acting_player(), command, session);
    }

    /// Takes a new view from the source. Returns whether a new turn has begun.
    fn refresh(&mut self, session: &mut Session) -> bool {
        // While the user writes a card, the opponent's actions must not reset the screen.
        let turn = |view: &GameView| match view.is_filling() {
            true => Err((view.acting_player(), view.viewer)),
            false => Ok((view.acts.len(), view.awaits_opening, view.is_over())),
        };
        let earlier = std::mem::replace(&mut self.view, self.source.view(session.now));
        let is_new_turn = turn(&earlier) != turn(&self.view);
        if is_new_turn {
            self.begin_turn();
            if self.view.is_over() && !earlier.is_over() {
                self.debrief = Debrief::Wanted;
                self.ask_for_takeaway(session);
            }
        }
        is_new_turn
    }

    /// Forgets the last turn's hint, and puts the cursor or the selection where Enter makes sense.
    fn begin_turn(&mut self) {
        (self.hint, self.replay, self.is_choice_advised) = (None, None, false);
        (self.next_step, self.choice, self.card_editor) = Default::default();
        (self.debrief, self.shows_mistake) = Default::default();
        let (view, centre) = (&self.view, self.view.position.grid().centre());
        match view.own_phase() {
            Some(Phase::Fill) => self.card_editor.draft = view.draft,
            // Select "keep my colour", so that pressing Enter by accident does not swap.
            Some(Phase::Choose(choices)) if view.has_sides => {
                let keep = Choice::Take(view.seats[view.acting_player()]);
                self.choice = Selection::of(choices, &keep);
            }
            Some(&Phase::PlaceWithin(reach)) if self.cursor.point.distance(centre) > reach => {
                self.cursor.point = centre
            }
            // On a small board, the opponent often takes the square under the cursor.
            Some(Phase::Move)
                if view.kind().profile().digits == Digits::PickCell
                    && !self.is_cursor_on_own_move() =>
            {
                self.cursor.move_to_free_place(&view.position, None)
            }
            Some(Phase::Pick(offers)) => self.cursor.point = offers[0],
            _ => {}
        }
    }

    /// A cursor that left the square that was just played would be lost from sight.
    fn is_cursor_on_own_move(&self) -> bool {
        let view = &self.view;
        let mut latest = view.moves.iter().enumerate().rev();
        let own = latest.find(|&(index, _)| view.controlled[view.player_in(Seat::after(index))]);
        own.is_some_and(|(_, &mv)| mv == self.cursor.point.into())
    }

    /// The position on the board, which is an earlier one while the user steps through the game.
    pub(crate) fn shown_position(&self) -> AnyView {
        let earlier = |moves| Some(self.document()?.record.earlier_position(moves, None));
        self.replay
            .and_then(earlier)
            .unwrap_or_else(|| self.view.position.clone())
    }

    /// The side whose stone or card the cursor is on. In an opening, a player places both colours.
    pub(crate) fn cursor_seat(&self) -> Seat {
        match self.view.is_own_turn() {
            true => self.view.position.to_move(),
            false => self.view.home,
        }
    }

    /// The threat that the guide warns the user of, if it is on. One that cannot be stopped gives
    /// nothing away, so it is explained at every level.
    pub(crate) fn warning(&self, session: &Session) -> Option<Warning> {
        let (guide, level) = (
            session.settings.coach.guide,
            self.view.opponent_level().unwrap_or(Difficulty::EXPERT),
        );
        let may_warn = guide.is_on_at(Difficulty::BEGINNER)
            && self.allows(Action::Hint)
            && self.view.own_phase() == Some(&Phase::Move);
        let warning = may_warn.then(|| coach::guide(&self.view.position))??;
        (guide.is_on_at(level) || warning.remedy == Remedy::Undo).then_some(warning)
    }
}
