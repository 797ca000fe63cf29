//! Breaking text into lines by display width, in English, Chinese and Thai.

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use crate::text::WORD_END;

const NEVER_STARTS_A_LINE: &str = "，。、；：？！）」』》…,.;:?!)";
const NEVER_ENDS_A_LINE: &str = "（「『《(";

/// The text as it goes on the screen. Terminals disagree on the width of ำ, but not on that of
/// its two halves.
pub(super) fn displayed(text: &str) -> String {
    text.replace(WORD_END, "").replace('ำ', "\u{e4d}\u{e32}")
}

pub(super) fn width(text: &str) -> usize {
    displayed(text).width()
}

fn may_break_between(before: &str, after: &str) -> bool {
    let is_space = |grapheme: &str| grapheme == " " || grapheme == WORD_END;
    let is_ideograph = |grapheme: &str| grapheme.width() == 2 && !grapheme.contains('ำ');
    let clings = NEVER_STARTS_A_LINE.contains(after) || NEVER_ENDS_A_LINE.contains(before);
    !is_space(after)
        && (is_space(before) || (is_ideograph(before) || is_ideograph(after)) && !clings)
}

/// The pieces that should stay whole, each with the spaces that follow it.
fn words(text: &str) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    let mut before = "";
    for grapheme in text.graphemes(true) {
        match words.last_mut() {
            Some(word) if !may_break_between(before, grapheme) => word.push_str(grapheme),
            _ => words.push(grapheme.to_owned()),
        }
        before = grapheme;
    }
    words
}

/// Lines of at most `columns` columns. Only a word longer than a line is split.
pub(super) fn wrap(text: &str, columns: usize) -> Vec<String> {
    let fits = |text: &str| width(displayed(text).trim_end()) <= columns;
    let mut lines = Vec::new();
    for paragraph in text.lines() {
        let mut line = String::new();
        for word in words(paragraph) {
            let pieces = if fits(&word) {
                vec![word.as_str()]
            } else {
                word.graphemes(true).collect()
            };
            for piece in pieces {
                if !line.is_empty() && !fits(&format!("{line}{piece}")) {
                    lines.push(std::mem::take(&mut line));
                }
                line.push_str(piece);
            }
        }
        lines.push(line);
    }
    lines
        .iter()
        .map(|line| displayed(line).trim_end().to_owned())
        .collect()
}

/// Shortens a name to `columns` columns by leaving out its middle.
pub(super) fn elide(text: &str, columns: usize) -> String {
    let text = displayed(text);
    if text.width() <= columns {
        return text;
    }
    let head = leading(text.graphemes(true), columns / 2).concat();
    let mut tail = leading(
        text.graphemes(true).rev(),
        columns.saturating_sub(head.width() + 1),
    );
    tail.reverse();
    format!("{head}…{}", tail.concat())
}

fn leading<'a>(graphemes: impl Iterator<Item = &'a str>, columns: usize) -> Vec<&'a str> {
    let mut used = 0;
    let fits = |grapheme: &&str| {
        used += grapheme.width();
        used <= columns
    };
    graphemes.take_while(fits).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::proptest_config;

    #[test]
    fn english_breaks_at_spaces() {
        assert_eq!(
            wrap("five in a row\n\nwins", 7),
            ["five in", "a row", "", "wins"]
        );
    }

    #[test]
    fn chinese_never_overflows_or_starts_a_line_with_a_stop() {
        assert_eq!(wrap("先連成五子。獲勝", 11), ["先連成五", "子。獲勝"]);
    }

    #[test]
    fn thai_breaks_at_marked_word_ends_and_splits_sara_am() {
        assert_eq!(
            wrap("หมาก\u{200b}ดำ\u{200b}ชนะ", 7),
            ["หมากด\u{e4d}\u{e32}", "ชนะ"]
        );
    }

    #[test]
    fn a_long_name_keeps_both_ends() {
        assert_eq!(elide("/home/anna/saves/final.toml", 15), "/home/a…al.toml");
    }

    proptest! {
        #![proptest_config(proptest_config(300))]

        #[test]
        fn lines_fit_and_lose_nothing(text in "(a|word| |五|。|ดำ|\u{200b}|น้ำ){0,40}", columns in 2..30usize) {
            let lines = wrap(&text, columns);
            prop_assert!(lines.iter().all(|line| line.width() <= columns), "{lines:?}");
            prop_assert_eq!(lines.concat().replace(' ', ""), displayed(&text).replace(' ', ""));
        }
    }
}
