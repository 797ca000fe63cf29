//! Autosaving. Each kind of game has one file, its slot, which is written after every move.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::game_file::{read_save, read_text};
use super::guard::{OverwriteCheck, may_replace};
use super::subfolder::file_stem;
use super::{Store, StoreError, files, names, shown};
use crate::document::{Document, FileId, GameFolder};
use crate::formats::save;
use crate::games::GameKind;
use crate::text::{Phrase, joined, tr};

/// Begins a slot's first line, so that a continued game still knows its file in `saves/`.
const SAVED_AS: &str = "# Saved as ";

impl Store {
    /// Autosaves after a move, undo or redo. A finished game moves from its slot to the finished
    /// games, and is added to the statistics.
    pub(crate) fn autosave(&self, document: &Document) -> Result<(), StoreError> {
        let _lock = self.lock()?;
        let slot = self.path(&slot_of(document.kind()))?;
        if document.record.is_over() {
            return self.finish(document, &slot);
        }
        self.archive_slot(&slot, document)?;
        files::create_folder(&self.subfolder(GameFolder::Autosave)?)?;
        write_slot(&slot, document)
    }

    /// The unfinished game that was played last. A damaged slot is an error only if no other slot
    /// holds a game.
    pub(crate) fn latest_autosave(&self) -> Result<Option<Document>, StoreError> {
        let mut first_error = None;
        for file in self.list(&[GameFolder::Autosave])? {
            match read_slot(&self.path(&file.id)?) {
                Ok(document) if !document.record.is_over() => return Ok(Some(document)),
                Err(error) if !error.is_missing() => first_error = first_error.or(Some(error)),
                _ => {}
            }
        }
        first_error.map_or(Ok(None), Err)
    }

    /// Records the game's new `file` in its slot, if the slot's game passes `belongs`. If this
    /// fails, the game is later saved under another name. The caller holds the lock.
    pub(super) fn set_slot_file(
        &self,
        game: GameKind,
        file: &FileId,
        belongs: impl Fn(&Document) -> bool,
    ) {
        if let Ok(slot) = self.path(&slot_of(game))
            && let Ok(mut document) = read_slot(&slot)
            && document.file.as_ref() != Some(file)
            && belongs(&document)
        {
            document.file = Some(file.clone());
            let _ = write_slot(&slot, &document);
        }
    }

    /// Moves the slot's game to the saved games, if writing `newcomer` over it would lose anything.
    fn archive_slot(&self, slot: &Path, newcomer: &Document) -> Result<(), StoreError> {
        match read_slot(slot) {
            Ok(old)
                if old.record.moves().is_empty()
                    || newcomer.follows(&old)
                    || self.is_saved(&old) =>
            {
                Ok(())
            }
            Ok(old) => self.write_into(&old, GameFolder::Saved).map(drop),
            Err(error) if error.is_missing() => Ok(()),
            // Keep the unreadable file: a newer version, or a person, may still be able to read it.
            Err(_) => {
                let stem = format!("{}-unreadable", newcomer.kind());
                let aside = self.path(&self.free_name(GameFolder::Saved, &stem, |_| false)?)?;
                files::rename(slot, &aside)
            }
        }
    }

    /// Whether the game's own file already holds all its moves and comments.
    fn is_saved(&self, document: &Document) -> bool {
        let saved = document
            .file
            .as_ref()
            .map(|file| read_save(&self.path(file)?));
        matches!(saved, Some(Ok(saved)) if saved.covers(document))
    }

    /// Archives a finished game. Each step is safe to repeat and the slot is removed last, so a
    /// crash loses nothing.
    fn finish(&self, document: &Document, slot: &Path) -> Result<(), StoreError> {
        let record = &document.record;
        let kept = self
            .subfolder(GameFolder::Finished)?
            .join(file_stem(record));
        let kept_before = read_save(&kept.with_extension("toml"));
        if !kept_before.is_ok_and(|kept| kept.record.is_same_game(record)) {
            self.count(record)?;
        }
        self.write_into(document, GameFolder::Finished)?;
        match may_replace(slot, OverwriteCheck::Covers(document)) {
            true => files::remove(slot),
            false => Ok(()),
        }
    }
}

/// The text of a game that could not be written, to print so that the player can keep it.
pub(crate) fn rescue(document: &Document) -> Phrase {
    /// A longer game would scroll out of the terminal anyway.
    const MAX_PRINTED_BYTES: usize = 1 << 20;
    let text = save::write(document);
    let write_elsewhere = || -> io::Result<PathBuf> {
        let mut file = tempfile::Builder::new()
            .prefix("inarow-")
            .suffix(".toml")
            .tempfile()?;
        file.write_all(text.as_bytes())?;
        Ok(file.keep()?.1)
    };
    match (text.len() > MAX_PRINTED_BYTES).then(write_elsewhere) {
        Some(Ok(path)) => tr!("file.rescued_elsewhere", file = shown(&path)),
        _ => joined![tr!("file.rescued"), "\n\n", text],
    }
}

pub(crate) fn slot_of(game: GameKind) -> FileId {
    FileId {
        subfolder: GameFolder::Autosave,
        file_name: format!("{game}.toml").into(),
    }
}

/// Reads a slot. Its game is under way, so it is autosaved from the start.
pub(super) fn read_slot(slot: &Path) -> Result<Document, StoreError> {
    let text = read_text(slot)?;
    let mut document = save::read(&text).map_err(|error| StoreError::damaged(slot, error))?;
    let name = text
        .lines()
        .next()
        .and_then(|line| line.strip_prefix(SAVED_AS));
    document.file = name.and_then(|name| Some(names::from_typed_name(name).ok()?.0));
    document.is_live = true;
    Ok(document)
}

fn write_slot(slot: &Path, document: &Document) -> Result<(), StoreError> {
    let saved = document
        .file
        .as_ref()
        .filter(|file| file.subfolder == GameFolder::Saved);
    let name = saved.and_then(|file| {
        file.file_name
            .to_str()
            .filter(|name| names::from_typed_name(name).is_ok())
    });
    let first_line = name.map(|name| format!("{SAVED_AS}{name}\n"));
    files::write_atomically(
        slot,
        first_line.unwrap_or_default() + &save::write(document),
    )
}
