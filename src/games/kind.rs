//! The games of the arcade, by name.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, IntoStaticStr, VariantArray};

use crate::text::{Phrase, ToPhrase};

/// One of the games in the arcade. It displays and parses as the command line and files name it.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    PartialOrd,
    Ord,
    Display,
    EnumString,
    IntoStaticStr,
    VariantArray,
    Deserialize,
    Serialize,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum GameKind {
    /// See [`bingo`](super::bingo).
    Bingo,
    /// See [`tictactoe`](super::tictactoe).
    #[strum(to_string = "tictactoe", serialize = "tic-tac-toe")]
    TicTacToe,
    /// See [`gomoku`](super::gomoku).
    Gomoku,
}

impl GameKind {
    pub(crate) fn all() -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator {
        Self::VARIANTS.iter().copied()
    }

    /// `text` with this game's own terms, such as "call" for "move" in Bingo.
    pub(crate) fn words(self, text: impl ToPhrase) -> Phrase {
        match self.profile().jargon {
            Some(jargon) => Phrase::Jargon(jargon.into(), Box::new(text.to_phrase())),
            None => text.to_phrase(),
        }
    }
}
