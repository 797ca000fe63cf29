//! How close a student's answer must come to ours.

use super::script::{CommandKind, Exchange};
use crate::players::Returned;

/// How closely an answer must match. Each check asks only for its own topic, so one error costs one
/// mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Comparison {
    /// The same stones in the same order, however the board is laid out.
    Stones,
    /// The same text, but for white space at the ends of lines.
    Text,
    /// Like `Text`, for the check that decides whether the others compare only the stones.
    Layout,
    /// The answer is a `str` exactly when it should be, whatever its text.
    Type,
    /// The same trailing spaces, if the text is otherwise the same.
    Spacing,
}

impl Comparison {
    pub(super) fn answers_match(self, ours: &Exchange, theirs: &Returned) -> bool {
        let (expected, got) = (ours.expected.as_str(), theirs.text.as_str());
        let is_same_text = trimmed_lines(expected).eq(trimmed_lines(got));
        match self {
            Self::Stones if ours.kind == CommandKind::Board => {
                got.trim().contains('\n') && stones(expected).eq(stones(got))
            }
            Self::Stones | Self::Text | Self::Layout => is_same_text,
            Self::Type => theirs.is_str == is_str(expected) && (theirs.is_str || is_constant(got)),
            Self::Spacing => !is_same_text || expected.lines().eq(got.lines().take(rows(expected))),
        }
    }
}

/// Whether the `expected` answer should be a Python `str`.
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
