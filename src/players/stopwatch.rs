//! Measures time without counting the periods in which we were suspended by Ctrl-Z.

use std::sync::Arc;
use std::time::{Duration, Instant};
use std::{mem, thread};

use parking_lot::Mutex;

pub(super) struct Stopwatch {
    last_read: Instant,
    counted: Duration,
    /// A longer gap between two readings means that we were suspended.
    max_gap: Duration,
}

impl Stopwatch {
    pub(super) fn read_every(interval: Duration) -> Self {
        Self {
            last_read: Instant::now(),
            counted: Duration::ZERO,
            max_gap: interval * 3,
        }
    }

    /// A stopwatch that also counts suspended time, and so need not be read often.
    fn plain() -> Self {
        Self {
            max_gap: Duration::MAX,
            ..Self::read_every(Duration::ZERO)
        }
    }

    pub(super) fn read(&mut self) -> Duration {
        let earlier = mem::replace(&mut self.last_read, Instant::now());
        self.counted += (self.last_read - earlier).min(self.max_gap);
        self.counted
    }
}

/// The time for a match that has no event loop to pause it when we are suspended.
pub(crate) struct MatchClock(Arc<Mutex<Stopwatch>>);

impl MatchClock {
    /// Starts timing. If the game has a clock, a thread keeps reading the stopwatch to notice
    /// suspensions.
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
        self.0.lock().read()
    }
}
