//! The best moves of a position, for the analysis board.

use super::{Assessment, Coach, after, gomoku};
use crate::ai::gomoku::Analysis;
use crate::ai::{Budget, Cancel};
use crate::games::{AnyGame, Game};

/// How many moves the Gomoku engine gives.
const CANDIDATES: usize = 3;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Evaluation {
    /// One assessment for each move, best first. Each line starts with its move.
    pub(crate) moves: Vec<Assessment>,
    /// The search depth. `None` if every legal move is listed with its exact value.
    pub(crate) depth: Option<u32>,
}

impl Coach {
    /// Searches until the result is proved or the budget is spent, and reports each improvement.
    pub(crate) fn evaluate(
        &mut self,
        position: &AnyGame,
        budget: &Budget,
        cancel: &Cancel,
        mut report: impl FnMut(Evaluation),
    ) {
        let evaluation = match position {
            AnyGame::Gomoku(game) => {
                let evaluation = |analysis: Analysis| Evaluation {
                    moves: analysis
                        .candidates()
                        .map(|candidate| gomoku::assess(game, candidate))
                        .collect(),
                    depth: Some(analysis.depth),
                };
                let progress = &mut |analysis| report(evaluation(analysis));
                evaluation(
                    self.gomoku
                        .analyze_top(game, CANDIDATES, budget, cancel, progress),
                )
            }
            AnyGame::Bingo(_) | AnyGame::TicTacToe(_) => {
                let value = |mv| {
                    Some(
                        self.assess(&after(position, mv)?, budget, cancel)
                            .preceded_by(mv),
                    )
                };
                let mut moves: Vec<_> = position
                    .legal_moves()
                    .into_iter()
                    .filter_map(value)
                    .collect();
                let mover = position.to_move();
                moves.sort_by(|a, b| b.chance_of(mover).total_cmp(&a.chance_of(mover)));
                Evaluation { moves, depth: None }
            }
        };
        report(evaluation);
    }
}
