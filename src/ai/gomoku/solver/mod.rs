//! Proves wins by forcing moves, trying every defence and trusting no estimate.

mod effort;
mod expansion;
mod memory;
mod number_search;
mod numbers;
mod prover;
#[cfg(test)]
mod tests;

use super::board::{Board, Cell, Urgency};
use super::search::Variation;
use super::watch::TimeManager;
use memory::Memory;
use number_search::NumberSearch;
use numbers::Numbers;
pub(super) use prover::OutOfBudget;
use prover::{Forcing, Prover, Win};

/// As a limit on the length of a win: none.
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

/// Remembers what failed, for one size of board under one rule.
pub(super) struct Solver(Memory);

impl Solver {
    pub(super) fn new(bytes: usize) -> Self {
        Self(Memory::new(bytes))
    }

    /// Some win by continuous fours, perhaps a long one.
    pub(super) fn any_win_by_fours(&mut self, board: &Board, watch: &mut TimeManager) -> Solution {
        self.solve(board, watch, |prover| {
            prover.attack_once(Forcing::Fours, ANY_LENGTH)
        })
    }

    /// Some win by fours and other threats, with the first move of its line. Another call carries
    /// on where the budget stopped this one.
    pub(super) fn any_win(
        &mut self,
        board: &Board,
        watch: &mut TimeManager,
    ) -> Result<Option<Variation>, OutOfBudget> {
        NumberSearch::new(Prover::new(board.clone(), &mut self.0, watch)).solve()
    }

    /// What [`Solver::any_win`] has proved of this position on its way.
    pub(super) fn proved_win(&self, board: &Board) -> Option<Variation> {
        Numbers::recalled(&self.0, board.hash(), board.to_move())?.win()
    }

    /// The shortest win by continuous fours, of at most `plies` moves.
    pub(super) fn shortest_win_by_fours(
        &mut self,
        board: &Board,
        plies: usize,
        watch: &mut TimeManager,
    ) -> Solution {
        self.solve(board, watch, |prover| prover.attack(Forcing::Fours, plies))
    }

    /// The shortest win by fours and other threats, of at most `plies` moves.
    pub(super) fn shortest_win(
        &mut self,
        board: &Board,
        plies: usize,
        watch: &mut TimeManager,
    ) -> Solution {
        self.solve(board, watch, |prover| {
            prover.attack(Forcing::Threats, plies)
        })
    }

    /// The longest defence, if the side that has just moved wins within `plies` against them all.
    pub(super) fn toughest_defence(
        &mut self,
        board: &Board,
        plies: usize,
        watch: &mut TimeManager,
    ) -> Solution {
        self.solve(board, watch, |prover| prover.defend_against_anything(plies))
    }

    fn solve(
        &mut self,
        board: &Board,
        watch: &mut TimeManager,
        question: impl FnOnce(&mut Prover) -> Result<Option<Win>, OutOfBudget>,
    ) -> Solution {
        match question(&mut Prover::new(board.clone(), &mut self.0, watch)) {
            Ok(Some(win)) => {
                spell_out(&mut board.clone(), &win).map_or(Solution::NoWin, Solution::Win)
            }
            Ok(None) => Solution::NoWin,
            Err(OutOfBudget) => Solution::Unknown,
        }
    }
}

/// The whole line of `win`, with the last moves that the threat counts had made obvious. `None`
/// if the defender runs out of legal moves first, which is a draw.
fn spell_out(board: &mut Board, win: &Win) -> Option<Vec<Cell>> {
    let mut line: Vec<Cell> = win.moves().collect();
    line.iter().for_each(|&cell| board.play(cell));
    let five = loop {
        let next = match board.urgency() {
            Urgency::Win { cell, .. } | Urgency::Block(cell) => Some(cell),
            Urgency::Lost | Urgency::Free => board.last_stand(),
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
