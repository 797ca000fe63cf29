//! Time management: counts nodes, and says when a search must stop.

use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

use crate::ai::{Budget, Cancel};

/// The clock is read once in this many nodes, which is about every fifth of a millisecond.
const NODES_PER_CLOCK_CHECK: u64 = 128;
/// A twentieth of the time is kept back for answering on a busy machine, within these bounds.
const RESERVE_DIVISOR: u32 = 20;
const MIN_RESERVE: Duration = Duration::from_millis(4);
const MAX_RESERVE: Duration = Duration::from_millis(150);

#[derive(Clone)]
pub(super) struct TimeManager {
    started: Instant,
    soft_time: Option<Duration>,
    /// `None` if the deadline is too far away for the clock to represent.
    deadline: Option<Instant>,
    cancel: Cancel,
    max_nodes: u64,
    /// The deadline is ignored until this many nodes have been searched.
    grace_nodes: u64,
    nodes: u64,
    next_look: u64,
    has_stopped: bool,
}

impl TimeManager {
    /// Starts the clock on `budget`.
    pub(super) fn start(budget: &Budget, cancel: &Cancel) -> Self {
        let reserve = (budget.time / RESERVE_DIVISOR).clamp(MIN_RESERVE, MAX_RESERVE);
        let time = budget.time.saturating_sub(reserve);
        Self::without_reserve(&Budget { time, ..*budget }, cancel)
    }

    /// Uses the whole budget, with no time kept back for delivering the answer.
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
            has_stopped: false,
        }
    }

    /// A limit on nodes alone, which ignores the clock.
    pub(super) fn for_nodes(nodes: u64, cancel: &Cancel) -> Self {
        Self::start(&Budget::nodes(nodes), cancel)
    }

    /// A copy for a helper thread, with the same limits and its own node count.
    pub(super) fn for_helper(&self) -> Self {
        Self {
            nodes: 0,
            next_look: 0,
            ..self.clone()
        }
    }

    /// Runs `work` on at most `percent` of the time and nodes left, and at most `max_nodes`.
    pub(super) fn with_share<T>(
        &mut self,
        percent: u32,
        max_nodes: u64,
        work: impl FnOnce(&mut Self) -> T,
    ) -> T {
        self.with_fraction(percent, 100, max_nodes, work)
    }

    /// Like [`TimeManager::with_share`], with the share given as `parts` out of `whole`.
    pub(super) fn with_fraction<T>(
        &mut self,
        parts: u32,
        whole: u32,
        max_nodes: u64,
        work: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let now = Instant::now();
        let time_share = |end: Instant| now + end.saturating_duration_since(now) / whole * parts;
        let node_share =
            self.max_nodes.saturating_sub(self.nodes) / u64::from(whole) * u64::from(parts);
        let mut part = Self {
            deadline: self.deadline.map(time_share),
            max_nodes: self.nodes.saturating_add(node_share.min(max_nodes)),
            next_look: 0,
            ..self.clone()
        };
        let result = work(&mut part);
        self.nodes = part.nodes;
        result
    }

    /// A new manager for the remaining budget, with its nodes clamped to the range `nodes`. Before
    /// the lower bound, only cancelling stops it.
    pub(super) fn with_min_nodes(&self, nodes: RangeInclusive<u64>) -> Self {
        let left = self.max_nodes.saturating_sub(self.nodes);
        Self {
            max_nodes: left.clamp(*nodes.start(), *nodes.end()),
            grace_nodes: *nodes.start(),
            has_stopped: false,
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

    /// Whether the budget was used up when it was last checked.
    pub(super) fn has_stopped(&self) -> bool {
        self.has_stopped
    }

    /// Whether the work is cancelled or past its deadline. It reads the clock.
    pub(super) fn is_out_of_time(&self) -> bool {
        let is_late = || {
            self.deadline
                .is_some_and(|deadline| Instant::now() >= deadline)
        };
        self.cancel.is_cancelled() || self.nodes >= self.grace_nodes && is_late()
    }

    /// Whether the budget is used up. It is cheap enough to call at every node.
    pub(super) fn should_stop(&mut self) -> bool {
        if self.nodes >= self.next_look {
            self.next_look = (self.nodes + NODES_PER_CLOCK_CHECK).min(self.max_nodes);
            self.has_stopped |= self.nodes >= self.max_nodes || self.is_out_of_time();
        }
        self.has_stopped
    }
}
