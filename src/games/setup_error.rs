//! Why the rules refuse a starting position.

use thiserror::Error;

use crate::text::{Phrase, ToPhrase, tr};

/// Why a game cannot be set up as asked.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error("{}", self.in_english())]
pub enum SetupError {
    /// A side of the board is not from 1 to 26.
    Size,
    /// The lines that win at Bingo are not from 1 to 5.
    Lines,
    /// A Bingo card does not hold each number once.
    Card,
    /// A set-up stone is not on the board.
    StoneOffBoard,
    /// Two set-up stones share the point with this name.
    StoneRepeated(String),
}

impl ToPhrase for SetupError {
    fn to_phrase(&self) -> Phrase {
        match self {
            Self::Size => tr!("bad_setup.size"),
            Self::Lines => tr!("bad_setup.lines"),
            Self::Card => tr!("bad_setup.card"),
            Self::StoneOffBoard => tr!("bad_setup.stone_off_board"),
            Self::StoneRepeated(point) => tr!("bad_setup.stone_repeated", point = point),
        }
    }
}
