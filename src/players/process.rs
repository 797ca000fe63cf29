//! Another program, which may hang, die or flood its output, and must never outlive us.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::Fault;
use super::command_line::find_program;
use crate::ai::Cancel;
use crate::formats::excerpt;
use crate::text::printable;

/// More output than this for one answer is a flood.
const MOST_OUTPUT_BYTES: usize = 16 << 20;
/// Short lines add up slowly. With this much when time runs out, a flood is the truer reason.
const LATE_FLOOD_BYTES: usize = 256 << 10;
/// A longer line is taken in pieces, so that memory stays bounded.
const LONGEST_LINE_BYTES: u64 = 16 << 10;
const LINES_IN_FLIGHT: usize = 1024;
/// How often a wait looks up to see whether it was cancelled, or the program has died.
const GLANCE: Duration = Duration::from_millis(10);
/// The time that a program gets to exit by itself.
const FAREWELL: Duration = Duration::from_millis(100);

/// Every program that is running, for [`end_all_processes`].
static RUNNING: Mutex<Vec<Arc<Mutex<Child>>>> = Mutex::new(Vec::new());

/// For the ways out of the program on which players are not dropped, such as a signal.
pub(crate) fn end_all_processes() {
    lock(&RUNNING).drain(..).for_each(|child| kill(&child));
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Ends the program and whatever it started. An error means that they have already gone.
fn kill(child: &Mutex<Child>) {
    let mut child = lock(child);
    #[cfg(unix)]
    {
        use rustix::process::{Pid, Signal, kill_process_group};
        let _ = kill_process_group(Pid::from_child(&child), Signal::KILL);
    }
    let _ = child.kill();
    let _ = child.wait();
}

enum Output {
    Stdout(Vec<u8>),
    Stderr(Vec<u8>),
}

pub(super) struct Process {
    child: Arc<Mutex<Child>>,
    /// A thread does the writing, since a program that does not read would block it.
    input: Sender<String>,
    output: Receiver<Output>,
    echo: Option<fn(&str)>,
    /// The latest line on stderr, which often tells why a program died.
    last_words: String,
}

impl Process {
    pub(super) fn spawn(
        program: &str,
        prepare: impl FnOnce(&mut Command) -> &mut Command,
        echo: Option<fn(&str)>,
    ) -> Result<Self, Fault> {
        // Under its full path, an engine finds the files that lie beside it.
        let mut command = Command::new(find_program(program).unwrap_or_else(|| program.into()));
        prepare(&mut command)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        // In a group of its own it misses the terminal's Ctrl-C, and can be ended with its children.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);

        let mut running = lock(&RUNNING);
        let mut child = command.spawn().map_err(|error| Fault::NotStarted {
            program: printable(program),
            cause: error.to_string(),
        })?;
        let pipes = (child.stdin.take(), child.stdout.take(), child.stderr.take());
        let (Some(mut stdin), Some(stdout), Some(stderr)) = pipes else {
            unreachable!("all three were piped");
        };
        let child = Arc::new(Mutex::new(child));
        running.push(Arc::clone(&child));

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
            child,
            input,
            output,
            echo,
            last_words: String::new(),
        })
    }

    pub(super) fn send(&self, line: &str) {
        // If the program has gone, the wait for its answer finds out.
        let _ = self.input.send(format!("{line}\n"));
    }

    /// Offers each line of stdout to `answer_in`, until that finds an answer or a fault.
    pub(super) fn wait_for<T>(
        &mut self,
        limit: Duration,
        cancel: &Cancel,
        mut answer_in: impl FnMut(&str) -> Option<Result<T, Fault>>,
    ) -> Result<T, Fault> {
        let started = Instant::now();
        let mut bytes_read = 0;
        let mut was_dead = false;
        loop {
            if cancel.is_cancelled() {
                return Err(Fault::Cancelled);
            }
            let output = match self.output.recv_timeout(GLANCE) {
                Ok(output) => output,
                Err(RecvTimeoutError::Disconnected) => return Err(self.death()),
                // Its children may hold the pipes open. One more glance lets its last lines in.
                Err(RecvTimeoutError::Timeout) if was_dead => return Err(self.death()),
                Err(RecvTimeoutError::Timeout) if started.elapsed() > limit => {
                    return Err(Fault::TimedOut(limit));
                }
                Err(RecvTimeoutError::Timeout) => {
                    was_dead = self.exit_status(Duration::ZERO).is_some();
                    continue;
                }
            };
            let (Output::Stdout(bytes) | Output::Stderr(bytes)) = &output;
            bytes_read += bytes.len();
            let line = String::from_utf8_lossy(bytes);
            if let Output::Stderr(_) = output {
                line.trim().clone_into(&mut self.last_words);
            } else if let Some(answer) = answer_in(line.trim()) {
                return answer;
            }
            if let Some(echo) = self.echo {
                echo(&printable(line.trim_end()));
            }
            let is_late = started.elapsed() > limit;
            if bytes_read > MOST_OUTPUT_BYTES || is_late && bytes_read > LATE_FLOOD_BYTES {
                return Err(Fault::Flooded);
            } else if is_late {
                return Err(Fault::TimedOut(limit));
            }
        }
    }

    /// Lets the program exit by itself after this line, if it is quick about it.
    pub(super) fn dismiss(self, line: &str) {
        self.send(line);
        self.exit_status(FAREWELL);
    }

    fn exit_status(&self, patience: Duration) -> Option<String> {
        let started = Instant::now();
        loop {
            let status = lock(&self.child).try_wait().ok().flatten();
            if status.is_some() || started.elapsed() >= patience {
                return status.map(|status| status.to_string());
            }
            thread::sleep(Duration::from_millis(1));
        }
    }

    fn death(&self) -> Fault {
        let status = self.exit_status(FAREWELL);
        let status = status.unwrap_or_else(|| "EOF".to_owned());
        Fault::Died(match self.last_words.as_str() {
            "" => status,
            words => format!("{status}; {}", excerpt(words)),
        })
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        kill(&self.child);
        lock(&RUNNING).retain(|other| !Arc::ptr_eq(other, &self.child));
        // The two pipes race, so a traceback may still be on its way after the answer.
        if let Some(echo) = self.echo {
            let rest = std::iter::from_fn(|| self.output.recv_timeout(FAREWELL).ok());
            for Output::Stdout(bytes) | Output::Stderr(bytes) in rest.take(LINES_IN_FLIGHT) {
                echo(&printable(String::from_utf8_lossy(&bytes).trim_end()));
            }
        }
    }
}

fn forward(pipe: impl Read + Send + 'static, wrap: fn(Vec<u8>) -> Output, to: SyncSender<Output>) {
    thread::spawn(move || {
        let mut pipe = BufReader::new(pipe);
        loop {
            let mut line = Vec::new();
            let read = (&mut pipe)
                .take(LONGEST_LINE_BYTES)
                .read_until(b'\n', &mut line);
            if !matches!(read, Ok(1..)) || to.send(wrap(line)).is_err() {
                return;
            }
        }
    });
}
