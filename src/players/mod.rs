//! Whoever fills a seat and answers with a move later.

mod agent;
mod engine;
mod fault;
mod process;
mod spec;

use std::time::Duration;

pub(crate) use fault::Fault;
pub(crate) use process::end_all_processes;
pub(crate) use spec::PlayerSpec;

use crate::ai::{Ai, Budget, Cancel};
use crate::games::{AnyGame, AnyMove, History};

/// An outside player may take this long to load: Python's larger libraries need seconds.
const START_UP: Duration = Duration::from_secs(10);

/// Dropping a player ends any process that it started.
pub(crate) trait Player: Send {
    /// Does now what `choose` would do first, such as loading, so that it is not timed as thinking.
    fn prepare(&mut self, _position: &AnyGame, _cancel: &Cancel) -> Result<(), Fault> {
        Ok(())
    }

    /// A legal move. The history may have been undone or replaced since the last call.
    fn choose(&mut self, history: &History<AnyGame>, cancel: &Cancel) -> Result<AnyMove, Fault>;
}

/// What a player is granted.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Terms {
    pub(crate) budget: Budget,
    /// The time a move that an outside engine is told, where that is not the budget's.
    pub(crate) engine_time: Option<Duration>,
    /// The time for one move after which an outside player forfeits, where not the usual.
    pub(crate) time_limit: Option<Duration>,
    /// Is shown each line that an outside player prints, already safe to print.
    pub(crate) echo: Option<fn(&str)>,
}

impl Terms {
    pub(crate) fn new(budget: Budget) -> Self {
        Self {
            budget,
            engine_time: None,
            time_limit: None,
            echo: None,
        }
    }
}

struct BuiltIn {
    ai: Ai,
    budget: Budget,
}

impl Player for BuiltIn {
    fn choose(&mut self, history: &History<AnyGame>, cancel: &Cancel) -> Result<AnyMove, Fault> {
        self.ai
            .choose(history.position(), &self.budget, cancel)
            .ok_or(Fault::Cancelled)
    }
}
