//! Why the disk let us down. Each error displays in the player's language.

use std::io;
use std::path::{Path, PathBuf};

use thiserror::Error;

use crate::text::{printable, tr};

#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub(crate) enum StoreError {
    #[error("{}", tr!("store.no_home"))]
    NoHome,
    #[error("{}", tr!("store.cannot_read", file = shown(.0), cause = .1))]
    Read(PathBuf, Cause),
    #[error("{}", tr!("store.cannot_write", file = shown(.0), cause = .1))]
    Write(PathBuf, Cause),
    /// The file was read, and the text says what is wrong with it.
    #[error("{}", tr!("store.damaged", file = shown(.0), cause = .1))]
    Damaged(PathBuf, String),
    /// Something else is already saved there.
    #[error("{}", tr!("store.exists", file = shown(.0)))]
    Exists(PathBuf),
    #[error("{}", tr!("store.bad_name"))]
    BadName,
    #[error("{}", tr!("store.busy"))]
    Busy,
}

#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub(crate) enum Cause {
    #[error("{}", tr!("io.missing"))]
    Missing,
    #[error("{}", tr!("io.denied"))]
    Denied,
    #[error("{}", tr!("io.read_only"))]
    ReadOnly,
    #[error("{}", tr!("io.disk_full"))]
    DiskFull,
    /// A folder, a pipe or a device.
    #[error("{}", tr!("io.not_a_file"))]
    NotAFile,
    #[error("{}", tr!("io.not_a_folder"))]
    NotAFolder,
    #[error("{}", tr!("io.too_large"))]
    TooLarge,
    /// In the words of the system, or of whoever refused.
    #[error("{0}")]
    Other(String),
}

impl StoreError {
    pub(super) fn reading(path: &Path, cause: impl Into<Cause>) -> Self {
        Self::Read(path.to_owned(), cause.into())
    }

    pub(super) fn writing(path: &Path, cause: impl Into<Cause>) -> Self {
        Self::Write(path.to_owned(), cause.into())
    }

    /// Whether there was simply nothing to read.
    pub(super) fn is_missing(&self) -> bool {
        matches!(self, Self::Read(_, Cause::Missing | Cause::NotAFolder))
    }
}

impl From<io::Error> for Cause {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::NotFound => Self::Missing,
            io::ErrorKind::PermissionDenied => Self::Denied,
            io::ErrorKind::ReadOnlyFilesystem => Self::ReadOnly,
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => Self::DiskFull,
            io::ErrorKind::IsADirectory => Self::NotAFile,
            io::ErrorKind::NotADirectory => Self::NotAFolder,
            _ => Self::Other(printable(&error.to_string())),
        }
    }
}

/// A path that is safe to print.
pub(crate) fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}
