//! Ctrl-C and its kin, for commands that have something to finish or other programs to end.

use std::{io, thread};

use signal_hook::consts::TERM_SIGNALS;

/// Shells report death by a signal as this plus its number.
const SIGNAL_STATUS: i32 = 128;

/// Calls `react`, on a thread of its own, when the program is first asked to stop.
/// It is given the exit status that would tell of that signal.
pub(super) fn on_interrupt(react: impl FnOnce(i32) + Send + 'static) -> io::Result<()> {
    let wait = listen()?;
    thread::spawn(move || react(SIGNAL_STATUS + wait()));
    Ok(())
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
    let mut signals = signal_hook::iterator::Signals::new(TERM_SIGNALS.iter().chain(&[SIGHUP]))?;
    Ok(move || signals.forever().next().unwrap_or_default())
}

/// Elsewhere a flag is the only way to hear of a signal, and a flag has to be looked at.
#[cfg(not(unix))]
fn listen() -> io::Result<impl FnOnce() -> i32> {
    use std::sync::Arc;
    use std::sync::atomic::{AtomicUsize, Ordering};
    const GLANCE: std::time::Duration = std::time::Duration::from_millis(20);
    let heard = Arc::new(AtomicUsize::new(0));
    for &signal in TERM_SIGNALS {
        signal_hook::flag::register_usize(signal, Arc::clone(&heard), signal as usize)?;
    }
    Ok(move || {
        while heard.load(Ordering::Relaxed) == 0 {
            thread::sleep(GLANCE);
        }
        heard.load(Ordering::Relaxed) as i32
    })
}
