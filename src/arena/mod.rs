//! Contests of many games between programs, and their statistics.
//!
//! Everyone plays everyone, a round at a time. Games come in pairs on one deal or opening, with
//! the seats swapped. Each game has a seed of its own and is counted in its turn, so the result
//! does not depend on how many run at once.

mod game;
mod jobs;
mod openings;
mod ratings;
mod sprt;
mod standings;
mod tally;

use std::ops::ControlFlow;

pub(crate) use game::{Beginning, Played, idle_winner};
pub(crate) use jobs::{cores, in_order};
pub(crate) use openings::Openings;
pub(crate) use sprt::{Sprt, Verdict};
pub(crate) use standings::{Crosstable, Standing};
pub(crate) use tally::Tally;

use crate::ai::Cancel;
use crate::games::AnyGame;
use crate::players::{PlayerSpec, ProgramOptions};
use crate::referee::{ByPlayer, Record, Regulations};

/// A program in a contest.
pub(crate) struct Entrant {
    pub(crate) spec: PlayerSpec,
    /// Safe to print. The records give it to an outside player.
    pub(crate) name: String,
}

pub(crate) struct Contest<'a> {
    /// At least two.
    pub(crate) entrants: Vec<Entrant>,
    pub(crate) terms: ProgramOptions,
    /// The starting position for a seed.
    pub(crate) start: &'a (dyn Fn(u64) -> AnyGame + Sync),
    pub(crate) regulations: Regulations,
    pub(crate) openings: Openings,
    /// How many games each two entrants play.
    pub(crate) rounds: u64,
    /// How many games run at once.
    pub(crate) jobs: usize,
    pub(crate) seed: u64,
    /// Whether a program that wins by a forfeit, without a move, has to show that it can make one.
    pub(crate) tests_idle_winners: bool,
}

/// What an earlier run has left of a game.
pub(crate) enum Recalled {
    Finished(Box<Record>),
    /// The other game of its pair was played from here.
    Unplayed(Beginning),
}

/// Where a game stands in the schedule.
struct Fixture {
    entrants: ByPlayer<usize>,
    /// Shared with the return game.
    deal: u64,
}

impl Contest<'_> {
    pub(crate) fn games(&self) -> u64 {
        self.rounds * self.pairings()
    }

    /// Plays until the games are done, `on_game` breaks or `stop` is raised. `on_game` sees each
    /// game in order. One that `recall` has a finished record of is not played again.
    pub(crate) fn play(
        &self,
        stop: &Cancel,
        recall: impl Fn(u64) -> Option<Recalled> + Sync,
        on_game: impl FnMut(Played) -> ControlFlow<()> + Send,
    ) {
        let game = |index| match recall(index) {
            Some(Recalled::Finished(record)) => {
                Some(Played::recalled(index, self.fixture(index), *record))
            }
            Some(Recalled::Unplayed(beginning)) => self.play_game(index, Some(beginning), stop),
            None => self.play_game(index, None, stop),
        };
        in_order(self.games(), self.jobs, stop, game, on_game);
    }

    /// The number of games in one round.
    pub(crate) fn pairings(&self) -> u64 {
        let entrants = self.entrants.len() as u64;
        entrants * (entrants - 1) / 2
    }

    /// Neighbours in the list meet first, then those two apart, and so on. A contest that is cut
    /// short has thus given everyone some games.
    fn fixture(&self, index: u64) -> Fixture {
        let (round, pairing) = (index / self.pairings(), index % self.pairings());
        let (mut first, mut gap) = (pairing as usize, 1);
        while first + gap >= self.entrants.len() {
            first -= self.entrants.len() - gap;
            gap += 1;
        }
        let mut entrants = [first, first + gap];
        if round % 2 == 1 {
            entrants.reverse();
        }
        Fixture {
            entrants: ByPlayer(entrants),
            deal: round / 2 * self.pairings() + pairing,
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;
    use crate::ai::Budget;
    use crate::games::gomoku::Gomoku;

    #[test]
    fn each_two_meet_once_in_each_seat_on_a_deal_of_their_own() {
        for count in 2..8 {
            let entrant = |_| Entrant {
                spec: PlayerSpec::Human,
                name: String::new(),
            };
            let contest = Contest {
                entrants: (0..count).map(entrant).collect(),
                terms: ProgramOptions::new(Budget::nodes(1), None),
                start: &|_| Gomoku::default().into(),
                regulations: Regulations::default(),
                openings: Openings::None,
                rounds: 2,
                jobs: 1,
                seed: 0,
                tests_idle_winners: false,
            };
            let fixtures = (0..contest.games()).map(|index| contest.fixture(index));
            let deals: HashMap<_, _> = fixtures.map(|game| (game.entrants.0, game.deal)).collect();
            assert_eq!(deals.len(), count * (count - 1));
            for (&[a, b], deal) in &deals {
                assert!(a != b && a < count && deals[&[b, a]] == *deal);
                assert_eq!(deals.values().filter(|&other| other == deal).count(), 2);
            }
        }
    }
}
