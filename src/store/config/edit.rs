//! Changing one key in the text of a config file, keeping its comments and layout.

use toml_edit::{DocumentMut, Item, RawString, TableLike};

use super::key::{Change, to_toml};
use super::keys;
use crate::formats::decode_text;

const BYTE_ORDER_MARK: char = '\u{feff}';

/// The text after the change, or `None` if the config file is not valid.
pub(super) fn changed(original: &str, Change { key, value }: &Change) -> Option<String> {
    let mut document: DocumentMut = decode_text(original.as_bytes()).parse().ok()?;
    let in_table = document.get(key.table).and_then(|t| t.get(key.name));
    let may_be_bare = keys::find(None, key.name) == Some(key);
    let item = match may_be_bare && in_table.is_none() && document.contains_key(key.name) {
        true => document.as_item_mut(),
        false => document.entry(key.table).or_insert_with(toml_edit::table),
    };
    let is_inline = item.is_inline_table();
    let table = item.as_table_like_mut()?;
    let mut new = to_toml(value);
    match table.get_mut(key.name).and_then(Item::as_value_mut) {
        _ if value.is_empty() && is_inline => drop(table.remove(key.name)),
        _ if value.is_empty() => drop(comment_out(table, key.name)),
        Some(old) => {
            *new.decor_mut() = old.decor().clone();
            *old = new;
        }
        None => drop(table.insert(key.name, new.into())),
    }

    // `toml_edit` drops a byte-order mark and writes only `\n`, so restore what the file had.
    let mut text = document.to_string();
    if original.starts_with(BYTE_ORDER_MARK) {
        text.insert(0, BYTE_ORDER_MARK);
    }
    let line_end = ["\r\n", "\r"].into_iter().find(|e| original.contains(e));
    Some(text.replace('\n', line_end.unwrap_or("\n")))
}

/// Removing a key would take its comments along, so a key that has some is commented out.
fn comment_out(table: &mut dyn TableLike, name: &str) -> Option<()> {
    let (mut key, item) = table.get_key_value_mut(name)?;
    let text = |raw: Option<&RawString>| raw.and_then(RawString::as_str).unwrap_or("").to_owned();
    let above = text(key.leaf_decor().prefix());
    let beside = text(item.as_value()?.decor().suffix());
    let is_one_line = !item.to_string().contains('\n');
    if is_one_line && (above.contains('#') || beside.contains('#')) {
        key.leaf_decor_mut().set_prefix(above + "# ");
    } else {
        table.remove(name);
    }
    Some(())
}
