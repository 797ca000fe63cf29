//! Every message is used, and every language has every message.

use std::collections::BTreeSet;
use std::path::Path;

use super::Language;
use super::catalog::catalog;

fn keys_used_in(folder: &Path, keys: &mut BTreeSet<String>) {
    for path in folder
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path())
    {
        if path.is_dir() {
            keys_used_in(&path, keys);
            continue;
        }
        let source = std::fs::read_to_string(path).unwrap();
        let macros = [concat!("tr", "!("), concat!("wrong_usage", "!(")];
        for (at, call) in macros.iter().flat_map(|name| source.match_indices(name)) {
            let is_whole_word = !source[..at].ends_with(char::is_alphanumeric);
            if let Some(quoted) = source[at + call.len()..]
                .trim_start()
                .strip_prefix('"')
                .filter(|_| is_whole_word)
            {
                keys.insert(quoted.split('"').next().unwrap().to_owned());
            }
        }
    }
}

fn keys_of_the_course() -> Vec<String> {
    let phrases = crate::coach::lessons().iter().flat_map(|lesson| {
        let steps = lesson.steps.iter().map(|step| step.text.clone());
        steps.chain([lesson.title(), lesson.summary()])
    });
    let key = |phrase| match phrase {
        super::Phrase::Keyed { key, .. } => key.into_owned(),
        other => panic!("{other:?} is not translated"),
    };
    phrases.map(key).collect()
}

/// The message that a jargon's key stands in for.
fn usual(key: &str) -> &str {
    let reworded = key
        .strip_prefix("jargon.")
        .and_then(|rest| rest.split_once('.'));
    reworded.map_or(key, |(_, key)| key)
}

/// A singular form is optional, since Chinese and Thai need none, and so is a jargon's.
fn keys(language: Language) -> BTreeSet<String> {
    let general = |key: &String| {
        let key = usual(key);
        key.strip_suffix("_one")
            .filter(|key| catalog(language).contains_key(*key))
            .unwrap_or(key)
            .to_owned()
    };
    let keys: BTreeSet<String> = catalog(language).keys().map(general).collect();
    assert!(keys.iter().all(|key| catalog(language).contains_key(key)));
    keys
}

fn placeholders(message: &str) -> BTreeSet<&str> {
    message
        .split('{')
        .skip(1)
        .filter_map(|piece| Some(piece.split_once('}')?.0))
        .collect()
}

#[test]
fn every_language_has_exactly_the_messages_that_the_source_uses() {
    let mut used = BTreeSet::new();
    keys_used_in(
        &Path::new(env!("CARGO_MANIFEST_DIR")).join("src"),
        &mut used,
    );
    used.extend(keys_of_the_course());
    for language in Language::ALL {
        let present = keys(language);
        let (missing, unused): (Vec<_>, Vec<_>) = (
            used.difference(&present).collect(),
            present.difference(&used).collect(),
        );
        assert!(
            missing.is_empty() && unused.is_empty(),
            "{language:?} lacks {missing:?} and need not have {unused:?}"
        );
    }
}

#[test]
fn translations_keep_their_placeholders() {
    for language in Language::ALL {
        for (key, message) in catalog(language) {
            assert_eq!(
                placeholders(message),
                placeholders(&catalog(Language::English)[usual(key)]),
                "{language:?} {key}"
            );
        }
    }
}
