//! Counts nodes, and says when to stop.

use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

use crate::ai::{Budget, Cancel};

/// About a fifth of a millisecond of work.
const NODES_BETWEEN_LOOKS: u64 = 256;
/// A twentieth of the time is kept back for answering on a busy machine, within these bounds.
const RESERVE_DIVISOR: u32 = 20;
const LEAST_RESERVE: Duration = Duration::from_millis(4);
const MOST_RESERVE: Duration = Duration::from_millis(150);

#[derive(Clone)]
pub(super) struct TimeManager {
    started: Instant,
    soft_time: Option<Duration>,
    /// `None` is beyond any clock's range.
    deadline: Option<Instant>,
    cancel: Cancel,
    max_nodes: u64,
    /// The clock does not count until this many nodes.
    grace_nodes: u64,
    nodes: u64,
    next_look: u64,
    expired: bool,
}

impl TimeManager {
    /// Starts the clock on `budget`.
    pub(super) fn start(budget: &Budget, cancel: &Cancel) -> Self {
        let reserve = (budget.time / RESERVE_DIVISOR).clamp(LEAST_RESERVE, MOST_RESERVE);
        Self::without_reserve(
            &Budget {
                time: budget.time.saturating_sub(reserve),
                ..*budget
            },
            cancel,
        )
    }

    /// For work that nobody is waiting on.
    pub(super) fn without_reserve(budget: &Budget, cancel: &Cancel) -> Self {
        let started = Instant::now();
        Self {
            started,
            soft_time: budget.soft_time,
            deadline: started.checked_add(budget.time),
            cancel: cancel.clone(),
            max_nodes: budget.max_nodes.unwrap_or(u64::MAX),
            grace_nodes: 0,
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
    pub(super) fn with_share<T>(
        &mut self,
        percent: u32,
        most_nodes: u64,
        work: impl FnOnce(&mut Self) -> T,
    ) -> T {
        self.with_fraction(percent, 100, most_nodes, work)
    }

    /// As [`TimeManager::with_share`], for `parts` out of `whole`.
    pub(super) fn with_fraction<T>(
        &mut self,
        parts: u32,
        whole: u32,
        most_nodes: u64,
        work: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let now = Instant::now();
        let time_share = |end: Instant| now + end.saturating_duration_since(now) / whole * parts;
        let node_share =
            self.max_nodes.saturating_sub(self.nodes) / u64::from(whole) * u64::from(parts);
        let mut part = Self {
            deadline: self.deadline.map(time_share),
            max_nodes: self.nodes.saturating_add(node_share.min(most_nodes)),
            next_look: 0,
            ..self.clone()
        };
        let result = work(&mut part);
        self.nodes = part.nodes;
        result
    }

    /// A watch with a count of its own for what is left of this one, within the bounds of `nodes`.
    /// Only cancelling stops it before the lower bound.
    pub(super) fn with_grace(&self, nodes: RangeInclusive<u64>) -> Self {
        let left = self.max_nodes.saturating_sub(self.nodes);
        Self {
            max_nodes: left.clamp(*nodes.start(), *nodes.end()),
            grace_nodes: *nodes.start(),
            expired: false,
            ..self.for_helper()
        }
    }

    pub(super) fn count(&mut self, nodes: u64) {
        self.nodes += nodes;
    }

    pub(super) fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Whether there is a soft limit, and `percent` of it has passed.
    pub(super) fn is_past_soft_limit(&self, percent: u32) -> bool {
        self.soft_time
            .is_some_and(|soft| self.started.elapsed() >= (soft / 100).saturating_mul(percent))
    }

    /// Whether [`TimeManager::has_run_out`] has said yes.
    pub(super) fn expired(&self) -> bool {
        self.expired
    }

    /// Cheap enough to ask at every node.
    pub(super) fn has_run_out(&mut self) -> bool {
        if self.nodes >= self.next_look {
            self.next_look = (self.nodes + NODES_BETWEEN_LOOKS).min(self.max_nodes);
            self.expired |= self.nodes >= self.max_nodes
                || self.cancel.is_cancelled()
                || self.nodes >= self.grace_nodes
                    && self
                        .deadline
                        .is_some_and(|deadline| Instant::now() >= deadline);
        }
        self.expired
    }
}
