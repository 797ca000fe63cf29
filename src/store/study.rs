//! Keeping what the player has studied: an analysis, and the review of a game.

use super::saves::text_for;
use super::shelf::file_stem;
use super::{Store, StoreError, files, read_save};
use crate::formats::{Format, save};
use crate::referee::{GameId, Record, Shelf};

impl Store {
    /// To be called after every change on the analysis board, whose own file is `file`. A tree that
    /// is too large for a save goes into an `.sgf` among the analyses.
    pub(crate) fn keep_study(&self, record: &Record, file: &GameId) -> Result<(), StoreError> {
        let (_lock, own) = (self.lock()?, self.path(file)?);
        let as_sgf = self
            .shelf(Shelf::Analysis)?
            .join(&file.file_name)
            .with_extension(Format::Sgf.extension());
        let (path, written) = match text_for(&own, record, Format::Save) {
            Ok(written) if own != as_sgf => (own, written),
            _ => (as_sgf.clone(), text_for(&as_sgf, record, Format::Sgf)?),
        };
        files::create_folder(&self.shelf(Shelf::Analysis)?)?;
        files::write_without_waiting(&path, written.text)
    }

    /// An analysis that has been given a file of its own no longer needs its draft.
    pub(super) fn drop_draft(&self, record: &Record) {
        let draft = self
            .shelf(Shelf::Analysis)
            .map(|shelf| shelf.join(format!("{}.toml", file_stem(record))));
        if let Ok(draft) = draft
            && read_save(&draft).is_ok_and(|old| record.covers(&old))
        {
            // A draft that stays is only a copy too many.
            let _ = std::fs::remove_file(draft);
        }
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
