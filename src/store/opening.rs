//! Opening a game together with the file that it belongs to. Opening never writes.

use std::path::Path;

use super::autosave::read_slot;
use super::game_file::read_with_bytes;
use super::{Store, StoreError};
use crate::document::{FileId, Fingerprint, GameFolder};
use crate::formats::{self, Format, Opened, ReadOptions};

impl Store {
    pub(crate) fn open(&self, game: &FileId, options: &ReadOptions) -> Result<Opened, StoreError> {
        self.open_path(&self.path(game)?, options)
    }

    /// Opens a game at any path, which may be a folder. Only a file inside the data folder is ever written back.
    pub(crate) fn open_path(
        &self,
        path: &Path,
        options: &ReadOptions,
    ) -> Result<Opened, StoreError> {
        if path.is_dir() {
            return self.open_folder(path, options);
        }
        let (mut opened, bytes) = read_with_bytes(path, options)?;
        match self.file_id_of(path) {
            Some(FileId {
                subfolder: GameFolder::Autosave,
                ..
            }) if opened.format == Format::Save => opened.document = read_slot(path)?,
            None => {}
            Some(file) => {
                let record = &opened.document.record;
                let is_analysis = opened.document.is_analysis
                    || file.subfolder == GameFolder::Analysis
                    || opened.format == Format::Sgf && record.tree().is_annotated();
                let is_writable = Format::from_extension(path) == Some(opened.format);
                if is_analysis && is_writable && formats::round_trips(&opened, &bytes) {
                    opened.document.is_analysis = true;
                    opened.document.fingerprint = Some(Fingerprint::of(bytes));
                }
                opened.document.file = Some(file);
            }
        }
        Ok(opened)
    }
}
