//! Detecting what the terminal can do, from environment variables and by querying it.

use crate::store::GlyphChoice;
use crate::ui::{Capabilities, ColourDepth};

const ASK_BACKGROUND: &str = "\x1b]11;?\x1b\\";
/// Measures the width of ★: writes it hidden, asks for the cursor, and clears the line.
const STAR_WIDTH_QUERY: &str = "\x1b[H\x1b[8m★\x1b[0m\x1b[6n\r\x1b[K";

/// `variable` looks up an environment variable.
pub(super) fn detect(variable: impl Fn(&str) -> Option<String>) -> Capabilities {
    let value = |name: &str| variable(name).unwrap_or_default().to_ascii_lowercase();
    let term = value("TERM");
    // A `vt100` or `vt220`, but not GNOME's `vte`.
    let is_hardware = term
        .strip_prefix("vt")
        .is_some_and(|model| model.starts_with(char::is_numeric));
    let colours = match value("COLORTERM").as_str() {
        _ if !value("NO_COLOR").is_empty() || is_hardware => ColourDepth::None,
        "truecolor" | "24bit" => ColourDepth::True,
        _ if ["direct", "kitty", "alacritty", "ghostty", "wezterm", "foot"]
            .iter()
            .any(|name| term.contains(name)) =>
        {
            ColourDepth::True
        }
        _ if term.contains("256") => ColourDepth::Palette,
        // Windows sets no TERM, and its consoles have had true colour since Windows 10.
        _ if term.is_empty() && cfg!(windows) => ColourDepth::True,
        _ => ColourDepth::Sixteen,
    };
    // Containers often name no encoding at all, and their terminals speak UTF-8 all the same.
    let locale = ["LC_ALL", "LC_CTYPE", "LANG"]
        .into_iter()
        .map(value)
        .find(|locale| !locale.is_empty());
    let names_other_encoding =
        locale.is_some_and(|locale| locale.contains('.') && !locale.contains("utf"));
    Capabilities {
        colours,
        // The Linux console's font has no stars.
        unicode: !(names_other_encoding || is_hardware || term == "linux"),
        light_background: matches!(value("COLORFGBG").rsplit(';').next(), Some("7" | "15")),
        wide_symbols: false,
        picture_cell: None,
        large_circles: !is_multiplexed(&variable)
            && (term == "xterm-kitty" || variable("KONSOLE_VERSION").is_some()),
    }
}

/// Whether we run inside a multiplexer, such as tmux or screen.
fn is_multiplexed(variable: impl Fn(&str) -> Option<String>) -> bool {
    let term = variable("TERM").unwrap_or_default();
    term.starts_with("tmux")
        || term.starts_with("screen")
        || ["TMUX", "STY", "ZELLIJ"]
            .into_iter()
            .any(|name| variable(name).is_some())
}

/// Whether it is safe to ask about pictures. A multiplexer would take kitty's query for a title.
pub(super) fn can_probe_graphics(
    known: Capabilities,
    variable: impl Fn(&str) -> Option<String>,
) -> bool {
    known.unicode && known.colours != ColourDepth::None && !is_multiplexed(variable)
}

/// The queries to send before the first frame. The answers arrive among the keys, or never.
pub(super) fn queries(known: Capabilities, glyphs: GlyphChoice) -> String {
    let mut queries = String::new();
    // Consoles without Unicode would print the question instead of answering it.
    if known.unicode && known.colours != ColourDepth::None {
        queries += ASK_BACKGROUND;
    }
    if glyphs == GlyphChoice::Unicode || glyphs == GlyphChoice::Auto && known.unicode {
        queries += STAR_WIDTH_QUERY;
    }
    queries
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with(variables: &[(&str, &str)]) -> Capabilities {
        detect(|wanted| {
            variables
                .iter()
                .find(|(name, _)| *name == wanted)
                .map(|(_, value)| value.to_string())
        })
    }

    #[test]
    fn colours_follow_the_environment() {
        let xterm = ("TERM", "xterm-256color");
        assert_eq!(
            with(&[xterm, ("COLORTERM", "truecolor")]).colours,
            ColourDepth::True
        );
        assert_eq!(with(&[xterm]).colours, ColourDepth::Palette);
        assert_eq!(with(&[("TERM", "xterm")]).colours, ColourDepth::Sixteen);
        assert_eq!(
            with(&[xterm, ("COLORTERM", "truecolor"), ("NO_COLOR", "1")]).colours,
            ColourDepth::None
        );
        assert_eq!(
            with(&[xterm, ("NO_COLOR", "")]).colours,
            ColourDepth::Palette
        );
        assert!(with(&[("COLORFGBG", "0;default;15")]).light_background);
    }

    #[test]
    fn only_numbered_vt_terminals_are_hardware() {
        let abilities = |term| {
            let found = with(&[("TERM", term)]);
            (found.colours, found.unicode)
        };
        assert_eq!(abilities("vte-256color"), (ColourDepth::Palette, true));
        assert_eq!(abilities("vte"), (ColourDepth::Sixteen, true));
        assert_eq!(abilities("vt220"), (ColourDepth::None, false));
    }

    #[test]
    fn only_a_named_old_encoding_rules_unicode_out() {
        assert!(with(&[("LANG", "C")]).unicode);
        assert!(with(&[("LC_ALL", "th_TH.UTF-8"), ("LANG", "de_DE.ISO-8859-1")]).unicode);
        assert!(!with(&[("LANG", "de_DE.ISO-8859-1")]).unicode);
    }
}
