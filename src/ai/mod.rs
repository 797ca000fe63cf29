//! Opponents and analysis: a position and a budget go in, a move comes out.

mod budget;
pub(crate) mod gomoku;
mod opponent;

pub(crate) use budget::{Budget, Cancel};
pub(crate) use opponent::{Difficulty, Opponent};
use rand::SeedableRng;
use rand::seq::IndexedRandom;

use crate::games::{AnyGame, AnyMove, Game};

/// The generator behind every choice. Its sequence is the same on every machine.
pub(crate) type Random = rand_pcg::Pcg64Mcg;

/// A built-in opponent, with what it remembers from move to move.
pub(crate) struct Ai {
    opponent: Opponent,
    random: Random,
    gomoku: gomoku::Engine,
}

impl Ai {
    pub(crate) fn new(opponent: Opponent, seed: u64) -> Self {
        Self {
            opponent,
            random: Random::seed_from_u64(seed),
            gomoku: gomoku::Engine::default(),
        }
    }

    /// A legal move, or `None` if the game is over. Cancelling gives the best move found so far.
    pub(crate) fn choose(
        &mut self,
        position: &AnyGame,
        budget: &Budget,
        cancel: &Cancel,
    ) -> Option<AnyMove> {
        let random = &mut self.random;
        match (position, self.opponent) {
            (AnyGame::Gomoku(game), Opponent::Level(level)) => self
                .gomoku
                .choose(game, level, budget, cancel, random)
                .map(AnyMove::from),
            _ => position.legal_moves().choose(random).copied(),
        }
    }
}
