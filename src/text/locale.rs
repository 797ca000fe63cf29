//! Which language the user's system asks for.

use super::Language;

impl Language {
    /// The first of the user's preferred languages that we speak, or else English.
    pub(crate) fn of_system() -> Self {
        preferred(|name| std::env::var(name).ok(), sys_locale::get_locales)
    }

    /// The same for a guest, whose `ssh` may have sent no locale. Then it is `usual`.
    pub(crate) fn of_guest(variable: impl Fn(&str) -> Option<String>, usual: Self) -> Self {
        preferred(variable, || [usual.tag().to_owned()])
    }
}

/// The environment comes first on every system, and is read as gettext reads it: the list in
/// `LANGUAGE`, and then only the strongest variable that is set.
fn preferred<Locales: IntoIterator<Item = String>>(
    variable: impl Fn(&str) -> Option<String>,
    system_settings: impl FnOnce() -> Locales,
) -> Language {
    let mut set = ["LC_ALL", "LC_MESSAGES", "LANG"]
        .into_iter()
        .filter_map(&variable);
    let locales: Vec<String> = match set.find(|locale| !locale.is_empty()) {
        Some(locale) => vec![locale],
        None => system_settings().into_iter().collect(),
    };
    let wishes = variable("LANGUAGE").unwrap_or_default();
    let mut tags = wishes.split(':').chain(locales.iter().map(String::as_str));
    let spoken = tags.find_map(|tag| match tag {
        "C" | "POSIX" => Some(Language::English),
        tag => Language::from_tag(tag),
    });
    spoken.unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// On a system whose own settings ask for French and then Simplified Chinese.
    fn under(environment: &str) -> Language {
        let variable = |wanted: &str| {
            let mut pairs = environment
                .split(' ')
                .filter_map(|pair| pair.split_once('='));
            pairs
                .find(|&(name, _)| name == wanted)
                .map(|(_, value)| value.to_owned())
        };
        preferred(variable, || ["fr-FR", "zh-Hans-CN"].map(String::from))
    }

    #[test]
    fn the_strongest_variable_wins_even_with_a_language_that_we_lack() {
        assert_eq!(
            under("LC_ALL=fr_FR.UTF-8 LANG=th_TH.UTF-8"),
            Language::English
        );
        assert_eq!(
            under("LC_MESSAGES=C.UTF-8 LANG=th_TH.UTF-8"),
            Language::English
        );
        assert_eq!(
            under("LC_ALL= LC_MESSAGES=th_TH LANG=zh_TW"),
            Language::Thai
        );
    }

    #[test]
    fn the_system_settings_count_only_when_the_environment_is_silent() {
        assert_eq!(under("LANG=th_TH.UTF-8"), Language::Thai);
        assert_eq!(under("LANG="), Language::SimplifiedChinese);
    }

    #[test]
    fn a_list_of_wishes_comes_before_the_locale() {
        assert_eq!(under("LANGUAGE=fr:th LC_ALL=zh_TW"), Language::Thai);
        assert_eq!(
            under("LANGUAGE=fr LANG=zh_TW"),
            Language::TraditionalChinese
        );
    }
}
