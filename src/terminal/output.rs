//! The bytes on their way to the terminal.

use std::io::{self, Write};

use crate::ui::ColourDepth;

/// Collects a frame and sends it in one piece, so that no half-drawn frame is seen.
pub(super) struct Output {
    frame: Vec<u8>,
    colours: ColourDepth,
}

impl Output {
    pub(super) fn new(colours: ColourDepth) -> Self {
        Self {
            frame: Vec::new(),
            colours,
        }
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.frame.write(bytes)
    }

    /// Never fails: ratatui would panic while reporting that to a closed terminal, and the
    /// closing itself already ends the program.
    fn flush(&mut self) -> io::Result<()> {
        let mut frame = std::mem::take(&mut self.frame);
        if self.colours == ColourDepth::Sixteen {
            frame = with_basic_colours(&String::from_utf8_lossy(&frame)).into_bytes();
        }
        let mut stdout = io::stdout().lock();
        let _ = stdout.write_all(&frame).and_then(|()| stdout.flush());
        Ok(())
    }
}

/// Crossterm names even the first sixteen colours by the codes of 256-colour terminals.
fn with_basic_colours(frame: &str) -> String {
    const INTRODUCER: &str = "\x1b[";
    let rewrite = |sequence: &str| {
        let end = sequence
            .find(|c: char| !c.is_ascii_digit() && c != ';')
            .unwrap_or(sequence.len());
        let (codes, rest) = sequence.split_at(end);
        if rest.starts_with('m') {
            basic_codes(codes) + rest
        } else {
            sequence.to_owned()
        }
    };
    let mut pieces = frame.split(INTRODUCER);
    let plain = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(plain, |text, sequence| {
        text + INTRODUCER + &rewrite(sequence)
    })
}

fn basic_codes(codes: &str) -> String {
    let codes: Vec<u8> = codes
        .split(';')
        .filter_map(|code| code.parse::<u8>().ok())
        .collect();
    let (mut rest, mut basic) = (&codes[..], Vec::new());
    loop {
        let (code, after) = match *rest {
            [layer @ (38 | 48), 5, dark @ ..8, ref after @ ..] => (layer - 8 + dark, after),
            [layer @ (38 | 48), 5, bright @ 8..16, ref after @ ..] => {
                (layer + 52 + bright - 8, after)
            }
            [code, ref after @ ..] => (code, after),
            [] => return basic.join(";"),
        };
        basic.push(code.to_string());
        rest = after;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_colour_codes_are_rewritten() {
        let frame = "\x1b[38;5H38;5;1m\x1b[38;5;11;48;5;0mx\x1b[39;48;5;15m\x1b[0m";
        assert_eq!(
            with_basic_colours(frame),
            "\x1b[38;5H38;5;1m\x1b[93;40mx\x1b[39;107m\x1b[0m"
        );
    }
}
