//! Moves, undo and redo, and asking the computer for its turn.

use std::time::Duration;

use super::{Play, has_hidden_cards};
use crate::app::{Job, Selection, Session};
use crate::games::{AnyGame, AnyMove, ConcessionReason, Game, History, Seat};
use crate::players::Fault;
use crate::text::{ToPhrase, tr};

/// Two computers play this many times slower than one answers, so that they can be followed.
const WATCHING_PACE: u32 = 2;

impl Play {
    pub(super) fn make_move(&mut self, mv: AnyMove, session: &mut Session) {
        match self.record.history.play(mv) {
            Ok(()) => self.changed(session),
            Err(illegal) => session.warn(illegal),
        }
    }

    pub(super) fn receive_move(&mut self, answer: Result<AnyMove, Fault>, session: &mut Session) {
        match answer {
            Ok(mv) => self.make_move(mv, session),
            Err(Fault::Cancelled) => {}
            Err(fault) => {
                self.concede(
                    self.position().to_move(),
                    ConcessionReason::Forfeit,
                    session,
                );
                self.fault = Some(fault.to_phrase());
            }
        }
    }

    pub(super) fn concede(&mut self, loser: Seat, reason: ConcessionReason, session: &mut Session) {
        match self.record.history.concede(loser, reason) {
            Ok(()) => self.changed(session),
            Err(illegal) => session.warn(illegal),
        }
    }

    /// Goes back to a person's last turn, or by one move where nobody or everybody is one.
    pub(super) fn undo(&mut self, session: &mut Session) {
        let mut earlier = self.record.history.clone();
        while earlier.undo() {
            if self.may_rest_at(&earlier) {
                self.leave_archive(session);
                self.record.history = earlier;
                self.record.assisted = true;
                self.paused = self.is_watched();
                return self.changed(session);
            }
        }
        session.warn(tr!("play.nothing_to_undo"));
    }

    pub(super) fn redo(&mut self, session: &mut Session) {
        if !self.record.history.redo() {
            return session.warn(tr!("play.nothing_to_redo"));
        }
        while !self.may_rest_at(&self.record.history) && self.record.history.redo() {}
        self.changed(session);
    }

    fn may_rest_at(&self, history: &History<AnyGame>) -> bool {
        self.is_watched() || self.is_person(history.position().to_move())
    }

    pub(super) fn toggle_pause(&mut self, session: &mut Session) {
        self.paused = !self.paused;
        session.stop_thinking();
        self.go_on(session);
    }

    /// Pauses two computers, after one more move.
    pub(super) fn step(&mut self, session: &mut Session) {
        self.paused = true;
        if !session.is_thinking() {
            self.ask_for_move(Duration::ZERO, session);
        }
    }

    /// Asks the computer for its move, if that is what the game waits for.
    pub(super) fn go_on(&self, session: &mut Session) {
        if !self.paused {
            let pace = if self.is_watched() { WATCHING_PACE } else { 1 };
            self.ask_for_move(session.beat() * pace, session);
        }
    }

    fn ask_for_move(&self, beat: Duration, session: &mut Session) {
        if !self.is_over() && !self.awaits_person() {
            session.think(Job::Move {
                history: self.record.history.clone(),
                seating: self.seating.clone(),
                beat,
            });
        }
    }

    pub(super) fn needs_handover(&self) -> bool {
        has_hidden_cards(&self.record) && Seat::BOTH.iter().all(|&seat| self.is_person(seat))
    }

    /// Notes that the coach has helped, so that the result is counted apart.
    pub(super) fn mark_assisted(&mut self, session: &mut Session) {
        if !self.is_over() && !std::mem::replace(&mut self.record.assisted, true) {
            session.autosave(&self.record);
        }
    }

    /// Everything that follows any change to the game.
    fn changed(&mut self, session: &mut Session) {
        (self.hint, self.fault, self.replay) = (None, None, None);
        self.afterwards = Selection::default();
        self.handing_over = self.needs_handover();
        session.stop_thinking();
        session.scores.note(&self.record, &self.matchup, self.home);
        session.autosave(&self.record);
        self.go_on(session);
    }
}
