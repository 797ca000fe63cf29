//! Opens what the player has chosen, typed or pasted.

use std::path::PathBuf;

use super::{StoreWorker, expand_path};
use crate::app::{Source, StoreReply};
use crate::document::FileId;
use crate::formats::{self, Opened, ReadError, ReadOptions, ReadProgress};
use crate::text::{Phrase, ToPhrase, tr};

impl StoreWorker {
    fn options(&self) -> ReadOptions {
        ReadOptions {
            reader: self.config.settings.language(),
            ..ReadOptions::default()
        }
    }

    pub(super) fn preview(&self, game: FileId) -> StoreReply {
        let opened = self.store.open(&game, &self.options());
        let document = opened.map(|opened| Box::new(opened.document));
        StoreReply::Previewed(game, document.map_err(|error| self.error_text(error)))
    }

    pub(super) fn open(&self, source: &Source, progress: &ReadProgress) -> StoreReply {
        let options = &ReadOptions {
            lists: true,
            progress: progress.clone(),
            ..self.options()
        };
        let opened = |opened| StoreReply::Opened(source.clone(), Box::new(opened));
        let in_words = |error| self.error_text(error);
        let reply = match source {
            Source::Stored(file) => self.store.open(file, options).map(opened).map_err(in_words),
            Source::Listed(catalogue, game) => self
                .store
                .open_listed(catalogue, *game)
                .map(opened)
                .map_err(in_words),
            Source::OwnGames => self
                .store
                .own_games(options)
                .map(|games| StoreReply::Collection(games.into()))
                .map_err(in_words),
            Source::Collection(path) => self
                .open_path(path, options)
                .map(|it| StoreReply::Collection(it.catalogue.unwrap_or_default())),
            Source::Typed(text) | Source::Pasted(text)
                if self.allowance.is_none() && existing_path(text).exists() =>
            {
                self.open_path(text, options).map(opened)
            }
            Source::Typed(text) | Source::Pasted(text) => {
                match (formats::read_typed(text, options), source) {
                    (Ok(game), _) => Ok(StoreReply::Opened(
                        Source::Pasted(String::new()),
                        Box::new(game),
                    )),
                    (Err(ReadError::UnknownFormat | ReadError::Empty), Source::Pasted(_)) => {
                        Ok(StoreReply::Failed(tr!("frame.paste_no_game")))
                    }
                    (Err(error), Source::Typed(_)) if error != ReadError::NoMovesInLink => {
                        self.open_path(text, options).map(opened)
                    }
                    (Err(error), _) => Err(error.to_phrase()),
                }
            }
        };
        reply.unwrap_or_else(|why| match source.typed() {
            Some(typed) => StoreReply::Mistyped(typed, why),
            None => StoreReply::Unreadable(why),
        })
    }

    fn open_path(&self, typed: &str, options: &ReadOptions) -> Result<Opened, Phrase> {
        if self.allowance.is_some() {
            return Err(tr!("guest.no_files"));
        }
        self.store
            .open_path(&existing_path(typed), options)
            .map_err(|error| error.to_phrase())
    }
}

fn existing_path(typed: &str) -> PathBuf {
    expand_path(typed, |path| path.exists())
}
