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

/// Each would otherwise kill the process on the spot.
const ENDING: [i32; 8] = [
    SIGTERM, SIGHUP, SIGINT, SIGQUIT, SIGXCPU, SIGALRM, SIGUSR1, SIGUSR2,
];

/// How long the program gets to end in good order.
const GRACE: Duration = FLUSH_TIMEOUT.saturating_add(Duration::from_secs(2));

/// `print_unsaved` is told how long to wait for the disk, and runs only if the event loop hangs.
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
            // A stopped program hears of no resize.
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
        exit_without_the_loop(print_unsaved);
    });
    Ok(())
}

/// Frees a loop that is stuck on a terminal that does not read, and makes room for the codes
/// that restore it. Only stopping and restarting the flow wakes a blocked write.
fn discard_output() {
    let _ = termios::tcflow(io::stdout(), Action::OOff);
    let _ = termios::tcflush(io::stdout(), QueueSelector::OFlush);
    let _ = termios::tcflow(io::stdout(), Action::OOn);
}

fn exit_without_the_loop(print_unsaved: impl FnOnce(Duration) + Send + 'static) {
    crate::players::end_all_processes();
    // Writing may block for ever, so it is not waited for.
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
