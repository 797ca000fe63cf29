//! The running score of each matchup.

use std::collections::HashMap;

use crate::games::{GameKind, Outcome, Seat};
use crate::players::{Matchup, PlayerSpec};
use crate::referee::Record;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Score {
    pub(crate) home: usize,
    pub(crate) guest: usize,
    pub(crate) drawn: usize,
}

/// This run's results, by game id, so that undoing a finished game takes its result back.
#[derive(Default)]
pub(crate) struct Scores(HashMap<Option<String>, Entry>);

struct Entry {
    game: GameKind,
    sides: [PlayerSpec; 2],
    home: Seat,
    outcome: Option<Outcome>,
}

impl Scores {
    pub(super) fn record_result(&mut self, record: &Record, matchup: &Matchup, home: Seat) {
        let entry = Entry {
            game: record.kind(),
            sides: [matchup.home.clone(), matchup.guest.clone()],
            home,
            outcome: record.outcome(),
        };
        self.0.insert(record.id.clone(), entry);
    }

    pub(super) fn of(&self, game: GameKind, matchup: &Matchup) -> Score {
        let sides = [&matchup.home, &matchup.guest];
        let mut score = Score::default();
        for entry in self
            .0
            .values()
            .filter(|entry| entry.game == game && entry.sides.each_ref() == sides)
        {
            match entry.outcome {
                Some(Outcome::Win(seat)) if seat == entry.home => score.home += 1,
                Some(Outcome::Win(_)) => score.guest += 1,
                Some(Outcome::Draw) => score.drawn += 1,
                None => {}
            }
        }
        score
    }
}
