//! Why a command ends without having done its work.

use std::io;

use crate::store::ConfigError;
use crate::text::{Phrase, ToPhrase};

pub(super) type Result<T = (), E = Failure> = std::result::Result<T, E>;

#[derive(Debug)]
pub(super) enum Failure {
    /// A mistake in the arguments that clap could not see.
    Usage(Phrase),
    Failed(Phrase),
    /// The reader of our output has closed the pipe, as `head` does.
    ClosedPipe,
}

/// An `Err` with a [`Failure::Usage`]. It takes the same arguments as `tr!`.
macro_rules! wrong_usage {
    ($($message:tt)*) => {
        Err($crate::cli::Failure::Usage($crate::text::tr!($($message)*)))
    };
}
pub(super) use wrong_usage;

impl<T: ToPhrase> From<T> for Failure {
    fn from(cause: T) -> Self {
        Self::Failed(cause.to_phrase())
    }
}

impl From<ConfigError> for Failure {
    fn from(error: ConfigError) -> Self {
        Self::Failed(error.why)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => error.to_string().into(),
        }
    }
}
