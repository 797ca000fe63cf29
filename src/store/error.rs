//! The errors of reading and writing files.

use std::io;
use std::path::{Path, PathBuf};

use crate::document::FileId;
use crate::formats::ReadError;
use crate::text::{Phrase, ToPhrase, printable, tr};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum StoreError {
    NoHome,
    Read(PathBuf, Cause),
    Write(PathBuf, Cause),
    /// The file was read, and the text says what is wrong with it.
    Damaged(PathBuf, Phrase),
    /// A game that is in no file cannot be read.
    Unreadable(ReadError),
    /// Something else is already saved there.
    Exists(PathBuf),
    /// The file is a save of this very game, with moves that the game has since taken back.
    HoldsMore(FileId),
    /// A command's output would replace a file that holds something else.
    NeedsForce(PathBuf),
    /// The code that was writing panicked.
    Crashed,
    BadName,
    /// Such as `con` on Windows.
    DeviceName,
    /// The file's extension names a format that we cannot write.
    NoSuchFormat,
    Busy,
    /// A guest has stored this many games, and may store no more.
    Full(usize),
}

impl ToPhrase for StoreError {
    fn to_phrase(&self) -> Phrase {
        match self {
            Self::NoHome => tr!("store.no_home"),
            Self::Read(file, cause) => tr!("store.cannot_read", file = shown(file), cause = cause),
            Self::Write(file, cause) => {
                tr!("store.cannot_write", file = shown(file), cause = cause)
            }
            Self::Damaged(file, cause) => tr!("store.damaged", file = shown(file), cause = cause),
            Self::Unreadable(cause) => cause.to_phrase(),
            Self::Exists(file) => tr!("store.exists", file = shown(file)),
            Self::HoldsMore(file) => {
                tr!("store.holds_more", file = shown(Path::new(&file.file_name)))
            }
            Self::NeedsForce(file) => tr!("store.needs_force", file = shown(file)),
            Self::Crashed => tr!("store.crashed"),
            Self::BadName => tr!("store.bad_name"),
            Self::DeviceName => tr!("store.device_name"),
            Self::NoSuchFormat => tr!("store.no_such_format"),
            Self::Busy => tr!("store.busy"),
            Self::Full(games) => tr!("guest.store_full", count = games),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    Missing,
    Denied,
    ReadOnly,
    DiskFull,
    /// The path is a folder, a pipe or a device.
    NotAFile,
    NotAFolder,
    /// The file is larger than this many bytes.
    TooLarge(u64),
    /// Any other cause, with its message.
    Other(Phrase),
}

impl ToPhrase for Cause {
    fn to_phrase(&self) -> Phrase {
        match self {
            Self::Missing => tr!("io.missing"),
            Self::Denied => tr!("io.denied"),
            Self::ReadOnly => tr!("io.read_only"),
            Self::DiskFull => tr!("io.disk_full"),
            Self::NotAFile => tr!("io.not_a_file"),
            Self::NotAFolder => tr!("io.not_a_folder"),
            Self::TooLarge(limit) => tr!("io.too_large", megabytes = limit >> 20),
            Self::Other(cause) => cause.to_phrase(),
        }
    }
}

impl StoreError {
    pub(super) fn reading(path: &Path, cause: impl Into<Cause>) -> Self {
        Self::Read(path.to_owned(), cause.into())
    }

    pub(crate) fn unwritable(path: &Path, why: impl ToPhrase) -> Self {
        Self::writing(path, Cause::Other(why.to_phrase()))
    }

    pub(super) fn writing(path: &Path, cause: impl Into<Cause>) -> Self {
        Self::Write(path.to_owned(), cause.into())
    }

    pub(super) fn damaged(path: &Path, cause: impl ToPhrase) -> Self {
        Self::Damaged(path.to_owned(), cause.to_phrase())
    }

    /// The same error with only the file's name, so that a guest does not learn the server's paths.
    pub(crate) fn without_folders(mut self) -> Self {
        if let Self::Read(path, _)
        | Self::Write(path, _)
        | Self::Damaged(path, _)
        | Self::Exists(path) = &mut self
        {
            *path = path.file_name().unwrap_or_default().into();
        }
        self
    }

    pub(crate) fn is_full(&self) -> bool {
        matches!(self, Self::Full(_))
    }

    /// Whether the file does not exist.
    pub(super) fn is_missing(&self) -> bool {
        matches!(self, Self::Read(_, Cause::Missing | Cause::NotAFolder))
    }
}

impl From<ReadError> for StoreError {
    fn from(error: ReadError) -> Self {
        Self::Unreadable(error)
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
            _ => Self::Other(printable(&error.to_string()).to_phrase()),
        }
    }
}

/// A path that is safe to print.
pub(crate) fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}
