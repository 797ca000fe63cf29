//! Points, board sizes and their names.

use std::fmt;
use std::str::FromStr;

use super::error::excerpt;
use super::{ParseMoveError, SetupError};
use crate::text::{fold_to_ascii, verbatim};

/// A place on a board, counted from 0 at the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Point {
    /// Rows below the top one.
    pub row: u8,
    /// Columns to the right of the leftmost one.
    pub column: u8,
}

impl Point {
    /// The point at this row and column.
    #[must_use]
    pub const fn new(row: u8, column: u8) -> Self {
        Self { row, column }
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

    /// For sides that are constants of the program.
    pub(crate) const fn square(side: u8) -> Self {
        assert!(side >= 1 && side <= Self::MAX_SIDE);
        Self {
            rows: side,
            columns: side,
        }
    }

    /// The height.
    #[must_use]
    pub fn rows(self) -> u8 {
        self.rows
    }

    /// The width.
    #[must_use]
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

    /// `h8`: the column's letter, then the row counted from the bottom.
    pub(crate) fn point_name(self, point: Point) -> String {
        if !self.contains(point) {
            return "?".to_owned();
        }
        format!(
            "{}{}",
            char::from(b'a' + point.column),
            self.rows - point.row
        )
    }

    /// Reads `h8`, or the row's letter and then the column's as in `H h`, in either case.
    pub(crate) fn parse_point(self, text: &str) -> Result<Point, ParseMoveError> {
        let folded = text.chars().map(|c| fold_to_ascii(c).to_ascii_lowercase());
        let folded: String = folded.collect();
        let (row, column) = match folded.trim().as_bytes() {
            [first @ b'a'..=b'z', rest @ ..] => match rest.trim_ascii_start() {
                [second @ b'a'..=b'z'] => (Some(first - b'a'), second - b'a'),
                digits @ [_, ..] if digits.iter().all(u8::is_ascii_digit) => {
                    let from_bottom = String::from_utf8_lossy(digits).parse().ok();
                    (
                        from_bottom.and_then(|n| self.rows.checked_sub(n)),
                        first - b'a',
                    )
                }
                _ => return Err(ParseMoveError::NotAPoint(excerpt(text))),
            },
            _ => return Err(ParseMoveError::NotAPoint(excerpt(text))),
        };
        row.map(|row| Point::new(row, column))
            .filter(|&point| self.contains(point))
            .ok_or_else(|| ParseMoveError::OffBoard(excerpt(text), self))
    }
}

verbatim!(Size);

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
    use proptest::prelude::*;

    use super::*;
    use crate::testing::proptest_config;

    #[test]
    fn both_notations_name_the_same_point() {
        let size = Size::square(15);
        for text in ["c14", "C14", " c 14 ", "B c", "bc", "ｃ１４"] {
            assert_eq!(size.parse_point(text), Ok(Point::new(1, 2)), "{text}");
        }
        for text in ["p1", "a0", "a16", "a999", "P a"] {
            assert_eq!(
                size.parse_point(text),
                Err(ParseMoveError::OffBoard(text.into(), size))
            );
        }
        for text in ["", "h", "8h", "h-1", "h8x", "五"] {
            assert_eq!(
                size.parse_point(text),
                Err(ParseMoveError::NotAPoint(text.into()))
            );
        }
    }

    #[test]
    fn sizes_give_rows_first() {
        assert_eq!("10x12".parse(), Size::new(10, 12));
        assert_eq!("15".parse(), Size::new(15, 15));
        for text in ["0", "27", "5x", "x", "5x5x5", "-3"] {
            assert_eq!(text.parse::<Size>(), Err(SetupError::Size), "{text}");
        }
    }

    proptest! {
        #![proptest_config(proptest_config(200))]

        #[test]
        fn every_name_reads_back(rows in 1..=26usize, columns in 1..=26usize) {
            let size = Size::new(rows, columns).unwrap();
            for point in size.points() {
                prop_assert_eq!(size.parse_point(&size.point_name(point)), Ok(point));
            }
        }

        #[test]
        fn any_text_is_a_point_on_the_board_or_an_error(text in "[a-zA-Z]?[ 0-9a-z]{0,3}|.*") {
            let size = Size::square(9);
            match size.parse_point(&text) {
                Ok(point) => prop_assert!(size.contains(point)),
                Err(error) => prop_assert!(!error.to_string().contains(char::is_control)),
            }
        }
    }
}
