//! A tournament's saved games, which are also all that it needs to resume. Each names the
//! tournament in its `id`.

use std::fs;
use std::path::{Path, PathBuf};

use crate::arena::{Contest, Played};
use crate::cli::Result;
use crate::cli::contest::{cannot_save, save_game};
use crate::referee::Record;
use crate::store::{self, shown};
use crate::text::{Language, Phrase, tr};

const ID_PREFIX: &str = "tournament-";
/// Two names of this many characters fit into any file's name.
const LONGEST_NAME: usize = 25;

#[derive(Clone, Copy)]
pub(super) struct Folder<'a>(pub(super) &'a Path);

impl Folder<'_> {
    /// Of the tournament that was begun here, if one was.
    pub(super) fn seed(self) -> Option<u64> {
        self.numbered_files().find_map(|(_, file)| {
            let id = store::read_save(&file).ok()?.id?;
            id.strip_prefix(ID_PREFIX)?.split('-').next()?.parse().ok()
        })
    }

    /// Refuses another tournament's folder, and sets damaged games aside. Gives what to tell.
    pub(super) fn take_stock(self, contest: &Contest) -> Result<Vec<Phrase>> {
        let (mut count, mut damaged) = (0u64, Vec::new());
        for (index, file) in self.numbered_files() {
            let record = store::read_save(&file).ok();
            if record
                .as_ref()
                .is_some_and(|record| is_foreign(record, contest, index))
            {
                return Err(tr!("tournament.foreign", file = shown(&file)).into());
            } else if index < contest.games() && file == self.file(contest, index) {
                match record.is_some_and(|record| is_result_of(&record, contest, index)) {
                    true => count += 1,
                    false => damaged.push(file),
                }
            }
        }
        let mut notices = Vec::new();
        for file in damaged {
            let kept = file.with_added_extension("damaged");
            fs::rename(&file, &kept).map_err(|error| cannot_save(self.0, &error))?;
            notices.push(tr!(
                "tournament.damaged",
                file = shown(&file),
                kept = shown(&kept)
            ));
        }
        notices.extend(
            (count > 0).then(|| tr!("tournament.resuming", count = count, path = shown(self.0))),
        );
        Ok(notices)
    }

    pub(super) fn recall(self, contest: &Contest, index: u64) -> Option<Record> {
        let record = store::read_save(&self.file(contest, index)).ok();
        record.filter(|record| is_result_of(record, contest, index))
    }

    pub(super) fn keep(self, contest: &Contest, played: Played, language: Language) -> Result {
        let mut record = played.record;
        record.id = planned(contest, played.index).id;
        save_game(self.0, &stem(contest, played.index), &record, language)
    }

    fn file(self, contest: &Contest, index: u64) -> PathBuf {
        self.0.join(stem(contest, index) + ".toml")
    }

    /// The saves whose names begin with a game's number, each with that game's index.
    fn numbered_files(self) -> impl Iterator<Item = (u64, PathBuf)> {
        let entries = fs::read_dir(self.0).into_iter().flatten().flatten();
        entries.filter_map(|entry| {
            let name = entry.file_name().into_string().ok()?;
            let (number, _) = name.strip_suffix(".toml")?.split_once('-')?;
            Some((number.parse::<u64>().ok()?.checked_sub(1)?, entry.path()))
        })
    }
}

/// As in `0012-2400017-easy`.
fn stem(contest: &Contest, index: u64) -> String {
    let harmless = |c| {
        if store::is_refused_in_names(c) {
            '_'
        } else {
            c
        }
    };
    let shortened = |name: &&str| name.chars().map(harmless).take(LONGEST_NAME).collect();
    let [opener, responder]: [String; 2] = contest.names_in(index).map(shortened).0;
    format!("{:04}-{opener}-{responder}", index + 1)
}

/// The game before its players' first move. The id says how long its opening is, which the moves
/// of a finished game do not.
fn planned(contest: &Contest, index: u64) -> Record {
    let mut record = contest.beginning(index);
    let (seed, opening) = (contest.seed, record.moves().len());
    record.id = Some(format!("{ID_PREFIX}{seed}-{opening}-{}", index + 1));
    record
}

fn is_planned(record: &Record, contest: &Contest, index: u64) -> bool {
    let planned = planned(contest, index);
    (&record.players, &record.names) == (&planned.players, &planned.names)
        && record.covers(&planned)
}

fn is_result_of(record: &Record, contest: &Contest, index: u64) -> bool {
    record.is_over() && is_planned(record, contest, index)
}

fn is_foreign(record: &Record, contest: &Contest, index: u64) -> bool {
    let is_a_tournaments = record
        .id
        .as_ref()
        .is_some_and(|id| id.starts_with(ID_PREFIX));
    is_a_tournaments && !is_planned(record, contest, index)
}
