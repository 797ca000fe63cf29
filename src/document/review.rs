//! A finished review, as it is kept with its game.

use crate::games::AnyMove;
use crate::referee::Severity;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ReviewResult {
    /// The moves that were reviewed.
    pub(crate) moves: Vec<AnyMove>,
    /// How many times the user has asked for a deeper review.
    pub(crate) effort: u8,
    /// The first seat's chance of winning after each number of moves. A draw counts half.
    pub(crate) chances: Vec<f32>,
    /// The bad moves, in the order of the game.
    pub(crate) bad_moves: Vec<BadMove>,
}

impl ReviewResult {
    /// Chances are rounded to one part in this many, so that a saved review reads back unchanged.
    pub(crate) const PRECISION: f32 = 1e4;
}

/// A move that has been confirmed as bad.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct BadMove {
    /// The move's index in the game, from 0.
    pub(crate) index: usize,
    pub(crate) severity: Severity,
    /// The better move, and the play after it.
    pub(crate) better: Vec<AnyMove>,
    /// Whether the better move is proved to win.
    pub(crate) missed_win: bool,
    /// The opponent's winning line, if the move is proved to allow one.
    pub(crate) punishment: Vec<AnyMove>,
}

impl BadMove {
    /// The shorter of the wins that the move allowed and missed, and whether it is the mover's own.
    pub(crate) fn win_at_stake(&self) -> Option<(&[AnyMove], bool)> {
        let allowed = (!self.punishment.is_empty()).then_some((&self.punishment[..], false));
        let missed = self.missed_win.then_some((&self.better[..], true));
        missed
            .into_iter()
            .chain(allowed)
            .min_by_key(|(line, _)| line.len())
    }
}
