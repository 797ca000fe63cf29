//! Keeping what the player has studied: an analysis, and the review of a game.

use super::saves::text_for;
use super::shelf::file_stem;
use super::{Store, StoreError, files, read_save};
use crate::formats::{Format, save};
use crate::referee::{GameId, Record, Shelf};

impl Store {
    /// To be called after every change on the analysis board, whose own file is `draft`.
    pub(crate) fn keep_study(&self, record: &Record, draft: &GameId) -> Result<(), StoreError> {
        let (_lock, path) = (self.lock()?, self.path(draft)?);
        let text = text_for(&path, record, Format::Save)?.text;
        files::create_folder(&self.shelf(draft.shelf)?)?;
        files::write_without_waiting(&path, text)
    }

    /// Adds the record's review to those stored copies of it that have the same moves.
    pub(crate) fn keep_review(&self, record: &Record) -> Result<(), StoreError> {
        let finished = GameId {
            shelf: Shelf::Finished,
            file_name: format!("{}.toml", file_stem(record)).into(),
        };
        for file in record.file.iter().chain([&finished]) {
            let path = self.path(file)?;
            if !path.exists() {
                continue;
            }
            let _lock = self.lock()?;
            if let Ok(mut stored) = read_save(&path)
                && stored.whole_history().truncated(usize::MAX)
                    == record.whole_history().truncated(usize::MAX)
            {
                stored.appraisal.clone_from(&record.appraisal);
                files::write_keeping_date(&path, save::write(&stored))?;
            }
        }
        Ok(())
    }
}
