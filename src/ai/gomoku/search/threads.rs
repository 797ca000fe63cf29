//! How the threads of one search divide the work.
//!
//! The tree is narrow, so threads that only shared a table would walk it in step and repeat each
//! other. So a thread defers a move that another is searching, and takes the next (simplified
//! ABDADA). Whoever finishes an iteration first spares the others the rest of it.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64};

use parking_lot::Mutex;

use super::Report;
use super::tuning::{Depth, PLY};

/// Shallower searches end too soon to be worth sharing out.
const MIN_SHARED_DEPTH: Depth = 2 * PLY;
const BUSY_SLOTS: usize = 1 << 10;

/// What threads share besides the tables. Every node reads it, so it has cache lines of its own.
#[repr(align(128))]
pub(super) struct SharedState {
    /// Threads skip or abandon every iteration up to this one.
    finished: AtomicU32,
    /// The result of the deepest finished iteration.
    deepest: Mutex<Option<Report>>,
    /// The hashes of positions that are being searched. It is empty for a single thread.
    busy: Box<[AtomicU64]>,
}

/// Marks a position as being searched, until it is dropped.
pub(super) struct BusyGuard<'a>(&'a AtomicU64);

impl Drop for BusyGuard<'_> {
    fn drop(&mut self) {
        self.0.store(0, Relaxed);
    }
}

impl SharedState {
    pub(super) fn new(threads: usize) -> Self {
        Self {
            finished: AtomicU32::new(0),
            deepest: Mutex::new(None),
            busy: bytemuck::zeroed_slice_box(if threads > 1 { BUSY_SLOTS } else { 0 }),
        }
    }

    fn busy_slot(&self, hash: u64, depth: Depth) -> Option<&AtomicU64> {
        let slot = self.busy.get(hash as usize % BUSY_SLOTS);
        slot.filter(|_| depth >= MIN_SHARED_DEPTH)
    }

    /// Whether another thread is searching the position with this `hash`.
    pub(super) fn is_busy(&self, hash: u64, depth: Depth) -> bool {
        (self.busy_slot(hash, depth)).is_some_and(|slot| slot.load(Relaxed) == hash)
    }

    pub(super) fn mark_busy(&self, hash: u64, depth: Depth) -> Option<BusyGuard<'_>> {
        let slot = self.busy_slot(hash, depth)?;
        let is_free = slot.compare_exchange(0, hash, Relaxed, Relaxed).is_ok();
        is_free.then(|| BusyGuard(slot))
    }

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
    fn a_deep_position_is_busy_while_a_thread_searches_it() {
        let shared = SharedState::new(2);
        let guard = shared.mark_busy(7, 9 * PLY);
        assert!(shared.is_busy(7, 9 * PLY));
        assert!(!shared.is_busy(7, 0) && !shared.is_busy(7 + BUSY_SLOTS as u64, 9 * PLY));
        drop(shared.mark_busy(7, 9 * PLY));
        assert!(shared.is_busy(7, 9 * PLY));
        drop(guard);
        assert!(!shared.is_busy(7, 9 * PLY));
    }

    #[test]
    fn a_late_shallow_result_does_not_replace_a_deep_one() {
        let shared = SharedState::new(2);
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
