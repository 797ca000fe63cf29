//! The threes and fours on a board, each with its stones.

use super::Board;
use super::cell::{Cell, CellSet, Direction};
use super::lines::bits_of;
use super::pattern::Pattern;
use super::shape::SHAPE_REACH;
use crate::games::gomoku::Stone;

/// An open three or a four.
#[derive(PartialEq)]
pub(crate) struct ThreatRow {
    pub(crate) stones: CellSet,
    pub(crate) direction: Direction,
    pub(crate) is_four: bool,
}

impl ThreatRow {
    /// Whether there is a gap between its stones.
    pub(crate) fn is_broken(&self) -> bool {
        let stones: Vec<_> = self.stones.iter().collect();
        stones.windows(2).any(|pair| pair[0].distance(pair[1]) > 1)
    }
}

impl Board {
    pub(crate) fn threat_rows(&self, stone: Stone) -> Vec<ThreatRow> {
        let mut rows = Vec::new();
        for cell in self.fours(stone).iter() {
            for direction in Direction::ALL {
                let pattern = self.spot(cell).patterns(stone).get(direction);
                let row = ThreatRow {
                    stones: self.row_through(cell, direction, stone),
                    direction,
                    is_four: pattern == Pattern::Five,
                };
                if pattern >= Pattern::OpenFour && !rows.contains(&row) {
                    rows.push(row);
                }
            }
        }
        rows
    }

    /// The stones that one on the empty `cell` would join in an unbroken row.
    fn row_through(&self, cell: Cell, direction: Direction, stone: Stone) -> CellSet {
        let window = self.lines.window(cell, direction);
        let side = |sign: isize| {
            let steps = (1..=SHAPE_REACH as isize).map(move |steps| sign * steps);
            steps.take_while(move |&steps| window.at(steps) == bits_of(stone))
        };
        side(-1)
            .chain(side(1))
            .map(|steps| cell.step(direction, steps))
            .collect()
    }
}
