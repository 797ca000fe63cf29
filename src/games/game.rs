//! What all three games have in common.

use std::fmt::Debug;
use std::hash::Hash;

use super::{IllegalMove, Outcome, ParseMoveError, Seat};
use crate::text::tr;

/// A position in a game for two, who move in turn. Only this crate implements it.
pub trait Game: Sealed + Clone + Debug + PartialEq + Send + Sync + 'static {
    /// What a player does on their turn.
    type Move: Copy + Debug + Eq + Hash + Send + Sync;

    /// Which game this is.
    fn kind(&self) -> GameKind;

    /// Whose turn it is, or would be if the game were not over.
    fn to_move(&self) -> Seat;

    /// How the game ended, or `None` while it goes on.
    fn outcome(&self) -> Option<Outcome>;

    /// Every move that [`play`](Self::play) would accept.
    fn legal_moves(&self) -> Vec<Self::Move>;

    /// Says why `mv` cannot be played, if it cannot.
    fn check(&self, mv: Self::Move) -> Result<(), IllegalMove>;

    /// Plays `mv`. A refused move changes nothing.
    fn play(&mut self, mv: Self::Move) -> Result<(), IllegalMove>;

    /// The move as saved games write it: `17`, `b2`, `h8`.
    fn move_name(&self, mv: Self::Move) -> String;

    /// Reads a move as saved games write it or as people type it. It may still be illegal.
    fn parse_move(&self, text: &str) -> Result<Self::Move, ParseMoveError>;

    /// Reverses the latest move. Only [`History`](super::History) knows which that was.
    #[doc(hidden)]
    fn take_back(&mut self, latest: Self::Move, _: HistoryOnly);
}

pub(super) use private::{HistoryOnly, Sealed};

/// Public items that no other crate can name.
mod private {
    pub trait Sealed {}

    #[derive(Clone, Copy, Debug)]
    pub struct HistoryOnly;
}

/// One of the games in the arcade.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum GameKind {
    /// See [`bingo`](super::bingo).
    Bingo,
    /// See [`tictactoe`](super::tictactoe).
    TicTacToe,
    /// See [`gomoku`](super::gomoku).
    Gomoku,
}

impl GameKind {
    pub(crate) const ALL: [Self; 3] = [Self::Bingo, Self::TicTacToe, Self::Gomoku];

    /// The name on the command line and in files.
    pub(crate) fn key(self) -> &'static str {
        match self {
            Self::Bingo => "bingo",
            Self::TicTacToe => "tictactoe",
            Self::Gomoku => "gomoku",
        }
    }

    pub(crate) fn from_key(key: &str) -> Option<Self> {
        let key = key.trim().replace('-', "");
        Self::ALL
            .into_iter()
            .find(|kind| kind.key().eq_ignore_ascii_case(&key))
    }

    /// The name in the player's language.
    pub(crate) fn label(self) -> String {
        match self {
            Self::Bingo => tr!("game.bingo"),
            Self::TicTacToe => tr!("game.tictactoe"),
            Self::Gomoku => tr!("game.gomoku"),
        }
    }
}
