//! What a player may ask of the referee, and what comes of it.

use crate::games::{AnyMove, IllegalMove};
use crate::text::{Phrase, ToPhrase, tr};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Command {
    Move(AnyMove),
    /// Back to the latest turn of a person; by one move where nobody is one.
    Undo,
    Redo,
    Resign,
    /// Given on behalf of a program that made no move, with the reason.
    Forfeit(Phrase),
    /// The coach has helped, so the result counts apart.
    TakeAdvice,
}

/// What a command did.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Happening {
    Moved(AnyMove),
    Undone {
        moves: usize,
    },
    Redone,
    /// The record's ending says how.
    Ended,
    Advised,
}

/// Why a command changed nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Refusal {
    Illegal(IllegalMove),
    NotYourTurn,
    NothingToUndo,
    NothingToRedo,
}

impl From<IllegalMove> for Refusal {
    fn from(illegal: IllegalMove) -> Self {
        Self::Illegal(illegal)
    }
}

impl ToPhrase for Refusal {
    fn to_phrase(&self) -> Phrase {
        match self {
            Self::Illegal(illegal) => illegal.to_phrase(),
            Self::NotYourTurn => tr!("play.not_your_turn"),
            Self::NothingToUndo => tr!("play.nothing_to_undo"),
            Self::NothingToRedo => tr!("play.nothing_to_redo"),
        }
    }
}
