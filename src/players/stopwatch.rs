//! Time that counts only while we are running, and so not a spell under Ctrl-Z.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};
use std::{mem, thread};

pub(super) struct Stopwatch {
    last_read: Instant,
    counted: Duration,
    /// A longer gap between two readings means that we were suspended.
    longest_gap: Duration,
}

impl Stopwatch {
    pub(super) fn read_every(interval: Duration) -> Self {
        Self {
            last_read: Instant::now(),
            counted: Duration::ZERO,
            longest_gap: interval * 3,
        }
    }

    /// One that need not be read often, and counts a suspension too.
    fn plain() -> Self {
        Self {
            longest_gap: Duration::MAX,
            ..Self::read_every(Duration::ZERO)
        }
    }

    pub(super) fn read(&mut self) -> Duration {
        let earlier = mem::replace(&mut self.last_read, Instant::now());
        self.counted += (self.last_read - earlier).min(self.longest_gap);
        self.counted
    }
}

/// Tells the referee the time, where nobody is told of a suspension.
pub(crate) struct Timekeeper(Arc<Mutex<Stopwatch>>);

impl Timekeeper {
    /// Where a flag could fall, a thread keeps reading the watch for as long as this lives.
    pub(crate) fn start(has_clock: bool) -> Self {
        const INTERVAL: Duration = Duration::from_millis(100);
        let watch = if has_clock {
            Stopwatch::read_every(INTERVAL)
        } else {
            Stopwatch::plain()
        };
        let keeper = Self(Arc::new(Mutex::new(watch)));
        if has_clock {
            let watch = Arc::downgrade(&keeper.0);
            thread::spawn(move || {
                while watch.upgrade().map(|watch| Self(watch).now()).is_some() {
                    thread::sleep(INTERVAL);
                }
            });
        }
        keeper
    }

    pub(crate) fn now(&self) -> Duration {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).read()
    }
}
