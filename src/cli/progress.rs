//! A progress bar, drawn only where stderr is a terminal.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

const REDRAW_EVERY: Duration = Duration::from_millis(100);

/// Dropping it clears it away.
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
            bar.enable_steady_tick(REDRAW_EVERY);
        }
        Self {
            bar,
            done: 0,
            redrawn: Instant::now(),
        }
    }

    /// One more is done. Steps may come a million times a second, so `news` is seldom asked for.
    pub(super) fn step(&mut self, news: impl FnOnce() -> String) {
        self.done += 1;
        if self.bar.is_hidden() {
            return;
        }
        self.bar.set_position(self.done);
        if self.redrawn.elapsed() > REDRAW_EVERY {
            self.redrawn = Instant::now();
            self.bar.set_message(news());
        }
    }

    /// Makes way for something to be printed.
    pub(super) fn aside<T>(&self, print: impl FnOnce() -> T) -> T {
        self.bar.suspend(print)
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
