//! `config.toml`: finding it, reading it and changing it.

mod bindings;
mod edit;
mod key;
mod keys;
mod read;
#[cfg(test)]
mod tests;

use std::path::{self, Path, PathBuf};

pub(crate) use key::{Change, Key};
pub(crate) use keys::KEYS;
use read::{is_ours, read};

use super::error::{Cause, StoreError, shown};
use super::settings::{Overrides, Settings};
use super::themes::theme_names;
use super::{files, folders};
use crate::formats::decode_text;
use crate::text::{Language, Phrase, ToPhrase, tr};

const FILE_NAME: &str = "config.toml";
const MAX_BYTES: u64 = 1 << 20;

/// The text of a new config file: the defaults, with comments.
const TEMPLATE: &str = include_str!("../../../assets/config.toml");

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ConfigError {
    pub(crate) why: Phrase,
    /// The language from the file or the flags, so that the error can be shown in it.
    pub(crate) language: Option<Language>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct LoadedConfig {
    pub(crate) settings: Settings,
    /// The file in use, if there is one.
    pub(crate) path: Option<PathBuf>,
    pub(crate) warnings: Vec<Phrase>,
    user_folder: Option<PathBuf>,
}

impl LoadedConfig {
    /// Reads the first file found.
    pub(crate) fn load(named: Option<&Path>, flags: &Overrides) -> Result<Self, ConfigError> {
        let variable = folders::path_from_environment("INAROW_CONFIG");
        let (here, home) = (path::absolute("."), folders::config_folder());
        let named = named.or(variable.as_deref());
        Self::load_from(named, &here.unwrap_or_default(), home, flags)
    }

    /// Reads only the config in a guest's folder. If it is invalid, the defaults are used.
    pub(crate) fn of_guest(folder: &Path) -> Self {
        let home = Some(folder.to_owned());
        Self::load_from(None, folder, home.clone(), &Overrides::default()).unwrap_or(Self {
            user_folder: home,
            ..Self::default()
        })
    }

    fn load_from(
        named: Option<&Path>,
        working_folder: &Path,
        user_folder: Option<PathBuf>,
        flags: &Overrides,
    ) -> Result<Self, ConfigError> {
        let failure = |why, language| ConfigError { why, language };
        let home = user_folder.as_deref();
        let path = (named.map(Path::to_owned)).or_else(|| find(working_folder, home));
        let text = path.as_deref().map(read_text).transpose();
        let text = text.map_err(|error| failure(error.to_phrase(), flags.language))?;
        let file = path.as_deref().map(shown).unwrap_or_default();
        let (mut settings, mistakes) = read(&text.unwrap_or_default(), &file, &theme_names(home));
        flags.apply_to(&mut settings);
        if mistakes.are_fatal {
            let why = Phrase::list(mistakes.messages, "\n");
            return Err(failure(why, settings.display.language.0));
        }
        Ok(Self {
            settings,
            path,
            warnings: mistakes.messages,
            user_folder,
        })
    }

    /// Applies `change` and writes only that key to the file, which is first created from the
    /// template if needed. Returns the file's path.
    pub(crate) fn write(&mut self, change: &Change) -> Result<PathBuf, StoreError> {
        change.apply_to(&mut self.settings);
        let path = match (&self.path, &self.user_folder) {
            (Some(path), _) => path.clone(),
            (None, Some(home)) => files::create_folder(home).map(|()| home.join(FILE_NAME))?,
            (None, None) => return Err(StoreError::NoHome),
        };
        let bytes = match files::read_bytes(&path, MAX_BYTES) {
            Err(error) if error.is_missing() => TEMPLATE.into(),
            result => result?,
        };
        let refusal = |why| StoreError::writing(&path, Cause::Other(why));
        let text = str::from_utf8(&bytes).map_err(|_| refusal(tr!("config.not_utf8")))?;
        // If the file has been broken since it was loaded, refuse to replace it.
        let themes = theme_names(self.user_folder.as_deref());
        let (_, mistakes) = read(&decode_text(&bytes), FILE_NAME, &themes);
        let Some(changed) = edit::changed(text, change).filter(|_| !mistakes.are_fatal) else {
            let problem = Phrase::list(mistakes.messages, " ");
            return Err(refusal(tr!("config.left_alone", problem = problem)));
        };
        files::write_atomically(&path, changed)?;
        Ok(self.path.insert(path).clone())
    }

    /// The current settings as config text, including the difficulty that applies to each game.
    pub(crate) fn in_force(&self) -> String {
        let mut file = toml_edit::DocumentMut::new();
        for key in KEYS.iter() {
            let level = key.game().filter(|_| key.name == "difficulty");
            let level = level.map(|game| self.settings.difficulty(game).to_string());
            let value = key::to_toml(&level.unwrap_or_else(|| key.value(&self.settings)));
            file[key.table].or_insert(toml_edit::table())[key.name] = value.into();
        }
        file[bindings::TABLE] = bindings::written(&self.settings.keys);
        file.to_string()
    }
}

/// Finds the config file when none is named. An unreadable home folder counts as having none.
fn find(working_folder: &Path, user_folder: Option<&Path>) -> Option<PathBuf> {
    let nearby = working_folder.join(FILE_NAME);
    match read_text(&nearby).is_ok_and(|text| is_ours(&text)) {
        true => Some(nearby),
        false => Some(user_folder?.join(FILE_NAME)).filter(|own| own.exists()),
    }
}

fn read_text(path: &Path) -> Result<String, StoreError> {
    // The usual way to ask a Unix program for its defaults.
    if cfg!(unix) && path == Path::new("/dev/null") {
        return Ok(String::new());
    }
    Ok(decode_text(&files::read_bytes(path, MAX_BYTES)?))
}
