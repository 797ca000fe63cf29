//! A finished review, as it is kept with its game.

use strum::{Display, EnumString};

use crate::games::AnyMove;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ReviewResult {
    /// The moves that were reviewed.
    pub(crate) moves: Vec<AnyMove>,
    /// How often the coach has been asked to look deeper.
    pub(crate) effort: u8,
    /// For the first seat, by the number of moves played. A draw counts half.
    pub(crate) chances: Vec<f32>,
    /// In the order of the game.
    pub(crate) bad_moves: Vec<BadMove>,
}

impl ReviewResult {
    /// Chances are whole numbers of these parts, so that a review reads back as it was.
    pub(crate) const PRECISION: f32 = 1e4;
}

/// It displays as its mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, EnumString)]
pub(crate) enum Severity {
    #[strum(serialize = "?")]
    Mistake,
    #[strum(serialize = "??")]
    Blunder,
}

/// A move that has been confirmed as bad.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct BadMove {
    /// Its place in the game, from 0.
    pub(crate) index: usize,
    pub(crate) flaw: Severity,
    /// The better move, and the play after it.
    pub(crate) better: Vec<AnyMove>,
    /// Whether that is proved to win.
    pub(crate) missed_win: bool,
    /// The opponent's win, where the move is proved to allow one.
    pub(crate) punishment: Vec<AnyMove>,
}
