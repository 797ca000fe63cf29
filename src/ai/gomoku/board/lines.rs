//! The stones, stored once for each direction so that each line of the board is one machine word.
//!
//! A point takes two bits: the low one says that Black can use it and the high one that White
//! can. So an empty point is `11`, and whatever lies off the board is `00`.

use super::cell::{Cell, Direction, MAX_SIDE};
use crate::games::gomoku::Stone;

/// The neighbours on each side that a [`Window`] shows.
pub(super) const WINDOW_REACH: usize = 5;
pub(super) const POINT_BITS: usize = 2;
pub(super) const EMPTY: u32 = 0b11;
pub(super) const OFF_BOARD: u32 = 0b00;
/// The bits of one side of a [`Window`].
pub(super) const HALF_BITS: usize = WINDOW_REACH * POINT_BITS;
const LOW_BITS: u32 = 0x5555_5555;
const LINES: usize = 64;

/// The two bits of a point that holds `stone`.
pub(super) fn bits_of(stone: Stone) -> u32 {
    1 << stone as u32
}

/// A point and its neighbours along one line.
#[derive(Clone, Copy)]
pub(super) struct Window(u32);

impl Window {
    /// The neighbours before the point, the nearest in the highest bits.
    pub(super) fn before(self) -> usize {
        self.0 as usize % (1 << HALF_BITS)
    }

    /// The neighbours after the point, the nearest in the lowest bits.
    pub(super) fn after(self) -> usize {
        (self.0 >> (HALF_BITS + POINT_BITS)) as usize % (1 << HALF_BITS)
    }

    fn shift(steps: isize) -> usize {
        WINDOW_REACH.wrapping_add_signed(steps) * POINT_BITS
    }

    /// The two bits of the point `steps` away.
    pub(super) fn at(self, steps: isize) -> u32 {
        self.0 >> Self::shift(steps) & EMPTY
    }

    /// The same window with `stone` on the empty point `steps` away.
    pub(super) fn with(self, steps: isize, stone: Stone) -> Self {
        Self(self.0 ^ bits_of(stone.other()) << Self::shift(steps))
    }

    /// How many steps away each empty neighbour within `reach` is.
    #[inline(always)]
    pub(super) fn empty_neighbours(self, reach: usize) -> impl Iterator<Item = isize> {
        let span = (1 << ((2 * reach + 1) * POINT_BITS)) - 1;
        let wanted = span << Self::shift(-(reach as isize)) & !(EMPTY << Self::shift(0));
        let mut empty = self.0 & self.0 >> 1 & LOW_BITS & wanted;
        std::iter::from_fn(move || {
            (empty != 0).then(|| {
                let place = empty.trailing_zeros() as usize / POINT_BITS;
                empty &= empty - 1;
                place as isize - WINDOW_REACH as isize
            })
        })
    }
}

/// One line of the board, seen from one of its points.
#[derive(Clone, Copy)]
pub(super) struct Line {
    bits: u64,
    place: usize,
}

impl Line {
    /// The window around the point `steps` further on, which must be on the board.
    pub(super) fn window(self, steps: isize) -> Window {
        Window((self.bits >> (self.place.wrapping_add_signed(steps) * POINT_BITS)) as u32)
    }
}

/// Every line of a board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Lines([[u64; LINES]; 4]);

impl Lines {
    pub(super) fn new(cells: impl Iterator<Item = Cell>) -> Self {
        let mut lines = Self([[0; LINES]; 4]);
        cells.for_each(|cell| lines.flip(cell, EMPTY));
        lines
    }

    /// The index of the line through `cell` in `direction`, and the cell's position on that line.
    fn line_and_bit(cell: Cell, direction: Direction) -> (usize, usize) {
        let (row, column) = (cell.row(), cell.column());
        match direction {
            Direction::Across => (row, column),
            Direction::Down => (column, row),
            Direction::Falling => ((column + MAX_SIDE).wrapping_sub(row) % LINES, column),
            Direction::Rising => (row + column, column),
        }
    }

    fn flip(&mut self, cell: Cell, bits: u32) {
        for direction in Direction::ALL {
            let (line, place) = Self::line_and_bit(cell, direction);
            self.0[direction as usize][line] ^= u64::from(bits) << (HALF_BITS + place * POINT_BITS);
        }
    }

    /// Puts `stone` on an empty cell, or takes it off again.
    pub(super) fn toggle(&mut self, cell: Cell, stone: Stone) {
        self.flip(cell, bits_of(stone.other()));
    }

    #[inline(always)]
    pub(super) fn through(&self, cell: Cell, direction: Direction) -> Line {
        let (line, place) = Self::line_and_bit(cell, direction);
        Line {
            bits: self.0[direction as usize][line],
            place,
        }
    }

    pub(super) fn window(&self, cell: Cell, direction: Direction) -> Window {
        self.through(cell, direction).window(0)
    }
}
