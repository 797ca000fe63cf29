//! From config text to settings, and to what is wrong with it.

use serde::Deserialize;
use toml::de::{DeString, DeTable, DeValue, ValueDeserializer};
use toml::{Spanned, Value};

use super::keys::{self, KEYS};
use crate::formats::excerpt;
use crate::store::settings::Settings;
use crate::text::{Phrase, printable, tr};

#[derive(Debug, Default)]
pub(super) struct Reading {
    pub(super) settings: Settings,
    /// One for each mistake, with its file and line.
    pub(super) messages: Vec<Phrase>,
    /// The first that stops play. An unknown key may belong to a newer version, and only warns.
    pub(super) fatal: Option<Phrase>,
}

type Name<'a> = Spanned<DeString<'a>>;
/// A name and its value, after the name of its table if that is one of ours.
type Entry<'a> = (Option<&'a str>, &'a Name<'a>, &'a Spanned<DeValue<'a>>);

pub(super) fn read(text: &str, file: &str, themes: &[String]) -> Reading {
    let mut reading = Reading::default();
    let line_ends: Vec<usize> = text.match_indices('\n').map(|(at, _)| at).collect();
    let line_at = |offset| 1 + line_ends.partition_point(|&end| end < offset);
    let mut note = |offset, what: Phrase, is_fatal: bool| {
        let line = line_at(offset);
        let message = tr!("config.at_line", file = file, line = line, problem = what);
        if is_fatal && reading.fatal.is_none() {
            reading.fatal = Some(message.clone());
        }
        reading.messages.push(message);
    };
    let document = DeTable::parse(text).map(Spanned::into_inner);
    if let Err(error) = &document {
        let at = error.span().map_or(0, |span| span.start);
        let cause = printable(error.message());
        note(at, syntax_error(text, line_at(at), &cause, themes), true);
    }
    for (table, name, value) in document.iter().flat_map(entries) {
        let (at, name) = (name.span().start, name.get_ref());
        if let Some(key) = keys::find(table, name) {
            let take = |text: String| key.read(&text, themes, &mut reading.settings);
            if scalar(value).and_then(take).is_none() {
                let problem = tr!(
                    "config.wrong_value",
                    key = key.path(),
                    value = excerpt(&text[value.span()]),
                    allowed = key.allowed(themes),
                );
                note(at, problem, true);
            }
        } else if table.is_none() && keys::is_table(name) {
            note(at, tr!("config.not_a_table", table = excerpt(name)), true);
        } else {
            note(at, unknown(table, name, value.get_ref().is_table()), false);
        }
    }
    reading
}

/// Whether a `config.toml` found in the working folder is meant for this program.
pub(super) fn is_ours(text: &str) -> bool {
    let outline = outline(text.lines());
    let document = DeTable::parse(text).unwrap_or_else(|_| DeTable::parse_recoverable(&outline).0);
    let names_ours = document.get_ref().iter().any(|(name, value)| {
        let name = name.get_ref().to_ascii_lowercase();
        match value.get_ref() {
            DeValue::Table(_) => keys::is_table(&name),
            _ => keys::find(None, &name).is_some(),
        }
    });
    names_ours || text.trim().is_empty()
}

/// In the order of the file.
fn entries<'a>(document: &'a DeTable<'a>) -> Vec<Entry<'a>> {
    let mut entries: Vec<Entry> = Vec::new();
    for (name, value) in document {
        let table: &str = name.get_ref();
        match value.get_ref() {
            DeValue::Table(inner) if keys::is_table(table) => {
                entries.extend(inner.iter().map(|(name, value)| (Some(table), name, value)));
            }
            _ => entries.push((None, name, value)),
        }
    }
    entries.sort_by_key(|(_, name, _)| name.span().start);
    entries
}

/// So that `7`, `7.0` and `"7"` are the same.
fn scalar(value: &Spanned<DeValue>) -> Option<String> {
    match Value::deserialize(ValueDeserializer::from(value.clone())).ok()? {
        Value::String(text) => Some(text),
        Value::Float(number) => Some(number.to_string()),
        other => Some(other.to_string()),
    }
}

/// The lines with every value made 0. The parser gives up at a line such as `difficulty: 7`, but
/// in the outline it finds the keys even of a broken file.
fn outline<'a>(lines: impl Iterator<Item = &'a str>) -> String {
    let stub = |line: &str| {
        if is_header(line) {
            return Some(format!("{line}\n"));
        }
        let name = line.split(['=', ':', '#']).next()?;
        let mut guesses = [name].into_iter().chain(name.split_whitespace().next());
        let name = guesses.find(|name| toml_edit::Key::parse(name).is_ok())?;
        Some(format!("{name} = 0\n"))
    };
    lines.filter_map(stub).collect()
}

fn is_header(line: &str) -> bool {
    line.trim_start().starts_with('[')
}

fn syntax_error(text: &str, line: usize, cause: &str, themes: &[String]) -> Phrase {
    let headers = text.lines().take(line - 1).filter(|line| is_header(line));
    let outline = outline(headers.chain(text.lines().nth(line - 1)));
    let (document, _) = DeTable::parse_recoverable(&outline);
    let mut entries = entries(document.get_ref()).into_iter();
    match entries.find_map(|(table, name, _)| keys::find(table, name.get_ref())) {
        Some(key) => tr!(
            "config.syntax_at_key",
            key = key.path(),
            cause = cause,
            allowed = key.allowed(themes),
        ),
        None => tr!("config.syntax", cause = cause),
    }
}

fn unknown(table: Option<&str>, name: &str, is_table: bool) -> Phrase {
    /// Names less alike than this are not worth suggesting.
    const LEAST_LIKENESS: f64 = 0.7;
    let name = excerpt(name);
    let suggestions = KEYS.iter().rev().map(|key| {
        let (known, suggestion) = match is_table {
            true => (key.table, format!("[{}]", key.table)),
            false => (key.name, key.path()),
        };
        // Several tables have a `difficulty` and a `first`; the one that was being written wins.
        let bonus = if table == Some(key.table) { 0.01 } else { 0.0 };
        let likeness = strsim::jaro_winkler(&name.to_lowercase(), known);
        (likeness + bonus, suggestion)
    });
    let nearest = suggestions.max_by(|a, b| a.0.total_cmp(&b.0));
    let path = table.map_or(name.clone(), |table| format!("{table}.{name}"));
    match nearest.filter(|(likeness, _)| *likeness >= LEAST_LIKENESS) {
        Some((_, nearest)) => tr!("config.unknown_near", key = path, nearest = nearest),
        None => tr!("config.unknown", key = path),
    }
}
