//! A progress bar, drawn only where stderr is a terminal.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Instant;

use indicatif::{ProgressBar, ProgressStyle};

use crate::formats::ReadProgress;

/// A progress bar, which is erased when it is dropped.
pub(super) struct Progress {
    bar: ProgressBar,
    done: u64,
    redrawn: Instant,
}

impl Progress {
    pub(super) fn new(total: u64) -> Self {
        let style = ProgressStyle::with_template("{bar:30} {pos}/{len}  {msg}  {elapsed_precise}");
        let bar = ProgressBar::new(total).with_style(style.expect("the template is sound"));
        if !bar.is_hidden() {
            bar.enable_steady_tick(ReadProgress::REDRAW_EVERY);
        }
        Self {
            bar,
            done: 0,
            redrawn: Instant::now(),
        }
    }

    /// Counts one step. `news` is called only now and then, since steps may be very frequent.
    pub(super) fn step(&mut self, news: impl FnOnce() -> String) {
        self.done += 1;
        if self.bar.is_hidden() {
            return;
        }
        self.bar.set_position(self.done);
        if self.redrawn.elapsed() > ReadProgress::REDRAW_EVERY {
            self.redrawn = Instant::now();
            self.bar.set_message(news());
        }
    }

    /// Hides the bar while `print` runs.
    pub(super) fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        self.bar.suspend(print)
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}

/// Runs `read`, and shows a bar if that takes long enough to notice.
pub(super) fn while_reading<T>(progress: &ReadProgress, read: impl FnOnce() -> T) -> T {
    let (still_reading, finished) = mpsc::channel::<()>();
    thread::scope(|scope| {
        scope.spawn(move || {
            let (mut wait, mut shown) = (ReadProgress::UNNOTICED, None);
            while finished.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
                let shown = shown.get_or_insert_with(|| Progress::new(100));
                shown.bar.set_position(progress.percent().into());
                wait = ReadProgress::REDRAW_EVERY;
            }
        });
        let result = read();
        drop(still_reading);
        result
    })
}
