//! Why a file cannot be read or written. Each error displays in the player's language.

use thiserror::Error;

use super::{Format, MAX_FILE_BYTES, sgf};
use crate::games::{GameKind, SetupError};
use crate::text::{printable, tr};

/// Any text in here is already safe to print.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub(crate) enum ReadError {
    #[error("{}", tr!("unopened.empty"))]
    Empty,
    #[error("{}", tr!("unopened.too_large", megabytes = MAX_FILE_BYTES >> 20))]
    TooLarge,
    #[error("{}", tr!("unopened.too_deep", depth = sgf::MAX_DEPTH))]
    TooDeep,
    #[error("{}", tr!("unopened.unknown_format"))]
    UnknownFormat,
    #[error("{}", tr!("unopened.syntax", line = .line, detail = .detail))]
    Syntax { line: usize, detail: String },
    #[error("{}", tr!("unopened.unexpected", line = .line, text = .text))]
    Unexpected { line: usize, text: String },
    #[error("{}", tr!("unopened.cut_short"))]
    CutShort,
    #[error("{}", tr!("unopened.newer", format = .0))]
    Newer(i64),
    #[error("{}", tr!("unopened.missing", key = .0))]
    Missing(&'static str),
    #[error("{}", tr!("unopened.wrong_value", key = .key, found = .found, example = .example))]
    WrongValue {
        key: &'static str,
        found: String,
        example: &'static str,
    },
    #[error("{}", tr!("unopened.illegal_move", number = .number, text = .text, reason = .reason))]
    IllegalMove {
        number: usize,
        text: String,
        reason: String,
    },
    #[error("{}", tr!("unopened.ended_twice"))]
    EndedTwice,
    #[error("{}", tr!("unopened.go"))]
    Go,
    #[error("{}", tr!("unopened.other_game", number = .0))]
    OtherGame(String),
    #[error("{}", tr!("unopened.no_such_game", count = .0))]
    NoSuchGame(usize),
    #[error("{}", tr!("unopened.no_openings"))]
    NoOpenings,
    #[error("{}", tr!("unopened.opening", line = .line, reason = .reason))]
    Opening { line: usize, reason: String },
    #[error(transparent)]
    Setup(#[from] SetupError),
}

#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub(crate) enum WriteError {
    #[error("{}", tr!("unwritten.only_gomoku", extension = .0.extension(), game = .1.label()))]
    OnlyGomoku(Format, GameKind),
    #[error("{}", tr!("unwritten.set_up_stones", extension = .0.extension()))]
    SetUpStones(Format),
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
