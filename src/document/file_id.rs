//! Identifiers of stored games, and the hash of a file's contents.

use std::ffi::OsString;

/// A hash that tells whether some bytes have changed. Files store it, so the algorithm is fixed.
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
    /// Games that were edited on the analysis board.
    Analysis,
    Finished,
}

/// Names a stored game by its folder and name. Only the store turns it into a path.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct FileId {
    pub(crate) subfolder: GameFolder,
    pub(crate) file_name: OsString,
}
