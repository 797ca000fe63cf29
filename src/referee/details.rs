//! What another program's file says of a game, besides its moves.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString};

use crate::games::Outcome;

/// All of it is safe to print, and empty where the file is silent.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Details {
    pub(crate) date: String,
    pub(crate) event: String,
    pub(crate) about: String,
}

/// How the game ended, by the file's word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub(crate) struct StatedResult {
    pub(crate) outcome: Outcome,
    pub(crate) cause: Option<Cause>,
}

/// What the loser did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, Deserialize, Serialize)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub(crate) enum Cause {
    Resignation,
    Time,
    Forfeit,
    Foul,
}

impl From<Outcome> for StatedResult {
    fn from(outcome: Outcome) -> Self {
        Self {
            outcome,
            cause: None,
        }
    }
}
