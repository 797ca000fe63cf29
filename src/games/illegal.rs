//! Why the rules refuse a move.

use thiserror::Error;

use super::foul::Foul;
use super::number::Number;
use crate::text::{Phrase, ToPhrase, tr};

/// Why a move cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[error("{}", self.in_english())]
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
