//! The folders of games: listing them, and adding to them without losing anything.

use std::cmp::Reverse;
use std::fs::{self, DirEntry};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use super::guard::{OverwriteCheck, may_replace};
use super::{Store, StoreError, files, shown};
use crate::document::{Document, FileId, GameFolder};
use crate::formats::{Format, save};
use crate::referee::Record;

const SUBFOLDERS: [GameFolder; 4] = [
    GameFolder::Saved,
    GameFolder::Autosave,
    GameFolder::Analysis,
    GameFolder::Finished,
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct GameFile {
    pub(crate) id: FileId,
    pub(crate) modified: SystemTime,
}

impl GameFile {
    /// The file's name without `.toml`, safe to print.
    pub(crate) fn name(&self) -> String {
        let file = Path::new(&self.id.file_name);
        match Format::from_extension(file) {
            Some(Format::Save) => shown(&file.with_extension("")),
            _ => shown(file),
        }
    }

    /// The file's name if a person chose it, and `None` if it was made from the game's id.
    pub(crate) fn chosen_name(&self, record: &Record) -> Option<String> {
        let is_made_up =
            self.id.subfolder != GameFolder::Saved || self.name().starts_with(&file_stem(record));
        (!is_made_up).then(|| self.name())
    }
}

impl Store {
    /// Every stored game, newest first. No file is opened.
    pub(crate) fn list_games(&self) -> Result<Vec<GameFile>, StoreError> {
        self.list(&SUBFOLDERS)
    }

    /// Fails if `max_games` are stored already. Autosaves do not count.
    pub(crate) fn check_room_for_a_game(&self, max_games: usize) -> Result<(), StoreError> {
        let mut games = 0;
        for subfolder in [
            GameFolder::Saved,
            GameFolder::Analysis,
            GameFolder::Finished,
        ] {
            games += files::entries(&self.subfolder(subfolder)?)?.len();
        }
        (games < max_games)
            .then_some(())
            .ok_or(StoreError::Full(max_games))
    }

    /// Removes the temporary files that a killed process left. Failures are left for the next run.
    pub(crate) fn clean_up(&self) {
        let folders = SUBFOLDERS.map(|subfolder| self.subfolder(subfolder));
        let folders = folders.iter().flatten();
        let with_temp_files: Vec<_> = folders
            .filter(|folder| files::temp_files(folder).next().is_some())
            .collect();
        // Nobody else writes while we hold the lock, so even a new temporary file is abandoned.
        if !with_temp_files.is_empty()
            && let Ok(_lock) = self.lock()
        {
            with_temp_files
                .iter()
                .for_each(|folder| files::remove_temp_files(folder, Duration::ZERO));
        }
    }

    pub(super) fn list(&self, subfolders: &[GameFolder]) -> Result<Vec<GameFile>, StoreError> {
        let mut games = Vec::new();
        for &subfolder in subfolders {
            let entries = files::entries(&self.subfolder(subfolder)?)?;
            games.extend(
                entries
                    .iter()
                    .filter_map(|entry| game_file(entry, subfolder)),
            );
        }
        games.sort_by_key(|game| Reverse(game.modified));
        Ok(games)
    }

    pub(super) fn subfolder(&self, subfolder: GameFolder) -> Result<PathBuf, StoreError> {
        Ok(self.folder()?.join(match subfolder {
            GameFolder::Autosave => "autosave",
            GameFolder::Analysis => "analysis",
            GameFolder::Saved => "saves",
            GameFolder::Finished => "finished",
        }))
    }

    pub(super) fn path(&self, game: &FileId) -> Result<PathBuf, StoreError> {
        Ok(self.subfolder(game.subfolder)?.join(&game.file_name))
    }

    /// The stored game at `path`, if there is one. Links and relative paths are resolved.
    pub(super) fn file_id_of(&self, path: &Path) -> Option<FileId> {
        let path = std::path::absolute(path).ok()?;
        let holds_it = |&subfolder: &GameFolder| {
            let folders = self.subfolder(subfolder).ok().zip(path.parent());
            folders
                .is_some_and(|(a, b)| a.is_dir() && same_file::is_same_file(a, b).unwrap_or(false))
        };
        Some(FileId {
            subfolder: SUBFOLDERS.into_iter().find(holds_it)?,
            file_name: path.file_name()?.to_owned(),
        })
    }

    /// Writes `record` under a name made from its id.
    pub(super) fn write_into(
        &self,
        document: &Document,
        subfolder: GameFolder,
    ) -> Result<(), StoreError> {
        let path = self.path(&self.name_by_id(document, subfolder)?)?;
        files::write_atomically(&path, save::write(document))
    }

    /// A file name made from the game's id, which is either unused or safe to overwrite.
    pub(super) fn name_by_id(
        &self,
        document: &Document,
        subfolder: GameFolder,
    ) -> Result<FileId, StoreError> {
        self.free_name(subfolder, &file_stem(&document.record), |path| {
            may_replace(path, OverwriteCheck::Covers(document))
        })
    }

    /// The first of `stem.toml`, `stem-2.toml`, ... that is unused or whose game may be replaced.
    pub(super) fn free_name(
        &self,
        subfolder: GameFolder,
        stem: &str,
        may_replace: impl Fn(&Path) -> bool,
    ) -> Result<FileId, StoreError> {
        let folder = self.subfolder(subfolder)?;
        files::create_folder(&folder)?;
        let is_free = |name: &String| {
            let path = folder.join(name);
            path.symlink_metadata().is_err() || may_replace(&path)
        };
        let name = files::numbered_names(stem).find(is_free);
        Ok(FileId {
            subfolder,
            file_name: name.expect("no folder holds every name").into(),
        })
    }
}

/// An id may come from anybody's file, so only its harmless characters are used.
pub(super) fn file_stem(record: &Record) -> String {
    const MAX_ID: usize = 40;
    let id = record.id.as_deref().unwrap_or("game").chars();
    let harmless = id.filter(|&c| c.is_ascii_alphanumeric() || c == '-');
    let id: String = harmless.take(MAX_ID).collect();
    format!("{}-{id}", record.kind())
}

fn game_file(entry: &DirEntry, subfolder: GameFolder) -> Option<GameFile> {
    let file_name = entry.file_name();
    Format::from_extension(&file_name)?;
    let metadata = match entry.metadata().ok()? {
        link if link.is_symlink() => fs::metadata(entry.path()).ok()?,
        metadata => metadata,
    };
    metadata.is_file().then_some(GameFile {
        id: FileId {
            subfolder,
            file_name,
        },
        modified: metadata.modified().unwrap_or(SystemTime::UNIX_EPOCH),
    })
}
