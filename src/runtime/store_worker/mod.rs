//! What each request to the disk does.

mod reading;
mod save_as;

use std::collections::HashMap;
use std::path::PathBuf;

use save_as::Exporter;

use super::Mailbox;
use crate::app::{Event, StoreReply, StoreRequest};
use crate::document::{Document, FileId, GameFolder};
use crate::players::expand_home;
use crate::store::{AnalysisFile, LoadedConfig, SavedFile, Store, StoreError, Writer};
use crate::text::{Phrase, ToPhrase};

/// Carries out one app's requests, on its own store and config.
#[derive(Clone)]
pub(crate) struct StoreWorker {
    store: Store,
    config: LoadedConfig,
    /// How many games a guest may store. It is set only for guests, who never name or see a path.
    allowance: Option<usize>,
    /// Whether the app was last told that the store is full.
    is_full: Option<bool>,
    /// The file of each analysis board.
    analyses: HashMap<String, Option<AnalysisFile>>,
    exporter: Option<Exporter>,
    mailbox: Mailbox,
}

impl Writer<StoreRequest> for StoreWorker {
    /// Carries out a request. A failure is shown at once if the player asked for it, and retried if
    /// not.
    fn write(&mut self, request: &StoreRequest) -> Result<(), StoreError> {
        let is_retried = matches!(
            request,
            StoreRequest::Autosave(_)
                | StoreRequest::AutosaveAnalysis(_)
                | StoreRequest::RecordPuzzle { .. }
                | StoreRequest::AddOwnPuzzles(_)
        );
        match self.attempt(request) {
            Err(error) if is_retried => return Err(error),
            Err(error) => self.reply(match request.typed() {
                Some(typed) => StoreReply::Mistyped(typed, self.error_text(error)),
                None => StoreReply::Failed(self.error_text(error)),
            }),
            Ok(()) => {}
        }
        let full = self.check_allowance().err().filter(StoreError::is_full);
        if self.is_full.replace(full.is_some()) != self.is_full && self.allowance.is_some() {
            self.reply(StoreReply::Full(full.map(|error| error.to_phrase())));
        }
        Ok(())
    }

    fn failed(&mut self, error: StoreError) {
        self.reply(StoreReply::AutosaveFailed(self.error_text(error)));
    }

    fn recovered(&mut self) {
        self.reply(StoreReply::AutosaveRecovered);
    }
}

impl StoreWorker {
    pub(crate) fn new(store: Store, config: LoadedConfig, mailbox: Mailbox) -> Self {
        Self {
            store,
            config,
            allowance: None,
            is_full: None,
            analyses: HashMap::new(),
            exporter: None,
            mailbox,
        }
    }

    pub(crate) fn with_allowance(self, max_games: usize) -> Self {
        Self {
            allowance: Some(max_games),
            ..self
        }
    }

    fn reply(&self, reply: StoreReply) {
        self.mailbox.send(Event::Store(reply));
    }

    fn error_text(&self, error: StoreError) -> Phrase {
        match self.allowance {
            Some(_) => error.without_folders().to_phrase(),
            None => error.to_phrase(),
        }
    }

    fn error_for_user(&self, path: PathBuf) -> PathBuf {
        match (self.allowance, path.file_name()) {
            (Some(_), Some(name)) => name.into(),
            _ => path,
        }
    }

    fn saved(&self, id: Option<String>, mut saved: SavedFile) -> StoreReply {
        saved.path = self.error_for_user(saved.path);
        StoreReply::Saved(id, saved)
    }

    fn check_allowance(&self) -> Result<(), StoreError> {
        self.allowance
            .map_or(Ok(()), |most| self.store.check_room_for_a_game(most))
    }

    fn attempt(&mut self, request: &StoreRequest) -> Result<(), StoreError> {
        let store = &self.store.clone();
        let reply = match request {
            StoreRequest::Autosave(document) => return store.autosave(document),
            StoreRequest::AutosaveAnalysis(document) => {
                let notes = store
                    .autosave_analysis(document, self.analysis_file(document))?
                    .notes;
                let Some(note) = notes.into_iter().next() else {
                    return Ok(());
                };
                StoreReply::Failed(note)
            }
            StoreRequest::Save(document) => {
                let saved = match document.board {
                    Some(_) => store.save_analysis(document, self.analysis_file(document))?,
                    None => self.check_allowance().and_then(|()| store.save(document))?,
                };
                self.saved(document.record.id.clone(), saved)
            }
            StoreRequest::SaveAs(save_as) => self.save_as(save_as)?,
            StoreRequest::Rename { game, name } => self.rename(game, name)?,
            StoreRequest::Delete(game) => {
                store.delete(game)?;
                StoreReply::Deleted(game.clone())
            }
            StoreRequest::CleanUp => {
                store.clean_up();
                return Ok(());
            }
            StoreRequest::FindLatest => StoreReply::Latest(store.latest_autosave()?.map(Box::new)),
            StoreRequest::LoadProgress => {
                let puzzles = store.puzzle_progress()?;
                let own = store.own_puzzles(&puzzles)?;
                StoreReply::Progress(Box::new(store.statistics()?), puzzles, own)
            }
            StoreRequest::LoadCustomGame => match store.custom_game() {
                Some(custom) => StoreReply::CustomGame(custom),
                None => return Ok(()),
            },
            StoreRequest::SaveCustomGame(custom) => return store.save_custom_game(custom.clone()),
            StoreRequest::List => {
                // Even without a list, a path can still be typed.
                let files = store
                    .list_games()
                    .inspect_err(|_| self.reply(StoreReply::Listed(Vec::new())))?;
                StoreReply::Listed(files)
            }
            StoreRequest::Preview(games) => {
                games
                    .iter()
                    .for_each(|game| self.reply(self.preview(game.clone())));
                return Ok(());
            }
            StoreRequest::Open(source, progress) => {
                let reply = self.open(source, progress);
                if !progress.is_cancelled() {
                    self.reply(reply);
                }
                StoreReply::ReadingOver(progress.clone())
            }
            StoreRequest::SaveReview(document) => return store.save_review(document),
            StoreRequest::WriteSetting(change) => {
                let file = self.config.write(change)?;
                StoreReply::SettingWritten(self.error_for_user(file))
            }
            StoreRequest::ChangeMenu(change) => return store.change_menu(change.clone()),
            StoreRequest::AddOwnPuzzles(puzzles) => return store.add_own_puzzles(puzzles),
            StoreRequest::RecordPuzzle { id, solved } => return store.record_puzzle(id, *solved),
        };
        self.reply(reply);
        Ok(())
    }

    fn analysis_file(&mut self, document: &Document) -> &mut Option<AnalysisFile> {
        let known = self
            .analyses
            .entry(document.board.clone().unwrap_or_default());
        known.or_insert_with(|| AnalysisFile::of(document))
    }

    fn rename(&mut self, game: &FileId, name: &str) -> Result<StoreReply, StoreError> {
        // An autosave is copied rather than moved.
        if game.subfolder == GameFolder::Autosave {
            self.check_allowance()?;
        }
        let to = self.store.rename(game, name)?;
        for file in self
            .analyses
            .values_mut()
            .flatten()
            .filter(|file| file.id == *game)
        {
            file.id = to.clone();
        }
        Ok(StoreReply::Renamed {
            from: game.clone(),
            to,
        })
    }
}

/// Reads a typed path as a shell would: `~` is the home folder, and a dragged file may be quoted.
/// The first reading that `fits` is taken.
fn expand_path(typed: &str, fits: impl Fn(&PathBuf) -> bool) -> PathBuf {
    let typed = typed.trim();
    let unescaped = shlex::split(typed)
        .map(|words| words.join(" "))
        .unwrap_or_default();
    let readings = [typed, typed.trim_matches(['\'', '"']), &unescaped].map(expand_home);
    readings
        .into_iter()
        .find(fits)
        .unwrap_or_else(|| expand_home(typed))
}
