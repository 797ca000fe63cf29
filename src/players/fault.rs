//! Why a player gave no move.

use std::time::Duration;

use super::Denial;
use crate::text::{Phrase, ToPhrase, joined, printable, tr};

/// Why an outside player gave no move. Any text in it is already safe to print.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    /// The request was cancelled. That is nobody's fault, and the player can be asked again.
    Cancelled,
    NotStarted {
        program: String,
        cause: String,
    },
    Illegal {
        answer: String,
        reason: Phrase,
    },
    /// Its file has gone since the match began.
    Missing(String),
    Exception(String),
    /// It called `input()` at this place.
    ReadInput(String),
    /// It called `exit()` at this place.
    Exited(String),
    /// This file of its source is in another encoding.
    NotUtf8(String),
    /// It failed after the sandbox had refused it something, with this exception if any.
    Denied(Denial, Option<String>),
    /// We could not make its private copy. That is the machine's fault, not the student's.
    NoWorkspace(String),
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
            Self::Missing(file) => tr!("seat.no_agent", file = file),
            Self::ReadInput(place) => tr!("fault.read_input", place = place),
            Self::Exited(place) => tr!("fault.exited", place = place),
            Self::NotUtf8(file) => tr!("fault.not_utf8", file = file),
            Self::Denied(denial, None) => denial.to_phrase(),
            Self::Denied(denial, Some(error)) => {
                joined![denial, ' ', tr!("fault.exception", error = error)]
            }
            Self::NoWorkspace(cause) => tr!("grade.no_scratch", cause = cause),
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
            answer: one_line(answer),
            reason: reason.to_phrase(),
        }
    }
}

/// A program's output as one line that is safe to print. Very long text is cut.
pub(super) fn one_line(text: &str) -> String {
    const LONGEST: usize = 1000;
    printable(&text.trim().chars().take(LONGEST).collect::<String>())
}
