//! Proves wins by forcing moves, trying every defence and trusting no estimate.

mod effort;
mod expansion;
mod number_search;
mod numbers;
mod prover;
mod table;
#[cfg(test)]
mod tests;

use super::board::{Board, Cell, ForcedPlay};
use super::search::Variation;
use super::time_manager::TimeManager;
use number_search::ProofNumberSearch;
use numbers::ProofNumbers;
pub(super) use prover::OutOfBudget;
use prover::{Forcing, Prover, Win};
use table::SolverTable;

/// A length limit that no win can reach, which means that there is no limit.
pub(super) const ANY_LENGTH: usize = 999;

/// What the solver found. A winning line ends with the five.
#[derive(Debug, PartialEq)]
pub(super) enum Solution {
    Win(Vec<Cell>),
    NoWin,
    Unknown,
}

impl Solution {
    pub(super) fn line(self) -> Option<Vec<Cell>> {
        match self {
            Self::Win(line) => Some(line),
            Self::NoWin | Self::Unknown => None,
        }
    }
}

/// Proves wins. It remembers its failures, which hold for one board size and rule.
pub(super) struct Solver(SolverTable);

impl Solver {
    pub(super) fn new(bytes: usize) -> Self {
        Self(SolverTable::new(bytes))
    }

    /// Some win by continuous fours, perhaps a long one.
    pub(super) fn any_win_by_fours(&mut self, board: &Board, time: &mut TimeManager) -> Solution {
        self.solve(board, time, |prover| {
            prover.attack_once(Forcing::Fours, ANY_LENGTH)
        })
    }

    /// Some win by fours and other threats, with the first move of its line. Another call carries
    /// on where the budget stopped this one.
    pub(super) fn any_win(
        &mut self,
        board: &Board,
        time: &mut TimeManager,
    ) -> Result<Option<Variation>, OutOfBudget> {
        ProofNumberSearch::new(Prover::new(board.clone(), &mut self.0, time)).solve()
    }

    /// The win that [`Solver::any_win`] has already proved for this position, if any.
    pub(super) fn proved_win(&self, board: &Board) -> Option<Variation> {
        ProofNumbers::from_table(&self.0, board.hash(), board.to_move())?.win()
    }

    /// The shortest win by continuous fours, of at most `plies` moves.
    pub(super) fn shortest_win_by_fours(
        &mut self,
        board: &Board,
        plies: usize,
        time: &mut TimeManager,
    ) -> Solution {
        self.solve(board, time, |prover| prover.attack(Forcing::Fours, plies))
    }

    /// The shortest win by fours and other threats, of at most `plies` moves.
    pub(super) fn shortest_win(
        &mut self,
        board: &Board,
        plies: usize,
        time: &mut TimeManager,
    ) -> Solution {
        self.solve(board, time, |prover| prover.attack(Forcing::Threats, plies))
    }

    /// The longest defence, if the side that has just moved wins within `plies` against them all.
    pub(super) fn toughest_defence(
        &mut self,
        board: &Board,
        plies: usize,
        time: &mut TimeManager,
    ) -> Solution {
        self.solve(board, time, |prover| prover.defend_against_anything(plies))
    }

    fn solve(
        &mut self,
        board: &Board,
        time: &mut TimeManager,
        question: impl FnOnce(&mut Prover) -> Result<Option<Win>, OutOfBudget>,
    ) -> Solution {
        match question(&mut Prover::new(board.clone(), &mut self.0, time)) {
            Ok(Some(win)) => {
                full_line(&mut board.clone(), &win).map_or(Solution::NoWin, Solution::Win)
            }
            Ok(None) => Solution::NoWin,
            Err(OutOfBudget) => Solution::Unknown,
        }
    }
}

/// The line of `win` with its obvious last moves added. `None` if the defender runs out of legal
/// moves first, which is a draw.
fn full_line(board: &mut Board, win: &Win) -> Option<Vec<Cell>> {
    let mut line: Vec<Cell> = win.moves().collect();
    line.iter().for_each(|&cell| board.play(cell));
    let five = loop {
        let next = match board.forced_play() {
            ForcedPlay::Win { cell, .. } => Some(cell),
            ForcedPlay::Block(blocks) => Some(blocks.first),
            ForcedPlay::Lost | ForcedPlay::Free => board.best_losing_move(),
        };
        let Some(cell) = next.filter(|&cell| !board.makes_five(cell)) else {
            break next;
        };
        line.push(cell);
        board.play(cell);
    };
    line.iter().for_each(|_| board.undo());
    line.push(five?);
    Some(line)
}
