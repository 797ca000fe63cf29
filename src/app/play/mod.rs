//! A game on the screen, whichever game and whoever plays it.

mod controls;
mod matchup;
mod start;
mod turns;

pub(crate) use matchup::{Matchup, Score, Scores, seat_names, side_name};

use super::keys::Action;
use super::{Cursor, Seating, Selection, Session};
use crate::coach::{self, Hint, Warning};
use crate::formats::{Participant, Record};
use crate::games::{AnyGame, BySeat, Game, GameKind, Seat};
use crate::players::PlayerSpec;
use crate::referee::{Difficulty, Opponent};
use crate::text::Phrase;

/// What a finished game offers, Play again first.
pub(crate) const AFTERWARDS: [Action; 3] = [Action::NewGame, Action::Review, Action::MainMenu];

pub(crate) struct Play {
    pub(crate) record: Record,
    /// The seat of the matchup's home side.
    pub(crate) home: Seat,
    pub(crate) cursor: Cursor,
    pub(crate) hint: Option<Hint>,
    /// Why an outside player forfeited.
    pub(crate) fault: Option<Phrase>,
    /// Two computers wait to be told to go on.
    pub(crate) paused: bool,
    /// Two people with hidden cards are changing places; neither card shows.
    pub(crate) handing_over: bool,
    /// How many moves of a finished game are shown, while stepping through it.
    pub(crate) replay: Option<usize>,
    pub(crate) afterwards: Selection,
    matchup: Matchup,
    seating: Seating,
    /// The game was already finished when it was opened, and its record must stay whole.
    archived: bool,
    /// What the menu would have started when this game began.
    offered: start::Offer,
}

impl Play {
    pub(crate) fn position(&self) -> &AnyGame {
        self.record.history.position()
    }

    pub(crate) fn kind(&self) -> GameKind {
        self.position().kind()
    }

    pub(crate) fn is_over(&self) -> bool {
        self.record.history.outcome().is_some()
    }

    pub(crate) fn is_person(&self, seat: Seat) -> bool {
        self.seating.players[seat] == PlayerSpec::Human
    }

    pub(crate) fn is_watched(&self) -> bool {
        !Seat::BOTH.iter().any(|&seat| self.is_person(seat))
    }

    pub(crate) fn awaits_person(&self) -> bool {
        !self.is_over() && self.is_person(self.position().to_move())
    }

    /// The seat whose person is at the keyboard.
    pub(crate) fn viewer(&self) -> Seat {
        if self.awaits_person() {
            self.position().to_move()
        } else {
            self.home
        }
    }

    pub(crate) fn face_up(&self) -> BySeat<bool> {
        if self.handing_over {
            BySeat::new(false, false)
        } else {
            face_up(&self.record)
        }
    }

    pub(crate) fn score(&self, session: &Session) -> Score {
        session.scores.of(self.kind(), &self.matchup)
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
            .guide
            .is_on_at(self.level().unwrap_or(Difficulty::EXPERT));
        (guided && self.awaits_person()).then(|| coach::guide(self.position()))?
    }
}

fn has_hidden_cards(record: &Record) -> bool {
    let hidden = matches!(record.history.position(), AnyGame::Bingo(game) if game.setup().hidden());
    hidden && record.history.outcome().is_none() && record.players.0.contains(&Participant::Human)
}

/// Which Bingo cards the person at the keyboard may see.
pub(crate) fn face_up(record: &Record) -> BySeat<bool> {
    let is_person = |seat| record.players[seat] == Participant::Human;
    let is_viewer = |seat: Seat| {
        is_person(seat) && (!is_person(seat.other()) || record.history.position().to_move() == seat)
    };
    BySeat::from_fn(|seat| !has_hidden_cards(record) || is_viewer(seat))
}
