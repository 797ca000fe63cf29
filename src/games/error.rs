//! Why the rules refuse something. Each error displays in English.

use thiserror::Error;

use super::Size;
use super::bingo::Number;
use super::gomoku::Foul;
use crate::text::{Phrase, ToPhrase, printable, tr};

/// Why a move cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[error("{}", self.in_english())]
#[non_exhaustive]
pub enum IllegalMove {
    /// Nothing is played after the end.
    GameOver,
    /// The point is not on this board.
    OffBoard,
    /// A mark or a stone is already there.
    Taken,
    /// The Bingo number was called earlier.
    AlreadyCalled(Number),
    /// Renju forbids the point to Black.
    Forbidden(Foul),
    /// A number was offered to a board game, or a point to Bingo.
    WrongGame,
}

impl ToPhrase for IllegalMove {
    fn to_phrase(&self) -> Phrase {
        match self {
            Self::GameOver => tr!("illegal.game_over"),
            Self::OffBoard => tr!("illegal.off_board"),
            Self::Taken => tr!("illegal.taken"),
            Self::AlreadyCalled(number) => tr!("illegal.already_called", number = number),
            Self::Forbidden(foul) => tr!("illegal.forbidden", foul = foul.label()),
            Self::WrongGame => tr!("illegal.wrong_game"),
        }
    }
}

/// Why some text is not a move. Each variant holds the start of that text, safe to print.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error("{}", self.in_english())]
#[non_exhaustive]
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

/// Why a game cannot be set up as asked.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error("{}", self.in_english())]
#[non_exhaustive]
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
