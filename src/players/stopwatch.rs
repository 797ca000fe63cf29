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
    pub(super) fn with_read_interval(interval: Duration) -> Self {
        Self {
            last_read: Instant::now(),
            counted: Duration::ZERO,
            max_gap: interval * 3,
        }
    }

    pub(super) fn read(&mut self) -> Duration {
        let earlier = mem::replace(&mut self.last_read, Instant::now());
        self.counted += (self.last_read - earlier).min(self.max_gap);
        self.counted
    }
}

/// The time source of the arena and plain play. In a timed game it stands still during Ctrl-Z.
pub(crate) struct MatchClock {
    started: Instant,
    /// Only a game with a clock needs to leave out suspensions.
    stopwatch: Option<Arc<Mutex<Stopwatch>>>,
}

impl MatchClock {
    /// Starts timing. If the game has a clock, a thread keeps reading a stopwatch.
    pub(crate) fn start(has_clock: bool) -> Self {
        const INTERVAL: Duration = Duration::from_millis(100);
        let stopwatch =
            has_clock.then(|| Arc::new(Mutex::new(Stopwatch::with_read_interval(INTERVAL))));
        if let Some(watch) = stopwatch.as_ref().map(Arc::downgrade) {
            thread::spawn(move || {
                while watch.upgrade().map(|watch| watch.lock().read()).is_some() {
                    thread::sleep(INTERVAL);
                }
            });
        }
        let started = Instant::now();
        Self { started, stopwatch }
    }

    pub(crate) fn now(&self) -> Duration {
        let watched = self.stopwatch.as_ref().map(|watch| watch.lock().read());
        watched.unwrap_or_else(|| self.started.elapsed())
    }
}
