//! A Python file with `next_move(board)`, run by a small host script.

use std::path::PathBuf;
use std::time::Duration;

use super::Fault;
use super::process::Process;
use super::program::{Program, START_UP, Terms};
use crate::ai::Cancel;
use crate::formats::plain;
use crate::games::{AnyMove, AnyView};
use crate::text::printable;

pub(super) const PYTHON: &str = "python3";
const HOST: &str = include_str!("../../assets/agent_host.py");
/// An agent is told no time, so it gets this much however fast our own engine is asked to be.
const LEAST_TIME_LIMIT: Duration = Duration::from_secs(5);

pub(super) struct Agent {
    file: PathBuf,
    terms: Terms,
    seed: u64,
    /// Present while it is loaded and owes no answer.
    process: Option<Process>,
}

impl Agent {
    pub(super) fn new(file: PathBuf, terms: Terms, seed: u64) -> Self {
        Self {
            file,
            terms,
            seed,
            process: None,
        }
    }

    fn loaded(&mut self, cancel: &Cancel) -> Result<Process, Fault> {
        if let Some(process) = self.process.take() {
            return Ok(process);
        }
        let mut process = Process::spawn(
            PYTHON,
            |python| {
                // Unbuffered, and without leaving __pycache__ beside the file.
                python
                    .args(["-u", "-B", "-c", HOST])
                    .arg(&self.file)
                    .arg(self.seed.to_string())
                    .env("PYTHONIOENCODING", "utf-8")
                    .env("PYTHONHASHSEED", "0")
            },
            self.terms.echo,
        )?;
        process.wait_for(START_UP.max(self.time_limit()), cancel, read_reply)?;
        Ok(process)
    }

    fn time_limit(&self) -> Duration {
        let usual = LEAST_TIME_LIMIT.max(self.terms.budget.time);
        self.terms.time_limit.unwrap_or(usual)
    }
}

impl Program for Agent {
    fn prepare(&mut self, _: &AnyView, cancel: &Cancel) -> Result<(), Fault> {
        self.process = Some(self.loaded(cancel)?);
        Ok(())
    }

    fn choose(&mut self, view: &AnyView, _: &[AnyMove], cancel: &Cancel) -> Result<AnyMove, Fault> {
        let mut process = self.loaded(cancel)?;
        process.send(&serde_json::Value::from(plain::for_agent(view)).to_string());
        let answer = process.wait_for(self.time_limit(), cancel, read_reply)?;
        self.process = Some(process);
        let mv = plain::from_agent(view, &answer).map_err(|why| Fault::illegal(&answer, why))?;
        view.check(mv).map_err(|why| Fault::illegal(&answer, why))?;
        Ok(mv)
    }
}

fn read_reply(line: &str) -> Option<Result<String, Fault>> {
    let (kind, text): (String, String) = serde_json::from_str(line).ok()?;
    Some(match kind.as_str() {
        "error" => Err(Fault::Exception(printable(&text))),
        _ => Ok(text),
    })
}
