//! Copies of a file that are quick enough to write at every move, and survive a crash of the program.
//!
//! Making and renaming a file costs far more than overwriting one. So two hidden files are overwritten
//! in turn, and if a crash tears one, the other is whole. Each starts with a line that gives the
//! length and the hash of its text.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use xxhash_rust::xxh3::xxh3_64;

use super::game_file::read_text;
use super::{StoreError, files};
use crate::formats::save;

/// Release 900caeb wrote one copy with the last suffix, and with no first line.
const SUFFIXES: [&str; 3] = [".copy0", ".copy1", ".copy"];

fn paths_of(original: &Path) -> [PathBuf; 3] {
    let name = original.file_name().unwrap_or_default().to_string_lossy();
    SUFFIXES.map(|suffix| original.with_file_name(format!(".{name}{suffix}")))
}

/// The name of the file that `name` is a copy of, if it is a copy.
fn original_name(name: &str) -> Option<&str> {
    SUFFIXES
        .iter()
        .find_map(|suffix| name.strip_prefix('.')?.strip_suffix(suffix))
}

pub(super) fn write(original: &Path, revision: u64, text: &str) -> Result<(), StoreError> {
    let path = &paths_of(original)[(revision % 2) as usize];
    let contents = format!("{} {:x}\n{text}", text.len(), xxh3_64(text.as_bytes()));
    files::overwrite_start(path, contents.as_bytes())
        .map_err(|error| StoreError::writing(path, error))
}

/// Parses each file in `folder`, or its copy if that has a later revision.
pub(super) fn read_newest<T>(
    folder: &Path,
    parse: impl Fn(&Path, &str) -> Result<T, StoreError>,
    revision: impl Fn(&T) -> u64,
) -> Result<Vec<Result<T, StoreError>>, StoreError> {
    let entries = fs::read_dir(folder).map_err(|error| StoreError::reading(folder, error))?;
    let original_of = |entry: fs::DirEntry| {
        let name = entry.file_name().into_string().ok()?;
        match name.starts_with('.') {
            true => original_name(&name).map(str::to_owned),
            false => Some(name),
        }
    };
    let names = BTreeSet::from_iter(entries.flatten().filter_map(original_of));
    let newest = |name: String| {
        let path = folder.join(name);
        let copies = read(&path).filter_map(|text| parse(&path, &text).ok());
        match (
            read_text(&path).and_then(|text| parse(&path, &text)),
            copies.max_by_key(&revision),
        ) {
            (Ok(original), Some(copy)) if revision(&original) >= revision(&copy) => {
                Some(Ok(original))
            }
            (_, Some(copy)) => Some(Ok(copy)),
            (Err(error), None) if error.is_missing() => None,
            (original, None) => Some(original),
        }
    };
    Ok(names.into_iter().filter_map(newest).collect())
}

/// The text of each copy that is whole.
fn read(original: &Path) -> impl Iterator<Item = String> {
    let [first, second, old] = paths_of(original);
    let checked = |path: PathBuf| {
        let bytes = files::read_bytes(&path, save::MAX_BYTES as u64).ok()?;
        let (line, rest) = bytes.split_at(bytes.iter().position(|&byte| byte == b'\n')? + 1);
        let (length, hash) = str::from_utf8(line).ok()?.trim_end().split_once(' ')?;
        let text = rest
            .get(..length.parse().ok()?)
            .filter(|text| Ok(xxh3_64(text)) == u64::from_str_radix(hash, 16))?;
        String::from_utf8(text.to_vec()).ok()
    };
    [first, second]
        .into_iter()
        .filter_map(checked)
        .chain(read_text(&old).ok())
}

/// The removal is synced, because a copy that came back after a power cut would bring back its file.
pub(super) fn remove(original: &Path) -> Result<(), StoreError> {
    paths_of(original)
        .iter()
        .try_for_each(|copy| files::remove(copy))?;
    files::sync_folder_of(original);
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shorter_text_replaces_a_longer_one_and_a_torn_copy_is_passed_over() {
        let folder = tempfile::tempdir().unwrap();
        let original = folder.path().join("room.toml");
        for (revision, text) in (0..).zip(["五子棋, at length", "one", "two"]) {
            write(&original, revision, text).unwrap();
        }
        assert_eq!(Vec::from_iter(read(&original)), ["two", "one"]);

        let [latest, _, old] = paths_of(&original);
        let bytes = fs::read(&latest).unwrap();
        fs::write(
            &latest,
            String::from_utf8_lossy(&bytes).replace("two", "twx"),
        )
        .unwrap();
        fs::write(old, "old").unwrap();
        assert_eq!(Vec::from_iter(read(&original)), ["one", "old"]);
        remove(&original).unwrap();
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
    }
}
