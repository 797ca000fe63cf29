//! Writes a game, or one position of it, under a name or a path that the player has typed.

use std::path::{self, Path, PathBuf};

use super::{StoreWorker, expand_path};
use crate::app::{SaveAs, StoreReply, StoreRequest};
use crate::formats::{self, ExportFormat, Format, Written};
use crate::referee::Record;
use crate::store::{self, SavedFile, Settings, StoreError};
use crate::text::{ToPhrase, printable, tr};

/// Draws a position for a file. It comes from the front end, since only that knows how.
pub(super) type Exporter = fn(&Record, ExportFormat, &Settings) -> Written;

impl StoreWorker {
    pub(crate) fn with_exporter(self, exporter: Exporter) -> Self {
        Self {
            exporter: Some(exporter),
            ..self
        }
    }

    pub(super) fn save_as(&mut self, request: &SaveAs) -> Result<StoreReply, StoreError> {
        self.check_allowance()?;
        let written = match request.is_position {
            true => self.write_position(request),
            false => self.write_game(request),
        };
        let why = match written {
            Err(StoreError::Exists(_) | StoreError::NeedsForce(_)) => {
                tr!("file.name_taken", name = printable(&request.name))
            }
            Err(longer @ StoreError::HoldsMore(_)) => longer.to_phrase(),
            written => return Ok(self.saved(request.document.record.id.clone(), written?)),
        };
        let replace = Box::new(StoreRequest::SaveAs(SaveAs {
            replace: true,
            ..request.clone()
        }));
        Ok(StoreReply::NameTaken { why, replace })
    }

    /// A save in `saves/` becomes the game's own file, and so does an analysis board's `.sgf`.
    /// Anything else is a copy.
    fn write_game(&mut self, request: &SaveAs) -> Result<SavedFile, StoreError> {
        let SaveAs {
            document,
            name,
            replace,
            ..
        } = request;
        let (store, (path, format)) = (
            self.store.clone(),
            store::with_format(self.destination(name)?)?,
        );
        match (self.is_path(name), format, &document.board) {
            (false, Format::Save | Format::Sgf, Some(_)) => {
                store.save_analysis_as(document, self.analysis_file(document), name, *replace)
            }
            (false, Format::Save, None) => store.save_as(document, name, *replace),
            _ => {
                let written = formats::write_for(document, format, self.config.settings.language());
                let written = written.map_err(|error| StoreError::unwritable(&path, error))?;
                SavedFile::write_copy(path, written, *replace)
            }
        }
    }

    fn write_position(&self, request: &SaveAs) -> Result<SavedFile, StoreError> {
        let path = self.destination(&request.name)?;
        let format = ExportFormat::from_extension(&path)
            .ok_or_else(|| StoreError::unwritable(&path, tr!("prompt.export_name")))?;
        let export = self
            .exporter
            .ok_or_else(|| StoreError::unwritable(&path, tr!("guest.no_files")))?;
        SavedFile::write_copy(
            path,
            export(&request.document.record, format, &self.config.settings),
            request.replace,
        )
    }

    /// Whether `typed` names a folder too. A guest can name none.
    fn is_path(&self, typed: &str) -> bool {
        self.allowance.is_none() && typed.contains(path::is_separator)
    }

    fn destination(&self, typed: &str) -> Result<PathBuf, StoreError> {
        if !self.is_path(typed) {
            return self.store.export_path(typed);
        }
        let path = expand_path(typed, |path| path.parent().is_some_and(Path::is_dir));
        match path.is_dir() || typed.ends_with(path::is_separator) {
            true => Err(StoreError::unwritable(&path, tr!("file.add_a_name"))),
            false => Ok(path),
        }
    }
}
