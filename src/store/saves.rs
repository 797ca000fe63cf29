//! Saving a game when the player asks.

use std::path::PathBuf;

use super::error::Cause;
use super::game_file::{holds_game, is_same_game, read_save};
use super::{Shelf, Store, StoreError, files};
use crate::formats::{self, Format, Record, save};
use crate::text::ToPhrase;

impl Store {
    /// Replaces this game's latest file in `saves/`, whatever its name, or else makes one.
    pub(crate) fn save(&self, record: &Record) -> Result<PathBuf, StoreError> {
        let _lock = self.lock()?;
        let mut saved = self
            .list(&[Shelf::Saved])?
            .into_iter()
            .map(|file| file.path);
        match saved.find(|path| holds_game(path, record)) {
            Some(path) => files::write_atomically(&path, save::write(record)).map(|()| path),
            None => self.shelve(record, Shelf::Saved),
        }
    }

    /// Saves into `saves/` under `name`. An extension of `.psq`, `.sgf` or `.txt` exports.
    pub(crate) fn save_as(
        &self,
        record: &Record,
        name: &str,
        replace: bool,
    ) -> Result<PathBuf, StoreError> {
        let (file_name, format) = file_name(name).ok_or(StoreError::BadName)?;
        let folder = self.shelf(Shelf::Saved)?;
        let path = folder.join(file_name);
        let written = formats::write(record, format)
            .map_err(|error| StoreError::writing(&path, Cause::Other(error.to_phrase())))?;

        let _lock = self.lock()?;
        let is_own =
            || read_save(&path).is_ok_and(|old| old.id.is_some() && is_same_game(&old, record));
        if !replace && path.symlink_metadata().is_ok() && !is_own() {
            return Err(StoreError::Exists(path));
        }
        files::create_folder(&folder)?;
        files::write_atomically(&path, written.text)?;
        Ok(path)
    }
}

/// The file that a typed name stands for, if it is a plain name on every system.
fn file_name(typed: &str) -> Option<(String, Format)> {
    const MAX_BYTES: usize = 240;
    let name = typed.trim();
    let is_refused = |c: char| c.is_control() || r#"/\:*?"<>|"#.contains(c);
    let is_reserved = name.starts_with('.') || cfg!(windows) && is_windows_device(name);
    let is_plain =
        (1..=MAX_BYTES).contains(&name.len()) && !is_reserved && !name.contains(is_refused);
    is_plain.then(|| match Format::from_extension(name) {
        Some(format) => (name.to_owned(), format),
        None => (format!("{name}.toml"), Format::Save),
    })
}

fn is_windows_device(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or(name).trim_end();
    matches!(
        stem.to_ascii_uppercase().as_bytes(),
        b"CON"
            | b"PRN"
            | b"AUX"
            | b"NUL"
            | [b'C', b'O', b'M', b'0'..=b'9']
            | [b'L', b'P', b'T', b'0'..=b'9']
    )
}
