//! Breaking text into lines by display width, in English, Chinese and Thai.

use textwrap::core::Word;
use textwrap::{Options, WordSeparator, WordSplitter};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use crate::text::WORD_END;

/// The text as it goes on the screen. Terminals disagree on the width of ำ, so it is split into its
/// two parts.
pub(crate) fn displayed(text: &str) -> String {
    text.replace(WORD_END, "").replace('ำ', "\u{e4d}\u{e32}")
}

pub(crate) fn width(text: &str) -> usize {
    displayed(text).width()
}

/// Splits after spaces and at Unicode's line breaks, which cover Chinese punctuation and the Thai
/// word marks. Textwrap's own Unicode splitter would bring in all of ICU.
fn words(line: &str) -> Box<dyn Iterator<Item = Word<'_>> + '_> {
    Box::new(line.split_inclusive(' ').flat_map(|run| {
        let is_latin = |c: char| c.is_ascii_graphic();
        let inside_path_or_flag =
            move |end: usize| run[..end].ends_with(is_latin) && run[end..].starts_with(is_latin);
        unicode_linebreak::linebreaks(run)
            .map(|(end, _)| end)
            .filter(move |&end| !inside_path_or_flag(end))
            .scan(0, |start, end| {
                Some(Word::from(&run[std::mem::replace(start, end)..end]))
            })
    }))
}

/// Lines of at most `columns` columns. Only a word longer than a line is split.
pub(crate) fn wrap(text: &str, columns: usize) -> Vec<String> {
    let options = Options::new(columns)
        .word_separator(WordSeparator::Custom(words))
        .word_splitter(WordSplitter::NoHyphenation);
    text.lines()
        .flat_map(|paragraph| textwrap::wrap(paragraph, &options))
        .map(|line| displayed(&line).trim_end().to_owned())
        .collect()
}

/// Shortens a name to `columns` columns by leaving out its middle.
pub(crate) fn elide(text: &str, columns: usize) -> String {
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
    fn chinese_never_ends_a_line_with_an_opening_bracket() {
        assert_eq!(wrap("先連「五子」", 8), ["先連「五", "子」"]);
        assert_eq!(wrap("先連「五子」", 6), ["先連", "「五", "子」"]);
    }

    #[test]
    fn paths_and_flags_stay_whole() {
        assert_eq!(
            wrap("try --save-games my/folder", 15),
            ["try", "--save-games", "my/folder"]
        );
        assert_eq!(wrap("Saved to /tmp/game", 12), ["Saved to", "/tmp/game"]);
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
        fn any_text_gives_a_line_for_each_paragraph(text: String, columns in 0..9usize) {
            prop_assert!(wrap(&text, columns).len() >= text.lines().count());
        }

        #[test]
        fn lines_fit_and_lose_nothing(text in "(a|word| |五|。|ดำ|\u{200b}|น้ำ){0,40}", columns in 2..30usize) {
            let lines = wrap(&text, columns);
            prop_assert!(lines.iter().all(|line| line.width() <= columns), "{lines:?}");
            prop_assert_eq!(lines.concat().replace(' ', ""), displayed(&text).replace(' ', ""));
        }
    }
}
