//! What a confined submission tried to do and was refused.

use super::{MAX_DISK_MB, MAX_FILE_MB, MAX_NEW_FILES};
use crate::text::{Phrase, ToPhrase, printable, tr};

/// Something that the sandbox refused. Any text in it is already safe to print.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Denial {
    Write(String),
    Read(String),
    /// It looked for one of its own files in the working folder.
    RelativePath(String),
    Environment(String),
    Network,
    Process,
    /// It went over the memory limit, which is given in MB.
    Memory(u32),
    Disk,
}

impl Denial {
    /// Reads the host's `kind detail`.
    pub(in crate::players) fn parse(text: &str, memory_mb: u32) -> Option<Self> {
        let (kind, detail) = text.split_once(' ')?;
        Some(match kind {
            "write" => Self::Write(printable(detail)),
            "read" => Self::Read(printable(detail)),
            "environment" => Self::Environment(printable(detail)),
            "relative" => Self::RelativePath(printable(detail)),
            "network" => Self::Network,
            "process" => Self::Process,
            "memory" => Self::Memory(memory_mb),
            "disk" => Self::Disk,
            _ => return None,
        })
    }
}

impl ToPhrase for Denial {
    fn to_phrase(&self) -> Phrase {
        match self {
            Self::Write(path) => tr!("denied.write", path = path),
            Self::Read(path) => tr!("denied.read", path = path),
            Self::Environment(name) => tr!("denied.environment", name = name),
            Self::RelativePath(path) => tr!("denied.relative_path", path = path),
            Self::Network => tr!("denied.network"),
            Self::Process => tr!("denied.process"),
            Self::Memory(megabytes) => tr!("denied.memory", megabytes = megabytes),
            Self::Disk => tr!(
                "denied.disk",
                file = MAX_FILE_MB,
                total = MAX_DISK_MB,
                files = MAX_NEW_FILES
            ),
        }
    }
}
