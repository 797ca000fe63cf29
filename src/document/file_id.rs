//! What tells one game from another, and one stored copy from another.

use std::ffi::OsString;

/// A hash that tells whether some bytes are still the same. Files store it, so it never changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize, serde::Serialize)]
pub(crate) struct Fingerprint(u64);

impl Fingerprint {
    pub(crate) fn of(bytes: impl AsRef<[u8]>) -> Self {
        Self(xxhash_rust::xxh3::xxh3_64(bytes.as_ref()))
    }
}

/// The places where games are kept, in the order in which they are listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum GameFolder {
    Saved,
    Autosave,
    /// What was done on the analysis board.
    Analysis,
    Finished,
}

/// Names a stored game. It is no path: only the store knows where its shelves are.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct FileId {
    pub(crate) subfolder: GameFolder,
    pub(crate) file_name: OsString,
}
