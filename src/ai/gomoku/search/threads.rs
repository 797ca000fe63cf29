//! How the threads of one search divide the work.
//!
//! The tree is narrow, so threads at the same depth would walk it in step and repeat each other.
//! Helpers therefore skip iterations and run ahead, and whoever finishes an iteration first spares
//! the others the rest of it.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use parking_lot::Mutex;

use super::Report;

/// The depths that a thread tries: thread 0 all of them, and its helpers the even or the odd ones.
pub(super) fn iterations(thread: usize, max_depth: u32) -> impl Iterator<Item = u32> {
    let skips = move |depth: u32| thread > 0 && depth as usize % 2 == thread % 2;
    (1..=max_depth).filter(move |&depth| !skips(depth) || depth == max_depth)
}

/// What threads share besides the table. Every node reads it, so it has cache lines of its own.
#[derive(Default)]
#[repr(align(128))]
pub(super) struct SharedState {
    /// Threads skip or abandon every iteration up to this one.
    finished: AtomicU32,
    /// The result of the deepest finished iteration.
    deepest: Mutex<Option<Report>>,
}

impl SharedState {
    pub(super) fn has_finished(&self, iteration: u32) -> bool {
        self.finished.load(Relaxed) >= iteration
    }

    /// Tells the others of the last iteration that `report` finished.
    pub(super) fn share(&self, report: &Report) {
        let mut deepest = self.deepest.lock();
        if !self.has_finished(report.depth) {
            *deepest = Some(report.clone());
            self.finished.fetch_max(report.depth, Relaxed);
        }
    }

    /// The result of a finished iteration beyond `depth`, if there is one.
    pub(super) fn result_beyond(&self, depth: u32) -> Option<Report> {
        let deepest = self.deepest.lock();
        deepest.as_ref().filter(|it| it.depth > depth).cloned()
    }

    /// Stops every thread.
    pub(super) fn stop_all(&self) {
        self.finished.store(u32::MAX, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ai::gomoku::search::report::tests::report;

    #[test]
    fn helpers_skip_iterations_but_never_the_last() {
        let depths = |thread| iterations(thread, 7).collect::<Vec<_>>();
        assert_eq!(depths(0), [1, 2, 3, 4, 5, 6, 7]);
        assert_eq!(depths(1), [2, 4, 6, 7]);
        assert_eq!(depths(2), [1, 3, 5, 7]);
    }

    #[test]
    fn a_late_shallow_result_does_not_replace_a_deep_one() {
        let shared = SharedState::default();
        shared.share(&report(60, 6));
        shared.share(&report(50, 5));
        assert_eq!(
            shared.result_beyond(4).map(|report| report.best().score),
            Some(60)
        );
        assert!(shared.result_beyond(6).is_none());
        assert!(shared.has_finished(6) && !shared.has_finished(7));
    }
}
