//! Whoever fills a seat and answers with a move later.

use std::path::PathBuf;

use crate::ai::{Ai, Budget, Cancel, Opponent};
use crate::formats::Participant;
use crate::games::{AnyGame, AnyMove, History};

/// A player as the command line names one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum PlayerSpec {
    Human,
    BuiltIn(Opponent),
    /// A Python file with `next_move(board)`.
    Agent(PathBuf),
    /// The command that starts a Gomocup engine.
    Engine(String),
}

impl PlayerSpec {
    /// How a saved game records this player.
    pub(crate) fn participant(&self) -> Participant {
        match self {
            Self::Human => Participant::Human,
            Self::BuiltIn(opponent) => Participant::Computer(*opponent),
            Self::Agent(_) | Self::Engine(_) => Participant::External,
        }
    }

    /// The short, printable name of an outside player: its file or program.
    pub(crate) fn outside_name(&self) -> Option<String> {
        None
    }

    /// Seats the player for one game; `None` for a person. Processes start at the first move.
    pub(crate) fn seat(&self, budget: Budget, seed: u64) -> Option<Box<dyn Player>> {
        match self {
            Self::BuiltIn(opponent) => Some(Box::new(BuiltIn {
                ai: Ai::new(*opponent, seed),
                budget,
            })),
            _ => None,
        }
    }
}

/// Why a player gave no move. It displays in the player's language.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Fault {
    /// Nobody's fault: the request was withdrawn. The player can be asked again.
    #[error("cancelled")]
    Cancelled,
}

/// Dropping a player ends any process that it started.
pub(crate) trait Player: Send {
    /// A legal move. The history may have been undone or replaced since the last call.
    fn choose(&mut self, history: &History<AnyGame>, cancel: &Cancel) -> Result<AnyMove, Fault>;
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
