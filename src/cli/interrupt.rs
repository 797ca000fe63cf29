//! Handles Ctrl-C and similar signals, for commands that must clean up before they end.

use std::{io, thread};

use signal_hook::consts::TERM_SIGNALS;

use crate::ai::Cancel;

/// Shells report death by a signal as this plus its number.
const SIGNAL_STATUS: i32 = 128;

/// Calls `react` on another thread at the first signal to stop, with the matching exit status.
pub(super) fn on_interrupt(react: impl FnOnce(i32) + Send + 'static) -> io::Result<()> {
    let wait = listen()?;
    thread::spawn(move || react(SIGNAL_STATUS + wait()));
    Ok(())
}

/// A flag that is raised when the program is first asked to stop.
pub(super) fn stop_flag() -> io::Result<Cancel> {
    let stop = Cancel::default();
    let stopper = stop.clone();
    on_interrupt(move |_| stopper.cancel())?;
    Ok(stop)
}

/// Lets a write past `ulimit -f` fail like any other, instead of ending the process in the middle.
pub(super) fn survive_file_size_limit() {
    // If the signal cannot be caught, it is no worse than before.
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Default::default());
}

#[cfg(unix)]
fn listen() -> io::Result<impl FnOnce() -> i32> {
    use signal_hook::consts::SIGHUP;
    let hang_up = (!runs_under_nohup()).then_some(&SIGHUP);
    let mut signals = signal_hook::iterator::Signals::new(TERM_SIGNALS.iter().chain(hang_up))?;
    Ok(move || signals.forever().next().unwrap_or_default())
}

/// Whether we run under `nohup`, so that SIGHUP must stay ignored. Linux says so directly.
/// Elsewhere we guess from stderr not being a terminal.
#[cfg(unix)]
fn runs_under_nohup() -> bool {
    use std::io::IsTerminal;
    const HANG_UP_BIT: u128 = 1 << (signal_hook::consts::SIGHUP - 1);
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    match ignored.and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok()) {
        Some(mask) => mask & HANG_UP_BIT != 0,
        None => !io::stderr().is_terminal(),
    }
}

/// On other systems a signal can only set a flag, so the flag is polled.
#[cfg(not(unix))]
fn listen() -> io::Result<impl FnOnce() -> i32> {
    use std::sync::Arc;
    use std::sync::atomic::{AtomicUsize, Ordering};
    const POLL_INTERVAL: std::time::Duration = std::time::Duration::from_millis(20);
    let heard = Arc::new(AtomicUsize::new(0));
    for &signal in TERM_SIGNALS {
        signal_hook::flag::register_usize(signal, Arc::clone(&heard), signal as usize)?;
    }
    Ok(move || {
        while heard.load(Ordering::Relaxed) == 0 {
            thread::sleep(POLL_INTERVAL);
        }
        heard.load(Ordering::Relaxed) as i32
    })
}
