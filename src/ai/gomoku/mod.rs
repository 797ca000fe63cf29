//! The Gomoku engine.

use rand::seq::IndexedRandom;

use super::{Budget, Cancel, Difficulty, Random};
use crate::games::gomoku::Gomoku;
use crate::games::{Game, Point};

/// Cheap to make: it allocates its table at the first search.
#[derive(Default)]
pub(crate) struct Engine {}

/// What a search found out, from the view of the side to move.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Analysis {
    /// The best play for both sides, best move first. Empty once the game is over.
    pub(crate) line: Vec<Point>,
    /// From 0 to 1, a draw counting half.
    pub(crate) win_chance: f32,
    /// Moves of both sides up to the five, where a win is proved.
    pub(crate) win_in: Option<u32>,
    /// Likewise, where a loss is proved.
    pub(crate) loss_in: Option<u32>,
    pub(crate) depth: u32,
    pub(crate) nodes: u64,
}

/// The answer to "does the side to move win by force?".
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Proof {
    /// Yes: the line, against the toughest defence, ends with the five.
    Win(Vec<Point>),
    /// Every sequence of fours and threes within the limit has a defence.
    NoWin,
    /// The budget ran out first.
    Unknown,
}

impl Engine {
    /// The move of an opponent at `level`, or `None` if the game is over.
    pub(crate) fn choose(
        &mut self,
        game: &Gomoku,
        _level: Difficulty,
        _budget: &Budget,
        _cancel: &Cancel,
        random: &mut Random,
    ) -> Option<Point> {
        game.legal_moves().choose(random).copied()
    }

    /// Searches at full strength.
    pub(crate) fn analyze(
        &mut self,
        game: &Gomoku,
        _budget: &Budget,
        _cancel: &Cancel,
    ) -> Analysis {
        let line = game.legal_moves().into_iter().take(1).collect();
        Analysis {
            line,
            win_chance: 0.5,
            win_in: None,
            loss_in: None,
            depth: 0,
            nodes: 0,
        }
    }

    /// Looks for the shortest forced win of at most `max_moves` moves of both sides.
    pub(crate) fn prove_win(
        &mut self,
        _game: &Gomoku,
        _max_moves: u32,
        _budget: &Budget,
        _cancel: &Cancel,
    ) -> Proof {
        Proof::Unknown
    }

    /// Whether the side that has just moved wins against every reply within `max_moves`.
    /// A winning line starts with the toughest defence.
    pub(crate) fn prove_loss(
        &mut self,
        _game: &Gomoku,
        _max_moves: u32,
        _budget: &Budget,
        _cancel: &Cancel,
    ) -> Proof {
        Proof::Unknown
    }
}
