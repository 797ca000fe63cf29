//! The headers and keys of TOML text, read line by line so that a broken file has them too.

use toml_edit::Document;

use super::keys::Key;

/// What each line names.
fn paths(text: &str) -> impl Iterator<Item = Line<'_>> {
    let mut table = Vec::new();
    text.lines().map(move |line| {
        let line = line.trim();
        if line.is_empty() || line.starts_with('#') {
            Line::Other
        } else if line.starts_with('[') {
            table = dotted(line.trim_start_matches('['), &[']', '#']);
            Line::Header(table.clone())
        } else {
            Line::Entry([table.clone(), dotted(line, &['=', ':', '#'])].concat())
        }
    })
}

enum Line<'a> {
    Header(Vec<&'a str>),
    /// The key, after the parts of its table's name.
    Entry(Vec<&'a str>),
    Other,
}

fn dotted<'a>(text: &'a str, ends: &[char]) -> Vec<&'a str> {
    let name = text.split(ends).next().unwrap_or_default();
    let first_word = |part: &'a str| part.split_whitespace().next().unwrap_or_default();
    name.split('.')
        .map(|part| first_word(part).trim_matches(['"', '\'']))
        .collect()
}

/// The key that line `number`, counted from 1, tries to set.
pub(super) fn key_on_line(text: &str, number: usize) -> Option<Key> {
    match paths(text).nth(number - 1)? {
        Line::Entry(path) => match path[..] {
            [name] => Key::find(None, name),
            [table, name] => Key::find(Some(table), name),
            _ => None,
        },
        _ => None,
    }
}

/// Whether a `config.toml` found in the working folder is meant for this program.
pub(super) fn is_ours(text: &str) -> bool {
    let is_our_table = |name: &str| Key::is_table(&name.to_ascii_lowercase());
    let is_our_key = |name: &str| Key::find(None, &name.to_ascii_lowercase()).is_some();
    match Document::parse(text) {
        _ if text.trim().is_empty() => true,
        Ok(document) => document.iter().any(|(name, item)| {
            if item.is_table_like() {
                is_our_table(name)
            } else {
                is_our_key(name)
            }
        }),
        Err(_) => paths(text).any(|line| match line {
            Line::Header(path) => is_our_table(path[0]),
            Line::Entry(path) if path.len() == 1 => is_our_key(path[0]),
            Line::Entry(path) => is_our_table(path[0]),
            Line::Other => false,
        }),
    }
}

/// The line, counted from 1, that holds the byte at `offset`.
pub(super) fn line_at(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|&b| b == b'\n').count()
}
