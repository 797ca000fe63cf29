//! Signals, and Ctrl-Z.

use std::time::Duration;
use std::{io, thread};

use rustix::process::{self, Signal};
use rustix::termios::{self, Action, QueueSelector};
use signal_hook::consts::{
    SIGALRM, SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGWINCH, SIGXCPU,
};
use signal_hook::iterator::Signals;

use super::{mode, stdout};
use crate::runtime::FLUSH_TIMEOUT;
use crate::terminal::{Message, Sender};

/// The signals that would otherwise kill the process at once.
const ENDING: [i32; 8] = [
    SIGTERM, SIGHUP, SIGINT, SIGQUIT, SIGXCPU, SIGALRM, SIGUSR1, SIGUSR2,
];

/// How long the program gets to save and exit after such a signal.
const GRACE: Duration = FLUSH_TIMEOUT.saturating_add(Duration::from_secs(2));

/// Starts the thread that handles signals. It calls `print_unsaved`, with a timeout for the disk,
/// only if the event loop hangs.
pub(in crate::terminal) fn watch(
    sender: Sender,
    print_unsaved: impl FnOnce(Duration) + Send + 'static,
) -> io::Result<()> {
    let mut signals = Signals::new(ENDING.into_iter().chain([SIGWINCH, SIGCONT]))?;
    thread::spawn(move || {
        for signal in &mut signals {
            if ENDING.contains(&signal) {
                break;
            }
            // The window may have been resized while the process was stopped.
            if let Ok(window) = super::window() {
                let _ = sender.send(Message::Resized(window));
            }
            if signal == SIGCONT {
                let _ = sender.send(Message::Continued);
            }
        }
        if stdout::close() {
            discard_output();
        }
        let _ = sender.send(Message::Terminate);
        thread::sleep(GRACE);
        force_exit(print_unsaved);
    });
    Ok(())
}

/// Discards pending output, to unblock a write to a terminal that does not read. Only stopping and
/// restarting the flow wakes such a write.
fn discard_output() {
    let _ = termios::tcflow(io::stdout(), Action::OOff);
    let _ = termios::tcflush(io::stdout(), QueueSelector::OFlush);
    let _ = termios::tcflow(io::stdout(), Action::OOn);
}

fn force_exit(print_unsaved: impl FnOnce(Duration) + Send + 'static) {
    crate::players::end_all_processes();
    // Restore on another thread, because the write may block for ever.
    thread::spawn(|| {
        mode::restore();
        print_unsaved(Duration::ZERO);
    });
    thread::sleep(Duration::from_millis(500));
    let _ = crossterm::terminal::disable_raw_mode();
    signal_hook::low_level::exit(1);
}

/// Stops the foreground job, as the terminal would have done outside raw mode, and returns when
/// it is continued. With no shell to continue it, the system ignores the signal.
pub(super) fn suspend() {
    let is_foreground = termios::tcgetpgrp(io::stdin()) == Ok(process::getpgrp());
    let _ = if is_foreground {
        process::kill_current_process_group(Signal::TSTP)
    } else {
        process::kill_process(process::getpid(), Signal::TSTP)
    };
}
