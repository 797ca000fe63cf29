//! Signals, a terminal that closes, and Ctrl-Z.

use std::time::Duration;
use std::{io, thread};

use rustix::event::{PollFd, PollFlags, poll};
use rustix::process::{self, Signal};
use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM};
use signal_hook::iterator::Signals;

use super::{Message, Sender};

/// How long the event loop gets to save and leave, before the process ends without it.
const GRACE: Duration = Duration::from_millis(900);

pub(super) fn watch(sender: &Sender) -> io::Result<()> {
    let mut signals = Signals::new([SIGTERM, SIGHUP, SIGINT, SIGQUIT, SIGCONT])?;
    let to_loop = sender.clone();
    thread::spawn(move || {
        for signal in &mut signals {
            if signal == SIGCONT {
                let _ = to_loop.send(Message::Continued);
            } else {
                terminate(&to_loop);
            }
        }
    });
    let to_loop = sender.clone();
    thread::spawn(move || {
        if wait_for_hangup() {
            terminate(&to_loop);
        }
    });
    Ok(())
}

/// A terminal can close without a SIGHUP, as under `nohup`. Asking `poll` for no event leaves
/// only hang-ups and errors to end the wait.
fn wait_for_hangup() -> bool {
    let stdin = io::stdin();
    let mut watched = [PollFd::new(&stdin, PollFlags::empty())];
    while poll(&mut watched, None) == Err(rustix::io::Errno::INTR) {}
    watched[0]
        .revents()
        .intersects(PollFlags::HUP | PollFlags::ERR)
}

fn terminate(sender: &Sender) {
    let _ = sender.send(Message::Terminate);
    // The loop may be stuck writing to a terminal that no longer reads.
    thread::sleep(GRACE);
    crate::players::end_all_processes();
    let _ = crossterm::terminal::disable_raw_mode();
    signal_hook::low_level::exit(1);
}

/// Stops the foreground job, as the terminal would have done outside raw mode, and returns when
/// it is continued. With no shell to continue it, the system ignores the signal.
pub(super) fn suspend() {
    let is_foreground = rustix::termios::tcgetpgrp(io::stdin()) == Ok(process::getpgrp());
    let _ = if is_foreground {
        process::kill_current_process_group(Signal::TSTP)
    } else {
        process::kill_process(process::getpid(), Signal::TSTP)
    };
}
