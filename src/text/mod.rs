//! The words that players read, and the care that other people's text needs.
//!
//! Messages live in `assets/locales/<language>/*.toml` and are fetched with [`tr!`].

mod catalog;
mod characters;
mod language;
mod locale;
#[cfg(test)]
mod tests;

pub(crate) use catalog::{WORD_END, translate};
pub(crate) use characters::{fold_to_ascii, printable};
pub(crate) use language::Language;

/// The message under a dotted key in the current language, with each `{name}` filled in.
///
/// When an argument named `count` is 1, a sibling key ending in `_one` is preferred.
macro_rules! tr {
    ($key:literal $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::text::translate(
            $key,
            &[$((stringify!($name), &$value as &dyn ::std::fmt::Display)),*],
        )
    };
}
pub(crate) use tr;
