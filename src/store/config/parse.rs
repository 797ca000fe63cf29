//! From config text to settings, and to what is wrong with it.

use std::ops::Range;
use std::path::Path;

use toml_edit::{Document, Item, TableLike, TomlError};

use super::keys::Key;
use super::outline::{key_on_line, line_at};
use crate::store::error::shown;
use crate::store::settings::Settings;
use crate::text::{Phrase, printable, tr};

/// What a file says. Its mistakes are put into words later, once the language is known.
#[derive(Debug, Default)]
pub(super) struct Reading {
    pub(super) settings: Settings,
    pub(super) mistakes: Vec<Mistake>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Mistake {
    line: usize,
    kind: Kind,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Kind {
    Syntax {
        cause: String,
        key: Option<Key>,
    },
    WrongValue {
        key: Key,
        written: String,
    },
    NotATable(String),
    Unknown {
        name: String,
        nearest: Option<String>,
    },
}

pub(super) fn read(text: &str, themes: &[String]) -> Reading {
    let mut reader = Reader {
        text,
        themes,
        reading: Reading::default(),
    };
    match Document::parse(text) {
        Ok(document) => reader.read_table(None, document.as_table()),
        Err(error) => reader.reading.mistakes.push(Mistake::syntax(text, &error)),
    }
    reader.reading
}

struct Reader<'a> {
    text: &'a str,
    themes: &'a [String],
    reading: Reading,
}

impl Reader<'_> {
    fn read_table(&mut self, table_name: Option<&str>, table: &dyn TableLike) {
        for (name, item) in table.iter() {
            let place = table.key(name).and_then(toml_edit::Key::span);
            let is_table = table_name.is_none() && Key::is_table(name);
            match (Key::find(table_name, name), item.as_table_like()) {
                (Some(key), _) => self.read_value(key, item, place),
                (None, Some(inner)) if is_table => self.read_table(Some(name), inner),
                (None, None) if is_table => self.note(place, Kind::NotATable(name.to_owned())),
                (None, inner) => {
                    let nearest = match inner {
                        Some(_) => nearest_table(name),
                        None => nearest_key(table_name, name),
                    };
                    let name =
                        table_name.map_or(excerpt(name), |t| format!("{t}.{}", excerpt(name)));
                    self.note(place, Kind::Unknown { name, nearest });
                }
            }
        }
    }

    fn read_value(&mut self, key: Key, item: &Item, place: Option<Range<usize>>) {
        match item
            .as_value()
            .and_then(|value| key.read(value, self.themes))
        {
            Some(change) => self.reading.settings.apply(&change),
            None => {
                let written = excerpt(item.span().map_or("", |span| &self.text[span]));
                self.note(place, Kind::WrongValue { key, written });
            }
        }
    }

    fn note(&mut self, place: Option<Range<usize>>, kind: Kind) {
        let line = line_at(self.text, place.map_or(0, |span| span.start));
        self.reading.mistakes.push(Mistake { line, kind });
    }
}

impl Mistake {
    pub(super) fn syntax(text: &str, error: &TomlError) -> Self {
        let line = line_at(text, error.span().map_or(0, |span| span.start));
        let kind = Kind::Syntax {
            cause: printable(error.message()),
            key: key_on_line(text, line),
        };
        Self { line, kind }
    }

    /// An unknown key may belong to a newer version, so it only earns a warning.
    pub(super) fn is_fatal(&self) -> bool {
        !matches!(self.kind, Kind::Unknown { .. })
    }

    pub(super) fn describe(&self, path: &Path, themes: &[String]) -> Phrase {
        let problem = match &self.kind {
            Kind::Syntax { cause, key: None } => tr!("config.syntax", cause = cause),
            Kind::Syntax {
                cause,
                key: Some(key),
            } => tr!(
                "config.syntax_at_key",
                key = key,
                cause = cause,
                allowed = key.allowed(themes),
            ),
            Kind::WrongValue { key, written } => tr!(
                "config.wrong_value",
                key = key,
                value = written,
                allowed = key.allowed(themes),
            ),
            Kind::NotATable(name) => tr!("config.not_a_table", table = name),
            Kind::Unknown {
                name,
                nearest: None,
            } => tr!("config.unknown", key = name),
            Kind::Unknown {
                name,
                nearest: Some(nearest),
            } => {
                tr!("config.unknown_near", key = name, nearest = nearest)
            }
        };
        tr!(
            "config.at_line",
            file = shown(path),
            line = self.line,
            problem = problem
        )
    }
}

/// Names less alike than this are not worth suggesting.
const LEAST_LIKENESS: f64 = 0.7;

fn likeness(written: &str, known: &str) -> f64 {
    strsim::jaro_winkler(&written.to_lowercase(), known)
}

fn nearest_table(name: &str) -> Option<String> {
    let key = most_alike(|key| likeness(name, key.table()))?;
    Some(format!("[{}]", key.table()))
}

fn nearest_key(table: Option<&str>, name: &str) -> Option<String> {
    // Several tables have a `difficulty` and a `first`; the one that was being written wins.
    const SAME_TABLE_BONUS: f64 = 0.01;
    let bonus = |key: Key| {
        if table == Some(key.table()) {
            SAME_TABLE_BONUS
        } else {
            0.0
        }
    };
    most_alike(|key| likeness(name, key.name()) + bonus(key)).map(|key| key.to_string())
}

fn most_alike(likeness: impl Fn(Key) -> f64) -> Option<Key> {
    let keys = Key::ALL.into_iter().rev();
    keys.filter(|&key| likeness(key) >= LEAST_LIKENESS)
        .max_by(|&a, &b| likeness(a).total_cmp(&likeness(b)))
}

fn excerpt(text: &str) -> String {
    const LONGEST: usize = 40;
    printable(&text.chars().take(LONGEST).collect::<String>())
}
