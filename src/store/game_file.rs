//! Reading a game from a file.

use std::path::Path;

use super::{StoreError, files};
use crate::document::Document;
use crate::formats::{self, Opened, ReadOptions, save};

/// Reads a game in any format that we know.
pub(crate) fn read_game(path: &Path, options: &ReadOptions) -> Result<Opened, StoreError> {
    read_with_bytes(path, options).map(|(opened, _)| opened)
}

pub(super) fn read_with_bytes(
    path: &Path,
    options: &ReadOptions,
) -> Result<(Opened, Vec<u8>), StoreError> {
    let bytes = read_limited(path)?;
    let options = ReadOptions {
        file: Some(path.into()),
        ..options.clone()
    };
    let opened =
        formats::read(&bytes, &options).map_err(|error| StoreError::damaged(path, error))?;
    Ok((opened, bytes))
}

/// The bytes of a game file, unless it is too large for its format.
pub(super) fn read_limited(path: &Path) -> Result<Vec<u8>, StoreError> {
    let (file, length) = files::open_regular_file(path)?;
    let bytes = formats::read_limited(file, Some(length))
        .map_err(|error| StoreError::reading(path, error))?;
    bytes.map_err(|error| StoreError::damaged(path, error))
}

/// Reads a game in our own format.
pub(crate) fn read_save(path: &Path) -> Result<Document, StoreError> {
    save::read(&read_text(path)?).map_err(|error| StoreError::damaged(path, error))
}

pub(super) fn read_text(path: &Path) -> Result<String, StoreError> {
    let bytes = files::read_bytes(path, save::MAX_BYTES as u64)?;
    Ok(formats::decode_text(&bytes))
}
