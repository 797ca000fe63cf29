//! The `[keys]` table, which gives actions other keys.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::read::most_alike;
use crate::formats::excerpt;
use crate::keys::{BINDINGS, Binding, Clash, Key, Keymap};
use crate::text::{Phrase, fold_to_ascii, tr};

pub(super) const TABLE: &str = "keys";

/// A mistake in the table, at this offset in the file.
pub(super) struct Problem {
    pub(super) offset: usize,
    pub(super) what: Phrase,
    pub(super) is_fatal: bool,
}

/// Clashes are looked for only once every line is read, so that two actions can swap their keys.
pub(super) fn read(table: &DeTable, text: &str) -> (Keymap, Vec<Problem>) {
    let (mut keymap, mut problems, mut rebound) = (Keymap::default(), Vec::new(), Vec::new());
    for (name, value) in table {
        let (name, offset): (&str, _) = (name.get_ref(), value.span().start);
        match (Binding::named(name), keys_in(value)) {
            (None, _) => problems.push(Problem {
                offset,
                what: describe_unknown_action(name),
                is_fatal: false,
            }),
            (Some(binding), Ok(keys)) => {
                keymap.rebind(binding.action, keys);
                rebound.push((offset, binding));
            }
            (Some(binding), Err(span)) => {
                let wrong = tr!(
                    "config.wrong_value",
                    key = path_of(binding.name),
                    value = excerpt(&text[span]),
                    allowed = tr!("config.allowed_keys")
                );
                problems.push(Problem {
                    offset,
                    what: wrong,
                    is_fatal: true,
                });
            }
        }
    }
    rebound.sort_by_key(|&(offset, _)| offset);
    let mut reported = Vec::new();
    for (offset, binding) in rebound {
        if let Some(Clash { key, other }) = keymap
            .clash(binding.action)
            .filter(|clash| !reported.contains(&clash.key))
        {
            reported.push(key);
            let sentence = if Binding::named(other).is_some() {
                tr!("config.key_clash", other = other)
            } else {
                tr!("config.key_is_digit")
            };
            let what = sentence
                .with("key", key.to_string())
                .with("action", binding.name);
            problems.push(Problem {
                offset,
                what,
                is_fatal: true,
            });
        }
    }
    problems.sort_by_key(|problem| problem.offset);
    (keymap, problems)
}

/// One key or a list of them. The error is the place of the value that is no key.
fn keys_in(value: &Spanned<DeValue>) -> Result<Vec<Key>, std::ops::Range<usize>> {
    let key = |value: &Spanned<DeValue>| {
        let name = match value.get_ref() {
            DeValue::String(name) => name.chars().map(fold_to_ascii).collect(),
            DeValue::Integer(digit) => digit.to_string(),
            _ => String::new(),
        };
        name.parse()
            .or_else(|_| name.trim().parse())
            .map_err(|_| value.span())
    };
    match value.get_ref().as_array() {
        Some(list) => list.iter().map(key).collect(),
        None => Ok(vec![key(value)?]),
    }
}

fn path_of(name: &str) -> String {
    format!("{TABLE}.{name}")
}

fn describe_unknown_action(name: &str) -> Phrase {
    let known = BINDINGS
        .iter()
        .map(|binding| (binding.name, 0.0, path_of(binding.name)));
    most_alike(&path_of(&excerpt(name)), name, known)
}

/// The table as it is in force.
pub(super) fn written(keymap: &Keymap) -> toml_edit::Item {
    let mut table = toml_edit::table();
    for binding in BINDINGS {
        let names = keymap
            .keys(binding.action)
            .into_iter()
            .map(|key| key.to_string());
        table[binding.name] = toml_edit::value(toml_edit::Array::from_iter(names));
    }
    table
}
