//! The quick search for a victory by continuous fours (VCF) that every new node of the search
//! and the solver makes.
//!
//! It may miss a win, but a win that it finds is real.

use super::board::{Board, Cell, Threat, Urgency};
use crate::games::gomoku::Rule;

/// The most moves that one search tries.
const MOST_NODES: u64 = 120;
/// The longest win that it follows, in moves of both sides.
pub(super) const LONGEST: usize = 41;

pub(super) struct Vcf<'a> {
    board: &'a mut Board,
    pub(super) nodes: u64,
    /// A win's moves up to where the rest is obvious, last first.
    backwards: [Cell; LONGEST],
    length: usize,
}

impl<'a> Vcf<'a> {
    pub(super) fn new(board: &'a mut Board) -> Self {
        Self {
            board,
            nodes: 0,
            backwards: [Cell::default(); LONGEST],
            length: 0,
        }
    }

    /// The length of a win within `plies`, for a side to move that faces no four.
    pub(super) fn win_within(&mut self, plies: usize) -> Option<usize> {
        self.try_fours(plies.min(LONGEST), None)
    }

    /// The moves of the win that was found, up to where the rest is obvious.
    pub(super) fn line(&self) -> impl Iterator<Item = Cell> {
        self.backwards[..self.length].iter().rev().copied()
    }

    fn note(&mut self, cell: Cell) {
        self.backwards[self.length] = cell;
        self.length += 1;
    }

    fn try_fours(&mut self, plies: usize, previous: Option<Cell>) -> Option<usize> {
        let us = self.board.to_move();
        if plies < 3 || !self.board.can_make_four(us) {
            return None;
        }
        // A four that builds nothing else is useless, unless its only answer may be a foul.
        let sets_traps = self.board.rule() == Rule::Renju && !self.board.has_fouls(us);
        let weakest = if sets_traps {
            Threat::Four
        } else {
            Threat::FourAndLead
        };
        let fours = *self.board.fours(us);
        for cell in fours.iter() {
            let threat = self.board.threat(cell, us);
            let follows_on = previous.is_none_or(|previous| previous.may_share_a_five_with(cell));
            if (threat >= Threat::FourThree || threat >= weakest && follows_on)
                && self.nodes < MOST_NODES
                && self.board.allows(cell, us)
                && let Some(length) = self.play_four(cell, plies)
            {
                return Some(length);
            }
        }
        None
    }

    fn play_four(&mut self, cell: Cell, plies: usize) -> Option<usize> {
        self.nodes += 1;
        self.board.play(cell);
        let rest = match self.board.urgency() {
            Urgency::Lost => Some(1),
            Urgency::Block(block) => {
                self.nodes += 1;
                self.board.play(block);
                let rest = self.press_on(cell, plies - 2);
                self.board.undo();
                rest.inspect(|_| self.note(block))
            }
            Urgency::Win { .. } | Urgency::Free => None,
        };
        self.board.undo();
        rest.inspect(|_| self.note(cell)).map(|rest| rest + 2)
    }

    fn press_on(&mut self, previous: Cell, plies: usize) -> Option<usize> {
        match self.board.urgency() {
            Urgency::Win { plies, .. } => Some(plies),
            Urgency::Free => self.try_fours(plies, Some(previous)),
            Urgency::Block(cell)
                if plies >= 3 && self.board.fours(self.board.to_move()).contains(cell) =>
            {
                self.play_four(cell, plies)
            }
            Urgency::Block(_) | Urgency::Lost => None,
        }
    }
}
