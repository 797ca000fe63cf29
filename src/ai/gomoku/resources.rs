//! How much memory and how many threads a budget gets.

use crate::ai::Budget;

const MIB: usize = 1 << 20;
/// What the program needs besides the tables, and what each thread adds.
const OVERHEAD: usize = 10 * MIB;
const THREAD_OVERHEAD: usize = MIB;
/// When the engine chooses, a search has at most this many threads. Two are measured to beat one,
/// and more have not been measured.
const MAX_CHOSEN_THREADS: usize = 2;
const MIN_TABLE: usize = MIB / 16;
/// When the engine chooses the table's size, it is at most this.
const MAX_CHOSEN_TABLE: usize = 64 * MIB;
const MAX_SOLVER_TABLE: usize = 16 * MIB;
/// Table space for each expected node. It holds one search and parts of earlier ones.
const BYTES_PER_NODE: u64 = 64;
const NODES_PER_MILLISECOND: u64 = 1_000;
/// The solver's table is smaller than the search's by this factor.
const SOLVER_DIVISOR: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct MemoryAndThreads {
    pub(super) threads: usize,
    pub(super) table_bytes: usize,
    pub(super) solver_bytes: usize,
}

impl MemoryAndThreads {
    pub(super) fn for_budget(budget: &Budget) -> Self {
        let wanted_threads = search_threads(budget.threads, || Budget::threads_for(0));
        let spare = budget
            .max_memory
            .unwrap_or(usize::MAX)
            .saturating_sub(OVERHEAD);
        let threads = wanted_threads.min(spare / 2 / THREAD_OVERHEAD).max(1);
        let allowed =
            spare.saturating_sub(threads * THREAD_OVERHEAD) / (SOLVER_DIVISOR + 1) * SOLVER_DIVISOR;

        let nodes = expected_nodes(budget).saturating_mul(threads as u64);
        let useful = nodes
            .saturating_mul(BYTES_PER_NODE)
            .min(MAX_CHOSEN_TABLE as u64) as usize;
        let wanted = budget.table_bytes.unwrap_or(useful.next_power_of_two());
        let table_bytes = wanted.min(allowed).max(MIN_TABLE);
        Self {
            threads,
            table_bytes,
            solver_bytes: MAX_SOLVER_TABLE.min(table_bytes / SOLVER_DIVISOR),
        }
    }

    /// Whether a table of this size can be kept for `budget`. Budgets vary under a match clock, and
    /// a table's contents matter more than its exact size.
    pub(super) fn accepts_table(budget: &Budget, bytes: usize) -> bool {
        let ceiling = Budget {
            time: std::time::Duration::MAX,
            ..*budget
        };
        (Self::for_budget(budget).table_bytes / 2..=Self::for_budget(&ceiling).table_bytes)
            .contains(&bytes)
    }
}

/// The threads of one search when the setting is `asked`. Counting the spare `cores` reads system
/// files, so it is done only when needed.
fn search_threads(asked: usize, cores: impl FnOnce() -> usize) -> usize {
    match asked {
        0 => cores().min(MAX_CHOSEN_THREADS),
        threads => threads,
    }
}

/// About how many nodes one thread searches on `budget`.
pub(super) fn expected_nodes(budget: &Budget) -> u64 {
    let milliseconds = u64::try_from(budget.time.as_millis()).unwrap_or(u64::MAX);
    (budget.max_nodes).unwrap_or(milliseconds.saturating_mul(NODES_PER_MILLISECOND))
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn a_search_has_two_threads_at_most_unless_more_are_asked_for() {
        assert_eq!(
            [1, 2, 16].map(|cores| search_threads(0, || cores)),
            [1, 2, 2]
        );
        assert_eq!(search_threads(8, || 4), 8);
    }

    #[test]
    fn tables_and_threads_fit_the_memory_limit() {
        for limit in [12, 20, 35, 70, 350].map(|mebibytes| mebibytes * MIB) {
            let budget = Budget {
                max_memory: Some(limit),
                ..Budget::new(Duration::from_secs(30), 64)
            };
            let taken = MemoryAndThreads::for_budget(&budget);
            let total = taken.table_bytes + taken.solver_bytes + taken.threads * THREAD_OVERHEAD;
            assert!(OVERHEAD + total <= limit, "{taken:?} under {limit}");
        }
    }
}
