//! Why a file cannot be read or written.

use super::format::Format;
use crate::games::{GameKind, SetupError};
use crate::text::{Phrase, ToPhrase, printable, tr};

/// Any text in here is already safe to print.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum ReadError {
    Empty,
    /// With the limit, in bytes.
    TooLarge(usize),
    TooDeep(usize),
    UnknownFormat,
    Syntax {
        line: usize,
        detail: String,
    },
    Unexpected {
        line: usize,
        text: String,
    },
    CutShort,
    Newer(i64),
    Missing(&'static str),
    WrongValue {
        key: &'static str,
        found: String,
        example: &'static str,
    },
    IllegalMove {
        number: usize,
        text: String,
        reason: Phrase,
    },
    EndedTwice,
    NoSuchPosition(usize),
    Go,
    OtherGame(String),
    NoSuchGame(usize),
    NoOpenings,
    Opening {
        line: usize,
        reason: Phrase,
    },
    Setup(SetupError),
}

impl ReadError {
    pub(super) fn illegal_move(number: usize, text: &str, reason: impl ToPhrase) -> Self {
        Self::IllegalMove {
            number,
            text: excerpt(text),
            reason: reason.to_phrase(),
        }
    }
}

impl ToPhrase for ReadError {
    fn to_phrase(&self) -> Phrase {
        match self {
            Self::Empty => tr!("unopened.empty"),
            Self::TooLarge(limit) => tr!("unopened.too_large", megabytes = limit >> 20),
            Self::TooDeep(depth) => tr!("unopened.too_deep", depth = depth),
            Self::UnknownFormat => tr!("unopened.unknown_format"),
            Self::Syntax { line, detail } => tr!("unopened.syntax", line = line, detail = detail),
            Self::Unexpected { line, text } => tr!("unopened.unexpected", line = line, text = text),
            Self::CutShort => tr!("unopened.cut_short"),
            Self::Newer(format) => tr!("unopened.newer", format = format),
            Self::Missing(key) => tr!("unopened.missing", key = key),
            Self::WrongValue {
                key,
                found,
                example,
            } => tr!(
                "unopened.wrong_value",
                key = key,
                found = found,
                example = example
            ),
            Self::IllegalMove {
                number,
                text,
                reason,
            } => tr!(
                "unopened.illegal_move",
                number = number,
                text = text,
                reason = reason
            ),
            Self::EndedTwice => tr!("unopened.ended_twice"),
            Self::NoSuchPosition(number) => tr!("unopened.no_such_position", number = number),
            Self::Go => tr!("unopened.go"),
            Self::OtherGame(number) => tr!("unopened.other_game", number = number),
            Self::NoSuchGame(count) => tr!("unopened.no_such_game", count = count),
            Self::NoOpenings => tr!("unopened.no_openings"),
            Self::Opening { line, reason } => tr!("unopened.opening", line = line, reason = reason),
            Self::Setup(cause) => cause.to_phrase(),
        }
    }
}

impl From<SetupError> for ReadError {
    fn from(error: SetupError) -> Self {
        Self::Setup(error)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum WriteError {
    OnlyGomoku(Format, GameKind),
    SetUpStones(Format),
}

impl ToPhrase for WriteError {
    fn to_phrase(&self) -> Phrase {
        match self {
            Self::OnlyGomoku(format, game) => tr!(
                "unwritten.only_gomoku",
                extension = format.extension(),
                game = game.label()
            ),
            Self::SetUpStones(format) => {
                tr!("unwritten.set_up_stones", extension = format.extension())
            }
        }
    }
}

/// As much of a file's text as a message should repeat.
pub(crate) fn excerpt(text: &str) -> String {
    const LONGEST: usize = 40;
    printable(&text.trim().chars().take(LONGEST).collect::<String>())
}

/// The line, from 1, that holds the byte at `offset`.
pub(super) fn line_at(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|&b| b == b'\n').count()
}
