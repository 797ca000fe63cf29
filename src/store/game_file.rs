//! Reading a game from a file, and telling whether two records are one game.

use std::path::Path;

use super::{StoreError, files};
use crate::formats::{self, MAX_FILE_BYTES, Opened, ReadOptions, Record, save};
use crate::text::ToPhrase;

/// Reads a game in any format that we know.
pub(crate) fn read_game(path: &Path, options: &ReadOptions) -> Result<Opened, StoreError> {
    let bytes = files::read_bytes(path, MAX_FILE_BYTES as u64)?;
    formats::read(&bytes, options)
        .map_err(|error| StoreError::Damaged(path.to_owned(), error.to_phrase()))
}

/// Reads a game in our own format.
pub(super) fn read_save(path: &Path) -> Result<Record, StoreError> {
    save::read(&read_text(path)?)
        .map_err(|error| StoreError::Damaged(path.to_owned(), error.to_phrase()))
}

fn read_text(path: &Path) -> Result<String, StoreError> {
    let bytes = files::read_bytes(path, MAX_FILE_BYTES as u64)?;
    Ok(formats::decode_text(&bytes))
}

/// Whether the file is a save of this very game. Most files are ruled out without parsing.
pub(super) fn holds_game(path: &Path, record: &Record) -> bool {
    let mentions_id = |text: &String| record.id.as_ref().is_some_and(|id| text.contains(id));
    let text = read_text(path).ok().filter(mentions_id);
    text.is_some_and(|text| save::read(&text).is_ok_and(|old| is_same_game(&old, record)))
}

/// People copy a save and edit it, so the id alone is not enough.
pub(super) fn is_same_game(a: &Record, b: &Record) -> bool {
    a.id == b.id && a.history.position_after(0) == b.history.position_after(0)
}

/// Whether `new` is the same game and holds every move of `old`, if only for redo. It does not
/// when an earlier save was reopened, or when two running copies play on from one position.
pub(super) fn is_continued_by(old: &Record, new: &Record) -> bool {
    let mut whole = new.history.clone();
    while whole.redo() {}
    is_same_game(old, new) && whole.moves().starts_with(old.history.moves())
}
