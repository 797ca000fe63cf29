//! The one way out to stdout and stderr. Unlike `println!`, it survives a closed pipe.

use std::fmt::Display;
use std::io::{self, Write};

use crate::text::WORD_END;

/// Writes a line to stdout.
pub(super) fn say(line: impl Display) -> io::Result<()> {
    print(format_args!("{line}\n"))
}

/// Writes to stdout at once, without ending the line.
pub(super) fn print(text: impl Display) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(plain(text).as_bytes())?;
    stdout.flush()
}

/// Writes a line to stderr.
pub(super) fn warn(line: impl Display) {
    // If even stderr is gone, there is nobody left to tell.
    let _ = io::stderr().write_all(plain(format_args!("{line}\n")).as_bytes());
}

/// The marks that end Thai words serve only the screen's line breaking.
fn plain(text: impl Display) -> String {
    text.to_string().replace(WORD_END, "")
}

/// Whoever read our output has seen enough, as `head` soon has.
pub(super) fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let mut causes = error.chain().filter_map(|e| e.downcast_ref::<io::Error>());
    causes.any(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}
