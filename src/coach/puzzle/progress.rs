//! Which puzzles and lessons a player has tried and solved, and the rating that follows from that.

use std::collections::HashMap;

use super::{Puzzle, puzzles};
use crate::coach::Lesson;

/// The rating of a new player, and of a plain win in two.
pub(super) const FIRST_RATING: f64 = 800.0;
/// Elo's K: the most that one puzzle moves a rating. It is large so that a strong player soon arrives.
const K_FACTOR: f64 = 64.0;
/// A newcomer's first puzzle is this far below their rating. The gap shrinks with each one solved.
const WARM_UP: f64 = 320.0;
const WARM_UP_DECAY: f64 = 0.7;
/// A lead of this much makes odds of ten to one.
const TENFOLD: f64 = 400.0;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct PuzzleProgress {
    /// Whether each puzzle that was tried has been solved, by its id.
    solved: HashMap<String, bool>,
    gain: f64,
}

impl PuzzleProgress {
    pub(crate) fn is_solved(&self, id: &str) -> bool {
        self.solved.get(id) == Some(&true)
    }

    pub(crate) fn has_finished(&self, lesson: &Lesson) -> bool {
        self.is_solved(&lesson.id())
    }

    pub(crate) fn solved_among(&self, puzzles: &[Puzzle]) -> usize {
        puzzles
            .iter()
            .filter(|puzzle| self.is_solved(&puzzle.id))
            .count()
    }

    pub(crate) fn was_tried(&self, id: &str) -> bool {
        self.solved.contains_key(id)
    }

    pub(crate) fn rating(&self) -> u32 {
        (FIRST_RATING + self.gain).round() as u32
    }

    /// A solved puzzle stays solved. Only the first try at each moves the rating.
    pub(crate) fn record(&mut self, id: &str, solved: bool) {
        if !self.was_tried(id)
            && let Some(puzzle) = puzzles().iter().find(|puzzle| puzzle.id == id)
        {
            let expected =
                1.0 / (1.0 + 10_f64.powf((puzzle.rating() - FIRST_RATING - self.gain) / TENFOLD));
            self.gain += K_FACTOR * (f64::from(solved) - expected);
        }
        *self.solved.entry(id.to_owned()).or_default() |= solved;
    }

    /// The index of the untried puzzle nearest to the player's rating, or else of an unsolved one.
    /// It is never `current`.
    pub(crate) fn next(&self, current: Option<usize>) -> usize {
        let solved = self.solved_among(puzzles());
        let aim = (FIRST_RATING + self.gain - WARM_UP * WARM_UP_DECAY.powi(solved as i32)) as u32;
        let unfitness = |&at: &usize| {
            let puzzle = &puzzles()[at];
            (
                self.is_solved(&puzzle.id),
                self.was_tried(&puzzle.id),
                aim.abs_diff(puzzle.rating() as u32),
            )
        };
        (0..puzzles().len())
            .filter(|&at| Some(at) != current)
            .min_by_key(unfitness)
            .unwrap_or(0)
    }
}
