//! Systems on which nothing is confined. `check` refuses, so the rest is never reached.

use std::io;
use std::path::Path;
use std::process::{Child, Command};

use super::Access;
use crate::text::{Phrase, tr};

pub(super) const READABLE: [&str; 0] = [];

pub(super) fn check() -> Result<(), Phrase> {
    Err(tr!("sandbox.none"))
}

pub(super) fn command(python: &Path, _: &Access) -> Command {
    Command::new(python)
}

pub(super) fn spawn(
    _: &mut Command,
    Access {
        readable: _readable,
        writable: _writable,
    }: &Access,
) -> io::Result<Child> {
    Err(io::ErrorKind::Unsupported.into())
}

pub(super) fn own_limit(memory_bytes: u64) -> (&'static str, u64) {
    ("RLIMIT_AS", memory_bytes)
}

pub(super) fn unlimited_memory_in_use(_group: u32) -> Option<u64> {
    None
}

pub(super) fn guest_filters() -> Vec<Vec<u8>> {
    Vec::new()
}
