//! The compiled-in messages of each language.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::OnceLock;

use unicode_width::UnicodeWidthChar;

use super::Language;

/// Thai has no spaces between words, so its messages mark where a line may break.
pub(crate) const WORD_END: &str = "\u{200b}";
/// How locale files write that mark, so that a translator can see it.
const VISIBLE_WORD_END: char = '¦';

type Catalog = HashMap<String, String>;

macro_rules! locale_files {
    ($folder:literal) => {
        locale_files!($folder:
            "rules"
            "players"
            "store"
            "coach"
            "formats"
            "plain"
            "cli"
            "analyze"
            "classroom"
            "screens"
            "club"
            "online"
            "help"
            "lessons"
            "web"
            "groups"
            "jargon"
        )
    };
    ($folder:literal: $($file:literal)*) => {
        &[$(include_str!(concat!("../../assets/locales/", $folder, "/", $file, ".toml"))),*]
    };
}

fn files(language: Language) -> &'static [&'static str] {
    match language {
        Language::English => locale_files!("en"),
        Language::TraditionalChinese => locale_files!("zh-Hant"),
        Language::SimplifiedChinese => locale_files!("zh-Hans"),
        Language::Thai => locale_files!("th"),
    }
}

/// Parsed on first use, so that start-up pays for one language only.
pub(super) fn catalog(language: Language) -> &'static Catalog {
    static CATALOGS: [OnceLock<Catalog>; Language::ALL.len()] =
        [const { OnceLock::new() }; Language::ALL.len()];
    CATALOGS[language as usize].get_or_init(|| {
        let mut catalog = Catalog::new();
        for file in files(language) {
            let table = file.parse().expect("the tests parse every locale file");
            flatten("", table, &mut catalog);
        }
        catalog
    })
}

fn flatten(prefix: &str, table: toml::Table, catalog: &mut Catalog) {
    for (key, value) in table {
        match value {
            toml::Value::Table(inner) => flatten(&format!("{prefix}{key}."), inner, catalog),
            toml::Value::String(message) => {
                catalog.insert(
                    format!("{prefix}{key}"),
                    message.replace(VISIBLE_WORD_END, WORD_END),
                );
            }
            _ => {}
        }
    }
}

/// The message under `key`, before its placeholders are filled in.
pub(super) fn template<'a>(
    language: Language,
    jargon: Option<&str>,
    key: &'a str,
    is_singular: bool,
) -> &'a str {
    let catalog = catalog(language);
    let find = |key: &str| {
        let singular = is_singular.then(|| catalog.get(&format!("{key}_one")));
        singular.flatten().or_else(|| catalog.get(key))
    };
    let reworded = jargon.and_then(|jargon| find(&format!("jargon.{jargon}.{key}")));
    let found = reworded.or_else(|| find(key));
    debug_assert!(found.is_some(), "no message under {key}");
    found.map_or(key, String::as_str)
}

/// Fills placeholders in one pass, so braces inside a value stay as they are.
///
/// Chinese puts a space beside Latin letters and digits. Its messages have that space beside each
/// placeholder, and it is removed here if the value is Chinese too.
pub(super) fn fill<'a>(template: &str, value_of: impl Fn(&str) -> Option<Cow<'a, str>>) -> String {
    let is_chinese = |c: char| c.width() == Some(2);
    let mut pieces = template.split('{');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let filled = piece
            .split_once('}')
            .and_then(|(placeholder, rest)| Some((value_of(placeholder)?, rest)));
        let (value, rest) = filled.unwrap_or(("{".into(), piece));
        if let Some(before) = text.strip_suffix(' ')
            && before.ends_with(is_chinese)
            && value.starts_with(is_chinese)
        {
            text.pop();
        }
        let closed_up = rest
            .strip_prefix(' ')
            .filter(|after| value.ends_with(is_chinese) && after.starts_with(is_chinese));
        text.extend([&*value, closed_up.unwrap_or(rest)]);
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn braces_in_a_value_are_not_placeholders() {
        let text = fill("{a} and {b} {c}", |placeholder| match placeholder {
            "a" => Some("{b}".into()),
            "b" => Some("2".into()),
            _ => None,
        });
        assert_eq!(text, "{b} and 2 {c}");
    }
}
