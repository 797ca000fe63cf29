//! A tournament's results for each pair of entrants, and the ranking that follows from them.

use super::PlayedGame;
use super::ratings::{self, Rating};
use crate::referee::Player;

/// One entrant's results against another, or against all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Results {
    pub(crate) wins: u64,
    pub(crate) draws: u64,
    pub(crate) losses: u64,
}

impl Results {
    pub(crate) fn games(self) -> u64 {
        self.wins + self.draws + self.losses
    }

    pub(crate) fn points(self) -> f64 {
        self.wins as f64 + self.draws as f64 / 2.0
    }

    /// The share of the points, from 0 to 1. It is 0 before the first game.
    pub(crate) fn score(self) -> f64 {
        self.points() / self.games().max(1) as f64
    }

    fn plus(self, other: &Self) -> Self {
        Self {
            wins: self.wins + other.wins,
            draws: self.draws + other.draws,
            losses: self.losses + other.losses,
        }
    }
}

pub(crate) struct Crosstable {
    /// A row for each entrant, and a column for each opponent.
    results: Vec<Vec<Results>>,
    forfeits: Vec<u64>,
}

pub(crate) struct Standing {
    pub(crate) entrant: usize,
    /// The rank, from 1. Equal scores share a rank.
    pub(crate) rank: usize,
    pub(crate) results: Results,
    pub(crate) forfeits: u64,
    pub(crate) rating: Rating,
}

impl Crosstable {
    pub(crate) fn new(entrants: usize) -> Self {
        Self {
            results: vec![vec![Results::default(); entrants]; entrants],
            forfeits: vec![0; entrants],
        }
    }

    pub(crate) fn add(&mut self, played: &PlayedGame) {
        for player in Player::BOTH {
            let [entrant, opponent] = [player, player.other()].map(|side| played.entrants[side]);
            let cell = &mut self.results[entrant][opponent];
            *[&mut cell.losses, &mut cell.draws, &mut cell.wins][played.half_points(player)] += 1;
        }
        for (entrant, _) in played.forfeits() {
            self.forfeits[entrant] += 1;
        }
    }

    pub(crate) fn between(&self, entrant: usize, opponent: usize) -> Results {
        self.results[entrant][opponent]
    }

    /// The entrants by score, best first. Entrants with equal scores stay in their given order.
    pub(crate) fn standings(&self) -> Vec<Standing> {
        let total = |row: &Vec<Results>| row.iter().fold(Results::default(), Results::plus);
        let totals: Vec<Results> = self.results.iter().map(total).collect();
        let points = |row: &Vec<Results>| row.iter().map(|cell| cell.points()).collect();
        let ratings = ratings::fit(&Vec::from_iter(self.results.iter().map(points)));
        let standing = |(entrant, rating): (usize, Rating)| {
            let results = totals[entrant];
            let ahead = totals
                .iter()
                .filter(|other| other.score() > results.score());
            Standing {
                entrant,
                rank: 1 + ahead.count(),
                results,
                forfeits: self.forfeits[entrant],
                rating,
            }
        };
        let mut standings: Vec<_> = ratings.into_iter().enumerate().map(standing).collect();
        standings.sort_by_key(|standing| standing.rank);
        standings
    }
}
