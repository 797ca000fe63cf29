//! Append-only logs of game results and puzzle attempts, with one JSON line each. Two running
//! copies can both append, and a damaged line loses only itself.

use std::collections::HashSet;
use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::variant::VariantKeys;
use super::{Store, StoreError, files};
use crate::coach::{GameResult, PuzzleProgress, Statistics, Verdict};
use crate::games::GameKind;
use crate::referee::{Difficulty, Opponent, Participant, Record};

const FORMAT: u32 = 1;
const RESULTS: &str = "results.jsonl";
const PUZZLES: &str = "puzzles.jsonl";
/// Enough for about two million games.
const MAX_BYTES: u64 = 1 << 28;

#[derive(Deserialize, Serialize)]
struct Line<T> {
    format: u32,
    #[serde(flatten)]
    entry: T,
}

#[derive(Deserialize, Serialize)]
struct ResultEntry {
    id: Option<String>,
    game: String,
    level: u8,
    #[serde(with = "VerdictWord")]
    result: Verdict,
    assisted: bool,
    #[serde(flatten)]
    variant: VariantKeys,
}

#[derive(Deserialize, Serialize)]
#[serde(remote = "Verdict", rename_all = "lowercase")]
enum VerdictWord {
    Won,
    Drawn,
    Lost,
}

#[derive(Deserialize, Serialize)]
struct PuzzleEntry {
    id: String,
    solved: bool,
}

impl Store {
    /// Reads the statistics. A game that was undone and finished again counts once, by its first
    /// result.
    pub(crate) fn statistics(&self) -> Result<Statistics, StoreError> {
        let mut seen = HashSet::new();
        let entries = read_lines::<ResultEntry>(&self.folder()?.join(RESULTS))?;
        let results = entries.into_iter().filter_map(|entry| {
            let result = GameResult {
                variant: entry
                    .variant
                    .of(entry.game.trim().parse::<GameKind>().ok()?),
                level: Difficulty::new(entry.level)?,
                verdict: entry.result,
                assisted: entry.assisted,
            };
            entry.id.is_none_or(|id| seen.insert(id)).then_some(result)
        });
        Ok(results.collect())
    }

    pub(crate) fn puzzle_progress(&self) -> Result<PuzzleProgress, StoreError> {
        let mut progress = PuzzleProgress::default();
        for entry in read_lines::<PuzzleEntry>(&self.folder()?.join(PUZZLES))? {
            progress.record(&entry.id, entry.solved);
        }
        Ok(progress)
    }

    pub(crate) fn record_puzzle(&self, id: &str, solved: bool) -> Result<(), StoreError> {
        let _lock = self.lock()?;
        let id = id.to_owned();
        append(&self.folder()?.join(PUZZLES), PuzzleEntry { id, solved })
    }

    /// Adds a person's finished game against a level to the statistics. The caller holds the lock.
    pub(super) fn count(&self, record: &Record) -> Result<(), StoreError> {
        let Some((person, outcome)) = record.sole_person().zip(record.outcome()) else {
            return Ok(());
        };
        let Participant::Computer(Opponent::Level(level)) = record.players[person.other()] else {
            return Ok(());
        };
        let entry = ResultEntry {
            id: record.id.clone(),
            game: record.kind().to_string(),
            level: level.level(),
            result: Verdict::of(outcome, record.seat_of(person)),
            assisted: record.assisted,
            variant: record.variant().into(),
        };
        append(&self.folder()?.join(RESULTS), entry)
    }
}

/// The entry as one line of JSON, without the line break.
pub(super) fn line_of(entry: impl Serialize) -> String {
    let line = Line {
        format: FORMAT,
        entry,
    };
    serde_json::to_string(&line).expect("JSON has a form for every field")
}

/// Appends the entry as a line, and syncs the file.
pub(super) fn append(path: &Path, entry: impl Serialize) -> Result<(), StoreError> {
    let is_new = !path.exists();
    let written = files::append_line(path, &line_of(entry));
    if is_new {
        files::sync_folder_of(path);
    }
    written.map_err(|error| StoreError::writing(path, error))
}

pub(super) fn read_lines<T: DeserializeOwned>(path: &Path) -> Result<Vec<T>, StoreError> {
    let bytes = match files::read_bytes(path, MAX_BYTES) {
        Err(error) if error.is_missing() => Vec::new(),
        other => other?,
    };
    let bytes = bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(&bytes);
    let lines = bytes.split(|&byte| byte == b'\n');
    Ok(lines
        .filter_map(|line| serde_json::from_slice::<Line<T>>(line).ok())
        .filter(|line| line.format == FORMAT)
        .map(|line| line.entry)
        .collect())
}
