//! A quick search for a victory by continuous fours (VCF). It runs at every new node.
//!
//! It may miss a win, but a win that it finds is real.

use super::board::{Blocks, Board, Cell, ForcedPlay, Threat};
use crate::games::gomoku::Rule;

/// The most moves that one search tries.
const MAX_NODES: u64 = 120;
/// The longest win that it follows, in moves of both sides.
pub(super) const LONGEST: usize = 41;

pub(super) struct VcfSearch<'a> {
    board: &'a mut Board,
    pub(super) nodes: u64,
    /// The moves of the win in reverse order. The last few, which are obvious, are left out.
    backwards: [Cell; LONGEST],
    length: usize,
}

impl<'a> VcfSearch<'a> {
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

    /// The moves of the win that was found, without the last few, which are obvious.
    pub(super) fn line(&self) -> impl Iterator<Item = Cell> {
        self.backwards[..self.length].iter().rev().copied()
    }

    fn record_move(&mut self, cell: Cell) {
        self.backwards[self.length] = cell;
        self.length += 1;
    }

    fn try_fours(&mut self, plies: usize, previous: Option<Cell>) -> Option<usize> {
        let us = self.board.to_move();
        if plies < 3 || !self.board.can_make_four(us) {
            return None;
        }
        // Skip a four that builds nothing else, unless renju may forbid the only answer to it.
        let sets_traps = self.board.rule() == Rule::Renju && !self.board.has_fouls(us);
        let fours = *self.board.fours(us);
        for cell in fours.iter() {
            let threat = self.board.threat(cell, us);
            let follows_on = || previous.is_none_or(|it| it.may_share_a_five_with(cell));
            let builds = || threat == Threat::FourAndLead && self.board.prepares_a_four(cell);
            if (threat >= Threat::FourThree || follows_on() && (sets_traps || builds()))
                && self.nodes < MAX_NODES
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
        let rest = match self.board.forced_play() {
            ForcedPlay::Lost => Some(1),
            ForcedPlay::Block(blocks) => self.win_against_all(blocks, cell, plies - 2),
            ForcedPlay::Win { .. } | ForcedPlay::Free => None,
        };
        self.board.undo();
        rest.inspect(|_| self.record_move(cell))
            .map(|rest| rest + 2)
    }

    /// Wins against each answer to `four`, and keeps the line of the one that lasts longest.
    fn win_against_all(&mut self, blocks: Blocks, four: Cell, plies: usize) -> Option<usize> {
        let first = self.win_against(blocks.first, four, plies)?;
        let Some(block) = blocks.second else {
            return Some(first);
        };
        let first_line = (self.backwards, std::mem::take(&mut self.length));
        let second = self.win_against(block, four, plies)?;
        if first >= second {
            (self.backwards, self.length) = first_line;
        }
        Some(first.max(second))
    }

    fn win_against(&mut self, block: Cell, four: Cell, plies: usize) -> Option<usize> {
        self.nodes += 1;
        self.board.play(block);
        let rest = self.continue_attack(four, plies);
        self.board.undo();
        rest.inspect(|_| self.record_move(block))
    }

    fn continue_attack(&mut self, previous: Cell, plies: usize) -> Option<usize> {
        match self.board.forced_play() {
            ForcedPlay::Win { plies, .. } => Some(plies),
            ForcedPlay::Free => self.try_fours(plies, Some(previous)),
            ForcedPlay::Block(blocks) if plies >= 3 => blocks.iter().find_map(|cell| {
                let is_four = self.board.fours(self.board.to_move()).contains(cell);
                is_four.then(|| self.play_four(cell, plies))?
            }),
            ForcedPlay::Block(_) | ForcedPlay::Lost => None,
        }
    }
}
