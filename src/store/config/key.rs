//! One key of the file. Serde ties it to its field of `Settings`, and values pass as text.

use toml::{Table, Value};

use crate::games::GameKind;
use crate::store::settings::Settings;
use crate::text::Phrase;

#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Key {
    pub(crate) table: &'static str,
    pub(crate) name: &'static str,
    pub(crate) label: Phrase,
    pub(crate) about: Phrase,
    /// What the settings screen steps through, and what it calls each.
    pub(crate) choices: Vec<(String, Phrase)>,
    /// What the file may hold, where that is more than the choices.
    pub(super) allowed: Option<Phrase>,
}

impl Key {
    pub(super) fn path(&self) -> String {
        format!("{}.{}", self.table, self.name)
    }

    /// The game that the key belongs to, if only one.
    pub(crate) fn game(&self) -> Option<GameKind> {
        self.table.parse().ok()
    }

    /// Whether it is typed rather than chosen.
    pub(crate) fn is_free_text(&self) -> bool {
        self.name == "name"
    }

    /// Empty where the key is left out.
    pub(crate) fn value(&self, settings: &Settings) -> String {
        let file = Table::try_from(settings).expect("TOML has a form for every setting");
        let value = file[self.table].get(self.name).and_then(Value::as_str);
        value.unwrap_or_default().to_owned()
    }

    /// The choices, and for the theme the player's own `themes` too.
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

/// A new value for one key. An empty one leaves the key out.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Change {
    pub(crate) key: &'static Key,
    pub(crate) value: String,
}

impl Change {
    /// `None`, and no change, if the key takes no such value.
    pub(crate) fn apply_to(&self, settings: &mut Settings) -> Option<()> {
        let mut file = Table::try_from(&*settings).ok()?;
        let table = file[self.key.table].as_table_mut()?;
        match self.value.as_str() {
            "" => table.remove(self.key.name),
            value => table.insert(self.key.name.into(), value.into()),
        };
        *settings = file.try_into().ok().filter(Settings::is_in_range)?;
        Some(())
    }
}

/// Whole numbers and switches stand bare in the file, and all else in quotes.
pub(super) fn to_toml(text: &str) -> toml_edit::Value {
    match (text.parse::<i64>(), text.parse::<bool>()) {
        (Ok(number), _) if number.to_string() == text => number.into(),
        (_, Ok(switch)) => switch.into(),
        _ => text.into(),
    }
}
