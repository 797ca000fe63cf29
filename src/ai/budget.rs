//! How much an opponent may spend on a move, and how to stop it sooner.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::referee::TimeControl;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Budget {
    /// The longest that the Gomoku expert or an analysis may think.
    pub(crate) time: Duration,
    /// Under a game clock, the time for an ordinary move. A hard move may take up to `time`.
    pub(crate) soft_time: Option<Duration>,
    /// The number of search threads. With 0, the engine chooses.
    pub(crate) threads: usize,
    pub(crate) max_nodes: Option<u64>,
    pub(crate) max_depth: Option<u32>,
    /// The memory limit of the whole process, in bytes.
    pub(crate) max_memory: Option<usize>,
    /// The size of the transposition table. With `None`, the engine chooses.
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

    /// The number of threads for independent tasks when the setting is `asked`.
    pub(crate) fn threads_for(asked: usize) -> usize {
        /// With 0, no more cores than this are used.
        const MAX_AUTO_THREADS: usize = 4;
        match asked {
            0 => std::thread::available_parallelism()
                .map_or(1, usize::from)
                .min(MAX_AUTO_THREADS),
            threads => threads,
        }
    }

    /// This budget divided into equal `parts`.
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
        /// Time that is kept back for delivering the move on a busy machine.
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
        /// The number of moves that the clock is spread over. It is low because most late moves are
        /// forced.
        const MOVES_TO_GO: u32 = 16;
        const HARD_MOVE_FACTOR: u32 = 4;
        /// One move may use at most a quarter of the time left.
        const MAX_SHARE_DIVISOR: u32 = 4;
        let soft = (left / MOVES_TO_GO).saturating_add(increment);
        let hard = soft
            .saturating_mul(HARD_MOVE_FACTOR)
            .min(left / MAX_SHARE_DIVISOR);
        Self {
            time: self.time.min(hard),
            // If each move has a fixed limit, time that is saved now could not be used later.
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
