//! Saving, renaming and deleting games. Nothing here loses a move without asking the player.

use std::fs;
use std::path::{Path, PathBuf};

use super::game_file::read_save;
use super::guard::{OverwriteCheck, may_replace, write_output};
use super::{Store, StoreError, files, names};
use crate::document::{Document, FileId, GameFolder};
use crate::formats::{self, Format, Written};
use crate::games::GameKind;
use crate::text::{Phrase, tr};

/// Where a game was written.
#[derive(Debug, PartialEq)]
pub(crate) struct SavedFile {
    pub(crate) path: PathBuf,
    /// The file that the game belongs to from now on. `None` after an export.
    pub(crate) file: Option<FileId>,
    /// What an export leaves out, or why a save took a new name.
    pub(crate) notes: Vec<Phrase>,
}

impl SavedFile {
    /// Writes an export, which does not become the game's own file.
    pub(crate) fn write_copy(
        path: PathBuf,
        written: Written,
        replace: bool,
    ) -> Result<Self, StoreError> {
        write_output(&path, written.bytes, replace)?;
        Ok(Self {
            path,
            file: None,
            notes: written.notes,
        })
    }
}

impl Store {
    /// Writes the game's own file in `saves/`. If it has none, or if that holds moves which the
    /// game has since taken back, writes a new one.
    pub(crate) fn save(&self, document: &Document) -> Result<SavedFile, StoreError> {
        let _lock = self.lock()?;
        let mut notes = Vec::new();
        let file = match document
            .file
            .as_ref()
            .filter(|file| file.subfolder == GameFolder::Saved)
        {
            None => self.name_by_id(document, GameFolder::Saved)?,
            Some(own) if self.may_write(own, document)? => own.clone(),
            Some(own) => {
                let name = Path::new(&own.file_name);
                if Format::from_extension(name) == Some(Format::Save) {
                    notes.push(tr!("file.kept_apart", name = super::shown(name)));
                }
                let stem = name.file_stem().unwrap_or_default().to_string_lossy();
                let is_twin = |path: &Path| {
                    read_save(path).is_ok_and(|old| document.covers(&old) && old.covers(document))
                };
                self.free_name(GameFolder::Saved, &stem, is_twin)?
            }
        };
        let path = self.write_save(&file, document)?;
        Ok(SavedFile {
            path,
            file: Some(file),
            notes,
        })
    }

    /// The place in `saves/` for an export of this name. The folder is made if needed.
    pub(crate) fn export_path(&self, name: &str) -> Result<PathBuf, StoreError> {
        let (name, folder) = (names::checked(name)?, self.subfolder(GameFolder::Saved)?);
        files::create_folder(&folder)?;
        Ok(folder.join(name))
    }

    /// Writes a save into `saves/` under `name`, and makes that the game's file. A name in another
    /// format gets a copy in that format.
    pub(crate) fn save_as(
        &self,
        document: &Document,
        name: &str,
        replace: bool,
    ) -> Result<SavedFile, StoreError> {
        let (file, format) = names::from_typed_name(name)?;
        let path = self.path(&file)?;
        if format != Format::Save {
            let written = text_for(&path, document, format)?;
            return SavedFile::write_copy(self.export_path(name)?, written, replace);
        }
        let _lock = self.lock()?;
        if !replace && path.symlink_metadata().is_ok() {
            let is_own = |old: &Document| {
                old.record.is_same_game(&document.record) || document.file.as_ref() == Some(&file)
            };
            match read_save(&path).ok().filter(is_own) {
                Some(old) if document.covers(&old) => {}
                Some(_) => return Err(StoreError::HoldsMore(file)),
                None => return Err(StoreError::Exists(path)),
            }
        }
        self.write_save(&file, document)?;
        Ok(SavedFile {
            path,
            file: Some(file),
            notes: Vec::new(),
        })
    }

    /// Renames a stored game and moves it to the saved games. An autosave is copied, so Continue
    /// still works.
    pub(crate) fn rename(&self, game: &FileId, name: &str) -> Result<FileId, StoreError> {
        // Renaming does not convert a file, so it keeps its extension.
        let format = Format::from_extension(&game.file_name).unwrap_or(Format::Save);
        let renamed = match names::from_typed_name(name)? {
            (renamed, typed) if typed == format => renamed,
            _ => names::from_typed_name(&format!("{}.{}", name.trim(), format.extension()))?.0,
        };
        let (from, to) = (self.path(game)?, self.path(&renamed)?);
        let _lock = self.lock()?;
        // Allow a change of letter case only, which some file systems see as the same file.
        let is_itself = game.file_name.eq_ignore_ascii_case(&renamed.file_name)
            && same_file::is_same_file(&from, &to).unwrap_or(false);
        if to.symlink_metadata().is_ok() && !is_itself {
            return Err(StoreError::Exists(to));
        }
        if game.subfolder == GameFolder::Autosave {
            return self
                .write_save(&renamed, &read_save(&from)?)
                .map(|_| renamed);
        }
        files::create_folder(&self.subfolder(GameFolder::Saved)?)?;
        files::rename(&from, &to)?;
        for kind in GameKind::all() {
            self.set_slot_file(kind, &renamed, |slot| slot.file.as_ref() == Some(game));
        }
        Ok(renamed)
    }

    /// Deletes a stored game. Its result stays in the statistics.
    pub(crate) fn delete(&self, game: &FileId) -> Result<(), StoreError> {
        let (_lock, path) = (self.lock()?, self.path(game)?);
        fs::remove_file(&path).map_err(|error| StoreError::writing(&path, error))
    }

    /// Whether `file` can be overwritten: it is missing, or `document` holds all that it does.
    fn may_write(&self, file: &FileId, document: &Document) -> Result<bool, StoreError> {
        let is_save = Format::from_extension(&file.file_name) == Some(Format::Save);
        Ok(is_save && may_replace(&self.path(file)?, OverwriteCheck::Covers(document)))
    }

    fn write_save(&self, file: &FileId, document: &Document) -> Result<PathBuf, StoreError> {
        let path = self.path(file)?;
        let text = text_for(&path, document, Format::Save)?.bytes;
        files::create_folder(&self.subfolder(file.subfolder)?)?;
        files::write_atomically(&path, text)?;
        self.set_slot_file(document.kind(), file, |slot| {
            slot.covers(document) && document.covers(slot)
        });
        Ok(path)
    }
}

pub(super) fn text_for(
    path: &Path,
    document: &Document,
    format: Format,
) -> Result<Written, StoreError> {
    formats::write(document, format).map_err(|error| StoreError::unwritable(path, error))
}
