//! Decides how much of the soft time limit to use, by how stable the iterations have been.

use super::Variation;
use crate::ai::gomoku::board::Cell;
use crate::ai::gomoku::score::Score;

/// In per cent, by how many iterations in a row have agreed with the one before. No iteration
/// starts after this, so a move takes about half as long again.
const BY_STABILITY: [u32; 7] = [130, 100, 80, 65, 55, 48, 42];
/// If the score falls by this much or more, the time is doubled.
const ALARMING_FALL: Score = 80;

#[derive(Default)]
pub(super) struct SoftLimit {
    last: Option<(Cell, Score)>,
    stability: usize,
}

impl SoftLimit {
    /// The share of the soft limit, in per cent, after an iteration that chose `best`.
    pub(super) fn after(&mut self, best: &Variation) -> u32 {
        let now = (best.first_move(), best.score);
        let (cell, score) = self.last.replace(now).unwrap_or(now);
        self.stability = if cell == now.0 { self.stability + 1 } else { 0 };
        let share = BY_STABILITY[self.stability.min(BY_STABILITY.len() - 1)];
        let fall = (score - best.score).clamp(0, ALARMING_FALL);
        share + share * fall.unsigned_abs() / ALARMING_FALL.unsigned_abs()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_steady_move_gets_less_time_and_a_change_or_a_fall_more() {
        let mut pace = SoftLimit::default();
        let mut after = |column, score| {
            pace.after(&Variation {
                line: vec![Cell::new(0, column)],
                score,
            })
        };
        assert_eq!([10, 20, 20].map(|score| after(0, score)), [100, 80, 65]);
        assert_eq!(after(0, -500), 110);
        assert_eq!(after(1, -500), 130);
    }
}
