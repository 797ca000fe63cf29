//! How much an opponent may spend on a move, and how to stop it sooner.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Budget {
    /// The most that the Gomoku expert or an analysis takes.
    pub(crate) time: Duration,
    /// 0 leaves the choice to the engine.
    pub(crate) threads: usize,
    pub(crate) max_nodes: Option<u64>,
    pub(crate) max_depth: Option<u32>,
    /// In bytes, for the whole process.
    pub(crate) max_memory: Option<usize>,
}

impl Budget {
    pub(crate) fn new(time: Duration, threads: usize) -> Self {
        Self {
            time,
            threads,
            max_nodes: None,
            max_depth: None,
            max_memory: None,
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
