//! Recognises one position along any line of moves, however it is turned or mirrored and in
//! whatever order its stones come.
//!
//! Stones are never taken off the board. So a line is given up at its first stone that the position
//! lacks, and a search of millions of moves needs no index.

use super::{Gomoku, Setup, Stone, Symmetry};
use crate::games::{AnyMove, Point, Size};

/// A set of symmetries, with one bit for each.
type Symmetries = u8;

pub(crate) struct PositionMatcher {
    size: Size,
    stones: usize,
    to_move: Stone,
    /// For each point and colour, the symmetries that take it onto a stone of that colour.
    fitting: Vec<[Symmetries; 2]>,
}

/// A line of moves that may still lead to the position.
#[derive(Clone, Copy)]
pub(crate) struct PartialMatch {
    /// Those under which the position has every stone so far.
    symmetries: Symmetries,
    stones: usize,
    to_move: Stone,
}

impl PositionMatcher {
    pub(crate) fn new(position: &Gomoku) -> Self {
        let size = position.size();
        let mut fitting = vec![[0; 2]; size.area()];
        for (point, stone) in position.stones() {
            for symmetry in Symmetry::all(size) {
                let source = symmetry.inverse().apply(size, point);
                fitting[size.index(source)][stone as usize] |= 1 << symmetry.0;
            }
        }
        Self {
            size,
            stones: position.stones().count(),
            to_move: position.stone_to_move(),
            fitting,
        }
    }

    /// Begins a line. `None` if its board or its set-up stones do not fit.
    pub(crate) fn start(&self, setup: &Setup) -> Option<PartialMatch> {
        let mut line = (setup.size() == self.size).then_some(PartialMatch {
            symmetries: Symmetries::MAX,
            stones: 0,
            to_move: setup.first(),
        })?;
        for stone in Stone::BOTH {
            for &point in setup.stones(stone) {
                line = self.place(line, point, stone)?;
            }
        }
        Some(line)
    }

    /// The line after `mv`, or `None` if that can no longer lead to the position.
    pub(crate) fn play(&self, mut line: PartialMatch, mv: AnyMove) -> Option<PartialMatch> {
        if let AnyMove::Place(point) = mv {
            line = self.place(line, point, line.to_move)?;
        }
        line.to_move = line.to_move.other();
        Some(line)
    }

    /// If the line has reached the position, a symmetry that turns it to fit. The identity is
    /// preferred.
    pub(crate) fn fit(&self, line: PartialMatch) -> Option<Symmetry> {
        let is_reached = line.stones == self.stones && line.to_move == self.to_move;
        is_reached.then(|| Symmetry(line.symmetries.trailing_zeros() as u8))
    }

    /// After how many more `moves` a line first reaches the position, and how it must be turned.
    pub(crate) fn find(
        &self,
        mut line: PartialMatch,
        moves: &[AnyMove],
    ) -> Option<(usize, Symmetry)> {
        let mut played = 0;
        loop {
            if let Some(symmetry) = self.fit(line) {
                return Some((played, symmetry));
            }
            line = self.play(line, *moves.get(played)?)?;
            played += 1;
        }
    }

    fn place(&self, mut line: PartialMatch, point: Point, stone: Stone) -> Option<PartialMatch> {
        line.symmetries &= self.fitting.get(self.size.index(point))?[stone as usize];
        line.stones += 1;
        (line.symmetries != 0).then_some(line)
    }
}
