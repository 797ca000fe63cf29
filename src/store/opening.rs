//! Opening a game so that it knows its file. Opening writes nothing.

use std::path::Path;

use super::autosave::read_slot;
use super::{Store, StoreError, read_game};
use crate::formats::{Format, Opened, ReadOptions};
use crate::referee::{GameId, Shelf};

impl Store {
    pub(crate) fn open(&self, game: &GameId, options: &ReadOptions) -> Result<Opened, StoreError> {
        self.open_path(&self.path(game)?, options)
    }

    /// A file from anywhere. Only one of the stored games is ever written again.
    pub(crate) fn open_path(
        &self,
        path: &Path,
        options: &ReadOptions,
    ) -> Result<Opened, StoreError> {
        let mut opened = read_game(path, options)?;
        match self.identify(path) {
            Some(GameId {
                shelf: Shelf::Autosave,
                ..
            }) if opened.format == Format::Save => opened.record = read_slot(path)?,
            file => opened.record.file = file,
        }
        Ok(opened)
    }
}
