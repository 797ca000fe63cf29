//! All printing to stdout and stderr. Unlike `println!`, it does not panic on a closed pipe.

use std::fmt::Display;
use std::io::{self, Write};

use crate::text::{Language, ToPhrase, WORD_END};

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

/// Removes the invisible marks between Thai words, which only the screen's line breaking needs.
pub(super) fn plain(text: impl Display) -> String {
    text.to_string().replace(WORD_END, "")
}

/// Rounds a chance to four decimals, for JSON.
pub(super) fn rounded(chance: f32) -> f64 {
    const PRECISION: f64 = 1e4;
    (f64::from(chance) * PRECISION).round() / PRECISION
}

/// Prints phrases in one language.
#[derive(Clone, Copy)]
pub(super) struct Printer(pub(super) Language);

impl Printer {
    pub(super) fn say(self, line: impl ToPhrase) -> io::Result<()> {
        say(line.in_language(self.0))
    }

    pub(super) fn print(self, text: impl ToPhrase) -> io::Result<()> {
        print(text.in_language(self.0))
    }

    pub(super) fn warn(self, line: impl ToPhrase) {
        warn(line.in_language(self.0));
    }

    pub(super) fn warn_of_all(self, lines: impl IntoIterator<Item: ToPhrase>) {
        lines.into_iter().for_each(|line| self.warn(line));
    }
}
