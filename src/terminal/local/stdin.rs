//! The input thread of a Unix terminal.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};
use std::{io, thread};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{Errno, read, retry_on_intr};
use rustix::termios::{QueueSelector, tcflush};

use crate::terminal::decoder::Decoder;
use crate::terminal::{Message, Sender};

static IS_LEAVING: AtomicBool = AtomicBool::new(false);

pub(super) fn start(sender: Sender) {
    thread::spawn(move || {
        let (mut decoder, mut bytes) = (Decoder::default(), [0; 4096]);
        while !IS_LEAVING.load(Ordering::Relaxed) {
            let messages = if poll_input(decoder.timeout()) {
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
        && poll_input(Some(PAUSE))
    {}
}

/// Waits for input or a hang-up. macOS reports a hang-up only when it is asked to.
fn poll_input(timeout: Option<Duration>) -> bool {
    let (stdin, wanted) = (io::stdin(), PollFlags::IN | PollFlags::HUP);
    let timeout = timeout.and_then(|timeout| Timespec::try_from(timeout).ok());
    retry_on_intr(|| poll(&mut [PollFd::new(&stdin, wanted)], timeout.as_ref())) != Ok(0)
}
