//! Changing one key of config text and nothing else.

use std::ops::Range;

use toml_edit::{Document, Item, Table, TomlError, Value};

use super::keys::Key;

/// `text` with `key` set to `value`, or switched off for `None`.
pub(super) fn with_value(text: &str, key: Key, value: Option<Value>) -> Result<String, TomlError> {
    let document = Document::parse(text)?;
    let newline = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let table = document.get(key.table());
    let bare = || {
        Key::find(None, key.name())
            .filter(|&bare| bare == key)
            .and(document.get(key.name()))
    };
    let old = table.and_then(|table| table.get(key.name())).or_else(bare);
    let header = table
        .and_then(Item::as_table)
        .filter(|table| !table.is_dotted() && !table.is_implicit());

    // Splicing keeps every other byte, which printing the parsed document does not promise.
    let splice = match (old.and_then(Item::span), &value) {
        (Some(old), Some(value)) => Some((old, value.to_string())),
        (Some(old), None) if header.is_some() && !text[old.clone()].contains('\n') => {
            let line_start = text[..old.start].rfind('\n').map_or(0, |end| end + 1);
            Some((line_start..line_start, "# ".to_owned()))
        }
        (Some(_), None) => None,
        (None, None) => return Ok(text.to_owned()),
        (None, Some(value)) => {
            let entry = format!("{} = {value}", key.name());
            match header.and_then(Table::span) {
                Some(header) => Some(insertion(text, header.end, key, &entry, newline)),
                None if table.is_none() => {
                    let gap = if text.is_empty() { "" } else { newline };
                    let table = format!("{gap}[{}]{newline}{entry}{newline}", key.table());
                    Some((text.len()..text.len(), table))
                }
                None => None,
            }
        }
    };
    let spliced =
        splice.map(|(place, new)| [&text[..place.start], &new, &text[place.end..]].concat());
    Ok(spliced.unwrap_or_else(|| reprinted(document, key, value, newline)))
}

/// Where a new entry goes under its header: over its commented-out self, or else first.
fn insertion(
    text: &str,
    header_end: usize,
    key: Key,
    entry: &str,
    newline: &str,
) -> (Range<usize>, String) {
    let mut start = header_end;
    let mut line_ends = Vec::new();
    for line in text[header_end..].split_inclusive('\n') {
        let is_header_line = line_ends.is_empty();
        if line.trim_start().starts_with('[') {
            break;
        }
        if let Some(length) = commented_entry_length(line, key).filter(|_| !is_header_line) {
            return (start..start + length, entry.to_owned());
        }
        line_ends.push(start + line.trim_end_matches(['\r', '\n']).len());
        start += line.len();
    }
    let end = line_ends.first().copied().unwrap_or(header_end);
    (end..end, format!("{newline}{entry}"))
}

/// How much of a line such as `# difficulty = "hard"  # why` is the entry.
fn commented_entry_length(line: &str, key: Key) -> Option<usize> {
    let entry = line.trim_start().strip_prefix('#')?;
    let value = Document::parse(entry).ok()?.get(key.name())?.span()?;
    Some(line.len() - entry.len() + value.end)
}

/// For tables written inline or with dotted keys, which have no header to splice under.
fn reprinted(document: Document<&str>, key: Key, value: Option<Value>, newline: &str) -> String {
    let mut document = document.into_mut();
    if let Some(table) = document
        .get_mut(key.table())
        .and_then(Item::as_table_like_mut)
    {
        match value {
            Some(value) => table.insert(key.name(), value.into()),
            None => table.remove(key.name()),
        };
    }
    document
        .to_string()
        .replace("\r\n", "\n")
        .replace('\n', newline)
}
