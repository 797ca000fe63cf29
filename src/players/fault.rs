//! Why a player gave no move.

use std::time::Duration;

use crate::formats::excerpt;
use crate::text::{Phrase, ToPhrase, tr};

/// Any text in it is already safe to print.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    /// Nobody's fault: the request was withdrawn. The player can be asked again.
    Cancelled,
    NotStarted {
        program: String,
        cause: String,
    },
    Illegal {
        answer: String,
        reason: Phrase,
    },
    Exception(String),
    Refused(String),
    Died(String),
    TimedOut(Duration),
    Flooded,
}

impl ToPhrase for Fault {
    fn to_phrase(&self) -> Phrase {
        match self {
            Self::Cancelled => "cancelled".to_phrase(),
            Self::NotStarted { program, cause } => {
                tr!("fault.not_started", program = program, cause = cause)
            }
            Self::Illegal { answer, reason } => {
                tr!("fault.illegal", answer = answer, reason = reason)
            }
            Self::Exception(error) => tr!("fault.exception", error = error),
            Self::Refused(answer) => tr!("fault.refused", answer = answer),
            Self::Died(status) => tr!("fault.died", status = status),
            Self::TimedOut(milliseconds) => {
                tr!("fault.timed_out", milliseconds = milliseconds.as_millis())
            }
            Self::Flooded => tr!("fault.flooded"),
        }
    }
}

impl Fault {
    pub(super) fn illegal(answer: &str, reason: impl ToPhrase) -> Self {
        Self::Illegal {
            answer: excerpt(answer),
            reason: reason.to_phrase(),
        }
    }
}
