//! Ctrl-C and its kin, for commands that have something to finish or other programs to end.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;
use std::time::Duration;

use signal_hook::consts::TERM_SIGNALS;

/// A flag is the one way to hear of a signal on every system, and a flag has to be looked at.
const GLANCE: Duration = Duration::from_millis(20);
/// Shells report death by a signal as this plus its number.
const SIGNAL_STATUS: i32 = 128;

/// Calls `react`, on a thread of its own, when the program is first asked to stop.
/// It is given the exit status that would tell of that signal.
pub(super) fn on_interrupt(react: impl FnOnce(i32) + Send + 'static) -> io::Result<()> {
    #[cfg(unix)]
    let hangup = [signal_hook::consts::SIGHUP];
    #[cfg(not(unix))]
    let hangup = [];
    let status = Arc::new(AtomicUsize::new(0));
    for &signal in TERM_SIGNALS.iter().chain(&hangup) {
        let value = (SIGNAL_STATUS + signal) as usize;
        signal_hook::flag::register_usize(signal, Arc::clone(&status), value)?;
    }
    thread::spawn(move || {
        while status.load(Ordering::Relaxed) == 0 {
            thread::sleep(GLANCE);
        }
        react(status.load(Ordering::Relaxed) as i32);
    });
    Ok(())
}
