//! Themes: the built-in files in `assets/themes/`, and the user's own.

use ratatui::style::{Color, Style};
use toml::{Table, Value};

use crate::store::{UserTheme, shown};
use crate::text::{Phrase, ToPhrase, printable, tr};

const BUILT_IN: [(&str, &str); 4] = [
    ("dark", include_str!("../../../assets/themes/dark.toml")),
    ("light", include_str!("../../../assets/themes/light.toml")),
    (
        "contrast",
        include_str!("../../../assets/themes/contrast.toml"),
    ),
    ("mono", include_str!("../../../assets/themes/mono.toml")),
];

/// Declares each colour once, both as a field and as a key of the theme files.
macro_rules! roles {
    ($($role:ident),* $(,)?) => {
        /// `assets/themes/dark.toml` says what each colour is for.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        pub(crate) struct Theme {
            $(pub(crate) $role: Color,)*
        }

        impl Theme {
            /// This theme, with `fallback`'s colour wherever this one uses the terminal's default.
            pub(super) fn or(self, fallback: Self) -> Self {
                Self {
                    $($role: if self.$role == Color::Reset { fallback.$role } else { self.$role },)*
                }
            }

            /// Each colour, with its key.
pub(in crate::ui) fn colours(self) -> Vec<(&'static str, Color)> {
    vec![$((stringify!($role), self.$role),)*]
}

            fn role(&mut self, key: &str) -> Option<&mut Color> {
                match key {
                    $(stringify!($role) => Some(&mut self.$role),)*
                    _ => None,
                }
            }
        }
    };
}

roles! {
    background, surface, selection, border,
    text, muted, accent, good, warning, bad, home, guest,
    wood, grid, ink, black, white, cursor, alert, glow,
    tile, called, star, lit, lit_text,
}

impl Theme {
    /// Whether the theme has no colours, so that shapes must show the differences.
    pub(crate) fn is_colourless(&self) -> bool {
        self.wood == Color::Reset
    }

    pub(crate) fn side(&self, is_home: bool) -> Color {
        if is_home { self.home } else { self.guest }
    }

    /// The style of headings, and of the keys in the key bar.
    pub(crate) fn heading(&self) -> Style {
        Style::from(self.accent).bold()
    }

    /// The style of ordinary text that should stand out.
    pub(crate) fn strong(&self) -> Style {
        Style::from(self.text).bold()
    }

    /// The style for text on a coloured background. Without colours it is reverse video.
    pub(crate) fn highlight(&self, text: Color, ground: Color) -> Style {
        if ground == Color::Reset {
            Style::new().reversed()
        } else {
            Style::new().fg(text).bg(ground)
        }
    }
}

#[derive(Debug, PartialEq, Eq)]
enum ThemeError {
    NotToml(String),
    UnknownBase,
    UnknownKey(String),
    NotAColour(String),
}

impl ToPhrase for ThemeError {
    fn to_phrase(&self) -> Phrase {
        match self {
            Self::NotToml(why) => tr!("theme.not_toml", why = why),
            Self::UnknownBase => tr!("theme.unknown_base"),
            Self::UnknownKey(key) => tr!("theme.unknown_key", key = key),
            Self::NotAColour(key) => tr!("theme.not_a_colour", key = key),
        }
    }
}

#[derive(Clone)]
pub(crate) struct Themes(Vec<(String, Theme)>);

impl Themes {
    pub(crate) fn built_in() -> Self {
        let mut themes = Self(Vec::new());
        for (name, text) in BUILT_IN {
            themes
                .add(name, text)
                .expect("the tests read every built-in theme");
        }
        themes
    }

    /// The built-in themes and the user's own. Each broken one adds a warning.
    pub(crate) fn with(own: Vec<UserTheme>, warnings: &mut Vec<Phrase>) -> Self {
        let mut themes = Self::built_in();
        for UserTheme { name, path, text } in own {
            let text = text.map_err(|error| error.to_phrase());
            let added =
                text.and_then(|text| themes.add(&name, &text).map_err(|error| error.to_phrase()));
            if let Err(why) = added {
                warnings.push(tr!("theme.broken", file = shown(&path), why = why));
            }
        }
        themes
    }

    /// Adds a theme file, in place of any theme with the same name.
    fn add(&mut self, name: &str, text: &str) -> Result<(), ThemeError> {
        let mut table: Table = text
            .parse()
            .map_err(|error: toml::de::Error| ThemeError::NotToml(printable(error.message())))?;
        let mut theme = match table.remove("base") {
            Some(base) => base
                .as_str()
                .and_then(|base| self.get(base))
                .ok_or(ThemeError::UnknownBase)?,
            None => self.get("dark").unwrap_or_default(),
        };
        for (key, value) in table {
            let role = theme
                .role(&key)
                .ok_or_else(|| ThemeError::UnknownKey(printable(&key)))?;
            *role = colour(&value).ok_or(ThemeError::NotAColour(key))?;
        }
        self.0.retain(|(known, _)| known != name);
        self.0.push((name.to_owned(), theme));
        Ok(())
    }

    pub(crate) fn names(&self) -> Vec<String> {
        self.0.iter().map(|(name, _)| name.clone()).collect()
    }

    pub(super) fn get(&self, name: &str) -> Option<Theme> {
        self.0
            .iter()
            .find(|(known, _)| known.eq_ignore_ascii_case(name))
            .map(|&(_, theme)| theme)
    }
}

fn colour(value: &Value) -> Option<Color> {
    match value.as_str()? {
        "default" => Some(Color::Reset),
        hex => hex
            .parse()
            .ok()
            .filter(|colour| matches!(colour, Color::Rgb(..))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_user_theme_changes_only_what_it_lists() {
        let mut themes = Themes::built_in();
        themes
            .add("mine", "base = 'light'\naccent = '#010203'")
            .unwrap();
        let expected = Theme {
            accent: Color::Rgb(1, 2, 3),
            ..themes.get("light").unwrap()
        };
        assert_eq!(themes.get("mine"), Some(expected));
    }

    #[test]
    fn a_broken_theme_names_its_fault() {
        let add = |text| Themes::built_in().add("mine", text).unwrap_err();
        assert_eq!(
            add("acent = '#010203'"),
            ThemeError::UnknownKey("acent".into())
        );
        assert_eq!(
            add("accent = '#五五'"),
            ThemeError::NotAColour("accent".into())
        );
        assert_eq!(add("base = 'sepia'"), ThemeError::UnknownBase);
    }

    #[test]
    fn mono_leaves_every_colour_to_the_terminal() {
        assert_eq!(Themes::built_in().get("mono"), Some(Theme::default()));
    }
}
