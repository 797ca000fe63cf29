//! One key of the config file. Serde maps it to a field of `Settings`, and its values are text.

use toml::{Table, Value};

use crate::games::GameKind;
use crate::store::settings::Settings;
use crate::text::{Language, Phrase};

#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Key {
    pub(crate) table: &'static str,
    pub(crate) name: &'static str,
    pub(crate) label: Phrase,
    pub(crate) about: Phrase,
    /// The values that the settings screen offers, each with its label.
    pub(crate) choices: Vec<(String, Phrase)>,
    /// Describes the allowed values, if the file accepts more than the choices.
    pub(super) allowed: Option<Phrase>,
}

impl Key {
    pub(super) fn path(&self) -> String {
        format!("{}.{}", self.table, self.name)
    }

    /// The game that the key belongs to, or `None` if it applies to all.
    pub(crate) fn game(&self) -> Option<GameKind> {
        self.table.parse().ok()
    }

    /// Whether the value is typed rather than chosen from a list.
    pub(crate) fn is_free_text(&self) -> bool {
        self.name == "name"
    }

    /// The key's value as text. It is empty if the key is not set.
    pub(crate) fn value(&self, settings: &Settings) -> String {
        let file = Table::try_from(settings).expect("TOML has a form for every setting");
        let value = file[self.table].get(self.name).and_then(Value::as_str);
        value.unwrap_or_default().to_owned()
    }

    /// The values to offer. For the theme these include the player's own `themes`.
    pub(crate) fn offered(&self, themes: &[String]) -> Vec<String> {
        let mut offered = Vec::from_iter(self.choices.iter().map(|(value, _)| value.clone()));
        let is_new = |theme: &&String| self.name == "theme" && !offered.contains(theme);
        offered.extend(Vec::from_iter(themes.iter().filter(is_new).cloned()));
        offered
    }

    pub(super) fn allowed(&self, themes: &[String]) -> Phrase {
        let offered = self.offered(themes).into_iter();
        let written = offered.map(|value| to_toml(&value).to_string());
        self.allowed.clone().unwrap_or(Phrase::list(written, ", "))
    }
}

/// A new value for one key. An empty value removes the key.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Change {
    pub(crate) key: &'static Key,
    pub(crate) value: String,
}

impl Change {
    pub(crate) fn language(language: Language) -> Self {
        let key = super::keys::find(Some("display"), "language").expect("it is in the table");
        Self {
            key,
            value: language.tag().to_owned(),
        }
    }
    /// Sets the value. Returns `None` and changes nothing if the key does not allow it.
    pub(crate) fn apply_to(&self, settings: &mut Settings) -> Option<()> {
        let mut file = Table::try_from(&*settings).ok()?;
        let table = file[self.key.table].as_table_mut()?;
        match self.value.as_str() {
            "" => table.remove(self.key.name),
            value => table.insert(self.key.name.into(), value.into()),
        };
        let mut changed = file.try_into().ok().filter(Settings::is_in_range)?;
        changed.keys = std::mem::take(&mut settings.keys);
        changed.has_difficulty_flag = settings.has_difficulty_flag;
        *settings = changed;
        Some(())
    }
}

/// The TOML value for `text`. Integers and booleans are unquoted, and all else is a string.
pub(super) fn to_toml(text: &str) -> toml_edit::Value {
    match (text.parse::<i64>(), text.parse::<bool>()) {
        (Ok(number), _) if number.to_string() == text => number.into(),
        (_, Ok(switch)) => switch.into(),
        _ => text.into(),
    }
}
