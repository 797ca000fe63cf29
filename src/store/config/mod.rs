//! `config.toml`: finding it, reading it and changing it.

mod edit;
mod key;
mod keys;
mod read;
#[cfg(test)]
mod tests;
mod values;

use std::path::{self, Path, PathBuf};

pub(crate) use key::{Change, Key};
pub(crate) use keys::KEYS;

use super::error::{Cause, StoreError, shown};
use super::settings::{Overrides, Settings};
use super::themes::theme_names;
use super::{files, folders};
use crate::formats::decode_text;
use crate::games::GameKind;
use crate::text::{Language, Phrase, ToPhrase, tr};

const FILE_NAME: &str = "config.toml";
const MAX_BYTES: u64 = 1 << 20;

/// What a user's first config file starts as: the defaults, explained.
const TEMPLATE: &str = include_str!("../../../assets/config.toml");

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum ConfigError {
    Unreadable(StoreError),
    Broken {
        /// One for each mistake, with its file and line.
        messages: Vec<Phrase>,
        /// What the file or the flags ask for, so that even the mistakes are told in it.
        language: Option<Language>,
    },
}

impl ToPhrase for ConfigError {
    fn to_phrase(&self) -> Phrase {
        match self {
            Self::Unreadable(error) => error.to_phrase(),
            Self::Broken { messages, .. } => Phrase::list(messages, "\n"),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct LoadedConfig {
    pub(crate) settings: Settings,
    /// The file in use, if there is one.
    pub(crate) path: Option<PathBuf>,
    pub(crate) warnings: Vec<Phrase>,
}

/// Where to look for the file, in this order.
struct Places {
    /// By `--config` or `INAROW_CONFIG`.
    named: Option<PathBuf>,
    working_folder: PathBuf,
    user_folder: Option<PathBuf>,
}

impl LoadedConfig {
    /// Reads the first file found.
    pub(crate) fn load(
        explicit: Option<&Path>,
        overrides: &Overrides,
    ) -> Result<Self, ConfigError> {
        let named = explicit.map(Path::to_owned);
        let places = Places {
            named: named.or_else(|| folders::path_from_environment("INAROW_CONFIG")),
            working_folder: path::absolute(".").unwrap_or_default(),
            user_folder: folders::config_folder(),
        };
        Self::load_from(&places, overrides)
    }

    fn load_from(places: &Places, overrides: &Overrides) -> Result<Self, ConfigError> {
        let (path, text) = places.find().map_err(ConfigError::Unreadable)?.unzip();
        let themes = theme_names(places.user_folder.as_deref());
        let file = path.as_deref().map(shown).unwrap_or_default();
        let mut reading = read::read(&text.unwrap_or_default(), &file, &themes);
        overrides.apply_to(&mut reading.settings);
        if reading.fatal.is_some() {
            return Err(ConfigError::Broken {
                messages: reading.messages,
                language: reading.settings.display.language,
            });
        }
        Ok(Self {
            settings: reading.settings,
            path,
            warnings: reading.messages,
        })
    }

    /// Applies `change` and writes its key, alone, into the file as it stands now. Without a
    /// file, the template goes to the user's config folder first. Returns the file.
    pub(crate) fn write(&mut self, change: &Change) -> Result<PathBuf, StoreError> {
        self.write_with(change, folders::config_folder().as_deref())
    }

    fn write_with(
        &mut self,
        change: &Change,
        user_folder: Option<&Path>,
    ) -> Result<PathBuf, StoreError> {
        change.apply_to(&mut self.settings);
        let path = match &self.path {
            Some(path) => path.clone(),
            None => {
                let folder = user_folder.ok_or(StoreError::NoHome)?;
                files::create_folder(folder)?;
                folder.join(FILE_NAME)
            }
        };
        let bytes = match files::read_bytes(&path, MAX_BYTES) {
            Err(error) if error.is_missing() => TEMPLATE.into(),
            result => result?,
        };
        let refusal = |why| StoreError::writing(&path, Cause::Other(why));
        let text = str::from_utf8(&bytes).map_err(|_| refusal(tr!("config.not_utf8")))?;
        // Somebody may have broken the file since it was loaded. Then it is theirs to mend.
        let reading = read::read(&decode_text(&bytes), FILE_NAME, &theme_names(user_folder));
        let Some(changed) = edit::changed(text, change).filter(|_| reading.fatal.is_none()) else {
            let problem = reading.fatal.unwrap_or_default();
            return Err(refusal(tr!("config.left_alone", problem = problem)));
        };
        files::write_atomically(&path, changed)?;
        self.path = Some(path.clone());
        Ok(path)
    }

    /// The settings in force as config text, with the difficulty that each game ends up with.
    pub(crate) fn in_force(&self) -> String {
        let mut settings = self.settings.clone();
        for game in GameKind::all() {
            settings.game_mut(game).difficulty = Some(settings.difficulty(game));
        }
        let entry = |key: &Key| {
            format!(
                "{} = {}\n",
                key.name,
                values::to_toml(&key.value(&settings))
            )
        };
        let table = |keys: &[Key]| {
            let entries: String = keys.iter().map(entry).collect();
            format!("[{}]\n{entries}", keys[0].table)
        };
        let tables = KEYS.chunk_by(|a, b| a.table == b.table);
        tables.map(table).collect::<Vec<_>>().join("\n")
    }
}

impl Places {
    /// The file to use and its text.
    fn find(&self) -> Result<Option<(PathBuf, String)>, StoreError> {
        if let Some(path) = &self.named {
            // The usual way to ask a Unix program for its defaults.
            if cfg!(unix) && path == Path::new("/dev/null") {
                return Ok(Some((path.clone(), String::new())));
            }
            return Ok(Some((path.clone(), read_text(path)?)));
        }
        let nearby = self.working_folder.join(FILE_NAME);
        if let Ok(text) = read_text(&nearby)
            && read::is_ours(&text)
        {
            return Ok(Some((nearby, text)));
        }
        let own = self.user_folder.as_ref().map(|home| home.join(FILE_NAME));
        // A home folder that cannot even be entered holds no config, and must not stop play.
        match own.filter(|path| path.exists()) {
            Some(path) => read_text(&path).map(|text| Some((path, text))),
            None => Ok(None),
        }
    }
}

fn read_text(path: &Path) -> Result<String, StoreError> {
    Ok(decode_text(&files::read_bytes(path, MAX_BYTES)?))
}
