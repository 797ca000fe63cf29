//! Extra facts from another program's game file, such as the event and the result.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString};

use crate::games::Outcome;

/// Each text is safe to print, and is empty if the file does not give it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Details {
    pub(crate) date: String,
    pub(crate) event: String,
    pub(crate) about: String,
}

/// The result as the file states it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub(crate) struct StatedResult {
    pub(crate) outcome: Outcome,
    pub(crate) cause: Option<Cause>,
}

/// How the loser lost.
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
