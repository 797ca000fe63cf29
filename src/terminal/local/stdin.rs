//! The input thread of a Unix terminal.

use std::os::fd::AsRawFd;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};
use std::{io, thread};

use rustix::event::{FdSetElement, Timespec, fd_set_insert, fd_set_num_elements, select};
use rustix::io::{Errno, read, retry_on_intr};
use rustix::termios::{QueueSelector, tcflush};

use crate::terminal::decoder::Decoder;
use crate::terminal::{Message, Sender};

static IS_LEAVING: AtomicBool = AtomicBool::new(false);

pub(super) fn start(sender: Sender) {
    thread::spawn(move || {
        let (mut decoder, mut bytes) = (Decoder::default(), [0; 4096]);
        while !IS_LEAVING.load(Ordering::Relaxed) {
            let messages = if wait_for_input(decoder.timeout()) {
                match read(io::stdin(), &mut bytes) {
                    Ok(count @ 1..) => decoder.feed(&bytes[..count]),
                    Err(Errno::INTR | Errno::AGAIN) => continue,
                    // A terminal can close without a SIGHUP, as under `nohup`.
                    _ => return drop(sender.send(Message::Terminate)),
                }
            } else {
                decoder.time_out()
            };
            messages
                .into_iter()
                .for_each(|message| drop(sender.send(message)));
        }
    });
}

/// Discards input until it pauses. Otherwise the shell would run the rest of a paste.
pub(super) fn discard_pending_input() {
    const PAUSE: Duration = Duration::from_millis(50);
    let deadline = Instant::now() + Duration::from_secs(1);
    IS_LEAVING.store(true, Ordering::Relaxed);
    while tcflush(io::stdin(), QueueSelector::IFlush).is_ok()
        && Instant::now() < deadline
        && wait_for_input(Some(PAUSE))
    {}
}

/// Waits for input or a hang-up. It uses `select`, because macOS cannot `poll` `/dev/tty`.
#[expect(unsafe_code, reason = "`select` takes raw file descriptors")]
fn wait_for_input(timeout: Option<Duration>) -> bool {
    let stdin = io::stdin().as_raw_fd();
    let timeout = timeout.and_then(|timeout| Timespec::try_from(timeout).ok());
    let mut readable = vec![FdSetElement::default(); fd_set_num_elements(1, stdin + 1)];
    let wait = || {
        fd_set_insert(&mut readable, stdin);
        // SAFETY: the set holds only stdin, which stays open.
        unsafe { select(stdin + 1, Some(&mut readable), None, None, timeout.as_ref()) }
    };
    retry_on_intr(wait) != Ok(0)
}
