//! Lines from a keyboard, a pipe or a script, however they were written.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs::{Decoder, UTF_8};

/// The rest of a longer line is dropped. No command or path comes near this.
const MAX_LINE: u64 = 64 << 10;
/// Replaces the dropped end of a long line, so that its start is never taken for a command.
const CUT: &str = "\u{fffd}";

pub(super) struct Lines {
    source: BufReader<Decoded>,
    bytes: Vec<u8>,
    /// The byte that ends a line. It is chosen when the first input arrives.
    line_end: Option<u8>,
}

impl Lines {
    pub(super) fn new(source: impl Read + Send + 'static) -> Self {
        Self {
            source: BufReader::new(Decoded {
                source: BufReader::new(Box::new(source)),
                decoder: UTF_8.new_decoder(),
            }),
            bytes: Vec::new(),
            line_end: None,
        }
    }

    /// Whether the next line may have to be waited for, so that it is time to flush any answers.
    pub(super) fn may_wait(&self) -> bool {
        self.line_end
            .is_none_or(|end| !self.source.buffer().contains(&end))
    }

    /// The next line, trimmed; `None` at the end.
    pub(super) fn next(&mut self) -> io::Result<Option<String>> {
        let end = match self.line_end {
            Some(end) => end,
            // Check for the end only once, or a terminal would need a second Ctrl-D.
            None if self.source.fill_buf()?.is_empty() => return Ok(None),
            None => *self.line_end.insert(line_end_in(self.source.buffer())),
        };
        self.bytes.clear();
        let mut line = (&mut self.source).take(MAX_LINE);
        if line.read_until(end, &mut self.bytes)? == 0 {
            return Ok(None);
        }
        if line.limit() == 0 && !self.bytes.ends_with(&[end]) {
            self.source.skip_until(end)?;
            self.bytes.extend(CUT.bytes());
        }
        let is_padding = |c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\x1a');
        // The text is valid UTF-8 unless cutting a long line has split a character.
        let text = str::from_utf8(&self.bytes).unwrap_or(CUT);
        Ok(Some(text.trim_matches(is_padding).to_owned()))
    }
}

/// The line end that the input uses. Some editors end lines with a carriage return alone.
fn line_end_in(start: &[u8]) -> u8 {
    let has_bare_returns = !start.contains(&b'\n') && start.trim_ascii_end().contains(&b'\r');
    if has_bare_returns { b'\r' } else { b'\n' }
}

/// Decodes UTF-8, or whatever a byte-order mark says, as soon as bytes arrive. `encoding_rs_io`
/// would wait for three bytes, and so would not answer a first line such as `1`.
struct Decoded {
    source: BufReader<Box<dyn Read + Send>>,
    decoder: Decoder,
}

impl Read for Decoded {
    fn read(&mut self, text: &mut [u8]) -> io::Result<usize> {
        loop {
            let bytes = self.source.fill_buf()?;
            let is_at_end = bytes.is_empty();
            // Never tell the decoder that input has ended, since a terminal can go on after Ctrl-D.
            let (_, read, written, _) = self.decoder.decode_to_utf8(bytes, text, false);
            self.source.consume(read);
            if written > 0 || is_at_end {
                return Ok(written);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use proptest::prelude::*;

    use super::*;
    use crate::testing::proptest_config;

    /// Somebody who types no more until they have had an answer.
    struct Waiting;

    impl Read for Waiting {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::ErrorKind::WouldBlock.into())
        }
    }

    #[test]
    fn the_shortest_first_line_is_given_without_waiting_for_more() {
        for (typed, line) in [("1\n", "1"), ("\n", "")] {
            let mut lines = Lines::new(typed.as_bytes().chain(Waiting));
            assert_eq!(lines.next().unwrap().unwrap(), line);
            assert!(lines.may_wait());
        }
    }

    proptest! {
        #![proptest_config(proptest_config(200))]

        #[test]
        fn lines_are_the_same_wherever_the_stream_is_split(
            written in prop::collection::vec("[a-z五ก😀]{1,6}", 1..6),
            at in any::<prop::sample::Index>(),
        ) {
            let text = format!("\u{feff}{}", written.join("\r\n"));
            let utf16 = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
            for mut head in [text.into_bytes(), utf16] {
                let tail = head.split_off(at.index(head.len()));
                let mut lines = Lines::new(Cursor::new(head).chain(Cursor::new(tail)));
                let read: Vec<_> = std::iter::from_fn(|| lines.next().unwrap()).collect();
                prop_assert_eq!(&read, &written);
            }
        }
    }
}
