//! Hints with reasons, reviews, puzzles and a player's progress.

mod progress;
mod statistics;

pub(crate) use progress::PuzzleProgress;
pub(crate) use statistics::{GameResult, Statistics, Tally, Verdict};
