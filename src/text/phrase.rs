//! Text that is not translated yet, so that one error or notice can be shown in any language.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::Language;
use super::catalog::{fill, template};

#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub(crate) enum Phrase {
    /// The same in every language: a name, a number, a move.
    Verbatim(String),
    /// A message of the catalogues, with a value for each `{placeholder}`.
    Keyed {
        key: Cow<'static, str>,
        arguments: Vec<(Cow<'static, str>, Phrase)>,
    },
    /// Several phrases, one after the other.
    Joined(Vec<Phrase>),
    /// A phrase whose messages are replaced by those under `[jargon.NAME]`, where there are any.
    Jargon(Cow<'static, str>, Box<Phrase>),
}

impl Phrase {
    /// The message under `key`. Use [`tr!`](super::tr), which calls this.
    pub(crate) const fn keyed(key: &'static str) -> Self {
        Self::Keyed {
            key: Cow::Borrowed(key),
            arguments: Vec::new(),
        }
    }

    /// The same message, with `{placeholder}` filled in.
    pub(crate) fn with(mut self, placeholder: &'static str, value: impl ToPhrase) -> Self {
        if let Self::Keyed { arguments, .. } = &mut self {
            arguments.push((placeholder.into(), value.to_phrase()));
        }
        self
    }

    /// The parts, with `separator` between each two.
    pub(crate) fn list(parts: impl IntoIterator<Item: ToPhrase>, separator: &str) -> Self {
        let separated = parts
            .into_iter()
            .flat_map(|part| [separator.to_phrase(), part.to_phrase()]);
        Self::Joined(separated.skip(1).collect())
    }

    fn translate_with_jargon(&self, language: Language, jargon: Option<&str>) -> Cow<'_, str> {
        match self {
            Self::Verbatim(text) => text.into(),
            Self::Joined(parts) => {
                let mut text = String::new();
                for part in parts
                    .iter()
                    .map(|part| part.translate_with_jargon(language, jargon))
                {
                    // Chinese punctuation is already wide, so it needs no space after it.
                    if part != " " || !text.ends_with(['。', '！', '？']) {
                        text += &part;
                    }
                }
                text.into()
            }
            Self::Jargon(jargon, phrase) => phrase.translate_with_jargon(language, Some(jargon)),
            Self::Keyed { key, arguments } => {
                let value_of = |placeholder: &str| {
                    let (_, value) = arguments.iter().find(|(name, _)| *name == placeholder)?;
                    Some(value.translate_with_jargon(language, jargon))
                };
                let is_singular = value_of("count").is_some_and(|count| count == "1");
                fill(template(language, jargon, key, is_singular), value_of).into()
            }
        }
    }
}

impl Default for Phrase {
    fn default() -> Self {
        Self::Verbatim(String::new())
    }
}

/// A value that can be shown to a user, in any language.
///
/// It is not `Display`, so the compiler refuses to print a phrase or an error without a language.
pub(crate) trait ToPhrase {
    fn to_phrase(&self) -> Phrase;

    fn in_language(&self, language: Language) -> Cow<'_, str> {
        self.to_phrase().in_language(language).into_owned().into()
    }

    /// The text for a file or a browser. It lacks the marks at which we wrap Thai.
    fn plain_text(&self, language: Language) -> String {
        self.in_language(language).replace(super::WORD_END, "")
    }

    /// The English text, for output that programs read and for users of the library.
    fn in_english(&self) -> String {
        self.in_language(Language::English).into_owned()
    }
}

impl ToPhrase for Phrase {
    fn to_phrase(&self) -> Phrase {
        self.clone()
    }

    fn in_language(&self, language: Language) -> Cow<'_, str> {
        self.translate_with_jargon(language, None)
    }
}

impl ToPhrase for str {
    fn to_phrase(&self) -> Phrase {
        Phrase::Verbatim(self.to_owned())
    }

    fn in_language(&self, _: Language) -> Cow<'_, str> {
        self.into()
    }
}

impl<T: ToPhrase + ?Sized> ToPhrase for &T {
    fn to_phrase(&self) -> Phrase {
        (**self).to_phrase()
    }

    fn in_language(&self, language: Language) -> Cow<'_, str> {
        (**self).in_language(language)
    }
}

/// Implements `ToPhrase` for types whose `Display` is the same in every language.
macro_rules! verbatim {
    ($($kind:ty),*) => {$(
        impl $crate::text::ToPhrase for $kind {
            fn to_phrase(&self) -> $crate::text::Phrase {
                $crate::text::Phrase::Verbatim(self.to_string())
            }
        }
    )*};
}
pub(crate) use verbatim;

verbatim!(
    String, char, u8, u16, u32, u64, u128, usize, i32, i64, f32, f64
);

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::{joined, tr};

    #[test]
    fn no_space_follows_a_chinese_stop() {
        assert_eq!(
            Phrase::list(["好。", "Yes.", "No."], " ").in_english(),
            "好。Yes. No."
        );
    }

    #[test]
    fn one_phrase_reads_in_each_language_down_to_its_arguments() {
        let phrase = joined![tr!("result.wins", name = tr!("stone.black")), " ", 3u8];
        assert_eq!(phrase.in_english(), "Black wins. 3");
        let chinese = phrase.in_language(Language::SimplifiedChinese);
        assert!(
            chinese.contains('黑') && !chinese.contains("Black"),
            "{chinese}"
        );
    }

    #[test]
    fn a_jargon_rewords_what_it_has_words_for() {
        let counted = [1u8, 2].map(|count| tr!("result.unfinished", count = count));
        let phrase = joined![Phrase::list(counted, " "), " ", tr!("result.draw")];
        assert_eq!(phrase.in_english(), "1 move 2 moves It is a draw.");
        assert_eq!(
            Phrase::Jargon("bingo".into(), Box::new(phrase)).in_english(),
            "1 call 2 calls It is a draw."
        );
    }

    #[test]
    fn chinese_keeps_a_space_only_beside_other_scripts() {
        let wins = |name: Phrase| {
            let phrase = tr!("result.wins", name = name);
            phrase
                .in_language(Language::TraditionalChinese)
                .into_owned()
        };
        assert_eq!(wins(tr!("seat.computer")), "電腦獲勝。");
        assert_eq!(wins("Anna".to_phrase()), "Anna 獲勝。");
        assert_eq!(
            wins(tr!("seat.player_number", number = 1u8)),
            "玩家 1 獲勝。"
        );
    }

    #[test]
    fn a_count_of_one_takes_the_singular() {
        let counted = [1u8, 2].map(|count| tr!("saved.count", count = count));
        assert_eq!(Phrase::list(counted, ", ").in_english(), "1 game, 2 games");
    }
}
