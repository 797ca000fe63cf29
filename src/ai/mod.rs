//! Opponents and analysis: a position and a budget go in, a move comes out.

mod attention;
pub(crate) mod bingo;
mod budget;
pub(crate) mod gomoku;
pub(crate) mod tictactoe;

pub(crate) use budget::{Budget, Cancel};
use rand::SeedableRng;
use rand::seq::IndexedRandom;

use crate::games::{AnyMove, AnyView};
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
        view: &AnyView,
        budget: &Budget,
        cancel: &Cancel,
    ) -> Option<AnyMove> {
        let random = &mut self.random;
        if view.outcome().is_some() {
            return None;
        }
        let level = match self.opponent {
            Opponent::Level(level) => level,
            Opponent::Greedy if let AnyView::Bingo(view) = view => {
                let card = view.card(view.to_move())?;
                return bingo::greedy_call(card, view.called).map(AnyMove::from);
            }
            Opponent::Random | Opponent::Greedy => {
                return view.legal_moves().choose(random).copied();
            }
        };
        Some(match view {
            AnyView::Bingo(view) => self.bingo.choose(view, level, cancel, random)?.into(),
            AnyView::TicTacToe(game) => tictactoe::choose(game, level, random)?.into(),
            AnyView::Gomoku(game) => self
                .gomoku
                .choose(game, level, budget, cancel, random, &mut |_| ())?
                .into(),
        })
    }
}
