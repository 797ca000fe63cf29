//! The kinds of move that a level is fond of, so that a player can learn its habits.

use crate::ai::gomoku::board::{Board, Cell, Threat};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Style {
    /// Makes threes and fours.
    Attack,
    /// Takes the points where the opponent would make them.
    Block,
    /// Starts several lines before it threatens anything.
    Build,
}

impl Style {
    /// Whether the side to move would play in this style on `cell`.
    pub(super) fn likes(self, board: &Board, cell: Cell) -> bool {
        let us = board.to_move();
        match self {
            Self::Attack => board.threat(cell, us) >= Threat::OpenThree,
            Self::Block => board.threat(cell, us.other()) >= Threat::TwoLeads,
            Self::Build => board.threat(cell, us) == Threat::TwoLeads,
        }
    }
}
