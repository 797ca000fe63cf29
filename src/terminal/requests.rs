//! What each request to the disk does.

use std::path::PathBuf;

use crate::app::{Errand, Stored};
use crate::formats::{self, ReadOptions, Record};
use crate::store::{LoadedConfig, Store, StoreError, read_game};
use crate::text::ToPhrase;

/// Runs one errand, and tells what the app should hear of it.
pub(super) fn run_errand(errand: Errand, store: &Store, config: &mut LoadedConfig) -> Vec<Stored> {
    let failed = |error: StoreError| Stored::Failed(error.to_phrase());
    let news = match errand {
        Errand::Autosave(record) => {
            return store
                .autosave(&record)
                .err()
                .map(failed)
                .into_iter()
                .collect();
        }
        Errand::RecordPuzzle { id, solved } => {
            return store
                .record_puzzle(&id, solved)
                .err()
                .map(failed)
                .into_iter()
                .collect();
        }
        Errand::Preview(files) => {
            let preview = |file: PathBuf| {
                let opened = read_game(&file, &ReadOptions::default());
                Stored::Previewed(
                    file,
                    opened
                        .map(|opened| Box::new(opened.record))
                        .map_err(|error| error.to_phrase()),
                )
            };
            return files.into_iter().map(preview).collect();
        }
        Errand::Save(record) => store.save(&record).map(|file| saved(&record, file)),
        Errand::SaveAs {
            record,
            name,
            replace,
        } => match store.save_as(&record, &name, replace) {
            Err(StoreError::Exists(_)) => {
                let replace = Box::new(Errand::SaveAs {
                    record,
                    name: name.clone(),
                    replace: true,
                });
                Ok(Stored::NameTaken { name, replace })
            }
            written => written.map(|file| saved(&record, file)),
        },
        Errand::FindLatest => store
            .latest_autosave()
            .map(|latest| Stored::Latest(latest.map(Box::new))),
        Errand::LoadProgress => store.statistics().and_then(|statistics| {
            Ok(Stored::Progress(
                Box::new(statistics),
                store.puzzle_progress()?,
            ))
        }),
        Errand::List => match store.list_games() {
            Ok(files) => Ok(Stored::Listed(files)),
            // A path can still be typed.
            Err(error) => return vec![Stored::Listed(Vec::new()), failed(error)],
        },
        Errand::Open { file, game } => Ok(open(as_a_shell_reads(file), game)),
        Errand::WriteSetting(change) => config.write(&change).map(Stored::SettingWritten),
    };
    vec![news.unwrap_or_else(failed)]
}

fn saved(record: &Record, file: PathBuf) -> Stored {
    Stored::Saved {
        losses: formats::losses(record, &file),
        file,
    }
}

fn open(file: PathBuf, game: Option<usize>) -> Stored {
    let options = ReadOptions {
        game: game.unwrap_or(0),
        ..ReadOptions::default()
    };
    match read_game(&file, &options) {
        Ok(opened) => Stored::Opened {
            file,
            opened: Box::new(opened),
            chosen: game.is_some(),
        },
        Err(error) => Stored::Unreadable(error.to_phrase()),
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
