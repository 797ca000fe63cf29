//! The theme files in the user's config folder.

use std::path::{Path, PathBuf};

use super::settings::AUTO;
use super::{StoreError, files, folders};
use crate::formats::decode_text;
use crate::text::{Phrase, ToPhrase, printable, tr};

const BUILT_IN: [&str; 4] = ["dark", "light", "contrast", "mono"];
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

/// The names of the built-in themes and of the user's own.
pub(super) fn theme_names(config_folder: Option<&Path>) -> Vec<String> {
    let built_in = BUILT_IN.into_iter().map(str::to_owned);
    let own = theme_files(config_folder).into_iter().map(|(name, _)| name);
    built_in.chain(own).collect()
}

/// What the settings screen calls a theme.
pub(super) fn label(name: &str) -> Phrase {
    match name {
        AUTO => tr!("value.auto"),
        "dark" => tr!("theme.dark"),
        "light" => tr!("theme.light"),
        "contrast" => tr!("theme.contrast"),
        "mono" => tr!("theme.mono"),
        own => own.to_phrase(),
    }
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
