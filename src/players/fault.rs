//! Why a player gave no move.

use std::time::Duration;

use thiserror::Error;

use crate::formats::excerpt;
use crate::text::tr;

/// It displays in the player's language, and any text in it is already safe to print.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub(crate) enum Fault {
    /// Nobody's fault: the request was withdrawn. The player can be asked again.
    #[error("cancelled")]
    Cancelled,
    #[error("{}", tr!("fault.not_started", program = .program, cause = .cause))]
    NotStarted { program: String, cause: String },
    #[error("{}", tr!("fault.illegal", answer = .answer, reason = .reason))]
    Illegal { answer: String, reason: String },
    #[error("{}", tr!("fault.exception", error = .0))]
    Exception(String),
    #[error("{}", tr!("fault.refused", answer = .0))]
    Refused(String),
    #[error("{}", tr!("fault.died", status = .0))]
    Died(String),
    #[error("{}", tr!("fault.timed_out", milliseconds = .0.as_millis()))]
    TimedOut(Duration),
    #[error("{}", tr!("fault.flooded"))]
    Flooded,
}

impl Fault {
    pub(super) fn illegal(answer: &str, reason: impl ToString) -> Self {
        Self::Illegal {
            answer: excerpt(answer),
            reason: reason.to_string(),
        }
    }
}
