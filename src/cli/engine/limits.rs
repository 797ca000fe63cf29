//! The time and memory that a manager grants, and how much of them to use.

use std::time::Duration;

use crate::ai::Budget;
use crate::cli::Flags;

/// For a manager that names no time.
const USUAL_TURN_MS: i64 = 1500;
/// The part of the match's remaining time that one move may take.
const MATCH_SHARE: i64 = 15;
/// Kept back from each move for pipes and a busy machine: a part of it, within these bounds.
const RESERVE_SHARE: i64 = 8;
const LEAST_RESERVE_MS: i64 = 4;
const MOST_RESERVE_MS: i64 = 250;
const MOST_THREADS: usize = 256;

/// All times are in milliseconds.
#[derive(Debug, Default)]
pub(super) struct Limits {
    flag_turn: Option<i64>,
    flag_threads: Option<usize>,
    turn: Option<i64>,
    /// 0 is no limit.
    whole_match: Option<i64>,
    /// What the manager has said is left since our last move.
    reported_left: Option<i64>,
    /// Our own count, for managers that do not say.
    counted_left: Option<i64>,
    threads: Option<usize>,
    memory: Option<usize>,
    nodes: Option<u64>,
    depth: Option<u32>,
}

impl Limits {
    pub(super) fn new(flags: &Flags) -> Self {
        Self {
            flag_turn: flags.think_ms.map(i64::from),
            flag_threads: flags.threads,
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
            "max_memory" => self.memory = positive(value),
            "max_node" => self.nodes = positive(value),
            "max_depth" => self.depth = positive(value),
            "thread_num" => self.threads = positive(value).map(|n: usize| n.min(MOST_THREADS)),
            _ => {}
        }
    }

    pub(super) fn start_game(&mut self) {
        self.counted_left = None;
    }

    /// For a move whose clock has already run for `elapsed`.
    pub(super) fn budget(&self, elapsed: Duration) -> Budget {
        let turn = self.turn.into_iter().chain(self.flag_turn).min();
        let share = self.left().map(|left| left / MATCH_SHARE);
        let allowed = turn.unwrap_or(USUAL_TURN_MS).min(share.unwrap_or(i64::MAX));
        let reserve = (allowed / RESERVE_SHARE).clamp(LEAST_RESERVE_MS, MOST_RESERVE_MS);
        let milliseconds = allowed.saturating_sub(reserve).clamp(0, i32::MAX.into());
        let time = Duration::from_millis(milliseconds.unsigned_abs()).saturating_sub(elapsed);
        // Tournaments allow one core unless they say otherwise.
        let threads = self.flag_threads.or(self.threads).unwrap_or(1);
        Budget {
            max_nodes: self.nodes,
            max_depth: self.depth,
            max_memory: self.memory,
            ..Budget::new(time.max(Duration::from_millis(1)), threads)
        }
    }

    pub(super) fn spend(&mut self, time: Duration) {
        let spent = i64::try_from(time.as_millis()).unwrap_or(i64::MAX);
        self.counted_left = self.left().map(|left| left.saturating_sub(spent));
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

    fn limits(info: &[(&str, i64)]) -> Limits {
        let mut limits = Limits::default();
        info.iter().for_each(|&(key, value)| limits.set(key, value));
        limits
    }

    fn milliseconds(limits: &Limits) -> u128 {
        limits.budget(Duration::ZERO).time.as_millis()
    }

    #[test]
    fn the_tighter_of_turn_and_match_rules_with_some_kept_back() {
        for (info, expected) in [
            (&[("timeout_turn", 100)][..], 88),
            (&[("timeout_turn", 0)], 1),
            (&[("timeout_turn", 30_000)], 29_750),
            (&[("timeout_turn", 5000), ("time_left", 1500)], 88),
            (&[("timeout_turn", 5000), ("time_left", -20)], 1),
            (
                &[
                    ("timeout_turn", 100),
                    ("timeout_match", 0),
                    ("time_left", 0),
                ],
                88,
            ),
            (&[("timeout_turn", i64::MIN)], 1),
        ] {
            assert_eq!(milliseconds(&limits(info)), expected, "{info:?}");
        }
    }

    #[test]
    fn the_match_clock_runs_even_if_the_manager_never_reports_it() {
        let mut limits = limits(&[("timeout_match", 3000)]);
        limits.spend(Duration::from_millis(1500));
        assert_eq!(milliseconds(&limits), 88);
        limits.start_game();
        assert_eq!(milliseconds(&limits), 175);
    }
}
