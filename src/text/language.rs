//! The languages that the program speaks.

use std::fmt;
use std::str::FromStr;

/// The setting that lets the program choose.
pub(crate) const AUTO: &str = "auto";

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Deserialize, serde::Serialize,
)]
pub(crate) enum Language {
    #[default]
    English,
    TraditionalChinese,
    SimplifiedChinese,
    Thai,
}

impl Language {
    /// The first of the user's preferred languages that we have, or else English.
    pub(crate) fn of_system() -> Self {
        // Past the list in `LANGUAGE`, only the first locale counts, even if we lack its language.
        let listed = std::env::var("LANGUAGE").map_or(0, |it| it.split_terminator(':').count());
        Self::first_of(sys_locale::get_locales().take(listed + 1)).unwrap_or_default()
    }

    /// The first language that we have among locales such as `th_TH.UTF-8`.
    pub(crate) fn first_of(locales: impl IntoIterator<Item: AsRef<str>>) -> Option<Self> {
        locales.into_iter().find_map(|locale| {
            let is_plain = matches!(locale.as_ref().split('.').next(), Some("C" | "POSIX"));
            Self::from_tag(locale.as_ref()).or(is_plain.then_some(Self::English))
        })
    }
    pub(crate) const ALL: [Self; 4] = [
        Self::English,
        Self::TraditionalChinese,
        Self::SimplifiedChinese,
        Self::Thai,
    ];

    /// The name in `config.toml`, after `--language`, and of the locale folder.
    pub(crate) fn tag(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::TraditionalChinese => "zh-Hant",
            Self::SimplifiedChinese => "zh-Hans",
            Self::Thai => "th",
        }
    }

    /// The top-level domain that helps chardetng guess the encoding of this language's old files.
    /// Singapore's covers both GBK and Big5.
    pub(crate) fn encoding_hint(self) -> Option<&'static [u8]> {
        match self {
            Self::English => None,
            Self::TraditionalChinese | Self::SimplifiedChinese => Some(b"sg"),
            Self::Thai => Some(b"th"),
        }
    }

    /// Never translated, so that a reader can find their language from any other.
    pub(crate) fn native_name(self) -> &'static str {
        match self {
            Self::English => "English",
            Self::TraditionalChinese => "繁體中文",
            Self::SimplifiedChinese => "简体中文",
            Self::Thai => "ไทย",
        }
    }

    /// Reads a language tag or a locale name, such as `zh-Hant`, `zh_TW.UTF-8` or `th-TH`.
    pub(crate) fn from_tag(tag: &str) -> Option<Self> {
        let tag = tag.trim().to_ascii_lowercase();
        let mut parts = tag.split(['-', '_', '.', '@']);
        match parts.next()? {
            "en" => Some(Self::English),
            "th" => Some(Self::Thai),
            "zh" => Some(match parts.next() {
                Some("hant" | "tw" | "hk" | "mo") => Self::TraditionalChinese,
                _ => Self::SimplifiedChinese,
            }),
            _ => None,
        }
    }
}

/// A language, or `None` to follow the system. It displays and parses as a tag, or as `auto`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct LanguageChoice(pub(crate) Option<Language>);

impl FromStr for LanguageChoice {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, &'static str> {
        match Language::from_tag(text) {
            None if !text.eq_ignore_ascii_case(AUTO) => {
                Err("give auto, en, zh-Hant, zh-Hans or th")
            }
            language => Ok(Self(language)),
        }
    }
}

impl fmt::Display for LanguageChoice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.0.map_or(AUTO, Language::tag))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn locale_names_find_their_language() {
        for (tag, language) in [
            ("en_GB.UTF-8", Some(Language::English)),
            ("zh_TW.UTF-8", Some(Language::TraditionalChinese)),
            ("zh-HK", Some(Language::TraditionalChinese)),
            ("zh-Hans-HK", Some(Language::SimplifiedChinese)),
            ("zh_CN.GB18030", Some(Language::SimplifiedChinese)),
            ("TH", Some(Language::Thai)),
            ("fr_FR", None),
        ] {
            assert_eq!(Language::from_tag(tag), language, "{tag}");
        }
    }
}
