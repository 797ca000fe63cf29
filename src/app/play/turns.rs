//! Passing commands to the referee, and asking the computer for its turn.

use std::time::Duration;

use super::Play;
use crate::app::{Lane, Selection, Session, Task};
use crate::games::Visible;
use crate::referee::{Command, Happening, Player};

/// Two computers play this many times slower than one answers, so that they can be followed.
const WATCHING_PACE: u32 = 2;

impl Play {
    /// The one way in which the game changes.
    pub(in crate::app) fn command(
        &mut self,
        player: Player,
        command: Command,
        session: &mut Session,
    ) {
        let players = self.record().players;
        match self.table.game.apply(player, command, session.now) {
            Err(refusal) => return session.warn(refusal),
            Ok(Happening::Advised) => return session.autosave(self.record()),
            Ok(Happening::Undone { .. }) => {
                self.paused = self.is_watched();
                self.table
                    .stand_ins(players)
                    .for_each(|notice| session.warn(notice));
            }
            Ok(Happening::Moved(_) | Happening::Redone | Happening::Ended) => {}
        }
        (self.hint, self.replay) = (None, None);
        self.afterwards = Selection::default();
        self.handing_over = self.needs_handover();
        session.stop_thinking(Lane::Opponent);
        session
            .scores
            .note(self.record(), &self.matchup, self.home());
        session.autosave(self.record());
        self.go_on(session);
    }

    /// A command from the keyboard. It outdates any hint that is on its way.
    pub(super) fn act(&mut self, command: Command, session: &mut Session) {
        session.stop_thinking(Lane::Coach);
        self.command(self.at_keyboard(), command, session);
    }

    /// Notes that the coach has helped, so that the result is counted apart.
    pub(super) fn take_advice(&mut self, session: &mut Session) {
        if !self.is_over() && !self.record().assisted {
            self.act(Command::TakeAdvice, session);
        }
    }

    pub(super) fn toggle_pause(&mut self, session: &mut Session) {
        self.paused = !self.paused;
        self.table.game.set_live(true);
        session.stop_thinking(Lane::Opponent);
        self.go_on(session);
    }

    /// Pauses two computers, after one more move.
    pub(super) fn step(&mut self, session: &mut Session) {
        self.paused = true;
        self.table.game.set_live(true);
        if !session.is_thinking(Lane::Opponent) {
            self.ask_for_move(Duration::ZERO, session);
        }
    }

    /// Asks the computer for its move, if that is what the game waits for.
    pub(in crate::app) fn go_on(&self, session: &mut Session) {
        if !self.paused {
            let pace = if self.is_watched() { WATCHING_PACE } else { 1 };
            self.ask_for_move(session.min_delay() * pace, session);
        }
    }

    fn ask_for_move(&self, min_delay: Duration, session: &mut Session) {
        let game = &self.table.game;
        if let Some(player) = game.waiting_for().filter(|&player| !self.is_person(player)) {
            session.think(Task::Move {
                lineup: self.table.lineup.clone(),
                player,
                view: game.view_for(player),
                moves: game.record().moves().to_vec(),
                min_delay,
            });
        }
    }

    pub(super) fn needs_handover(&self) -> bool {
        let both_people = Player::BOTH.iter().all(|&player| self.is_person(player));
        both_people && !self.record().view_for(None).is_whole()
    }
}
