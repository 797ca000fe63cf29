//! How much an opponent may spend on a move, and how to stop it sooner.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::referee::TimeControl;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Budget {
    /// The most that the Gomoku expert or an analysis takes.
    pub(crate) time: Duration,
    /// Under a game clock, what an ordinary move deserves. A hard one takes more, up to `time`.
    pub(crate) soft_time: Option<Duration>,
    /// 0 leaves the choice to the engine.
    pub(crate) threads: usize,
    pub(crate) max_nodes: Option<u64>,
    pub(crate) max_depth: Option<u32>,
    /// In bytes, for the whole process.
    pub(crate) max_memory: Option<usize>,
    /// The size of the Gomoku engine's table, if not left to the engine.
    pub(crate) table_bytes: Option<usize>,
}

impl Budget {
    pub(crate) fn new(time: Duration, threads: usize) -> Self {
        Self {
            time,
            soft_time: None,
            threads,
            max_nodes: None,
            max_depth: None,
            max_memory: None,
            table_bytes: None,
        }
    }

    /// A budget that ignores the clock, so that the answer is the same on every machine.
    pub(crate) fn nodes(nodes: u64) -> Self {
        const A_DAY: Duration = Duration::from_secs(24 * 60 * 60);
        Self {
            max_nodes: Some(nodes),
            ..Self::new(A_DAY, 1)
        }
    }

    /// How many threads `asked` stands for.
    pub(crate) fn threads_for(asked: usize) -> usize {
        /// Left to choose, no more cores than this are taken.
        const MOST_CHOSEN: usize = 4;
        match asked {
            0 => std::thread::available_parallelism()
                .map_or(1, usize::from)
                .min(MOST_CHOSEN),
            threads => threads,
        }
    }

    /// One of so many equal parts.
    pub(crate) fn divided_by(self, parts: usize) -> Self {
        let parts = parts.max(1) as u32;
        Self {
            time: self.soft_time.unwrap_or(self.time) / parts,
            soft_time: None,
            max_nodes: self.max_nodes.map(|nodes| nodes / u64::from(parts)),
            ..self
        }
    }

    /// This budget, cut to what a player with so much time left under this control can afford.
    pub(crate) fn under(self, clock: Option<(TimeControl, Duration)>) -> Self {
        /// For the answer's way back, on a busy machine.
        const RESERVE: Duration = Duration::from_millis(150);
        let usable = |left: Duration| left - RESERVE.min(left / 2);
        match clock {
            None | Some((TimeControl::None, _)) => self,
            Some((TimeControl::Game { increment, .. }, left)) => {
                self.on_clock(usable(left), increment)
            }
            Some((TimeControl::Move(_), left)) => Self {
                time: self.time.min(usable(left)),
                ..self
            },
        }
    }

    /// This budget, cut to what a clock with `left` on it can afford for one move.
    pub(crate) fn on_clock(self, left: Duration, increment: Duration) -> Self {
        /// Games are decided early, and most late moves are forced.
        const MOVES_TO_GO: u32 = 16;
        const HARD_MOVE_FACTOR: u32 = 4;
        /// However hard a move is, it leaves most of the clock.
        const LARGEST_SHARE: u32 = 4;
        let soft = (left / MOVES_TO_GO).saturating_add(increment);
        let hard = soft
            .saturating_mul(HARD_MOVE_FACTOR)
            .min(left / LARGEST_SHARE);
        Self {
            time: self.time.min(hard),
            // Time that a limit on each move keeps us from using later is not worth saving.
            soft_time: (soft < self.time).then_some(soft.min(hard)),
            ..self
        }
    }
}

/// A flag that one thread raises to stop another's thinking. Clones share the flag.
#[derive(Clone, Debug, Default)]
pub(crate) struct Cancel(Arc<AtomicBool>);

impl Cancel {
    pub(crate) fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}
