//! Counts nodes, and says when to stop.

use std::time::{Duration, Instant};

use crate::ai::{Budget, Cancel};

/// About a fifth of a millisecond of work.
const NODES_BETWEEN_LOOKS: u64 = 256;
/// A twenty-fifth of the time is kept back for answering, within these bounds.
const RESERVE_DIVISOR: u32 = 25;
const LEAST_RESERVE: Duration = Duration::from_millis(3);
const MOST_RESERVE: Duration = Duration::from_millis(30);

#[derive(Clone)]
pub(super) struct Watch {
    /// `None` is beyond any clock's range.
    deadline: Option<Instant>,
    cancel: Cancel,
    max_nodes: u64,
    nodes: u64,
    next_look: u64,
    expired: bool,
}

impl Watch {
    /// Starts the clock on `budget`.
    pub(super) fn start(budget: &Budget, cancel: &Cancel) -> Self {
        let reserve = (budget.time / RESERVE_DIVISOR).clamp(LEAST_RESERVE, MOST_RESERVE);
        Self {
            deadline: Instant::now().checked_add(budget.time.saturating_sub(reserve)),
            cancel: cancel.clone(),
            max_nodes: budget.max_nodes.unwrap_or(u64::MAX),
            nodes: 0,
            next_look: 0,
            expired: false,
        }
    }

    /// A watch that ignores the clock.
    pub(super) fn for_nodes(nodes: u64, cancel: &Cancel) -> Self {
        Self::start(&Budget::nodes(nodes), cancel)
    }

    /// A watch for a helper thread: the same limits, and a count of its own.
    pub(super) fn for_helper(&self) -> Self {
        Self {
            nodes: 0,
            next_look: 0,
            ..self.clone()
        }
    }

    /// Runs `work` on at most `percent` of the time and nodes left, and at most `most_nodes`.
    pub(super) fn lend<T>(
        &mut self,
        percent: u32,
        most_nodes: u64,
        work: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let now = Instant::now();
        let time_share = |end: Instant| now + end.saturating_duration_since(now) / 100 * percent;
        let node_share = self.max_nodes.saturating_sub(self.nodes) / 100 * u64::from(percent);
        let mut part = Self {
            deadline: self.deadline.map(time_share),
            max_nodes: self.nodes + node_share.min(most_nodes),
            next_look: 0,
            ..self.clone()
        };
        let result = work(&mut part);
        self.nodes = part.nodes;
        result
    }

    pub(super) fn count(&mut self, nodes: u64) {
        self.nodes += nodes;
    }

    pub(super) fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Whether [`Watch::has_run_out`] has said yes.
    pub(super) fn expired(&self) -> bool {
        self.expired
    }

    /// Cheap enough to ask at every node.
    pub(super) fn has_run_out(&mut self) -> bool {
        if self.nodes >= self.next_look {
            self.next_look = (self.nodes + NODES_BETWEEN_LOOKS).min(self.max_nodes);
            self.expired |= self.nodes >= self.max_nodes
                || self.cancel.is_cancelled()
                || self
                    .deadline
                    .is_some_and(|deadline| Instant::now() >= deadline);
        }
        self.expired
    }
}
