//! The names of points, and why some text names no move.

use thiserror::Error;

use super::{Point, Size};
use crate::text::{Phrase, ToPhrase, fold_to_ascii, printable, tr};

/// Why some text is not a move. Each variant holds the start of that text, safe to print.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error("{}", self.in_english())]
pub enum ParseMoveError {
    /// Bingo wanted a number.
    NotANumber(String),
    /// Bingo wanted a number from 1 to 25.
    OutOfRange(String),
    /// Tic-Tac-Toe wanted a square.
    NotASquare(String),
    /// Gomoku wanted a point.
    NotAPoint(String),
    /// The text names a place that a board of this size lacks.
    OffBoard(String, Size),
}

impl ToPhrase for ParseMoveError {
    fn to_phrase(&self) -> Phrase {
        match self {
            Self::NotANumber(text) => tr!("unreadable.not_a_number", text = text),
            Self::OutOfRange(text) => tr!("unreadable.out_of_range", text = text),
            Self::NotASquare(text) => tr!("unreadable.not_a_square", text = text),
            Self::NotAPoint(text) => tr!("unreadable.not_a_point", text = text),
            Self::OffBoard(text, size) => tr!("unreadable.off_board", text = text, size = size),
        }
    }
}

/// As much of a player's text as an error should repeat.
pub(super) fn excerpt(text: &str) -> String {
    const LONGEST: usize = 16;
    printable(&text.trim().chars().take(LONGEST).collect::<String>())
}

impl Size {
    /// `h8`: the column's letter, then the row counted from the bottom.
    pub(crate) fn point_name(self, point: Point) -> String {
        if !self.contains(point) {
            return "?".to_owned();
        }
        // A web page names every point at every move, and `format!` is several times slower.
        let row = self.rows() - point.row;
        let tens = (row >= 10).then_some(b'0' + row / 10);
        let bytes = [b'a' + point.column]
            .into_iter()
            .chain(tens)
            .chain([b'0' + row % 10]);
        bytes.map(char::from).collect()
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
                        from_bottom.and_then(|n| self.rows().checked_sub(n)),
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
