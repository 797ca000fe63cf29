//! Parses the text of a config file into settings and error messages.

use serde::Deserialize;
use toml::de::{DeTable, DeValue, ValueDeserializer};
use toml::{Spanned, Table, Value};

use super::bindings;
use super::key::{Change, Key};
use super::keys::{self, KEYS};
use crate::formats::{as_text, excerpt};
use crate::keys::Binding;
use crate::store::settings::Settings;
use crate::text::{AUTO, Phrase, fold_to_ascii, printable, tr};

/// The errors in a config file, each with its line.
#[derive(Debug, Default)]
pub(super) struct ConfigErrors {
    pub(super) messages: Vec<Phrase>,
    /// False if the only errors are unknown keys, which may belong to a newer version.
    pub(super) are_fatal: bool,
}

/// A key's table, name and value. The table is `None` unless it is one that we know.
type Entry<'a> = (Option<&'a str>, &'a str, &'a Spanned<DeValue<'a>>);

pub(super) fn read(text: &str, file: &str, themes: &[String]) -> (Settings, ConfigErrors) {
    let (mut settings, mut mistakes) = <(Settings, ConfigErrors)>::default();
    let line_ends: Vec<usize> = text.match_indices('\n').map(|(at, _)| at).collect();
    let line_at = |offset| 1 + line_ends.partition_point(|&end| end < offset);
    let mut note = |line: usize, what: Phrase, is_fatal| {
        let message = tr!("config.at_line", file = file, line = line, problem = what);
        mistakes.messages.push(message);
        mistakes.are_fatal |= is_fatal;
    };
    let document = DeTable::parse(text).map(Spanned::into_inner);
    if let Err(error) = &document {
        let line = line_at(error.span().unwrap_or_default().start);
        let cause = printable(error.message());
        note(line, syntax_error(text, line, &cause, themes), true);
    }
    for (table, name, value) in document.iter().flat_map(entries) {
        let line = line_at(value.span().start);
        if let (None, bindings::TABLE, Some(own)) = (table, name, value.get_ref().as_table()) {
            let (keymap, problems) = bindings::read(own, text);
            settings.keys = keymap;
            for problem in problems {
                note(line_at(problem.offset), problem.what, problem.is_fatal);
            }
        } else if let Some(key) = keys::find(table, name) {
            if change(key, value, themes).is_none_or(|new| new.apply_to(&mut settings).is_none()) {
                let wrong = tr!("config.wrong_value", value = excerpt(&text[value.span()]));
                note(line, describe_key_error(key, wrong, themes), true);
            }
        } else if table.is_none() && (keys::is_table(name) || name == bindings::TABLE) {
            note(line, tr!("config.not_a_table", table = excerpt(name)), true);
        } else {
            let is_table = value.get_ref().is_table();
            note(line, describe_unknown_key(table, name, is_table), false);
        }
    }
    (settings, mistakes)
}

fn describe_key_error(key: &Key, problem: Phrase, themes: &[String]) -> Phrase {
    (problem.with("key", key.path())).with("allowed", key.allowed(themes))
}

/// Whether a `config.toml` found in the working folder is meant for this program.
pub(super) fn is_ours(text: &str) -> bool {
    let is_table = |name: &str| keys::is_table(&name.to_ascii_lowercase());
    let is_key = |name: &str| name.eq_ignore_ascii_case("difficulty");
    let Ok(file) = text.parse::<Table>() else {
        // The file does not parse, so look only at its table headers and the lines above the first.
        let top = text.lines().take_while(|line| !is_header(line));
        let mut words = top.chain(text.lines().filter(is_header)).map(first_word);
        return words.any(|word| is_table(word) || is_key(word));
    };
    let is_known = |name: &String| is_key(name) || is_table(name) && file[name].is_table();
    // Many programs have a table of this name, so it counts only if it holds nothing but our actions.
    let bindings = file.get(bindings::TABLE).and_then(Value::as_table);
    let has_our_bindings =
        bindings.is_some_and(|table| table.keys().all(|name| Binding::named(name).is_some()));
    text.trim().is_empty() || file.keys().any(is_known) || file.len() == 1 && has_our_bindings
}

fn is_header(line: &&str) -> bool {
    line.trim_start().starts_with('[')
}

fn first_word(line: &str) -> &str {
    let mut words = line.split([' ', '\t', '[', ']', '.', '=', ':', '"']);
    words.find(|word| !word.is_empty()).unwrap_or_default()
}

/// Every key of the document, in the order of the file.
fn entries<'a>(document: &'a DeTable<'a>) -> Vec<Entry<'a>> {
    let mut entries: Vec<Entry> = Vec::new();
    for (name, value) in document {
        let table: &str = name.get_ref();
        match value.get_ref().as_table().filter(|_| keys::is_table(table)) {
            Some(own) => entries.extend(own.iter().map(|(k, v)| (Some(table), &**k.get_ref(), v))),
            None => entries.push((None, table, value)),
        }
    }
    entries.sort_by_key(|(.., value)| value.span().start);
    entries
}

/// Reads a value leniently: quoted or not, in any letter case, or in full-width letters.
fn change(key: &'static Key, value: &Spanned<DeValue>, themes: &[String]) -> Option<Change> {
    let written = as_text::of(Value::deserialize(ValueDeserializer::from(value.clone())).ok()?)?;
    let folded: String = written.trim().chars().map(fold_to_ascii).collect();
    let offered = key.offered(themes);
    let is_switch = offered.iter().any(|value| value == "true");
    let value = match folded.to_lowercase().as_str() {
        _ if key.is_free_text() => written,
        "" => return None,
        _ if offered.contains(&written) => written,
        name if key.name == "theme" => offered.into_iter().find(|t| t.to_lowercase() == name)?,
        AUTO if key.name == "threads" => "0".to_owned(),
        "yes" | "on" | "1" if is_switch => "true".to_owned(),
        "no" | "off" | "0" if is_switch => "false".to_owned(),
        other => other.to_owned(),
    };
    Some(Change { key, value })
}

/// Describes a syntax error. If the line starts with a known key, it says which values that takes.
fn syntax_error(text: &str, line: usize, cause: &str, themes: &[String]) -> Phrase {
    let header = text.lines().take(line).filter(is_header).last();
    let name = first_word(text.lines().nth(line - 1).unwrap_or_default());
    match keys::find(header.map(first_word), name) {
        Some(key) => describe_key_error(key, tr!("config.syntax_at_key", cause = cause), themes),
        None => tr!("config.syntax", cause = cause),
    }
}

fn describe_unknown_key(table: Option<&str>, name: &str, is_table: bool) -> Phrase {
    let name = excerpt(name);
    let suggestions = KEYS.iter().rev().map(|key| {
        let (known, suggestion) = match is_table {
            true => (key.table, format!("[{}]", key.table)),
            false => (key.name, key.path()),
        };
        // Several tables have a `difficulty` and a `first`; the one that was being written wins.
        let bonus = if table == Some(key.table) { 0.01 } else { 0.0 };
        (known, bonus, suggestion)
    });
    let bindings = is_table.then(|| (bindings::TABLE, 0.0, format!("[{}]", bindings::TABLE)));
    let path = table.map_or(name.clone(), |table| format!("{table}.{name}"));
    most_alike(&path, &name, suggestions.chain(bindings))
}

/// Says that `path` is unknown, and suggests the known name that is most like `name`. Each comes with
/// a bonus to its likeness, and with how to write it.
pub(super) fn most_alike(
    path: &str,
    name: &str,
    known: impl Iterator<Item = (&'static str, f64, String)>,
) -> Phrase {
    /// Names less alike than this are not worth suggesting.
    const MIN_LIKENESS: f64 = 0.7;
    let rated = known.map(|(known, bonus, suggestion)| {
        (
            strsim::jaro_winkler(&name.to_lowercase(), known) + bonus,
            suggestion,
        )
    });
    let nearest = rated.max_by(|a, b| a.0.total_cmp(&b.0));
    match nearest.filter(|(likeness, _)| *likeness >= MIN_LIKENESS) {
        Some((_, nearest)) => tr!("config.unknown_near", key = path, nearest = nearest),
        None => tr!("config.unknown", key = path),
    }
}
