//! Lines from a keyboard, a pipe or a script, however they were written.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use crate::formats::{self, decode_text};

/// The rest of a longer line is dropped. No command or path comes near this.
const LONGEST_LINE: u64 = 64 << 10;
/// Stands in for what was dropped, so that the start of a long line never passes for a command.
const CUT: &str = "\u{fffd}";

pub(super) struct Lines {
    source: BufReader<Box<dyn Read + Send>>,
    bytes: Vec<u8>,
    is_fresh: bool,
}

impl Lines {
    pub(super) fn new(source: impl Read + Send + 'static) -> Self {
        Self {
            source: BufReader::new(Box::new(source)),
            bytes: Vec::new(),
            is_fresh: true,
        }
    }

    /// Whether the next line may have to be waited for, so that it is time to flush any answers.
    pub(super) fn may_wait(&self) -> bool {
        !self.source.buffer().contains(&b'\n')
    }

    /// The next line, trimmed; `None` at the end.
    pub(super) fn next(&mut self) -> io::Result<Option<String>> {
        if std::mem::take(&mut self.is_fresh) {
            self.transcode_script()?;
        }
        self.bytes.clear();
        let mut line = (&mut self.source).take(LONGEST_LINE);
        if line.read_until(b'\n', &mut self.bytes)? == 0 {
            return Ok(None);
        }
        if line.limit() == 0 && !self.bytes.ends_with(b"\n") {
            self.source.skip_until(b'\n')?;
            self.bytes.extend(CUT.bytes());
        }
        let is_padding = |c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\x1a');
        Ok(Some(match str::from_utf8(&self.bytes) {
            Ok(text) => text.trim_matches(is_padding).to_owned(),
            Err(_) => decode_text(&self.bytes).trim_matches(is_padding).to_owned(),
        }))
    }

    /// UTF-16 and lines that end in a bare return come from editors, not from someone who waits
    /// for an answer. So such input can be read to its end and decoded whole.
    fn transcode_script(&mut self) -> io::Result<()> {
        let start = self.source.fill_buf()?;
        let has_bare_returns = !start.contains(&b'\n') && start.trim_ascii_end().contains(&b'\r');
        if formats::is_utf16(start) || has_bare_returns {
            let mut bytes = Vec::new();
            self.source.read_to_end(&mut bytes)?;
            self.source = BufReader::new(Box::new(Cursor::new(decode_text(&bytes))));
        }
        Ok(())
    }
}
