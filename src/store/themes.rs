//! The theme files in the user's config folder.

use std::path::{Path, PathBuf};

use super::{StoreError, files, folders};
use crate::formats::decode_text;
use crate::text::printable;

const MAX_BYTES: u64 = 1 << 20;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct UserTheme {
    /// The file's stem, safe to print.
    pub(crate) name: String,
    pub(crate) path: PathBuf,
    pub(crate) text: Result<String, StoreError>,
}

/// The user's own themes, sorted by name.
pub(crate) fn user_themes() -> Vec<UserTheme> {
    let themes = theme_files(folders::config_folder().as_deref()).into_iter();
    themes
        .map(|(name, path)| UserTheme {
            name,
            text: files::read_bytes(&path, MAX_BYTES).map(|bytes| decode_text(&bytes)),
            path,
        })
        .collect()
}

/// The names of the user's own themes.
pub(super) fn theme_names(config_folder: Option<&Path>) -> Vec<String> {
    let themes = theme_files(config_folder).into_iter();
    themes.map(|(name, _)| name).collect()
}

fn theme_files(config_folder: Option<&Path>) -> Vec<(String, PathBuf)> {
    let entries = config_folder.and_then(|folder| files::entries(&folder.join("themes")).ok());
    let mut themes: Vec<_> = entries
        .into_iter()
        .flatten()
        .filter_map(|entry| {
            let path = entry.path();
            let is_toml = path.extension()?.eq_ignore_ascii_case("toml");
            let name = printable(&path.file_stem()?.to_string_lossy());
            is_toml.then_some((name, path))
        })
        .collect();
    themes.sort();
    themes
}
