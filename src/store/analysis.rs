//! Saving the work of the analysis board, and the review of a game.
//!
//! The player may delete moves on purpose. So the test before overwriting is not that no move is
//! lost, but that nobody else has changed the file.

use std::path::Path;

use super::guard::{OverwriteCheck, may_replace};
use super::saves::text_for;
use super::subfolder::file_stem;
use super::{SavedFile, Store, StoreError, files, names, read_save, shown};
use crate::document::{Document, FileId, Fingerprint, GameFolder};
use crate::formats::{self, Format, save};
use crate::text::{Phrase, tr};

/// The file that an analysis board writes to, and the hash of what it last read or wrote there.
#[derive(Clone, Debug)]
pub(crate) struct AnalysisFile {
    pub(crate) id: FileId,
    fingerprint: Fingerprint,
}

impl AnalysisFile {
    /// The file that `document` was opened from, if it may be written again.
    pub(crate) fn of(document: &Document) -> Option<Self> {
        Some(Self {
            id: document.file.clone()?,
            fingerprint: document.fingerprint?,
        })
    }
}

impl Store {
    /// Autosaves the board, and is called after every change. It updates `own`, the board's file.
    /// It returns notes that say why the work went to another file, if it did.
    pub(crate) fn autosave_analysis(
        &self,
        document: &Document,
        own: &mut Option<AnalysisFile>,
    ) -> Result<SavedFile, StoreError> {
        let Some(file) = own.clone() else {
            return self.move_to_new_file(
                document,
                own,
                GameFolder::Analysis,
                &file_stem(&document.record),
            );
        };
        let name = Path::new(&file.id.file_name);
        let format = Format::from_extension(name).unwrap_or(Format::Save);
        // A large text takes a while to make, so that is done before taking the lock.
        let mut note = match formats::write(document, format) {
            Ok(written) => {
                let _lock = self.lock()?;
                if self.is_unchanged(&file)? {
                    return self.write_analysis(file.id, &written.bytes, own, Vec::new());
                }
                tr!("study.changed_elsewhere", name = shown(name))
            }
            Err(_) => tr!("study.outgrown", name = shown(name)),
        };
        let stem = name.file_stem().unwrap_or_default().to_string_lossy();
        let mut saved = self.move_to_new_file(document, own, file.id.subfolder, &stem)?;
        note = note.with(
            "copy",
            shown(saved.path.file_name().unwrap_or_default().as_ref()),
        );
        saved.notes.push(note);
        Ok(saved)
    }

    /// Saves the board to its own file, and moves that file to the saved games if needed.
    pub(crate) fn save_analysis(
        &self,
        document: &Document,
        own: &mut Option<AnalysisFile>,
    ) -> Result<SavedFile, StoreError> {
        match own {
            Some(file) if file.id.subfolder == GameFolder::Saved => {
                self.autosave_analysis(document, own)
            }
            _ => self.move_to_new_file(
                document,
                own,
                GameFolder::Saved,
                &file_stem(&document.record),
            ),
        }
    }

    /// Writes a `.toml` or an `.sgf` into `saves/`, and makes that the board's own file.
    pub(crate) fn save_analysis_as(
        &self,
        document: &Document,
        own: &mut Option<AnalysisFile>,
        name: &str,
        replace: bool,
    ) -> Result<SavedFile, StoreError> {
        let (id, format) = names::from_typed_name(name)?;

        let path = self.path(&id)?;
        let written = text_for(&path, document, format)?;
        let _lock = self.lock()?;
        let is_own = own
            .as_ref()
            .is_some_and(|file| file.id == id && self.is_unchanged(file) == Ok(true));
        if !replace && !is_own && path.symlink_metadata().is_ok() {
            return Err(StoreError::Exists(path));
        }
        self.write_analysis(id, &written.bytes, own, written.notes)
    }

    /// Moves the board's work to a new file in `subfolder`.
    fn move_to_new_file(
        &self,
        document: &Document,
        own: &mut Option<AnalysisFile>,
        subfolder: GameFolder,
        stem: &str,
    ) -> Result<SavedFile, StoreError> {
        let text = save::write(document);
        let _lock = self.lock()?;
        let id = self.free_name(subfolder, stem, |path| {
            may_replace(path, OverwriteCheck::Unchanged(Fingerprint::of(&text)))
        })?;
        self.write_analysis(id, text.as_bytes(), own, Vec::new())
    }

    /// Makes `id` the board's own file. The caller holds the lock.
    fn write_analysis(
        &self,
        id: FileId,
        text: &[u8],
        own: &mut Option<AnalysisFile>,
        notes: Vec<Phrase>,
    ) -> Result<SavedFile, StoreError> {
        let path = self.path(&id)?;
        files::create_folder(&self.subfolder(id.subfolder)?)?;
        files::write_atomically(&path, text)?;
        let before = own.replace(AnalysisFile {
            id: id.clone(),
            fingerprint: Fingerprint::of(text),
        });
        // Remove the automatic file that held the work until now, as it is a duplicate.
        if let Some(unnamed) =
            before.filter(|file| file.id.subfolder == GameFolder::Analysis && file.id != id)
            && self.is_unchanged(&unnamed)?
        {
            let _ = files::remove(&self.path(&unnamed.id)?);
        }
        Ok(SavedFile {
            path,
            file: Some(id),
            notes,
        })
    }

    fn is_unchanged(&self, file: &AnalysisFile) -> Result<bool, StoreError> {
        Ok(may_replace(
            &self.path(&file.id)?,
            OverwriteCheck::Unchanged(file.fingerprint),
        ))
    }

    /// Adds the document's review to each stored copy of the game that has the same moves.
    pub(crate) fn save_review(&self, document: &Document) -> Result<(), StoreError> {
        let finished = FileId {
            subfolder: GameFolder::Finished,
            file_name: format!("{}.toml", file_stem(&document.record)).into(),
        };
        let main_line = |game: &Document| game.record.secret_history().truncated(usize::MAX);
        for file in document.file.iter().chain([&finished]) {
            let path = self.path(file)?;
            if !path.exists() {
                continue;
            }
            let _lock = self.lock()?;
            if let Ok(mut stored) = read_save(&path)
                && main_line(&stored) == main_line(document)
            {
                stored.review.clone_from(&document.review);
                files::write_keeping_date(&path, save::write(&stored))?;
            }
        }
        Ok(())
    }
}
