//! The writer for frames, which can be shut off when the program is ending.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};

/// Output is written in pieces of this size, so that [`close`] takes effect soon.
const PIECE: usize = 4096;

static IS_CLOSED: AtomicBool = AtomicBool::new(false);

/// Ignores errors, so that keys that came before the terminal closed are still played.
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

/// Drops all further frames. Returns whether this is the first call.
pub(super) fn close() -> bool {
    !IS_CLOSED.swap(true, Ordering::Relaxed)
}
