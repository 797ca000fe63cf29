//! `inarow engine`: our Gomoku opponent behind the Gomocup protocol.
//!
//! Managers read stderr as stdout and choke on banners, so nothing is written but answers
//! and `MESSAGE` lines.

mod limits;
mod messages;
mod position;
mod session;
mod swap2;

use std::io;
use std::path::PathBuf;
use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::{Duration, Instant};

use session::{ManagerLine, Session};

use super::input::Lines;
use super::{Flags, output};
use crate::ai::Cancel;
use crate::cli::Result;
use crate::formats::gomocup::Request;

pub(super) const HELP: &str = "\
Named engine, or with a name that starts with pbrain-, inarow is the engine without any arguments.
It never reads config.toml.

Example:
  printf 'START 15\\nINFO timeout_turn 500\\nTURN 7,7\\n' | inarow engine";

/// How long we still think after `END`, because a script sends it right after its last request.
const THINKING_AFTER_END: Duration = Duration::from_millis(100);

/// Whether our file is named `pbrain-*` or `engine`. Managers start such files with no arguments.
pub(super) fn is_engine_name() -> bool {
    let program = PathBuf::from(std::env::args_os().next().unwrap_or_default());
    let name = program
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .to_ascii_lowercase();
    name.starts_with("pbrain-") || ["engine", "engine.exe"].contains(&name.as_str())
}

pub(super) fn run(flags: &Flags) -> Result {
    let (sender, orders) = mpsc::channel();
    let mut session = Session::new(flags);
    thread::spawn(move || listen(&sender));
    for input in orders {
        if let Some(answer) = session.answer(&input) {
            output::say(answer)?;
        }
    }
    Ok(())
}

/// Reads stdin on its own thread, to notice `STOP` and `END` and to time each request.
fn listen(sender: &Sender<ManagerLine>) {
    let mut lines = Lines::new(io::stdin());
    let mut stop = Cancel::default();
    while let Ok(Some(line)) = lines.next() {
        let request = Request::parse(&line);
        if request == Request::End {
            thread::spawn(move || {
                thread::sleep(THINKING_AFTER_END);
                stop.cancel();
            });
            return;
        }
        if request.is_interruption() {
            // This cancels every earlier request, but no later one.
            std::mem::take(&mut stop).cancel();
        }
        let input = ManagerLine {
            line,
            request,
            arrived: Instant::now(),
            stop: stop.clone(),
        };
        if sender.send(input).is_err() {
            return;
        }
    }
}
