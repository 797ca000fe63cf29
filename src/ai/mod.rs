//! Opponents and analysis: a position and a budget go in, a move comes out.

mod attention;
pub(crate) mod bingo;
mod budget;
pub(crate) mod gomoku;
pub(crate) mod tictactoe;

pub(crate) use budget::{Budget, Cancel};
use rand::SeedableRng;
use rand::seq::IndexedRandom;

use crate::games::{AnyGame, AnyMove, Game};
use crate::referee::Opponent;

/// The generator behind every choice. Its sequence is the same on every machine.
pub(crate) type Random = rand_pcg::Pcg64Mcg;

/// A built-in opponent, with what it remembers from move to move.
pub(crate) struct Ai {
    opponent: Opponent,
    random: Random,
    bingo: bingo::Caller,
    gomoku: gomoku::Engine,
}

impl Ai {
    pub(crate) fn new(opponent: Opponent, seed: u64) -> Self {
        Self {
            opponent,
            random: Random::seed_from_u64(seed),
            bingo: bingo::Caller::default(),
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
        if position.outcome().is_some() {
            return None;
        }
        match (position, self.opponent) {
            (AnyGame::Bingo(game), Opponent::Level(level)) => self
                .bingo
                .choose(game, level, cancel, random)
                .map(AnyMove::from),
            (AnyGame::Bingo(game), Opponent::Greedy) => {
                bingo::greedy_call(game.card(game.to_move()), game.called()).map(AnyMove::from)
            }
            (AnyGame::TicTacToe(game), Opponent::Level(level)) => {
                tictactoe::choose(game, level, random).map(AnyMove::from)
            }
            (AnyGame::Gomoku(game), Opponent::Level(level)) => self
                .gomoku
                .choose(game, level, budget, cancel, random)
                .map(AnyMove::from),
            _ => position.legal_moves().choose(random).copied(),
        }
    }
}
