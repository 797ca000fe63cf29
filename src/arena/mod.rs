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

pub(crate) use game::{PlayedGame, StartPosition, winner_without_a_move};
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
    /// The name in reports, and in the saves of an outside player. It is safe to print.
    pub(crate) name: String,
}

pub(crate) struct Contest<'a> {
    /// The programs that play. There are at least two.
    pub(crate) entrants: Vec<Entrant>,
    pub(crate) program_options: ProgramOptions,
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

/// What an earlier run of the contest has saved of a game.
pub(crate) enum SavedGameState {
    Finished(Box<Record>),
    /// It was not played, but the other game of its pair was, from this position.
    Unplayed(StartPosition),
}

/// The two entrants of one game, and its deal.
struct Pairing {
    entrants: ByPlayer<usize>,
    /// Selects the cards or the opening. Both games of a pair have the same value.
    deal: u64,
}

impl Contest<'_> {
    pub(crate) fn games(&self) -> u64 {
        self.rounds * self.pairings()
    }

    /// Plays until all games are done, `on_game` breaks or `stop` is set. `on_game` gets each game
    /// in order. A game that `load_saved` returns as finished is not played again.
    pub(crate) fn play(
        &self,
        stop: &Cancel,
        load_saved: impl Fn(u64) -> Option<SavedGameState> + Sync,
        on_game: impl FnMut(PlayedGame) -> ControlFlow<()> + Send,
    ) {
        let game = |index| match load_saved(index) {
            Some(SavedGameState::Finished(record)) => Some(PlayedGame::from_saved(
                index,
                self.pairing_of(index),
                *record,
            )),
            Some(SavedGameState::Unplayed(beginning)) => {
                self.play_game(index, Some(beginning), stop)
            }
            None => self.play_game(index, None, stop),
        };
        in_order(self.games(), self.jobs, stop, game, on_game);
    }

    /// The number of games in one round.
    pub(crate) fn pairings(&self) -> u64 {
        let entrants = self.entrants.len() as u64;
        entrants * (entrants - 1) / 2
    }

    /// The entrants of game `index`. Neighbours in the list meet first, then those two apart, and
    /// so on. So a contest that is stopped early has given everyone some games.
    fn pairing_of(&self, index: u64) -> Pairing {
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
        Pairing {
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
                program_options: ProgramOptions::new(Budget::nodes(1), None),
                start: &|_| Gomoku::default().into(),
                regulations: Regulations::default(),
                openings: Openings::None,
                rounds: 2,
                jobs: 1,
                seed: 0,
                tests_idle_winners: false,
            };
            let fixtures = (0..contest.games()).map(|index| contest.pairing_of(index));
            let deals: HashMap<_, _> = fixtures.map(|game| (game.entrants.0, game.deal)).collect();
            assert_eq!(deals.len(), count * (count - 1));
            for (&[a, b], deal) in &deals {
                assert!(a != b && a < count && deals[&[b, a]] == *deal);
                assert_eq!(deals.values().filter(|&other| other == deal).count(), 2);
            }
        }
    }
}
