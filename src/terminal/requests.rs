//! What each request to the disk does.

use std::path::PathBuf;

use crate::app::{Source, StoreReply, StoreRequest};
use crate::formats::{self, ReadError, ReadOptions};
use crate::referee::{GameId, Record};
use crate::store::{LoadedConfig, Receipt, Store, StoreError};
use crate::text::{Phrase, ToPhrase, printable, tr};

/// Carries out one app's requests, on its own store and config.
#[derive(Clone)]
pub(super) struct Clerk {
    store: Store,
    config: LoadedConfig,
    /// For a guest, who may name no path and learns none: how many games they may store.
    allowance: Option<usize>,
    /// The games whose autosave failed, the oldest first. Each later autosave tries them again.
    pub(super) failed: Vec<Record>,
}

impl Clerk {
    pub(super) fn new(store: Store, config: LoadedConfig) -> Self {
        Self {
            store,
            config,
            allowance: None,
            failed: Vec::new(),
        }
    }

    pub(super) fn for_guest(store: Store, config: LoadedConfig, most_games: usize) -> Self {
        Self {
            allowance: Some(most_games),
            ..Self::new(store, config)
        }
    }

    fn words_for(&self, error: StoreError) -> Phrase {
        match self.allowance {
            Some(_) => error.without_folders().to_phrase(),
            None => error.to_phrase(),
        }
    }

    fn as_shown(&self, path: PathBuf) -> PathBuf {
        match (self.allowance, path.file_name()) {
            (Some(_), Some(name)) => name.into(),
            _ => path,
        }
    }

    fn saved(&self, id: Option<String>, mut receipt: Receipt) -> StoreReply {
        receipt.path = self.as_shown(receipt.path);
        StoreReply::Saved(id, receipt)
    }

    fn check_allowance(&self) -> Result<(), StoreError> {
        self.allowance
            .map_or(Ok(()), |most| self.store.check_room_for_a_game(most))
    }

    pub(super) fn is_locked_out(&self) -> bool {
        self.store.is_locked()
    }

    /// Gives `reply` whatever the app should hear of the request.
    pub(super) fn run(&mut self, request: StoreRequest, mut reply: impl FnMut(StoreReply)) {
        if let Err(error) = self.attempt(request, &mut reply) {
            reply(StoreReply::Failed(self.words_for(error)));
        }
    }

    fn attempt(
        &mut self,
        request: StoreRequest,
        reply: &mut impl FnMut(StoreReply),
    ) -> Result<(), StoreError> {
        if let StoreRequest::Save(_)
        | StoreRequest::SaveAs { .. }
        | StoreRequest::Rename { .. }
        | StoreRequest::KeepStudy(..) = request
        {
            self.check_allowance()?;
        }
        let store = &self.store;
        match request {
            StoreRequest::Autosave(record) => self.autosave(Some(record), reply),
            StoreRequest::RetryAutosaves => self.autosave(None, reply),
            StoreRequest::Save(record) => {
                reply(self.saved(record.id.clone(), store.save(&record)?))
            }
            StoreRequest::SaveAs {
                record,
                name,
                replace,
            } => reply(self.save_as(record, name, replace)?),
            StoreRequest::Rename { game, name } => reply(StoreReply::Renamed {
                to: store.rename(&game, &name)?,
                from: game,
            }),
            StoreRequest::Delete(game) => {
                store.delete(&game)?;
                reply(StoreReply::Deleted(game));
            }
            StoreRequest::Tidy => store.tidy(),
            StoreRequest::FindLatest => {
                reply(StoreReply::Latest(store.latest_autosave()?.map(Box::new)))
            }
            StoreRequest::LoadProgress => reply(StoreReply::Progress(
                Box::new(store.statistics()?),
                store.puzzle_progress()?,
            )),
            StoreRequest::LoadCustomGame => store
                .custom_game()
                .map(StoreReply::CustomGame)
                .into_iter()
                .for_each(reply),
            StoreRequest::KeepCustomGame(custom) => store.keep_custom_game(custom)?,
            StoreRequest::List => {
                // Even without a list, a path can still be typed.
                let files = store
                    .list_games()
                    .inspect_err(|_| reply(StoreReply::Listed(Vec::new())))?;
                reply(StoreReply::Listed(files));
            }
            StoreRequest::Preview(games) => {
                games.into_iter().for_each(|game| reply(self.preview(game)))
            }
            StoreRequest::Open(source) => reply(self.open(source)),
            StoreRequest::KeepStudy(record, draft) => store.keep_study(&record, &draft)?,
            StoreRequest::KeepReview(record) => store.keep_review(&record)?,
            StoreRequest::WriteSetting(change) => {
                let file = self.config.write(&change)?;
                reply(StoreReply::SettingWritten(self.as_shown(file)))
            }
            StoreRequest::RecordPuzzle { id, solved } => store.record_puzzle(&id, solved)?,
        }
        Ok(())
    }

    fn autosave(&mut self, newest: Option<Record>, reply: &mut impl FnMut(StoreReply)) {
        let was_failing = !self.failed.is_empty();
        if let Some(record) = newest {
            self.failed.retain(|older| !record.follows(older));
            self.failed.push(record);
        }
        let mut error = None;
        // The wait for a held lock is not repeated for each game.
        let mut failed = std::mem::take(&mut self.failed);
        failed.retain(|record| {
            error == Some(StoreError::Busy)
                || self
                    .check_allowance()
                    .and_then(|()| self.store.autosave(record))
                    .map_err(|why| error = Some(why))
                    .is_err()
        });
        // A guest's games must not pile up in the server's memory instead.
        failed.drain(
            ..failed
                .len()
                .saturating_sub(self.allowance.unwrap_or(usize::MAX)),
        );
        self.failed = failed;
        match error {
            Some(error) => reply(StoreReply::AutosaveFailed(self.words_for(error))),
            None if was_failing => reply(StoreReply::AutosaveRecovered),
            None => {}
        }
    }

    fn save_as(
        &self,
        record: Record,
        name: String,
        replace: bool,
    ) -> Result<StoreReply, StoreError> {
        let why = match self.store.save_as(&record, &name, replace) {
            Err(StoreError::Exists(_)) => tr!("file.name_taken", name = printable(&name)),
            Err(longer @ StoreError::HoldsMore(_)) => longer.to_phrase(),
            written => return Ok(self.saved(record.id, written?)),
        };
        let replace = Box::new(StoreRequest::SaveAs {
            record,
            name,
            replace: true,
        });
        Ok(StoreReply::NameTaken { why, replace })
    }

    fn options(&self, lists: bool) -> ReadOptions {
        ReadOptions {
            lists,
            reader: self.config.settings.language(),
            ..ReadOptions::default()
        }
    }

    fn preview(&self, game: GameId) -> StoreReply {
        let opened = self.store.open(&game, &self.options(false));
        let record = opened.map(|opened| Box::new(opened.record));
        StoreReply::Previewed(game, record.map_err(|error| self.words_for(error)))
    }

    fn open(&self, source: Source) -> StoreReply {
        let options = self.options(true);
        let file = |text: &str| as_a_shell_reads(text.trim().into());
        let is_file = |text| self.allowance.is_none() && file(text).exists();
        let from_file = |text| {
            if self.allowance.is_some() {
                return Err(tr!("guest.no_files"));
            }
            self.store
                .open_path(&file(text), &options)
                .map_err(|error| error.to_phrase())
        };
        let (opened, source) = match &source {
            Source::Stored(file) => (
                self.store
                    .open(file, &options)
                    .map_err(|error| self.words_for(error)),
                source,
            ),
            Source::Listed(catalogue, game) => (
                catalogue.open(*game).map_err(|error| error.to_phrase()),
                source,
            ),
            Source::Typed(text) | Source::Pasted(text) if is_file(text) => {
                (from_file(text), source.clone())
            }
            Source::Typed(text) | Source::Pasted(text) => {
                match (formats::read_typed(text, &options), &source) {
                    (Err(ReadError::UnknownFormat | ReadError::Empty), Source::Pasted(_)) => {
                        return StoreReply::Failed(tr!("frame.paste_no_game"));
                    }
                    (Err(error), Source::Typed(_)) if error != ReadError::NoMovesInLink => {
                        (from_file(text), source.clone())
                    }
                    (read, _) => (
                        read.map_err(|error| error.to_phrase()),
                        Source::Pasted(String::new()),
                    ),
                }
            }
        };
        match opened {
            Ok(opened) => StoreReply::Opened(source, Box::new(opened)),
            Err(why) => StoreReply::Unreadable(why),
        }
    }
}

/// People type `~` for their home, and a file dragged onto a terminal comes quoted or escaped.
fn as_a_shell_reads(typed: PathBuf) -> PathBuf {
    let text = typed.to_string_lossy();
    let unescaped = shlex::split(&text)
        .map(|words| words.join(" "))
        .unwrap_or_default();
    let readings = [&text, text.trim_matches(['\'', '"']), &unescaped].map(|reading| {
        match (reading.strip_prefix("~/"), std::env::home_dir()) {
            (Some(rest), Some(home)) => home.join(rest),
            _ => PathBuf::from(reading),
        }
    });
    let found = readings.into_iter().find(|reading| reading.exists());
    if typed.exists() {
        typed
    } else {
        found.unwrap_or(typed)
    }
}
