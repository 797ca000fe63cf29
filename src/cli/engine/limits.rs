//! The time and memory limits that a Gomocup manager has set, and the resulting budget.

use std::time::Duration;

use crate::ai::Budget;
use crate::cli::Flags;

/// The time for a move if the manager sets none.
const DEFAULT_TURN_MS: i64 = 1500;
/// An upper bound on one thread's speed.
const MAX_NODES_PER_MS: u64 = 10_000;
pub(super) const MAX_THREADS: usize = 256;
/// The largest table, as a power of two of kibibytes.
pub(super) const MAX_TABLE_POWER: u32 = 20;

/// The limits from the manager's `INFO` lines. All times are in milliseconds.
#[derive(Debug, Default)]
pub(super) struct ManagerLimits {
    flag_turn: Option<i64>,
    flag_threads: Option<usize>,
    turn: Option<i64>,
    /// The time for the whole match. 0 means no limit.
    whole_match: Option<i64>,
    /// What the manager has said is left since our last move.
    reported_left: Option<i64>,
    /// The time left by our own count, for managers that do not report it.
    counted_left: Option<i64>,
    increment: i64,
    threads: Option<usize>,
    table_kibibytes: Option<usize>,
    memory: Option<usize>,
    nodes: Option<u64>,
    depth: Option<u32>,
}

impl ManagerLimits {
    pub(super) fn new(flags: &Flags) -> Self {
        Self {
            flag_turn: flags.overrides.think_ms.map(i64::from),
            flag_threads: flags.overrides.threads,
            ..Self::default()
        }
    }

    /// Takes note of `INFO key value`.
    pub(super) fn set(&mut self, key: &str, value: i64) {
        fn positive<T: TryFrom<i64>>(value: i64) -> Option<T> {
            T::try_from(value).ok().filter(|_| value > 0)
        }
        match key {
            "timeout_turn" => self.turn = Some(value),
            "timeout_match" => (self.whole_match, self.counted_left) = (Some(value), None),
            "time_left" => self.reported_left = Some(value),
            "time_increment" => self.increment = value,
            "hash_size" => self.table_kibibytes = positive(value.min(1 << MAX_TABLE_POWER)),
            "max_memory" => self.memory = positive(value),
            "max_node" => self.nodes = positive(value),
            "max_depth" => self.depth = positive(value),
            "thread_num" => self.threads = positive(value).map(|n: usize| n.min(MAX_THREADS)),
            _ => {}
        }
    }

    pub(super) fn start_game(&mut self) {
        self.counted_left = None;
    }

    /// The budget for a move whose clock has already run for `elapsed`.
    pub(super) fn budget(&self, elapsed: Duration) -> Budget {
        let turn = self.turn.into_iter().chain(self.flag_turn).min();
        let duration = |ms: i64| Duration::from_millis(ms.clamp(0, i32::MAX.into()).unsigned_abs());
        // Tournaments allow one core unless they say otherwise.
        let threads = self.flag_threads.or(self.threads).unwrap_or(1);
        let time = duration(turn.unwrap_or(DEFAULT_TURN_MS));
        // A node limit makes each search start with an empty table, so ignore one that cannot be
        // reached.
        let within_reach = (time.as_millis() as u64).max(1) * MAX_NODES_PER_MS;
        let budget = Budget {
            max_nodes: self.nodes.filter(|&nodes| nodes < within_reach),
            max_depth: self.depth,
            max_memory: self.memory,
            table_bytes: self.table_kibibytes.map(|kibibytes| kibibytes << 10),
            ..Budget::new(time.saturating_sub(elapsed), threads)
        };
        match self.left() {
            Some(left) => budget.on_clock(
                duration(left).saturating_sub(elapsed),
                duration(self.increment),
            ),
            None => budget,
        }
    }

    pub(super) fn spend(&mut self, time: Duration) {
        let spent = i64::try_from(time.as_millis()).unwrap_or(i64::MAX);
        self.counted_left = self
            .left()
            .map(|left| left.saturating_sub(spent).saturating_add(self.increment));
        self.reported_left = None;
    }

    fn left(&self) -> Option<i64> {
        let left = self.reported_left.or(self.counted_left);
        left.or(self.whole_match)
            .filter(|_| self.whole_match != Some(0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn limits(info: &[(&str, i64)]) -> ManagerLimits {
        let mut limits = ManagerLimits::default();
        info.iter().for_each(|&(key, value)| limits.set(key, value));
        limits
    }

    /// The soft limit and the hard one.
    fn milliseconds(limits: &ManagerLimits) -> (Option<u128>, u128) {
        let budget = limits.budget(Duration::ZERO);
        (
            budget.soft_time.map(|soft| soft.as_millis()),
            budget.time.as_millis(),
        )
    }

    #[test]
    fn yixin_boards_usual_limit_on_nodes_takes_nothing_away() {
        let budget =
            limits(&[("max_node", 1_000_000_000), ("thread_num", 4)]).budget(Duration::ZERO);
        assert_eq!((budget.threads, budget.max_nodes), (4, None));
        let budget = limits(&[("max_node", 5000), ("thread_num", 4)]).budget(Duration::ZERO);
        assert_eq!((budget.threads, budget.max_nodes), (4, Some(5000)));
    }

    #[test]
    fn a_turn_is_used_whole_and_a_match_clock_sparingly() {
        for (info, expected) in [
            (&[("timeout_turn", 100)][..], (None, 100)),
            (&[("timeout_turn", 0)], (None, 0)),
            (&[("timeout_turn", i64::MIN)], (None, 0)),
            (
                &[("timeout_turn", 5000), ("time_left", 1600)],
                (Some(100), 400),
            ),
            (
                &[("timeout_turn", 150), ("time_left", 1600)],
                (Some(100), 150),
            ),
            (&[("timeout_turn", 50), ("time_left", 1600)], (None, 50)),
            (
                &[("time_left", 1600), ("time_increment", 1000)],
                (Some(400), 400),
            ),
            (&[("timeout_turn", 5000), ("time_left", -20)], (Some(0), 0)),
            (
                &[
                    ("timeout_turn", 100),
                    ("timeout_match", 0),
                    ("time_left", 0),
                ],
                (None, 100),
            ),
        ] {
            assert_eq!(milliseconds(&limits(info)), expected, "{info:?}");
        }
    }

    #[test]
    fn the_match_clock_runs_even_if_the_manager_never_reports_it() {
        let mut limits = limits(&[("timeout_match", 3200)]);
        limits.spend(Duration::from_millis(1600));
        assert_eq!(milliseconds(&limits), (Some(100), 400));
        limits.start_game();
        assert_eq!(milliseconds(&limits), (Some(200), 800));
    }
}
