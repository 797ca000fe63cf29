//! `inarow engine`: our Gomoku opponent behind the Gomocup protocol.
//!
//! Managers read stderr as stdout and choke on banners, so nothing is written but answers.

mod limits;
mod session;

use std::io;
use std::path::PathBuf;
use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::{Duration, Instant};

use session::Session;

use super::input::Lines;
use super::{Flags, output};
use crate::ai::Cancel;
use crate::cli::Result;
use crate::formats::gomocup::Request;

pub(super) const HELP: &str = "\
Under a file name that starts with pbrain-, inarow is the engine without any arguments.
It never reads config.toml.

Example:
  printf 'START 15\\nINFO timeout_turn 500\\nTURN 7,7\\n' | inarow engine";

/// A script sends `END` on the heels of its last request, and still deserves a sound answer.
const LAST_THOUGHT: Duration = Duration::from_millis(100);

/// Piskvork starts only files named `pbrain-*`, and passes no arguments.
pub(super) fn is_engine_name() -> bool {
    let program = PathBuf::from(std::env::args_os().next().unwrap_or_default());
    let name = program.file_name().unwrap_or_default().to_string_lossy();
    name.to_ascii_lowercase().starts_with("pbrain-")
}

pub(super) fn run(flags: &Flags) -> Result {
    let (sender, lines) = mpsc::channel();
    let ended = Cancel::default();
    let mut session = Session::new(flags, ended.clone());
    thread::spawn(move || listen(&sender, &ended));
    for (line, arrived) in lines {
        if let Some(answer) = session.answer(&line, arrived) {
            output::say(answer)?;
        }
    }
    Ok(())
}

/// Reads on while the engine thinks, to hear `END` and to know when each clock started.
fn listen(sender: &Sender<(String, Instant)>, ended: &Cancel) {
    let mut lines = Lines::new(io::stdin());
    while let Ok(Some(line)) = lines.next() {
        if Request::parse(&line) == Request::End {
            let ended = ended.clone();
            thread::spawn(move || {
                thread::sleep(LAST_THOUGHT);
                ended.cancel();
            });
            return;
        }
        if sender.send((line, Instant::now())).is_err() {
            return;
        }
    }
}
