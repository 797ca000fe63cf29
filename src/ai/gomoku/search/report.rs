//! What a search found.

use crate::ai::gomoku::board::Cell;
use crate::ai::gomoku::score::{self, Score};

/// A move, the play that is expected to follow it, and what that is worth.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Variation {
    pub(crate) line: Vec<Cell>,
    pub(crate) score: Score,
}

impl Variation {
    /// A line that ends with a five, made by either side.
    pub(crate) fn ending_in_five(line: Vec<Cell>) -> Self {
        let score = match line.len() % 2 {
            1 => score::win_in(line.len()),
            _ => score::loss_in(line.len()),
        };
        Self { line, score }
    }

    /// Whether the result is proved, and the line goes all the way to the five.
    pub(crate) fn is_whole(&self) -> bool {
        score::plies_to_win(self.score.abs()) == Some(self.line.len() as u32)
    }

    pub(crate) fn first_move(&self) -> Cell {
        self.line[0]
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Report {
    /// The best first. There is at least one.
    pub(crate) variations: Vec<Variation>,
    /// The last iteration that was finished.
    pub(crate) depth: u32,
    /// The longest line that was tried: the selective depth.
    pub(crate) reach: usize,
    /// The last iteration that supported the best move, whether or not it was finished.
    pub(super) chosen_at: u32,
}

impl Report {
    /// The result of a search that finished `depth` and went no further.
    pub(crate) fn new(best: Variation, depth: u32) -> Self {
        Self {
            reach: best.line.len(),
            variations: vec![best],
            depth,
            chosen_at: depth,
        }
    }

    pub(crate) fn best(&self) -> &Variation {
        &self.variations[0]
    }

    /// Adds or replaces the result of one move, and keeps only the best `most` variations.
    pub(crate) fn replace_variation(&mut self, variation: Variation, most: usize) {
        self.variations
            .retain(|old| old.first_move() != variation.first_move());
        self.reach = self.reach.max(variation.line.len());
        let place = self
            .variations
            .partition_point(|old| old.score > variation.score);
        self.variations.insert(place, variation);
        self.variations.truncate(most);
    }

    /// The better of two threads' reports: the quicker win, else any proof, else the deeper one.
    pub(super) fn merge(self, other: Self) -> Self {
        let rank = |report: &Self| {
            let score = report.best().score;
            let win = score::is_win(score).then_some(score);
            (
                win,
                score::is_proof(score),
                report.chosen_at,
                report.depth,
                score,
            )
        };
        Self {
            depth: self.depth.max(other.depth),
            reach: self.reach.max(other.reach),
            ..std::cmp::max_by_key(other, self, rank)
        }
    }
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;

    pub(crate) fn report(score: Score, depth: u32) -> Report {
        Report::new(
            Variation {
                line: vec![Cell::default()],
                score,
            },
            depth,
        )
    }

    #[test]
    fn merging_prefers_a_proof_and_then_the_later_iteration() {
        let worst_first = [
            report(90, 7),
            report(20, 8),
            Report {
                chosen_at: 9,
                ..report(-40, 7)
            },
            report(score::loss_in(12), 5),
            report(score::win_in(15), 6),
            report(score::win_in(9), 4),
        ];
        for (at, worse) in worst_first.iter().enumerate() {
            for better in &worst_first[at + 1..] {
                for (one, other) in [(worse, better), (better, worse)] {
                    let merged = one.clone().merge(other.clone());
                    assert_eq!(merged.best(), better.best());
                    assert_eq!(merged.depth, one.depth.max(other.depth));
                }
            }
        }
    }
}
