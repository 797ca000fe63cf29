//! The flags by which `grade` and `tournament` confine other people's code.

use super::{Printer, Result, flags};
use crate::players::{DEFAULT_MEMORY_MB, Python};
use crate::text::{joined, tr};

#[derive(Debug, clap::Args)]
pub(super) struct Confinement {
    /// Run submissions with your own rights. Only for code that you trust
    #[arg(long)]
    unconfined: bool,
    /// The memory that a submission may take
    #[arg(long, value_name = "MB", default_value_t = DEFAULT_MEMORY_MB, conflicts_with = "unconfined", value_parser = megabytes)]
    memory_limit: u32,
}

impl Confinement {
    /// The Python that runs the submissions, confined if possible. A single submission may run
    /// unconfined.
    pub(super) fn apply(
        &self,
        python: Python,
        submissions: usize,
        printer: Printer,
    ) -> Result<Python> {
        if submissions == 0 {
            return Ok(python);
        }
        Python::interpreter()?;
        if self.unconfined {
            return Ok(python);
        }
        python
            .confined(self.memory_limit)
            .or_else(|why| match submissions {
                1 => {
                    printer.warn(joined![why, ' ', tr!("sandbox.running_anyway")]);
                    Ok(python)
                }
                _ => Err(joined![why, ' ', tr!("sandbox.refused")].into()),
            })
    }
}

fn megabytes(text: &str) -> Result<u32, String> {
    flags::number_in(128..=1 << 20, text)
}
