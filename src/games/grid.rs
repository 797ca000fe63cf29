//! Points and board sizes.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::SetupError;
use crate::text::verbatim;

/// A place on a board, counted from 0 at the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Deserialize, Serialize)]
pub struct Point {
    /// Rows below the top one.
    pub row: u8,
    /// Columns to the right of the leftmost one.
    pub column: u8,
}

impl Point {
    /// The point at this row and column.
    pub const fn new(row: u8, column: u8) -> Self {
        Self { row, column }
    }

    /// Where `sign` stands in a diagram of one character for each point.
    pub(crate) fn marked_in(rows: &[&str], sign: char) -> Vec<Self> {
        let mut points = Vec::new();
        for (row, text) in (0..).zip(rows) {
            let columns = (0..).zip(text.chars()).filter(|&(_, seen)| seen == sign);
            points.extend(columns.map(|(column, _)| Self::new(row, column)));
        }
        points
    }

    /// The number of king's moves from this point to `other`.
    pub(crate) fn distance(self, other: Self) -> u8 {
        self.row
            .abs_diff(other.row)
            .max(self.column.abs_diff(other.column))
    }
}

/// A step from a point to one of its eight neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Direction {
    pub(crate) down: i8,
    pub(crate) right: i8,
}

impl Direction {
    pub(crate) const UP: Self = Self { down: -1, right: 0 };
    pub(crate) const DOWN: Self = Self { down: 1, right: 0 };
    pub(crate) const LEFT: Self = Self { down: 0, right: -1 };
    pub(crate) const RIGHT: Self = Self { down: 0, right: 1 };

    /// One direction along each of the four lines through a point.
    pub(crate) const LINES: [Self; 4] = [
        Self::RIGHT,
        Self::DOWN,
        Self { down: 1, right: 1 },
        Self { down: 1, right: -1 },
    ];

    pub(crate) fn reversed(self) -> Self {
        Self {
            down: -self.down,
            right: -self.right,
        }
    }
}

/// The rows and columns of a board, each from 1 to 26. Written `15` or `10x12`, rows first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    rows: u8,
    columns: u8,
}

impl Size {
    /// Each column needs a letter.
    pub(crate) const MAX_SIDE: u8 = 26;

    /// A board of this many rows and columns.
    pub fn new(rows: usize, columns: usize) -> Result<Self, SetupError> {
        let side = |length| {
            let length = u8::try_from(length).ok();
            length
                .filter(|length| (1..=Self::MAX_SIDE).contains(length))
                .ok_or(SetupError::Size)
        };
        Ok(Self {
            rows: side(rows)?,
            columns: side(columns)?,
        })
    }

    /// A square board. `side` is not checked, so use this for constants only.
    pub(crate) const fn square(side: u8) -> Self {
        assert!(side >= 1 && side <= Self::MAX_SIDE);
        Self {
            rows: side,
            columns: side,
        }
    }

    /// The height.
    pub fn rows(self) -> u8 {
        self.rows
    }

    /// The width.
    pub fn columns(self) -> u8 {
        self.columns
    }

    pub(crate) fn area(self) -> usize {
        usize::from(self.rows) * usize::from(self.columns)
    }

    pub(crate) fn centre(self) -> Point {
        Point::new(self.rows / 2, self.columns / 2)
    }

    pub(crate) fn contains(self, point: Point) -> bool {
        point.row < self.rows && point.column < self.columns
    }

    /// Every point, row by row from the top.
    pub(crate) fn points(self) -> impl Iterator<Item = Point> {
        (0..self.rows)
            .flat_map(move |row| (0..self.columns).map(move |column| Point::new(row, column)))
    }

    /// The place of `point` in [`points`](Self::points).
    pub(crate) fn index(self, point: Point) -> usize {
        usize::from(point.row) * usize::from(self.columns) + usize::from(point.column)
    }

    /// The neighbour of `point`, unless that is off the board.
    pub(crate) fn step(self, point: Point, direction: Direction) -> Option<Point> {
        let row = point.row.checked_add_signed(direction.down)?;
        let column = point.column.checked_add_signed(direction.right)?;
        Some(Point::new(row, column)).filter(|&next| self.contains(next))
    }

    /// The points beyond `from`, nearest first, up to the edge.
    pub(crate) fn ray(self, from: Point, direction: Direction) -> impl Iterator<Item = Point> {
        std::iter::successors(self.step(from, direction), move |&point| {
            self.step(point, direction)
        })
    }
}

verbatim!(Size);
super::serde_via!(Size, String, Size::to_string, |text| text.parse().ok());

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.columns)
    }
}

impl FromStr for Size {
    type Err = SetupError;

    fn from_str(text: &str) -> Result<Self, SetupError> {
        let (rows, columns) = text
            .split_once(['x', 'X', '×', '*'])
            .unwrap_or((text, text));
        let side = |text: &str| text.trim().parse().map_err(|_| SetupError::Size);
        Self::new(side(rows)?, side(columns)?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_give_rows_first() {
        assert_eq!("10x12".parse(), Size::new(10, 12));
        assert_eq!("15".parse(), Size::new(15, 15));
        for text in ["0", "27", "5x", "x", "5x5x5", "-3"] {
            assert_eq!(text.parse::<Size>(), Err(SetupError::Size), "{text}");
        }
    }
}
