//! The check before a file is overwritten: it must hold nothing that would be lost.

use std::path::Path;

use super::game_file::read_save;
use super::{StoreError, files};
use crate::document::{Document, Fingerprint};
use crate::formats::save;

/// How a writer knows that replacing a file loses nothing.
#[derive(Clone, Copy)]
pub(super) enum OverwriteCheck<'a> {
    /// This game has every move and comment that the file has.
    Covers(&'a Document),
    /// The file is still exactly what the writer last read or wrote.
    Unchanged(Fingerprint),
}

pub(super) fn may_replace(path: &Path, proof: OverwriteCheck) -> bool {
    let holds = match proof {
        OverwriteCheck::Covers(document) => read_save(path).map(|old| document.covers(&old)),
        OverwriteCheck::Unchanged(known) => {
            files::read_bytes(path, save::MAX_BYTES as u64).map(|old| Fingerprint::of(old) == known)
        }
    };
    holds.unwrap_or_else(|error| error.is_missing())
}

/// Writes a command's output file. Replacing a file with other content needs `force`.
pub(crate) fn write_output(
    path: &Path,
    bytes: impl AsRef<[u8]>,
    force: bool,
) -> Result<(), StoreError> {
    let bytes = bytes.as_ref();
    let length = path
        .metadata()
        .ok()
        .filter(|old| old.is_file())
        .map_or(0, |old| old.len());
    let is_same = || {
        length == bytes.len() as u64
            && may_replace(path, OverwriteCheck::Unchanged(Fingerprint::of(bytes)))
    };
    if !force && length > 0 && !is_same() {
        return Err(StoreError::NeedsForce(path.to_owned()));
    }
    files::remove_old_temp_files(path.parent().unwrap_or(path));
    files::write_atomically(path, bytes)
}
