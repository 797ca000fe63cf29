//! Which puzzles a player has tried and solved.

use std::collections::HashMap;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct PuzzleProgress {
    /// By the id of each puzzle that was tried.
    solved: HashMap<String, bool>,
}

impl PuzzleProgress {
    pub(crate) fn is_solved(&self, id: &str) -> bool {
        self.solved.get(id) == Some(&true)
    }

    pub(crate) fn was_tried(&self, id: &str) -> bool {
        self.solved.contains_key(id)
    }

    /// A solved puzzle stays solved.
    pub(crate) fn record(&mut self, id: &str, solved: bool) {
        *self.solved.entry(id.to_owned()).or_default() |= solved;
    }
}
