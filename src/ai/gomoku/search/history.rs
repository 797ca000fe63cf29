//! Move history and correction history: which moves tend to be good in this game, and where the
//! network tends to be wrong.

use super::tuning::{Depth, PLY, Surprise, Tuning, WHOLE};
use crate::ai::gomoku::board::{Board, CELLS, Cell};
use crate::ai::gomoku::score::Score;

/// History scores stay within plus or minus this.
const MAX_MOVE_SCORE: i32 = 1024;
const CORRECTION_SLOTS: usize = 1 << 12;
/// The largest error that one search can add to the correction history.
const MAX_ERROR: Score = 400;
/// How many plies of searches it takes to replace a correction.
const CORRECTION_MEMORY: Depth = 40 * PLY;
/// A correction that no search confirms fades this many times more slowly.
const CORRECTION_FADING: i32 = 2;
/// Corrections are kept in fractions of a point.
const CORRECTION_GRAIN: i32 = 32;

/// The move and correction history of one colour.
#[derive(Clone)]
struct HistoryTable {
    /// How often each move has been the best one lately.
    move_scores: [i16; CELLS],
    /// The move that last refuted each of the opponent's.
    counters: [Option<Cell>; CELLS],
    /// Indexed by the mover's threats, by the opponent's threats, and by the last move.
    corrections: [[i16; CORRECTION_SLOTS]; 3],
}

#[derive(Clone)]
pub(super) struct History(Box<[HistoryTable; 2]>);

impl Default for History {
    fn default() -> Self {
        let blank = HistoryTable {
            move_scores: [0; CELLS],
            counters: [None; CELLS],
            corrections: [[0; CORRECTION_SLOTS]; 3],
        };
        Self(Box::new([blank.clone(), blank]))
    }
}

impl History {
    /// A bonus in move ordering for each move that has worked well elsewhere in the search.
    pub(super) fn ordering_bonus(
        &self,
        board: &Board,
        tuning: &Tuning,
    ) -> impl Fn(Cell) -> Surprise {
        let table = &self.0[board.to_move() as usize];
        let counter = board
            .recent_move(0)
            .and_then(|last| table.counters[last.index()]);
        move |cell| {
            tuning.counter_bonus * Surprise::from(counter == Some(cell))
                + tuning.history_weight * Surprise::from(table.move_scores[cell.index()])
                    / MAX_MOVE_SCORE
        }
    }

    /// Notes that `best` refuted the last move, after the moves in `failed` did not.
    pub(super) fn reward(&mut self, board: &Board, best: Cell, failed: &[Cell], step: i32) {
        let table = &mut self.0[board.to_move() as usize];
        if let Some(last) = board.recent_move(0) {
            table.counters[last.index()] = Some(best);
        }
        let step = step.clamp(0, MAX_MOVE_SCORE / 2);
        let mut nudge = |cell: Cell, by: i32| {
            let merit = &mut table.move_scores[cell.index()];
            *merit += (by - i32::from(*merit) * step / MAX_MOVE_SCORE) as i16;
        };
        nudge(best, step);
        failed.iter().for_each(|&cell| nudge(cell, -step));
    }

    /// Correction history: by how much searches of similar positions have beaten the network. It
    /// counts for less where the network has little `doubt`, as in a dead draw.
    pub(super) fn correction(&self, board: &Board, doubt: u8, tuning: &Tuning) -> Score {
        let corrections = &self.0[board.to_move() as usize].corrections;
        let slots = correction_slots(board);
        let [own, other, last] =
            std::array::from_fn(|kind| i32::from(corrections[kind][slots[kind]]));
        let sum = tuning.correction_by_threats * (own + other) + tuning.correction_by_move * last;
        let doubt = i32::from(doubt) * WHOLE;
        sum / WHOLE * doubt / (doubt + tuning.correction_half_doubt.max(1)) / CORRECTION_GRAIN
    }

    /// Notes that a search to `depth` came out `error` above the corrected estimate. The search's
    /// score holds corrections too, so comparing it with the network's own would feed them back.
    pub(super) fn correct(&mut self, board: &Board, error: Score, depth: Depth) {
        let corrections = &mut self.0[board.to_move() as usize].corrections;
        let error = error.clamp(-MAX_ERROR, MAX_ERROR) * CORRECTION_GRAIN;
        let weight = (depth + PLY).clamp(0, CORRECTION_MEMORY / 4);
        for (kind, slot) in corrections.iter_mut().zip(correction_slots(board)) {
            let faded = i32::from(kind[slot]) / CORRECTION_FADING;
            kind[slot] += ((error - faded) * weight / CORRECTION_MEMORY) as i16;
        }
    }
}

fn correction_slots(board: &Board) -> [usize; 3] {
    let by_threats =
        |stone| (board.threat_key(stone) >> (u32::BITS - CORRECTION_SLOTS.ilog2())) as usize;
    let last = board.recent_move(0).unwrap_or_default();
    [
        by_threats(board.to_move()),
        by_threats(board.to_move().other()),
        last.index(),
    ]
}
