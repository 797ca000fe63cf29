//! One key of the keyboard, and its name.

use std::fmt;
use std::str::FromStr;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Key {
    Up,
    Down,
    Left,
    Right,
    Enter,
    Escape,
    Backspace,
    Delete,
    Tab,
    Home,
    End,
    PageUp,
    PageDown,
    Function(u8),
    /// Ctrl and a small letter.
    Control(char),
    Char(char),
}

/// The keys that have a name. The first name of each is the one that is printed on a keyboard.
const NAMES: [(&str, Key); 23] = [
    ("Up", Key::Up),
    ("Down", Key::Down),
    ("Left", Key::Left),
    ("Right", Key::Right),
    ("Enter", Key::Enter),
    ("Return", Key::Enter),
    ("Esc", Key::Escape),
    ("Escape", Key::Escape),
    ("Backspace", Key::Backspace),
    ("Delete", Key::Delete),
    ("Del", Key::Delete),
    ("Tab", Key::Tab),
    ("Home", Key::Home),
    ("End", Key::End),
    ("PgUp", Key::PageUp),
    ("PageUp", Key::PageUp),
    ("PgDn", Key::PageDown),
    ("PageDown", Key::PageDown),
    ("Space", Key::Char(' ')),
    // A terminal sends the same bytes for these as for the keys.
    ("CtrlH", Key::Backspace),
    ("CtrlI", Key::Tab),
    ("CtrlJ", Key::Enter),
    ("CtrlM", Key::Enter),
];

impl Key {
    pub(crate) const INTERRUPT: Self = Self::Control('c');

    /// The key's name on the screen.
    pub(crate) fn caption(self) -> String {
        match self {
            Self::Up => "↑".to_owned(),
            Self::Down => "↓".to_owned(),
            Self::Left => "←".to_owned(),
            Self::Right => "→".to_owned(),
            other => other.to_string(),
        }
    }
}

/// The key's name in `config.toml`.
impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            key if let Some((name, _)) = NAMES.iter().find(|(_, named)| *named == key) => {
                f.pad(name)
            }
            Self::Function(number) => write!(f, "F{number}"),
            Self::Control(letter) => write!(f, "Ctrl-{}", letter.to_ascii_uppercase()),
            Self::Char(character) => character.fmt(f),
            named => unreachable!("{named:?} is in the table"),
        }
    }
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct UnknownKey;

impl FromStr for Key {
    type Err = UnknownKey;

    /// Reads one character, or a name in any letter case, such as `ctrl-s`, `Ctrl+S` or `page_up`.
    fn from_str(text: &str) -> Result<Self, UnknownKey> {
        if let Ok(character) = text.parse::<char>() {
            return (!character.is_control())
                .then_some(Self::Char(character))
                .ok_or(UnknownKey);
        }
        let name = text.to_ascii_lowercase().replace([' ', '-', '+', '_'], "");
        let named = NAMES
            .iter()
            .find(|(known, _)| known.eq_ignore_ascii_case(&name));
        let control = name
            .strip_prefix("ctrl")
            .and_then(|letter| letter.parse().ok());
        let function = name
            .strip_prefix('f')
            .and_then(|number| number.parse().ok());
        match (named, control, function) {
            (Some(&(_, key)), ..) => Ok(key),
            // Ctrl-Z is left out, because it suspends the program.
            (_, Some(letter @ 'a'..='y'), _) => Ok(Self::Control(letter)),
            (.., Some(number @ 1..=12)) => Ok(Self::Function(number)),
            _ => Err(UnknownKey),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::proptest_config;

    #[test]
    fn names_are_read_as_people_write_them() {
        for text in ["ctrl-s", "Ctrl+S", "CTRL S"] {
            assert_eq!(text.parse(), Ok(Key::Control('s')));
        }
        assert_eq!("page_up".parse(), Ok(Key::PageUp));
        assert_eq!("ctrl-m".parse(), Ok(Key::Enter));
        for text in ["", "ctrl-z", "f13", "ctrl-1", "zz", "\u{1b}"] {
            assert_eq!(text.parse::<Key>(), Err(UnknownKey), "{text:?}");
        }
    }

    proptest! {
        #![proptest_config(proptest_config(500))]

        #[test]
        fn a_key_that_is_read_is_written_so_that_it_reads_back(text in "(ctrl-|f)?\\PC{0,2}|pg(up|dn)|space") {
            if let Ok(key) = text.parse::<Key>() {
                prop_assert_eq!(key.to_string().parse(), Ok(key));
            }
        }
    }
}
