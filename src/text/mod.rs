//! Translated messages, text wrapping, and making other people's text safe to print.
//!
//! Messages live in `assets/locales/<language>/*.toml`. [`tr!`] names one, and the [`Phrase`] that
//! it gives is translated where it is shown.

mod catalog;
mod characters;
mod language;
mod phrase;
#[cfg(test)]
mod tests;
pub(crate) mod wrap;

pub(crate) use catalog::WORD_END;
pub(crate) use characters::{fold_to_ascii, printable, printable_name};
pub(crate) use language::{AUTO, Language, LanguageChoice};
pub(crate) use phrase::{Phrase, ToPhrase, verbatim};

/// The message under a dotted key, with each `{name}` filled in.
///
/// When an argument named `count` is 1, a sibling key ending in `_one` is preferred.
macro_rules! tr {
    ($key:literal $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::text::Phrase::keyed($key)$(.with(stringify!($name), &$value))*
    };
}
pub(crate) use tr;

/// Joins several phrases into one.
macro_rules! joined {
    ($($part:expr),* $(,)?) => {
        $crate::text::Phrase::Joined(vec![$($crate::text::ToPhrase::to_phrase(&$part)),*])
    };
}
pub(crate) use joined;
