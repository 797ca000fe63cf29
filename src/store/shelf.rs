//! The three folders of games: listing them, and adding to them without losing anything.

use std::cmp::Reverse;
use std::fs::{self, DirEntry};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::game_file::{is_continued_by, read_save};
use super::{Store, StoreError, files};
use crate::formats::{Format, Record, save};
use crate::games::Game;
use crate::text::printable;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shelf {
    Autosave,
    Saved,
    Finished,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct GameFile {
    pub(crate) path: PathBuf,
    /// Safe to print, and without `.toml`.
    pub(crate) name: String,
    pub(crate) modified: SystemTime,
    pub(crate) shelf: Shelf,
}

impl Store {
    /// Every stored game, newest first. No file is opened.
    pub(crate) fn list_games(&self) -> Result<Vec<GameFile>, StoreError> {
        self.list(&[Shelf::Autosave, Shelf::Saved, Shelf::Finished])
    }

    pub(super) fn list(&self, shelves: &[Shelf]) -> Result<Vec<GameFile>, StoreError> {
        let mut games = Vec::new();
        for &shelf in shelves {
            let entries = files::entries(&self.shelf(shelf)?)?;
            games.extend(entries.iter().filter_map(|entry| game_file(entry, shelf)));
        }
        games.sort_by_key(|game| Reverse(game.modified));
        Ok(games)
    }

    pub(super) fn shelf(&self, shelf: Shelf) -> Result<PathBuf, StoreError> {
        Ok(self.folder()?.join(match shelf {
            Shelf::Autosave => "autosave",
            Shelf::Saved => "saves",
            Shelf::Finished => "finished",
        }))
    }

    /// Writes `record` under a name made from its id. A file that is already there is
    /// replaced only if `record` holds all of its moves.
    pub(super) fn shelve(&self, record: &Record, shelf: Shelf) -> Result<PathBuf, StoreError> {
        let is_outdated =
            |path: &Path| read_save(path).is_ok_and(|old| is_continued_by(&old, record));
        let path = self.free_name(shelf, &file_stem(record), is_outdated)?;
        files::write_atomically(&path, save::write(record))?;
        Ok(path)
    }

    /// The first of `stem.toml`, `stem-2.toml`, ... that is unused or may be replaced.
    pub(super) fn free_name(
        &self,
        shelf: Shelf,
        stem: &str,
        may_replace: impl Fn(&Path) -> bool,
    ) -> Result<PathBuf, StoreError> {
        let folder = self.shelf(shelf)?;
        files::create_folder(&folder)?;
        let mut path = folder.join(format!("{stem}.toml"));
        for copy in 2.. {
            if path.symlink_metadata().is_err() || may_replace(&path) {
                break;
            }
            path = folder.join(format!("{stem}-{copy}.toml"));
        }
        Ok(path)
    }
}

/// An id may come from anybody's file, so only its harmless characters are used.
pub(super) fn file_stem(record: &Record) -> String {
    const LONGEST_ID: usize = 40;
    let id = record.id.as_deref().unwrap_or("game").chars();
    let harmless = id.filter(|&c| c.is_ascii_alphanumeric() || c == '-');
    let id: String = harmless.take(LONGEST_ID).collect();
    format!("{}-{id}", record.history.position().kind())
}

fn game_file(entry: &DirEntry, shelf: Shelf) -> Option<GameFile> {
    let path = entry.path();
    let name = match Format::from_extension(&path)? {
        Format::Save => path.file_stem()?,
        _ => path.file_name()?,
    };
    let metadata = match entry.metadata().ok()? {
        link if link.is_symlink() => fs::metadata(&path).ok()?,
        metadata => metadata,
    };
    metadata.is_file().then_some(GameFile {
        name: printable(&name.to_string_lossy()),
        modified: metadata.modified().unwrap_or(SystemTime::UNIX_EPOCH),
        shelf,
        path,
    })
}
