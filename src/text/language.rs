//! The languages that the program speaks.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Language {
    #[default]
    English,
    TraditionalChinese,
    SimplifiedChinese,
    Thai,
}

impl Language {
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

    /// Never translated, so that a reader can find their language from any other.
    pub(crate) fn own_name(self) -> &'static str {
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
