//! What all three games have in common.

use std::fmt::Debug;
use std::hash::Hash;

use super::{GameKind, IllegalMove, Outcome, ParseMoveError, Seat};

/// A position in a game for two, who move in turn.
pub trait Game: Clone + Debug + PartialEq + Send + Sync + 'static {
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

pub(super) use private::HistoryOnly;

mod private {
    /// A token that other crates cannot make, so that they cannot call `take_back`.
    #[derive(Clone, Copy, Debug)]
    pub struct HistoryOnly;
}
