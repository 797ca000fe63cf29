//! What each level notices in Bingo and Tic-Tac-Toe. A low level errs by overlooking things.

use crate::referee::Difficulty;

/// The chance that a level notices each thing. It is drawn again on every turn.
#[derive(Clone, Copy, Debug)]
pub(super) struct NoticeChances {
    /// A move that wins at once.
    pub(super) win: f64,
    /// A move that would lose at once.
    pub(super) danger: f64,
    /// Any one line of its own Bingo card.
    pub(super) line: f64,
    /// The result of the game under perfect play.
    pub(super) foresight: f64,
}

impl NoticeChances {
    pub(super) fn of(level: Difficulty) -> Self {
        let (win, danger, line, foresight) = match level.level() {
            1 => (0.80, 0.35, 0.15, 0.00),
            2 => (0.90, 0.55, 0.28, 0.00),
            3 => (0.95, 0.70, 0.40, 0.00),
            4 => (1.00, 0.85, 0.52, 0.05),
            5 => (1.00, 0.95, 0.63, 0.15),
            6 => (1.00, 1.00, 0.73, 0.30),
            7 => (1.00, 1.00, 0.82, 0.50),
            8 => (1.00, 1.00, 0.89, 0.70),
            9 => (1.00, 1.00, 0.95, 0.85),
            _ => (1.00, 1.00, 1.00, 1.00),
        };
        Self {
            win,
            danger,
            line,
            foresight,
        }
    }
}

/// All the items that share the highest score.
pub(super) fn all_best<T, S: PartialOrd>(
    items: impl IntoIterator<Item = T>,
    mut score: impl FnMut(&T) -> S,
) -> Vec<T> {
    let (mut best, mut highest) = (Vec::new(), None);
    for item in items {
        let score = Some(score(&item));
        if score > highest {
            (best, highest) = (vec![item], score);
        } else if score == highest {
            best.push(item);
        }
    }
    best
}
