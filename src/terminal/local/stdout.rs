//! Where frames go, until the program is ending.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};

/// The most that is still written after [`close`].
const PIECE: usize = 4096;

static IS_CLOSED: AtomicBool = AtomicBool::new(false);

/// Never fails: when the terminal is gone, the loop must still play the keys that came before.
pub(super) struct Stdout;

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let piece = &bytes[..bytes.len().min(PIECE)];
        if !IS_CLOSED.load(Ordering::Relaxed) {
            let mut stdout = io::stdout().lock();
            let _ = stdout.write_all(piece).and_then(|()| stdout.flush());
        }
        Ok(piece.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Drops all further frames, and tells whether this is news.
pub(super) fn close() -> bool {
    !IS_CLOSED.swap(true, Ordering::Relaxed)
}
