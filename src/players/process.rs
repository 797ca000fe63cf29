//! Talking to another program, which may hang, die or flood its output.

use std::io::{self, BufReader, Read, Write};
use std::process::{Child, Command};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::time::Duration;
use std::{mem, thread};

use super::Fault;
use super::fault::one_line;
use super::group::{EXIT_TIMEOUT, Group};
use super::stopwatch::Stopwatch;
use crate::ai::Cancel;
use crate::text::printable;

/// More output than this for one answer is a flood.
const MAX_OUTPUT_BYTES: usize = 16 << 20;
/// If time runs out after this much output, the fault is reported as a flood.
const LATE_FLOOD_BYTES: usize = 256 << 10;
/// A longer line is taken in pieces, so that memory stays bounded.
const MAX_LINE_BYTES: usize = 256 << 10;
const LINES_IN_FLIGHT: usize = 64;
/// How many lines are still echoed after a program has been killed.
const MAX_LAST_LINES: usize = 1024;
/// How often a wait checks whether it was cancelled or the program has died.
const POLL_INTERVAL: Duration = Duration::from_millis(10);

/// An optional callback for logging lines. They are already safe to print.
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
    /// Logs the program's stderr.
    echo: Echo,
    /// The latest line on stderr, which often tells why a program died.
    last_error_line: String,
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
            last_error_line: String::new(),
        })
    }

    /// Writes `text`, which must end with a newline, to the program's stdin.
    pub(super) fn send(&self, text: String) {
        // If the program has gone, the wait for its answer finds out.
        let _ = self.input.send(text);
    }

    /// Passes each line of stdout to `answer_in`, until that returns an answer or a fault.
    pub(super) fn wait_for<T>(
        &mut self,
        limit: Duration,
        cancel: &Cancel,
        mut answer_in: impl FnMut(&str) -> Option<Result<T, Fault>>,
    ) -> Result<T, Fault> {
        self.watch(limit, cancel, |line| answer_in(line?))
    }

    /// Like [`Self::wait_for`], but also calls `answer_in` with `None` every few milliseconds.
    pub(super) fn watch<T>(
        &mut self,
        limit: Duration,
        cancel: &Cancel,
        mut answer_in: impl FnMut(Option<&str>) -> Option<Result<T, Fault>>,
    ) -> Result<T, Fault> {
        let mut stopwatch = Stopwatch::with_read_interval(POLL_INTERVAL);
        let mut bytes_read = 0;
        let mut was_dead = false;
        loop {
            if cancel.is_cancelled() {
                return Err(Fault::Cancelled);
            }
            match self.output.recv_timeout(POLL_INTERVAL) {
                Ok(Output::Stdout(bytes)) => {
                    bytes_read += bytes.len();
                    if let Some(answer) = answer_in(Some(String::from_utf8_lossy(&bytes).trim())) {
                        return answer;
                    }
                }
                Ok(Output::Stderr(bytes)) => {
                    bytes_read += bytes.len();
                    self.note_stderr(&bytes);
                }
                Err(RecvTimeoutError::Disconnected) => return Err(self.exit_fault()),
                // The program has died, but its children may keep the pipes open. We have waited
                // once more for output.
                Err(RecvTimeoutError::Timeout) if was_dead => return Err(self.exit_fault()),
                Err(RecvTimeoutError::Timeout) => {
                    was_dead = self.group.exit_status(Duration::ZERO).is_some();
                }
            }
            if let Some(answer) = answer_in(None) {
                return answer;
            }
            let is_late = stopwatch.read() > limit;
            if bytes_read > MAX_OUTPUT_BYTES || is_late && bytes_read > LATE_FLOOD_BYTES {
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
        self.group.exit_status(EXIT_TIMEOUT);
    }

    /// Ends the program and what it started, except those that ignore the request.
    pub(super) fn terminate(&mut self) {
        self.group.terminate();
        self.last_error_line.clear();
    }

    /// The fault for a program that ended with `status`, with its last line on stderr.
    pub(super) fn fault_for_status(&self, status: &str) -> Fault {
        Fault::Died(match self.last_error_line.as_str() {
            "" => status.to_owned(),
            words => format!("{status}; {}", one_line(words)),
        })
    }

    fn exit_fault(&self) -> Fault {
        self.fault_for_status(
            self.group
                .exit_status(EXIT_TIMEOUT)
                .as_deref()
                .unwrap_or("EOF"),
        )
    }

    fn note_stderr(&mut self, bytes: &[u8]) {
        let line = String::from_utf8_lossy(bytes);
        line.trim().clone_into(&mut self.last_error_line);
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
        for _ in 0..MAX_LAST_LINES {
            match self.output.recv_timeout(EXIT_TIMEOUT) {
                Ok(Output::Stderr(bytes)) => self.note_stderr(&bytes),
                Ok(Output::Stdout(_)) => {}
                Err(_) => break,
            }
        }
    }
}

fn forward(pipe: impl Read + Send + 'static, wrap: fn(Vec<u8>) -> Output, to: SyncSender<Output>) {
    thread::spawn(move || lines(pipe).try_for_each(|line| to.send(wrap(line))));
}

/// The lines of a pipe, each with its LF, CRLF or CR. A line is given as soon as it ends.
fn lines(pipe: impl Read) -> impl Iterator<Item = Vec<u8>> {
    let mut previous = 0;
    let mut bytes = (BufReader::new(pipe).bytes().map_while(Result::ok))
        .filter(move |&byte| (mem::replace(&mut previous, byte), byte) != (b'\r', b'\n'));
    std::iter::from_fn(move || {
        let mut line = Vec::new();
        for byte in bytes.by_ref().take(MAX_LINE_BYTES) {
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
