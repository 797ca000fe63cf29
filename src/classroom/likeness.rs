//! How close a student's answer must come to ours.

use super::script::{Exchange, Gist};
use crate::players::Returned;

/// Each check asks for no more than it is about, so that one slip costs one mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Likeness {
    /// The same stones in the same order, however the board is laid out.
    Stones,
    /// The same text, but for white space at the ends of lines.
    Text,
    /// The same, in the check that decides whether the others must fall back on the stones.
    Layout,
    /// A `str` just where one is due, whatever it says.
    Type,
    /// The same trailing spaces, if the text is otherwise the same.
    Spacing,
}

impl Likeness {
    pub(super) fn holds(self, ours: &Exchange, theirs: &Returned) -> bool {
        let (expected, got) = (ours.expected.as_str(), theirs.text.as_str());
        let is_same_text = trimmed_lines(expected).eq(trimmed_lines(got));
        match self {
            Self::Stones if ours.gist == Gist::Board => {
                got.trim().contains('\n') && stones(expected).eq(stones(got))
            }
            Self::Stones | Self::Text | Self::Layout => is_same_text,
            Self::Type => theirs.is_str == is_str(expected) && (theirs.is_str || is_constant(got)),
            Self::Spacing => !is_same_text || expected.lines().eq(got.lines().take(rows(expected))),
        }
    }
}

/// Whether Python should hold this answer as a `str`.
pub(super) fn is_str(expected: &str) -> bool {
    !is_constant(expected)
}

fn is_constant(text: &str) -> bool {
    ["None", "True", "False"].contains(&text)
}

fn trimmed_lines(text: &str) -> impl Iterator<Item = &str> {
    text.trim_end().lines().map(str::trim_end)
}

fn rows(text: &str) -> usize {
    text.lines().count()
}

fn stones(board: &str) -> impl Iterator<Item = char> {
    board.chars().filter(|c| matches!(c, 'B' | 'W'))
}
