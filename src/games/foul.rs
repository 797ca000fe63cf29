//! The kinds of move that renju forbids.

use crate::text::{Phrase, tr};

/// Why renju forbids a point to Black.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Foul {
    /// It would make six or more in a row.
    Overline,
    /// It would make two fours, perhaps within one line.
    DoubleFour,
    /// It would make two threes that could each become a straight four.
    DoubleThree,
}

impl Foul {
    pub(crate) fn label(self) -> Phrase {
        match self {
            Self::Overline => tr!("foul.overline"),
            Self::DoubleFour => tr!("foul.double_four"),
            Self::DoubleThree => tr!("foul.double_three"),
        }
    }
}
