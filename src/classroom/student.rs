//! A student's simulator, taking the same commands as ours.

use std::time::Duration;

use crate::ai::Cancel;
use crate::players::{Fault, ModuleProcess, Returned};

/// The commands that are functions of their own. All others go to `operation`.
pub(super) const QUERIES: [&str; 2] = ["winner", "draw"];

pub(crate) struct Student(pub(crate) ModuleProcess);

impl Student {
    pub(crate) fn execute(
        &mut self,
        command: &str,
        limit: Duration,
        cancel: &Cancel,
    ) -> Result<Returned, Fault> {
        match QUERIES.contains(&command) {
            true => self.0.call(command, &[], limit, cancel),
            false => self.0.call("operation", &[command], limit, cancel),
        }
    }
}
