//! Play without a search, as a casual player does: a plausible move on the board as they see it.

use rand::seq::IndexedRandom;

use super::style::Style;
use crate::ai::Random;
use crate::ai::gomoku::board::{Board, Cell, ForcedPlay, Threat};
use crate::ai::gomoku::net::{Backend, Evaluator, LAYER_SHIFT, Logit, Network};

/// A move in the player's style is this many times as likely as the policy has it.
const STYLE_FACTOR: f64 = 3.0;
/// People seldom play further than this from every stone.
const REACH: usize = 2;

#[derive(Clone, Copy)]
pub(super) struct Glance {
    pub(super) style: Style,
    pub(super) temperature: f64,
}

impl Glance {
    /// Chooses a move that is legal on `board`, for the position as it is `seen`.
    pub(super) fn choose(self, board: &Board, seen: &Board, random: &mut Random) -> Option<Cell> {
        let us = board.to_move();
        let is_legal = |&cell: &Cell| board.is_empty(cell) && board.allows(cell, us);
        let answer_to_four = || match seen.forced_play() {
            ForcedPlay::Block(blocks) => blocks.iter().find(is_legal),
            ForcedPlay::Lost => board.best_losing_move(),
            ForcedPlay::Win { .. } | ForcedPlay::Free => None,
        };
        board
            .find(us, Threat::Five)
            .or_else(answer_to_four)
            .or_else(|| board.find(us, Threat::OpenFour))
            .or_else(|| self.draw_from_policy(seen, is_legal, random))
            .or_else(|| board.best_losing_move())
    }

    fn draw_from_policy(
        self,
        seen: &Board,
        is_legal: impl Fn(&Cell) -> bool,
        random: &mut Random,
    ) -> Option<Cell> {
        let close = || {
            seen.near()
                .iter()
                .filter(seen.near_stone_test(REACH))
                .collect()
        };
        let cells = seen.blocks().unwrap_or_else(close);
        let mut rated = Vec::new();
        Evaluator::new(Network::shipped(), Backend::fastest(), seen)
            .rate_moves(seen, &cells, &mut rated);
        rated.retain(|(cell, _)| is_legal(cell));
        let weight = |&(cell, logit): &(Cell, Logit)| {
            let liking = if self.style.likes(seen, cell) {
                STYLE_FACTOR
            } else {
                1.0
            };
            liking * (f64::from(logit) / f64::from(1 << LAYER_SHIFT) / self.temperature).exp()
        };
        rated
            .choose_weighted(random, weight)
            .ok()
            .map(|&(cell, _)| cell)
    }
}
