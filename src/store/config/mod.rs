//! `config.toml`: finding it, reading it and changing it.

mod edit;
mod encoding;
mod keys;
mod outline;
mod parse;
#[cfg(test)]
mod tests;

use std::path::{self, Path, PathBuf};

use encoding::Stored;
use keys::Key;
use parse::{Mistake, Reading};

use super::error::{Cause, StoreError};
use super::settings::{Change, Overrides, Settings};
use super::themes::theme_names;
use super::{files, folders};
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
        let found = places.find();
        let themes = theme_names(places.user_folder.as_deref());
        let Reading {
            mut settings,
            mistakes,
        } = match &found {
            Ok(Some((_, text))) => parse::read(text, &themes),
            _ => Reading::default(),
        };
        overrides.apply_to(&mut settings);

        let path = found
            .map_err(ConfigError::Unreadable)?
            .map(|(path, _)| path);
        let describe = |mistake: &Mistake| Some(mistake.describe(path.as_ref()?, &themes));
        let messages = mistakes.iter().filter_map(describe).collect();
        if mistakes.iter().any(Mistake::is_fatal) {
            return Err(ConfigError::Broken {
                messages,
                language: settings.display.language,
            });
        }
        Ok(Self {
            settings,
            path,
            warnings: messages,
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
        self.settings.apply(change);
        let path = match &self.path {
            Some(path) => path.clone(),
            None => {
                let folder = user_folder.ok_or(StoreError::NoHome)?;
                files::create_folder(folder)?;
                folder.join(FILE_NAME)
            }
        };
        let (text, stored) = match files::read_bytes(&path, MAX_BYTES) {
            Ok(bytes) => Stored::decode(&bytes),
            Err(error) if error.is_missing() => (TEMPLATE.to_owned(), Stored::PLAIN),
            Err(error) => return Err(error),
        };

        // Somebody may have broken the file since it was loaded. Then it is theirs to mend.
        let themes = theme_names(user_folder);
        let refusal = |mistake: &Mistake| {
            let problem = mistake.describe(Path::new(FILE_NAME), &themes);
            let cause = tr!("config.left_alone", problem = problem);
            StoreError::writing(&path, Cause::Other(cause))
        };
        let mistakes = parse::read(&text, &themes).mistakes;
        if let Some(mistake) = mistakes.iter().find(|mistake| mistake.is_fatal()) {
            return Err(refusal(mistake));
        }
        let key = Key::from(change);
        let edited = edit::with_value(&text, key, key.value(&self.settings))
            .map_err(|error| refusal(&Mistake::syntax(&text, &error)))?;
        files::write_atomically(&path, stored.encode(&edited))?;
        self.path = Some(path.clone());
        Ok(path)
    }

    /// The settings in force as config text, with the difficulty that each game ends up with.
    pub(crate) fn in_force(&self) -> String {
        let entry = |key: &Key| {
            let value = key.value(&self.settings);
            let value = value.or_else(|| Key::Difficulty.value(&self.settings))?;
            Some(format!("{} = {value}\n", key.name()))
        };
        let table = |keys: &[Key]| {
            let entries: String = keys.iter().filter_map(entry).collect();
            format!("[{}]\n{entries}", keys[0].table())
        };
        let tables = Key::ALL.chunk_by(|a, b| a.table() == b.table());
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
        if let Some(text) = read_text(&nearby)
            .ok()
            .filter(|text| outline::is_ours(text))
        {
            return Ok(Some((nearby, text)));
        }
        let Some(path) = self
            .user_folder
            .as_ref()
            .map(|folder| folder.join(FILE_NAME))
        else {
            return Ok(None);
        };
        // A home folder that cannot even be entered holds no config, and must not stop play.
        if !path.exists() {
            return Ok(None);
        }
        read_text(&path).map(|text| Some((path, text)))
    }
}

pub(super) fn read_text(path: &Path) -> Result<String, StoreError> {
    Ok(Stored::decode(&files::read_bytes(path, MAX_BYTES)?).0)
}
