//! Numbered tasks on several threads, with their results in order.

use std::collections::BTreeMap;
use std::num::NonZero;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;

use parking_lot::Mutex;

use crate::ai::Cancel;

pub(crate) fn cores() -> usize {
    thread::available_parallelism().map_or(1, NonZero::get)
}

/// Runs `task` for each number below `count`, on `jobs` threads, and passes the results to
/// `receive` in order. A stopped task returns `None`. If `receive` breaks, `stop` is set.
pub(crate) fn in_order<T: Send>(
    count: u64,
    jobs: usize,
    stop: &Cancel,
    task: impl Fn(u64) -> Option<T> + Sync,
    receive: impl FnMut(T) -> ControlFlow<()> + Send,
) {
    let next = AtomicU64::new(0);
    let queue = Mutex::new(Queue {
        due: 0,
        early: BTreeMap::new(),
        receive,
        is_closed: false,
    });
    let work = || {
        while !stop.is_cancelled()
            && let number = next.fetch_add(1, Ordering::Relaxed)
            && number < count
            && let Some(result) = task(number)
        {
            let mut queue = queue.lock();
            queue.add(number, result);
            if queue.is_closed {
                stop.cancel();
            }
        }
    };
    thread::scope(|scope| {
        for _ in (0..count).take(jobs) {
            scope.spawn(work);
        }
    });
    let mut queue = queue.into_inner();
    // After an interruption some results are missing, but those after them still count.
    for result in std::mem::take(&mut queue.early).into_values() {
        queue.deliver(result);
    }
}

struct Queue<T, F> {
    due: u64,
    /// Results that came before an earlier one did.
    early: BTreeMap<u64, T>,
    receive: F,
    is_closed: bool,
}

impl<T, F: FnMut(T) -> ControlFlow<()>> Queue<T, F> {
    fn add(&mut self, number: u64, result: T) {
        if number != self.due {
            self.early.insert(number, result);
            return;
        }
        self.deliver(result);
        while let Some(result) = self.early.remove(&self.due) {
            self.deliver(result);
        }
    }

    fn deliver(&mut self, result: T) {
        self.due += 1;
        self.is_closed = self.is_closed || (self.receive)(result).is_break();
    }
}
