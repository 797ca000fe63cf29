//! Makes the letter keys work under a Thai or Russian layout, or a Chinese input method.

use crate::keys::Key;
use crate::text::{Language, fold_to_ascii};

/// The rows of the Thai Kedmanee layout, each with the US keys in the same places.
const THAI_ROWS: [(&str, &str); 6] = [
    ("ๅ/-ภถ\u{e38}\u{e36}คตจขช", "1234567890-="),
    ("ๆไำพะ\u{e31}\u{e35}รนย", "qwertyuiop"),
    ("ฟหกดเ\u{e49}\u{e48}าส", "asdfghjkl"),
    ("ผปแอ\u{e34}\u{e37}ท", "zxcvbnm"),
    ("ฆซ", "S:"),
    ("ฦ", "?"),
];

/// The same for the Russian layout. The last row adds the Ukrainian and Belarusian letters.
const RUSSIAN_ROWS: [(&str, &str); 5] = [
    ("йцукенгшщз", "qwertyuiop"),
    ("фывапролд", "asdfghjkl"),
    ("ячсмить", "zxcvbnm"),
    ("ЫЖ", "S:"),
    ("іІў", "sSo"),
];

fn us_key(layout: &[(&str, &str)], typed: char) -> Option<char> {
    let mut pairs = layout
        .iter()
        .flat_map(|(own, us)| own.chars().zip(us.chars()));
    pairs.find(|&(own, _)| own == typed).map(|(_, us)| us)
}

#[derive(Default)]
pub(super) struct Keyboard {
    /// Whether the keyboard is in a Thai layout, judged by earlier keys. `None` until one shows it.
    thai: Option<bool>,
}

impl Keyboard {
    /// The key that a US layout has in the same place.
    pub(super) fn translate(&mut self, key: Key, language: Language) -> Key {
        let Key::Char(typed) = key else { return key };
        let russian = us_key(&RUSSIAN_ROWS, typed);
        let is_thai = ('\u{e01}'..='\u{e5b}').contains(&typed);
        if is_thai || typed.is_ascii_alphanumeric() || russian.is_some() {
            self.thai = Some(is_thai);
        }
        // Thai has `/` and `-` where US has 2 and 3, so these two need the layout to be known.
        let by_position = self.thai.unwrap_or(language == Language::Thai);
        let thai = us_key(&THAI_ROWS, typed).filter(|_| by_position);
        Key::Char(russian.or(thai).unwrap_or(fold_to_ascii(typed)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn latin(typed: &str) -> String {
        let mut keyboard = Keyboard::default();
        typed
            .chars()
            .map(|c| {
                keyboard
                    .translate(Key::Char(c), Language::English)
                    .caption()
            })
            .collect()
    }

    #[test]
    fn thai_keys_map_by_position() {
        assert_eq!(latin("\u{e35}พหฆๆฦซขช"), "ursSq?:-=");
    }

    #[test]
    fn russian_keys_map_by_position() {
        assert_eq!(latin("гкыЫйЖролді-"), "ursSq:hjkls-");
    }

    #[test]
    fn slash_and_minus_are_digits_only_on_a_thai_layout() {
        assert_eq!(latin("-ๅ/-u-"), "-123u-");
    }

    #[test]
    fn full_width_keys_fold() {
        assert_eq!(latin("ｕ１７：？"), "u17:?");
    }
}
