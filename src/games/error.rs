//! Why the rules refuse something. Each error displays in the player's language.

use thiserror::Error;

use super::Size;
use super::bingo::Number;
use super::gomoku::Foul;
use crate::text::{printable, tr};

/// Why a move cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// Nothing is played after the end.
    #[error("{}", tr!("illegal.game_over"))]
    GameOver,
    /// The point is not on this board.
    #[error("{}", tr!("illegal.off_board"))]
    OffBoard,
    /// A mark or a stone is already there.
    #[error("{}", tr!("illegal.taken"))]
    Taken,
    /// The Bingo number was called earlier.
    #[error("{}", tr!("illegal.already_called", number = .0))]
    AlreadyCalled(Number),
    /// Renju forbids the point to Black.
    #[error("{}", tr!("illegal.forbidden", foul = .0.label()))]
    Forbidden(Foul),
    /// A number was offered to a board game, or a point to Bingo.
    #[error("{}", tr!("illegal.wrong_game"))]
    WrongGame,
}

/// Why some text is not a move. Each variant holds the start of that text, safe to print.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum ParseMoveError {
    /// Bingo wanted a number.
    #[error("{}", tr!("unreadable.not_a_number", text = .0))]
    NotANumber(String),
    /// Bingo wanted a number from 1 to 25.
    #[error("{}", tr!("unreadable.out_of_range", text = .0))]
    OutOfRange(String),
    /// Tic-Tac-Toe wanted a square.
    #[error("{}", tr!("unreadable.not_a_square", text = .0))]
    NotASquare(String),
    /// Gomoku wanted a point.
    #[error("{}", tr!("unreadable.not_a_point", text = .0))]
    NotAPoint(String),
    /// The text names a place that a board of this size lacks.
    #[error("{}", tr!("unreadable.off_board", text = .0, size = .1))]
    OffBoard(String, Size),
}

/// As much of a player's text as an error should repeat.
pub(super) fn excerpt(text: &str) -> String {
    const LONGEST: usize = 16;
    printable(&text.trim().chars().take(LONGEST).collect::<String>())
}

/// Why a game cannot be set up as asked.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum SetupError {
    /// A side of the board is not from 1 to 26.
    #[error("{}", tr!("bad_setup.size"))]
    Size,
    /// The lines that win at Bingo are not from 1 to 5.
    #[error("{}", tr!("bad_setup.lines"))]
    Lines,
    /// A Bingo card does not hold each number once.
    #[error("{}", tr!("bad_setup.card"))]
    Card,
    /// A set-up stone is not on the board.
    #[error("{}", tr!("bad_setup.stone_off_board"))]
    StoneOffBoard,
    /// Two set-up stones share the point with this name.
    #[error("{}", tr!("bad_setup.stone_repeated", point = .0))]
    StoneRepeated(String),
}
