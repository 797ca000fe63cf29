//! A folder of games, or the user's own games, as one collection.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use super::game_file::read_limited;
use super::{Store, StoreError, files, shown};
use crate::ai::Budget;
use crate::document::GameFolder;
use crate::formats::{self, Catalogue, Listing, Opened, ReadError, ReadOptions};
use crate::text::{Phrase, ToPhrase, tr};

/// Folders are searched this many levels down.
const MAX_DEPTH: usize = 8;
/// The note about the files that were left out names this many.
const FILES_NAMED: usize = 3;

impl Store {
    /// The games that the user has saved or finished, and those under way.
    pub(crate) fn own_games(&self, options: &ReadOptions) -> Result<Catalogue, StoreError> {
        let games = self.list(&[
            GameFolder::Saved,
            GameFolder::Finished,
            GameFolder::Autosave,
        ])?;
        let files: Result<Vec<_>, _> = games.iter().map(|game| self.path(&game.id)).collect();
        catalogue_of(&files?, tr!("explorer.own_games"), options)
    }

    pub(crate) fn open_listed(
        &self,
        catalogue: &Catalogue,
        index: usize,
    ) -> Result<Opened, StoreError> {
        let listing = &catalogue.listings[index];
        let options = &ReadOptions {
            game: listing.number,
            lists: false,
            progress: Default::default(),
            ..catalogue.options.clone()
        };
        let mut opened = match &listing.file {
            Some(file) => self.open_path(file, options)?,
            None => formats::read(&catalogue.bytes, options)?,
        };
        // The first note only says which game this is.
        opened.notes.drain(..usize::from(opened.games_in_file > 1));
        Ok(opened)
    }

    /// Opens one game of a folder, whose games are numbered like those of a file.
    pub(super) fn open_folder(
        &self,
        folder: &Path,
        options: &ReadOptions,
    ) -> Result<Opened, StoreError> {
        let mut files = Vec::new();
        add_files(folder, MAX_DEPTH, &mut files, options)?;
        let name = shown_name(folder).to_phrase();
        let catalogue = catalogue_of(&files, name, options)?;
        let games = catalogue.listings.len();
        if options.game >= games {
            return Err(StoreError::damaged(
                folder,
                tr!("unopened.folder_holds", count = games),
            ));
        }
        let mut opened = self.open_listed(&catalogue, options.game)?;
        if games > 1 {
            opened.notes.insert(
                0,
                tr!(
                    "read.several_in_folder",
                    count = games,
                    number = options.game + 1
                ),
            );
        }
        opened.games_in_file = games;
        opened.catalogue = options.lists.then(|| Arc::new(catalogue));
        Ok(opened)
    }
}

/// Adds the files under `folder`, by name. A link to a folder is not followed, as it could loop.
fn add_files(
    folder: &Path,
    depth: usize,
    found: &mut Vec<PathBuf>,
    options: &ReadOptions,
) -> Result<(), StoreError> {
    options.progress.report(0..0, 0, 0)?;
    let mut entries = files::entries(folder)?;
    entries.sort_by_cached_key(|entry| entry.file_name());
    for entry in entries {
        match entry.file_type().is_ok_and(|kind| kind.is_dir()) && depth > 0 {
            true => add_files(&entry.path(), depth - 1, found, options).or_else(
                |error| match error {
                    // A folder that cannot be read is reported among the files that were left out.
                    StoreError::Read(..) => {
                        found.push(entry.path());
                        Ok(())
                    }
                    error => Err(error),
                },
            )?,
            false => found.push(entry.path()),
        }
        if found.len() > Listing::MOST {
            return Err(StoreError::damaged(
                folder,
                tr!("unopened.too_many_files", count = Listing::MOST),
            ));
        }
    }
    Ok(())
}

fn catalogue_of(
    files: &[PathBuf],
    name: Phrase,
    options: &ReadOptions,
) -> Result<Catalogue, StoreError> {
    let (mut listings, mut left_out) = (Vec::new(), Vec::new());
    for (file, listed) in files.iter().zip(list_all(files, options)?) {
        match listed {
            Some(games) => listings.extend(games),
            None => left_out.push(file),
        }
    }
    listings.truncate(Listing::MOST);
    let named = left_out
        .iter()
        .take(FILES_NAMED)
        .map(|file| shown_name(file));
    let more = (left_out.len() > FILES_NAMED).then(|| "…".to_owned());
    let note = tr!(
        "read.files_left_out",
        count = left_out.len(),
        files = Phrase::list(named.chain(more), ", ")
    );
    Ok(Catalogue {
        name,
        listings: without_copies(listings),
        notes: Vec::from_iter((!left_out.is_empty()).then_some(note)),
        options: options.clone(),
        ..Catalogue::default()
    })
}

/// The games of each file, or `None` for one that holds none. The files are read on several threads.
fn list_all(
    files: &[PathBuf],
    options: &ReadOptions,
) -> Result<Vec<Option<Vec<Listing>>>, ReadError> {
    let done = AtomicUsize::new(0);
    let list = |file: &PathBuf| {
        options
            .progress
            .report(0..100, done.fetch_add(1, Ordering::Relaxed), files.len())?;
        let options = ReadOptions {
            file: Some(file.as_path().into()),
            progress: options.progress.for_part(),
            ..options.clone()
        };
        Ok(read_limited(file)
            .ok()
            .and_then(|bytes| formats::list(&bytes, &options).ok()))
    };
    let share = files.len().div_ceil(Budget::threads_for(0)).max(1);
    let listed = thread::scope(|scope| {
        let threads = Vec::from_iter(
            files
                .chunks(share)
                .map(|files| scope.spawn(|| Vec::from_iter(files.iter().map(list)))),
        );
        threads
            .into_iter()
            .flat_map(|thread| thread.join().expect("no file makes a reader panic"))
            .collect()
    });
    options.progress.report(0..100, 1, 1).and(listed)
}

/// Leaves out each save that is only a copy, or an earlier state, of another save of its game.
fn without_copies(listings: Vec<Listing>) -> Vec<Listing> {
    let mut saves: HashMap<&str, Vec<usize>> = HashMap::new();
    for (index, listing) in listings.iter().enumerate() {
        if let Some(id) = &listing.id {
            saves.entry(id).or_default().push(index);
        }
    }
    let mut is_copy = vec![false; listings.len()];
    let rank = |index: usize| {
        (
            listings[index].moves.len(),
            listings[index].result.is_some(),
            index,
        )
    };
    for same_game in saves.values() {
        for &one in same_game {
            let continues = |&other: &usize| {
                listings[other].setup == listings[one].setup
                    && listings[other].moves.starts_with(&listings[one].moves)
                    && rank(other) > rank(one)
            };
            is_copy[one] = same_game.iter().any(continues);
        }
    }
    let judged = listings.into_iter().zip(is_copy);
    judged
        .filter(|(_, is_copy)| !is_copy)
        .map(|(listing, _)| listing)
        .collect()
}

fn shown_name(path: &Path) -> String {
    shown(path.file_name().map_or(path, Path::new))
}
