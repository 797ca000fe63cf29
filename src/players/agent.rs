//! A Python module with `next_move(board)`.

use std::path::PathBuf;
use std::time::Duration;

use super::program::{Dialogue, Program, ProgramOptions, START_UP};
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
    dialogue: Dialogue,
    terms: ProgramOptions,
    seed: u64,
    /// Present while it is loaded and owes no answer.
    guest: Option<ModuleProcess>,
}

impl Agent {
    pub(super) fn new(named: PathBuf, terms: ProgramOptions, seed: u64) -> Self {
        Self {
            dialogue: Dialogue::with(shown(&named), &terms),
            named,
            terms,
            seed,
            guest: None,
        }
    }

    fn loaded(&mut self, cancel: &Cancel) -> Result<ModuleProcess, Fault> {
        if let Some(guest) = self.guest.take() {
            return Ok(guest);
        }
        let submission = self
            .terms
            .submissions
            .get(&self.named)
            .cloned()
            .map(Code::Submission);
        let code = submission.or_else(|| Module::find(&self.named).map(Code::Own));
        let code = code.ok_or_else(|| Fault::Missing(shown(&self.named)))?;
        let options = SpawnOptions {
            folder: WorkingFolder::Copy,
            seed: self.seed,
            time_to_load: START_UP.max(self.time_limit()),
        };
        self.terms.python.load(&code, options, cancel)
    }

    /// An agent is told no time, so it gets the usual however fast our own engine is asked to be.
    fn time_limit(&self) -> Duration {
        let usual = ModuleProcess::USUAL_TIME_LIMIT.max(self.terms.budget.time);
        self.terms.time_limit.unwrap_or(usual)
    }
}

impl Program for Agent {
    fn prepare(&mut self, _: &Situation, cancel: &Cancel) -> Result<(), Fault> {
        self.guest = Some(self.loaded(cancel)?);
        Ok(())
    }

    fn act(&mut self, situation: &Situation, cancel: &Cancel) -> Result<Command, Fault> {
        let (view, patience) = (
            &situation.view,
            self.terms.patience(situation, self.time_limit()),
        );
        let mut guest = self.loaded(cancel)?;
        let board = plain::for_agent(view);
        self.dialogue.sent(&board);
        let answer = guest.call("next_move", &[&board], patience, cancel)?;
        if !answer.printed.trim().is_empty() {
            return Err(Fault::illegal(&answer.text, tr!("fault.printed")));
        }
        let answer = answer.text;
        self.dialogue.heard(&answer);
        self.guest = Some(guest);
        let mv = plain::from_agent(view, &answer).map_err(|why| Fault::illegal(&answer, why))?;
        view.check(mv).map_err(|why| Fault::illegal(&answer, why))?;
        Ok(Command::Move(mv))
    }
}
