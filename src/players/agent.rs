//! A Python module with `next_move(board)`.

use std::path::PathBuf;
use std::time::Duration;

use super::program::{EchoLog, Program, ProgramOptions, START_TIMEOUT};
use super::python::{Code, ModuleProcess, SpawnOptions, WorkingFolder};
use super::{Fault, Module};
use crate::ai::Cancel;
use crate::formats::plain;
use crate::referee::{Command, Situation};
use crate::store::shown;
use crate::text::tr;

pub(super) struct Agent {
    /// A file, or a module's name.
    named: PathBuf,
    log: EchoLog,
    program_options: ProgramOptions,
    seed: u64,
    /// The running module. It is `None` before loading, and after a request that it did not answer.
    guest: Option<ModuleProcess>,
}

impl Agent {
    pub(super) fn new(named: PathBuf, program_options: ProgramOptions, seed: u64) -> Self {
        Self {
            log: EchoLog::with(shown(&named), &program_options),
            named,
            program_options,
            seed,
            guest: None,
        }
    }

    fn loaded(&mut self, cancel: &Cancel) -> Result<ModuleProcess, Fault> {
        if let Some(guest) = self.guest.take() {
            return Ok(guest);
        }
        let submission = self
            .program_options
            .submissions
            .get(&self.named)
            .cloned()
            .map(Code::Submission);
        let code = submission.or_else(|| Module::find(&self.named).map(Code::Own));
        let code = code.ok_or_else(|| Fault::Missing(shown(&self.named)))?;
        let options = SpawnOptions {
            folder: WorkingFolder::Copy,
            seed: self.seed,
            time_to_load: START_TIMEOUT.max(self.time_limit()),
        };
        self.program_options.python.load(&code, options, cancel)
    }

    /// The time limit for a move. It ignores `--think-ms`, since an agent is not told that.
    fn time_limit(&self) -> Duration {
        let usual = ModuleProcess::DEFAULT_TIME_LIMIT.max(self.program_options.budget.time);
        self.program_options.time_limit.unwrap_or(usual)
    }
}

impl Program for Agent {
    fn prepare(&mut self, _: &Situation, cancel: &Cancel) -> Result<(), Fault> {
        self.guest = Some(self.loaded(cancel)?);
        Ok(())
    }

    fn act(&mut self, situation: &Situation, cancel: &Cancel) -> Result<Command, Fault> {
        let view = &situation.view;
        let timeout = self.program_options.timeout(situation, self.time_limit());
        let mut guest = self.loaded(cancel)?;
        let board = plain::for_agent(view);
        self.log.sent(&board);
        let answer = guest.call("next_move", &[&board], timeout, cancel)?;
        if !answer.printed.trim().is_empty() {
            return Err(Fault::illegal(&answer.text, tr!("fault.printed")));
        }
        let answer = answer.text;
        self.log.received(&answer);
        self.guest = Some(guest);
        let mv = plain::from_agent(view, &answer).map_err(|why| Fault::illegal(&answer, why))?;
        view.check(mv).map_err(|why| Fault::illegal(&answer, why))?;
        Ok(Command::Move(mv))
    }
}
