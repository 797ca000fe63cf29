//! One slot for each kind of game, written after every move.

use std::fs;
use std::path::{Path, PathBuf};

use super::game_file::{is_continued_by, read_save};
use super::shelf::file_stem;
use super::{Shelf, Store, StoreError, files};
use crate::formats::{Record, save};
use crate::games::{Game, GameKind};

impl Store {
    /// To be called after every move, undo and redo. A finished game leaves its slot for the
    /// finished games and the statistics.
    pub(crate) fn autosave(&self, record: &Record) -> Result<(), StoreError> {
        let _lock = self.lock()?;
        let slot = self.slot(record.history.position().kind())?;
        if record.history.outcome().is_some() {
            return self.finish(record, &slot);
        }
        self.vacate(&slot, record)?;
        files::create_folder(&self.shelf(Shelf::Autosave)?)?;
        files::write_without_waiting(&slot, save::write(record).as_bytes())
    }

    /// The unfinished game that was played last. A damaged slot is an error only where no
    /// other slot has a game to offer.
    pub(crate) fn latest_autosave(&self) -> Result<Option<Record>, StoreError> {
        let mut first_error = None;
        for file in self.list(&[Shelf::Autosave])? {
            match read_save(&file.path) {
                Ok(record) if record.history.outcome().is_none() => return Ok(Some(record)),
                Err(error) if !error.is_missing() => first_error = first_error.or(Some(error)),
                _ => {}
            }
        }
        first_error.map_or(Ok(None), Err)
    }

    fn slot(&self, game: GameKind) -> Result<PathBuf, StoreError> {
        Ok(self
            .shelf(Shelf::Autosave)?
            .join(game.to_string())
            .with_extension("toml"))
    }

    /// Keeps under saved games whatever the slot holds and `newcomer` does not.
    fn vacate(&self, slot: &Path, newcomer: &Record) -> Result<(), StoreError> {
        match read_save(slot) {
            Ok(old) if old.history.moves().is_empty() || is_continued_by(&old, newcomer) => Ok(()),
            Ok(old) => self.shelve(&old, Shelf::Saved).map(drop),
            Err(error) if error.is_missing() => Ok(()),
            // A newer version, or a person, may still be able to read it.
            Err(_) => {
                let stem = format!("{}-unreadable", newcomer.history.position().kind());
                let aside = self.free_name(Shelf::Saved, &stem, |_| false)?;
                fs::rename(slot, &aside).map_err(|error| StoreError::writing(&aside, error))
            }
        }
    }

    /// Each step may be repeated, and the slot goes last, so a crash between two loses nothing.
    fn finish(&self, record: &Record, slot: &Path) -> Result<(), StoreError> {
        let kept = self.shelf(Shelf::Finished)?.join(file_stem(record));
        let kept_before = read_save(&kept.with_extension("toml"));
        if !kept_before.is_ok_and(|kept| kept.id.is_some() && kept.id == record.id) {
            self.count(record)?;
        }
        self.shelve(record, Shelf::Finished)?;
        if read_save(slot).is_ok_and(|old| is_continued_by(&old, record)) {
            fs::remove_file(slot).map_err(|error| StoreError::writing(slot, error))?;
        }
        Ok(())
    }
}
