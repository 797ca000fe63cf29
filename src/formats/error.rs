//! Why a file cannot be read or written.

use super::as_text;
use super::format::Format;
use crate::games::{GameKind, ParseMoveError, SetupError, Size};
use crate::referee::{OpeningRule, Participant};
use crate::text::{Phrase, ToPhrase, printable, tr};

/// An example value for each key of a save, to show in errors.
const EXAMPLES: [(&str, &str); 17] = [
    ("format", "1"),
    ("game", "bingo, tictactoe, gomoku"),
    ("players", r#"["human", "medium"]"#),
    ("lines", "1, 2, 3, 4, 5"),
    ("first_mark", "X, O"),
    ("size", r#""1x1" ... "26x26""#),
    ("rule", "freestyle, standard, renju"),
    ("to_move", "black, white"),
    (
        "reason",
        "resignation, forfeit, double_forfeit, time, agreement",
    ),
    ("clock", r#""5", "3+2", "30s+1", "10s/move""#),
    ("opening_rule", "none, balanced, swap2, taraguchi10"),
    ("cards", "dealt, own"),
    ("unfilled", r#"["first", "second"]"#),
    ("draw_offered_by", "first, second"),
    ("loser", "first, second"),
    ("result", "first, second, draw"),
    ("cause", "resignation, time, forfeit, foul"),
];

/// Why a game cannot be read. Any text in it is already safe to print.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum ReadError {
    Cancelled,
    Empty,
    /// The file is larger than this many bytes.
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
    MissingRows,
    /// A line of a diagram that is not a row of so many points.
    UnevenRow {
        line: usize,
        points: usize,
        text: String,
    },
    NoMovesInLink,
    Newer(u32),
    Missing(&'static str),
    WrongValue {
        key: &'static str,
        found: String,
        example: &'static str,
    },
    WrongPlayer(Participant, GameKind),
    IllegalMove {
        number: usize,
        text: String,
        reason: Phrase,
    },
    IllegalChoice {
        after: usize,
        text: String,
        reason: Phrase,
    },
    UnsuitableOpening(OpeningRule),
    EndedTwice,
    NoSuchPosition(usize),
    /// A line of a save's `[tree]` that makes no sense.
    NotInTree(String),
    Go,
    OtherGame(String),
    NoSuchGame(usize),
    NoOpenings,
    Opening {
        line: usize,
        reason: Phrase,
    },
    Setup(SetupError),
    /// A set-up stone names no point.
    Stone(ParseMoveError),
}

impl ReadError {
    /// The error for text on this line, counted from 1, that makes no sense there.
    pub(super) fn unexpected(line: usize, text: &str) -> Self {
        Self::Unexpected {
            line,
            text: excerpt(text),
        }
    }

    /// Converts a TOML error in a save. It names the key if that is known.
    pub(super) fn toml(file: &str, error: &toml::de::Error) -> Self {
        let is_missing = |key: &&str| error.message() == format!("missing field `{key}`");
        if let Some(key) = ["format", "game", "moves"].into_iter().find(is_missing) {
            return Self::Missing(key);
        }
        let span = error.span().unwrap_or_default();
        let line = line_at(file, span.start);
        let written = file
            .lines()
            .nth(line - 1)
            .and_then(|line| line.split_once('='));
        let known =
            |(key, _): (&str, _)| EXAMPLES.into_iter().find(|(name, _)| *name == key.trim());
        match written
            .and_then(known)
            .filter(|_| error.message() == as_text::INVALID)
        {
            Some((key, example)) => Self::WrongValue {
                key,
                found: excerpt(file.get(span).unwrap_or_default()),
                example,
            },
            None => Self::Syntax {
                line,
                detail: printable(error.message()),
            },
        }
    }

    pub(super) fn illegal_choice(after: usize, text: &str, reason: Phrase) -> Self {
        Self::IllegalChoice {
            after,
            text: excerpt(text),
            reason,
        }
    }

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
            Self::Cancelled => tr!("unopened.cancelled"),
            Self::Empty => tr!("unopened.empty"),
            Self::TooLarge(limit) => tr!("unopened.too_large", megabytes = limit >> 20),
            Self::TooDeep(depth) => tr!("unopened.too_deep", depth = depth),
            Self::UnknownFormat => tr!("unopened.unknown_format"),
            Self::Syntax { line, detail } => tr!("unopened.syntax", line = line, detail = detail),
            Self::Unexpected { line, text } => tr!("unopened.unexpected", line = line, text = text),
            Self::CutShort => tr!("unopened.cut_short"),
            Self::UnevenRow { line, points, text } => tr!(
                "unopened.uneven_row",
                line = line,
                count = points,
                text = text
            ),
            Self::MissingRows => tr!("unopened.missing_rows"),
            Self::NoMovesInLink => tr!("unopened.no_moves_in_link"),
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
            Self::WrongPlayer(player, game) => tr!(
                "usage.wrong_game",
                player = player.to_string(),
                game = game.label()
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
            Self::IllegalChoice {
                after,
                text,
                reason,
            } => tr!(
                "unopened.illegal_choice",
                number = *after,
                text = text,
                reason = reason
            ),
            Self::UnsuitableOpening(rule) => {
                tr!("unopened.unsuitable_opening", rule = rule.label())
            }
            Self::EndedTwice => tr!("unopened.ended_twice"),
            Self::NoSuchPosition(number) => tr!("unopened.no_such_position", number = number),
            Self::NotInTree(text) => tr!("unopened.not_in_tree", text = text),
            Self::Go => tr!("unopened.go"),
            Self::OtherGame(code) => tr!("unopened.other_game", code = code),
            Self::NoSuchGame(0) => tr!("unopened.no_games"),
            Self::NoSuchGame(count) => tr!("unopened.no_such_game", count = count),
            Self::NoOpenings => tr!("unopened.no_openings"),
            Self::Opening { line, reason } => tr!("unopened.opening", line = line, reason = reason),
            Self::Setup(cause) => cause.to_phrase(),
            Self::Stone(cause) => cause.to_phrase(),
        }
    }
}

impl From<ParseMoveError> for ReadError {
    fn from(error: ParseMoveError) -> Self {
        Self::Stone(error)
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
    Pass(Format),
    OnlyRead(Format),
    /// The format holds only this board.
    OnlySize(Format, Size),
    TooLarge(Format),
}

impl ToPhrase for WriteError {
    fn to_phrase(&self) -> Phrase {
        match self {
            Self::OnlyGomoku(format, game) => tr!(
                "unwritten.only_gomoku",
                extension = format.extension(),
                game = game.label()
            ),
            Self::OnlySize(format, size) => tr!(
                "unwritten.only_size",
                extension = format.extension(),
                size = size
            ),
            Self::Pass(format) => tr!("unwritten.pass", extension = format.extension()),
            Self::OnlyRead(format) => tr!("unwritten.only_read", extension = format.extension()),
            Self::TooLarge(format) => tr!(
                "unwritten.too_large",
                extension = format.extension(),
                megabytes = format.max_bytes() >> 20
            ),
            Self::SetUpStones(format) => {
                tr!("unwritten.set_up_stones", extension = format.extension())
            }
        }
    }
}

/// The start of `text`, short enough to quote in a message and safe to print.
pub(crate) fn excerpt(text: &str) -> String {
    const LONGEST: usize = 40;
    printable(&text.trim().chars().take(LONGEST).collect::<String>())
}

/// The line, from 1, that holds the byte at `offset`.
pub(crate) fn line_at(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|&b| b == b'\n').count()
}
