//! A player that is a program: a level, an agent or an engine.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::process::Echo;
use super::{Bundle, Fault, Python};
use crate::ai::{Ai, Budget, Cancel};
use crate::referee::{Command, Situation};
use crate::text::printable;

/// An outside player may take this long to load: Python's larger libraries need seconds.
pub(crate) const START_TIMEOUT: Duration = Duration::from_secs(10);

/// A player that is a program. Dropping it ends any process that it started.
pub(super) trait Program: Send {
    /// Does now what `act` would do first, such as loading, so that it is not timed as thinking.
    fn prepare(&mut self, _situation: &Situation, _cancel: &Cancel) -> Result<(), Fault> {
        Ok(())
    }

    /// A command that the referee will accept. The moves so far may have been undone or replaced
    /// since the last call.
    fn act(&mut self, situation: &Situation, cancel: &Cancel) -> Result<Command, Fault>;

    /// No protocol has a word for draws.
    fn answer_draw(&mut self, _situation: &Situation, _cancel: &Cancel) -> Result<Command, Fault> {
        Ok(Command::DeclineDraw)
    }
}

/// The time, memory and sandbox that programs play with.
#[derive(Clone)]
pub(crate) struct ProgramOptions {
    pub(crate) budget: Budget,
    /// The time for a move that an outside engine is told, if it differs from the budget's.
    pub(crate) engine_time: Option<Duration>,
    /// The time after which an outside player forfeits a move, if it differs from the default.
    pub(crate) time_limit: Option<Duration>,
    /// Logs what an outside player is sent, and what it answers and prints.
    pub(super) echo: Echo,
    pub(crate) python: Python,
    /// The files of each agent that is a student's submission, by the path in its spec.
    pub(crate) submissions: Arc<HashMap<PathBuf, Arc<Bundle>>>,
}

impl ProgramOptions {
    pub(crate) fn new(budget: Budget, echo: Echo) -> Self {
        Self {
            budget,
            engine_time: None,
            time_limit: None,
            echo,
            python: Python::new(echo),
            submissions: Arc::default(),
        }
    }

    /// How long to wait for an outside player's move: under a clock, until its time runs out.
    pub(super) fn timeout(&self, situation: &Situation, usual: Duration) -> Duration {
        const PAST_THE_FLAG: Duration = Duration::from_millis(200);
        let on_clock = situation.clock.map(|(_, left)| left + PAST_THE_FLAG);
        self.time_limit.or(on_clock).unwrap_or(usual)
    }
}

/// Logs the lines that pass between us and one outside player, for `--echo`.
#[derive(Clone)]
pub(super) struct EchoLog {
    name: String,
    echo: Echo,
}

impl EchoLog {
    pub(super) fn with(name: String, program_options: &ProgramOptions) -> Self {
        Self {
            name,
            echo: program_options.echo,
        }
    }

    pub(super) fn sent(&self, text: &str) {
        self.show('>', text);
    }

    pub(super) fn received(&self, text: &str) {
        self.show('<', text);
    }

    fn show(&self, direction: char, text: &str) {
        let Some(echo) = self.echo else { return };
        for line in text.lines() {
            echo(&format!("{direction} {}: {}", self.name, printable(line)));
        }
    }
}

pub(super) struct BuiltIn {
    pub(super) ai: Ai,
    pub(super) budget: Budget,
}

impl Program for BuiltIn {
    fn act(&mut self, situation: &Situation, cancel: &Cancel) -> Result<Command, Fault> {
        self.ai
            .act(situation, &self.budget, cancel)
            .ok_or(Fault::Cancelled)
    }

    fn answer_draw(&mut self, situation: &Situation, cancel: &Cancel) -> Result<Command, Fault> {
        self.act(situation, cancel)
    }
}
