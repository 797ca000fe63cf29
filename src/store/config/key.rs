//! One key of the file, tied to its field of `Settings`. Values pass in and out as text, so that
//! keys of every type fit in one table.

use std::fmt;

use super::values::{Values, listed};
use crate::games::GameKind;
use crate::store::settings::{AUTO, Settings};
use crate::text::{Phrase, fold_to_ascii};

type Getter<T> = Box<dyn Fn(&Settings) -> T + Send + Sync>;
type Setter = Box<dyn Fn(&mut Settings, &str) -> Option<()> + Send + Sync>;

pub(crate) struct Key {
    pub(crate) table: &'static str,
    pub(crate) name: &'static str,
    pub(crate) label: Phrase,
    pub(crate) about: Phrase,
    /// `None` offers the themes, which are known only when the program runs.
    offered: Option<Vec<String>>,
    allowed: Option<Phrase>,
    value: Getter<String>,
    shown: Getter<Phrase>,
    set: Setter,
}

/// A new value for one key. An empty one leaves the key out.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Change {
    pub(crate) key: &'static Key,
    pub(crate) value: String,
}

impl Change {
    pub(crate) fn apply_to(&self, settings: &mut Settings) {
        (self.key.set)(settings, &self.value);
    }
}

impl<T: Clone + 'static> Values<T> {
    /// The key that takes these values, and keeps them in `field`.
    pub(super) fn key<F>(self, table: &'static str, name: &'static str, field: F) -> Key
    where
        F: Fn(&mut Settings) -> &mut T + Copy + Send + Sync + 'static,
    {
        // Reading from a copy saves each row a second closure.
        let get = move |settings: &Settings| field(&mut settings.clone()).clone();
        let write_all = |all: Vec<T>| all.into_iter().map(self.write).collect();
        Key {
            table,
            name,
            label: Phrase::default(),
            about: Phrase::default(),
            offered: self.offered.map(write_all),
            allowed: self.allowed,
            value: Box::new(move |settings| (self.write)(get(settings))),
            shown: Box::new(move |settings| (self.show)(get(settings))),
            set: Box::new(move |into, text| (self.read)(text).map(|new| *field(into) = new)),
        }
    }
}

impl Key {
    /// What the settings screen calls it, and says about it.
    pub(super) fn named(mut self, label: Phrase, about: Phrase) -> Self {
        (self.label, self.about) = (label, about);
        self
    }

    pub(super) fn path(&self) -> String {
        format!("{}.{}", self.table, self.name)
    }

    /// The game that the key belongs to, if only one.
    pub(crate) fn game(&self) -> Option<GameKind> {
        self.table.parse().ok()
    }

    pub(crate) fn is_difficulty_of(&self, game: GameKind) -> bool {
        self.name == "difficulty" && self.game().is_none_or(|own| own == game)
    }

    pub(crate) fn value(&self, settings: &Settings) -> String {
        (self.value)(settings)
    }

    pub(crate) fn shown(&self, settings: &Settings) -> Phrase {
        (self.shown)(settings)
    }

    pub(crate) fn offered(&self, themes: &[String]) -> Vec<String> {
        let themes = || [&[AUTO.to_owned()], themes].concat();
        self.offered.clone().unwrap_or_else(themes)
    }

    pub(super) fn allowed(&self, themes: &[String]) -> Phrase {
        let all_offered = || listed(self.offered(themes));
        self.allowed.clone().unwrap_or_else(all_offered)
    }

    /// Takes a value as a person wrote it: in any letter case, and perhaps in wide letters.
    pub(super) fn read(&self, text: &str, themes: &[String], into: &mut Settings) -> Option<()> {
        let folded: String = text.trim().chars().map(fold_to_ascii).collect();
        if self.offered.is_some() {
            return (self.set)(into, &folded.to_ascii_lowercase());
        }
        let names = self.offered(themes);
        let exact = names.iter().find(|name| *name == text);
        let similar = || names.iter().find(|name| name.eq_ignore_ascii_case(&folded));
        (self.set)(into, exact.or_else(similar)?)
    }
}

impl fmt::Debug for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.path())
    }
}

impl PartialEq for Key {
    fn eq(&self, other: &Self) -> bool {
        (self.table, self.name) == (other.table, other.name)
    }
}

impl Eq for Key {}
