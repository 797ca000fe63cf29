//! A game on the screen, whichever game and whoever plays it. The referee runs it; this is the
//! cursor, the pace, and who is at the keyboard.

mod controls;
mod draws;
mod filling;
mod names;
mod scores;
mod start;
mod table;
mod turns;

pub(crate) use filling::Filling;
pub(super) use names::suggested_name;
pub(crate) use names::{PlayerName, names_for_others, player_names};
pub(crate) use scores::{Score, Scores};
pub(crate) use table::SAY;
pub(super) use table::game_between_people;

use std::time::Duration;

use super::keys::Action;
use super::study::Study;
use super::{Cursor, Selection, Session};
use crate::coach::{self, Hint, Warning};
use crate::games::{AnyView, Seat};
use crate::lobby::RoomView;
use crate::players::{Matchup, PlayerSpec, Table};
use crate::referee::{Clocks, Difficulty, Phase, FileId, OpeningRule, Opponent, Player, Record};

pub(crate) struct Play {
    table: Table,
    matchup: Matchup,
    /// Where the players are at different screens. Then `table` only follows the lobby's game.
    pub(crate) company: Option<RoomView>,
    pub(crate) cursor: Cursor,
    pub(crate) hint: Option<Hint>,
    /// The row among the choices of an opening, and whether the coach has pointed to it.
    pub(crate) choice: Selection,
    pub(crate) is_choice_advised: bool,
    pub(crate) filling: Filling,
    /// The clocks are stopped, or two computers wait to be told to go on.
    pub(crate) paused: bool,
    /// Two people with hidden cards are changing places; neither card shows.
    pub(crate) handing_over: bool,
    /// How many moves of a finished game are shown, while stepping through it.
    pub(crate) replay: Option<usize>,
    pub(crate) afterwards: Selection,
    /// The analysis board that this game goes on from.
    pub(crate) origin: Option<Box<Study>>,
    /// What the menu would have started when this game began.
    offered: start::Offer,
}

impl Play {
    pub(crate) fn record(&self) -> &Record {
        self.table.record()
    }

    pub(super) fn keep_as(&mut self, file: FileId) {
        self.table.game.keep_as(file);
    }

    /// Its autosave is gone, and until the next move nothing may say that it is kept.
    pub(super) fn stop_keeping(&mut self) {
        self.table.game.set_live(false);
    }

    /// The side of the board that the matchup's home side holds.
    pub(crate) fn home(&self) -> Seat {
        self.record().seat_of(self.table.home)
    }

    pub(crate) fn is_over(&self) -> bool {
        self.record().is_over()
    }

    /// Whether this player is a person at this keyboard.
    fn is_person(&self, player: Player) -> bool {
        match self.company {
            Some(_) => self.record().reader == Some(player),
            None => self.table.lineup.specs[player] == PlayerSpec::Human,
        }
    }

    /// What a finished game offers, Play again first.
    pub(crate) fn next_steps(&self) -> [Action; 3] {
        use Action::*;
        match self.company {
            None => [NewGame, Review, MainMenu],
            Some(_) if self.is_watched() => [Review, Analyse, LeaveTable],
            Some(_) => [NewGame, Review, LeaveTable],
        }
    }

    pub(crate) fn is_watched(&self) -> bool {
        !Player::BOTH.iter().any(|&player| self.is_person(player))
    }

    pub(crate) fn awaits_person(&self) -> bool {
        let awaited = self.table.game.waiting_for();
        awaited.is_some_and(|player| self.is_person(player))
    }

    /// The player whom the keyboard speaks for.
    pub(crate) fn at_keyboard(&self) -> Player {
        match self.awaits_person() {
            true => self.record().to_act(),
            false => self.table.home,
        }
    }

    /// The side whose stone or card the cursor is on. In an opening a player places both colours.
    pub(crate) fn cursor_seat(&self) -> Seat {
        match self.awaits_person() {
            true => self.view().to_move(),
            false => self.home(),
        }
    }

    pub(crate) fn clocks(&self, now: Duration) -> Option<Clocks> {
        self.table.game.clocks(now)
    }

    /// Nobody may think about the position while the clocks are stopped.
    pub(crate) fn is_covered(&self) -> bool {
        self.paused && !self.is_watched()
    }

    pub(crate) fn may_pass(&self) -> bool {
        self.table.game.allows_passes()
    }

    /// What a person must do now, if anything.
    pub(crate) fn own_phase(&self) -> Option<Phase> {
        match self.record().reader {
            // At different screens, both write their cards at once.
            Some(own) if self.record().unfilled[own] && !self.is_over() => Some(Phase::Fill),
            _ => self.awaits_person().then(|| self.record().phase()),
        }
    }

    pub(super) fn opening_under_way(&self) -> Option<OpeningRule> {
        self.record()
            .briefing()
            .map(|_| self.record().regulations().opening)
    }

    /// The player whose secrets the screen may show.
    pub(crate) fn viewer(&self) -> Option<Player> {
        (!self.handing_over && !self.is_watched()).then(|| self.at_keyboard())
    }

    /// The position now, as the screen may show it.
    pub(crate) fn view(&self) -> AnyView {
        self.record().view_for(self.viewer())
    }

    pub(crate) fn score(&self, session: &Session) -> Score {
        let Some(RoomView { wins, draws, .. }) = self.company else {
            return session.scores.of(self.record().kind(), &self.matchup);
        };
        Score {
            home: wins[self.table.home],
            guest: wins[self.table.home.other()],
            drawn: draws,
        }
    }

    /// The level that one person is playing against.
    pub(crate) fn level(&self) -> Option<Difficulty> {
        match (&self.matchup.home, &self.matchup.guest) {
            (PlayerSpec::Human, PlayerSpec::BuiltIn(Opponent::Level(level))) => Some(*level),
            _ => None,
        }
    }

    /// What the guide has to say to the person to move.
    pub(crate) fn warning(&self, session: &Session) -> Option<Warning> {
        let guided = session
            .settings
            .coach
            .guide
            .is_on_at(self.level().unwrap_or(Difficulty::EXPERT));
        (guided && self.company.is_none() && self.own_phase() == Some(Phase::Move))
            .then(|| coach::guide(&self.view()))?
    }
}
