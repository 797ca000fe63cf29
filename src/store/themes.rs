//! The theme files in the user's config folder.

use std::path::{Path, PathBuf};

use super::config::read_text;
use super::settings::AUTO;
use super::{StoreError, files, folders};
use crate::text::printable;

const BUILT_IN: [&str; 4] = ["dark", "light", "contrast", "mono"];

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
            text: read_text(&path),
            path,
        })
        .collect()
}

/// Every value that the `theme` key may take.
pub(super) fn theme_names(config_folder: Option<&Path>) -> Vec<String> {
    let built_in = [AUTO].into_iter().chain(BUILT_IN).map(str::to_owned);
    let own = theme_files(config_folder).into_iter().map(|(name, _)| name);
    built_in.chain(own).collect()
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
