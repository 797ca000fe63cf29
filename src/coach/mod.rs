//! Hints with reasons, reviews, puzzles and a player's progress.

mod assessment;
mod guide;
mod hint;
mod puzzle;
mod review;
mod statistics;
mod threats;

pub(crate) use assessment::{Assessment, Flaw};
pub(crate) use guide::{Warning, calls_to_win, guide};
pub(crate) use hint::Hint;
pub(crate) use puzzle::{Mine, Puzzle, PuzzleAnswer, PuzzleProgress, puzzle_of_the_day, puzzles};
pub(crate) use review::Review;
pub(crate) use statistics::{GameResult, Statistics, Tally, Verdict};

use crate::ai::{bingo, gomoku};
use crate::games::Game;

/// The engines behind the advice, with what they remember. Cheap to make.
#[derive(Default)]
pub(crate) struct Coach {
    bingo: bingo::Caller,
    gomoku: gomoku::Engine,
}

/// The position that `mv` leads to, if it is legal.
fn after<G: Game>(position: &G, mv: G::Move) -> Option<G> {
    let mut next = position.clone();
    next.play(mv).is_ok().then_some(next)
}
