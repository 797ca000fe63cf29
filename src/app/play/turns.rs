//! Passing commands to the referee, and asking the computer for its turn.

use std::time::Duration;

use super::Play;
use crate::app::{WorkerSlot, Selection, Session, Task};
use crate::games::BoardView;
use crate::lobby::{Request, RoomCommand};
use crate::referee::{Choice, Command, Phase, MatchEvent, Player};
use crate::text::tr;

/// Two computers play this many times slower than one answers, so that they can be followed.
const WATCHING_PACE: u32 = 2;
/// The computer waits for show on its own clock, but for no more than one part in this many.
const LARGEST_DELAY_SHARE: u32 = 100;

impl Play {
    /// The one way in which the game changes.
    pub(in crate::app) fn command(
        &mut self,
        player: Player,
        command: Command,
        session: &mut Session,
    ) {
        if self.company.is_some() {
            return session.ask_lobby(Request::AtTable(RoomCommand::Command(command)));
        }
        // A game that was only opened becomes a new one with a person's first command.
        if !self.record().is_live && self.is_person(player) && !session.check_room() {
            return;
        }
        let players = self.record().players;
        match self.table.game.apply(player, command, session.now) {
            Err(refusal) => return session.warn(refusal),
            Ok(MatchEvent::Advised | MatchEvent::Drafted) => return session.autosave(self.record()),
            Ok(MatchEvent::Undone { .. }) => {
                self.paused = self.is_watched();
                if self.paused {
                    self.table.game.pause(session.now);
                }
                self.table
                    .stand_ins(players)
                    .for_each(|notice| session.warn(notice));
            }
            Ok(MatchEvent::DrawOffered) => return self.carry_on(session),
            Ok(MatchEvent::DrawDeclined) => {
                session.tell(tr!("draw.declined", name = self.name_of(player).short));
                return self.carry_on(session);
            }
            Ok(MatchEvent::Acted(_) | MatchEvent::Filled | MatchEvent::Redone | MatchEvent::Ended) => {}
        }
        self.begin_turn();
        self.carry_on(session);
    }

    pub(super) fn begin_turn(&mut self) {
        (self.hint, self.replay, self.is_choice_advised) = (None, None, false);
        (self.afterwards, self.choice, self.filling) = Default::default();
        self.handing_over = self.needs_handover();
        self.paused &= !self.is_over();
        self.point_at_phase();
    }

    /// Puts the cursor, or the pointer among the choices, where Enter makes sense.
    pub(super) fn point_at_phase(&mut self) {
        match self.own_phase() {
            Some(Phase::Fill) => self.filling.sheet = self.record().drafts[self.at_keyboard()],
            // A hasty Enter swaps nothing.
            Some(Phase::Choose(choices)) if self.record().has_sides() => {
                let keep = Choice::Take(self.record().seat_of(self.at_keyboard()));
                self.choice = Selection::at(choices.iter().position(|&it| it == keep).unwrap_or(0));
            }
            Some(Phase::PlaceWithin(reach))
                if self.cursor.point.distance(self.view().grid().centre()) > reach =>
            {
                self.cursor.point = self.view().grid().centre()
            }
            Some(Phase::Pick(offers)) => self.cursor.point = offers[0],
            _ => {}
        }
    }

    fn carry_on(&mut self, session: &mut Session) {
        if self.handing_over {
            self.table.game.pause(session.now);
        }
        session.stop_thinking(WorkerSlot::Opponent);
        session
            .scores
            .note(self.record(), &self.matchup, self.home());
        session.autosave(self.record());
        self.go_on(session);
    }

    /// Lets a flag fall, if its time has come.
    pub(in crate::app) fn tick(&mut self, session: &mut Session) {
        if self.company.is_none() && self.table.game.tick(session.now) {
            self.begin_turn();
            self.carry_on(session);
        }
    }

    /// Pauses a game whose clocks are running, and keeps their reading.
    pub(in crate::app) fn stop_clocks(&mut self, session: &mut Session) {
        let running = self.clocks(session.now).and_then(|clocks| clocks.running);
        if running.is_some() && self.company.is_none() {
            self.paused = true;
            self.table.game.pause(session.now);
            self.carry_on(session);
        }
    }

    /// A command from the keyboard. It outdates any hint that is on its way.
    pub(super) fn act(&mut self, command: Command, session: &mut Session) {
        session.stop_thinking(WorkerSlot::Coach);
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
        self.table
            .game
            .set_live(self.record().is_live || self.is_watched());
        match self.paused || self.handing_over {
            true => self.table.game.pause(session.now),
            false => self.table.game.go_on(session.now),
        }
        session.stop_thinking(WorkerSlot::Opponent);
        if self.table.game.is_paused() {
            session.autosave(self.record());
        }
        self.go_on(session);
    }

    /// Pauses two computers, after one more move.
    pub(super) fn step(&mut self, session: &mut Session) {
        self.paused = true;
        self.table.game.pause(session.now);
        self.table.game.set_live(true);
        if !session.is_thinking(WorkerSlot::Opponent) {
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
        if let Some(player) = game.program_to_ask() {
            let situation = game.situation(player, session.now);
            let affordable = situation
                .clock
                .map_or(min_delay, |(_, left)| left / LARGEST_DELAY_SHARE);
            session.think(Task::Move {
                lineup: self.table.lineup.clone(),
                player,
                situation,
                min_delay: min_delay.min(affordable),
            });
        }
    }

    /// Ends a hand-over, which the clocks have waited for. Returns whether there was one.
    pub(super) fn take_keyboard(&mut self, session: &Session) -> bool {
        if self.handing_over {
            self.table.game.go_on(session.now);
        }
        std::mem::take(&mut self.handing_over)
    }

    pub(super) fn needs_handover(&self) -> bool {
        let both_people = Player::BOTH.iter().all(|&player| self.is_person(player));
        both_people && !self.is_over() && self.record().variant().has_secrets()
    }
}
