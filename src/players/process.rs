//! Talking to another program, which may hang, die or flood its output.

use std::io::{self, BufReader, Read, Write};
use std::process::{Child, Command};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::time::Duration;
use std::{mem, thread};

use super::Fault;
use super::fault::one_line;
use super::group::{FAREWELL, Group};
use super::stopwatch::Stopwatch;
use crate::ai::Cancel;
use crate::text::printable;

/// More output than this for one answer is a flood.
const MOST_OUTPUT_BYTES: usize = 16 << 20;
/// Short lines add up slowly. With this much when time runs out, a flood is the truer reason.
const LATE_FLOOD_BYTES: usize = 256 << 10;
/// A longer line is taken in pieces, so that memory stays bounded.
const LONGEST_LINE_BYTES: usize = 256 << 10;
const LINES_IN_FLIGHT: usize = 64;
/// How many lines are still echoed after a program has been killed.
const MOST_LAST_LINES: usize = 1024;
/// How often a wait looks up to see whether it was cancelled, or the program has died.
const GLANCE: Duration = Duration::from_millis(10);

/// Is shown a line, already safe to print.
pub(crate) type Echo = Option<fn(&str)>;

enum Output {
    Stdout(Vec<u8>),
    Stderr(Vec<u8>),
}

pub(super) struct Process {
    group: Group,
    /// A thread does the writing, since a program that does not read would block it.
    input: Sender<String>,
    output: Receiver<Output>,
    /// Is shown the program's stderr.
    echo: Echo,
    /// The latest line on stderr, which often tells why a program died.
    last_words: String,
}

impl Process {
    /// `spawn` starts the `command`, perhaps inside a sandbox.
    pub(super) fn spawn(
        command: &mut Command,
        spawn: impl FnOnce(&mut Command) -> io::Result<Child>,
        echo: Echo,
    ) -> Result<Self, Fault> {
        let program = printable(&command.get_program().to_string_lossy());
        let (group, (mut stdin, stdout, stderr)) =
            Group::spawn(command, spawn).map_err(|error| Fault::NotStarted {
                program,
                cause: error.to_string(),
            })?;
        let (input, to_write) = mpsc::channel::<String>();
        let (sender, output) = mpsc::sync_channel(LINES_IN_FLIGHT);
        thread::spawn(move || {
            to_write
                .iter()
                .try_for_each(|text| stdin.write_all(text.as_bytes()))
        });
        forward(stdout, Output::Stdout, sender.clone());
        forward(stderr, Output::Stderr, sender);
        Ok(Self {
            group,
            input,
            output,
            echo,
            last_words: String::new(),
        })
    }

    /// `text` ends with a line end.
    pub(super) fn send(&self, text: String) {
        // If the program has gone, the wait for its answer finds out.
        let _ = self.input.send(text);
    }

    /// Offers each line of stdout to `answer_in`, until that finds an answer or a fault.
    pub(super) fn wait_for<T>(
        &mut self,
        limit: Duration,
        cancel: &Cancel,
        mut answer_in: impl FnMut(&str) -> Option<Result<T, Fault>>,
    ) -> Result<T, Fault> {
        self.watch(limit, cancel, |line| answer_in(line?))
    }

    /// The same, but `answer_in` is also called without a line, every few milliseconds at least.
    pub(super) fn watch<T>(
        &mut self,
        limit: Duration,
        cancel: &Cancel,
        mut answer_in: impl FnMut(Option<&str>) -> Option<Result<T, Fault>>,
    ) -> Result<T, Fault> {
        let mut stopwatch = Stopwatch::read_every(GLANCE);
        let mut bytes_read = 0;
        let mut was_dead = false;
        loop {
            if cancel.is_cancelled() {
                return Err(Fault::Cancelled);
            }
            match self.output.recv_timeout(GLANCE) {
                Ok(Output::Stdout(bytes)) => {
                    bytes_read += bytes.len();
                    if let Some(answer) = answer_in(Some(String::from_utf8_lossy(&bytes).trim())) {
                        return answer;
                    }
                }
                Ok(Output::Stderr(bytes)) => {
                    bytes_read += bytes.len();
                    self.overhear(&bytes);
                }
                Err(RecvTimeoutError::Disconnected) => return Err(self.death()),
                // Its children may hold the pipes open. One more glance lets its last lines in.
                Err(RecvTimeoutError::Timeout) if was_dead => return Err(self.death()),
                Err(RecvTimeoutError::Timeout) => {
                    was_dead = self.group.exit_status(Duration::ZERO).is_some();
                }
            }
            if let Some(answer) = answer_in(None) {
                return answer;
            }
            let is_late = stopwatch.read() > limit;
            if bytes_read > MOST_OUTPUT_BYTES || is_late && bytes_read > LATE_FLOOD_BYTES {
                return Err(Fault::Flooded);
            } else if is_late {
                return Err(Fault::TimedOut(limit));
            }
        }
    }

    pub(super) fn group_id(&self) -> u32 {
        self.group.id()
    }

    /// Lets the program exit by itself, if it is quick about it.
    pub(super) fn await_exit(&self) {
        self.group.exit_status(FAREWELL);
    }

    /// Ends the program and what it started, except those that ignore the request.
    pub(super) fn terminate(&mut self) {
        self.group.terminate();
        self.last_words.clear();
    }

    /// The fault of having ended with this status.
    pub(super) fn died(&self, status: &str) -> Fault {
        Fault::Died(match self.last_words.as_str() {
            "" => status.to_owned(),
            words => format!("{status}; {}", one_line(words)),
        })
    }

    fn death(&self) -> Fault {
        self.died(self.group.exit_status(FAREWELL).as_deref().unwrap_or("EOF"))
    }

    fn overhear(&mut self, bytes: &[u8]) {
        let line = String::from_utf8_lossy(bytes);
        line.trim().clone_into(&mut self.last_words);
        if let Some(echo) = self.echo {
            echo(&printable(line.trim_end()));
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.group.kill();
        if self.echo.is_none() {
            return;
        }
        // The two pipes race, so a traceback may still be on its way after the answer.
        for _ in 0..MOST_LAST_LINES {
            match self.output.recv_timeout(FAREWELL) {
                Ok(Output::Stderr(bytes)) => self.overhear(&bytes),
                Ok(Output::Stdout(_)) => {}
                Err(_) => break,
            }
        }
    }
}

fn forward(pipe: impl Read + Send + 'static, wrap: fn(Vec<u8>) -> Output, to: SyncSender<Output>) {
    thread::spawn(move || lines(pipe).try_for_each(|line| to.send(wrap(line))));
}

/// Each with its end, which is LF, CRLF or a bare CR. A line is given as soon as it has ended.
fn lines(pipe: impl Read) -> impl Iterator<Item = Vec<u8>> {
    let mut previous = 0;
    let mut bytes = (BufReader::new(pipe).bytes().map_while(Result::ok))
        .filter(move |&byte| (mem::replace(&mut previous, byte), byte) != (b'\r', b'\n'));
    std::iter::from_fn(move || {
        let mut line = Vec::new();
        for byte in bytes.by_ref().take(LONGEST_LINE_BYTES) {
            line.push(byte);
            if matches!(byte, b'\r' | b'\n') {
                break;
            }
        }
        (!line.is_empty()).then_some(line)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_ends_in_any_of_three_ways() {
        let read: Vec<Vec<u8>> = lines(&b"a\rb\r\n\nc\nd"[..]).collect();
        assert_eq!(read, [&b"a\r"[..], b"b\r", b"\n", b"c\n", b"d"]);
    }
}
