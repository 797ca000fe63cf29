//! The lines of the Gomocup protocol, for both of its ends.

use super::error::excerpt;
use super::transcript::point_at;
use crate::games::gomoku::Rule;
use crate::games::{Point, Size};

const EXACTLY_FIVE: i64 = 1;
const RENJU: i64 = 4;

/// Whose stone a `BOARD` line names, as the engine sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Owner {
    Engine = 1,
    Opponent = 2,
}

/// A line from the manager.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Request {
    Start {
        width: i64,
        height: i64,
    },
    Restart,
    Takeback(Point),
    Begin,
    Turn(Point),
    /// Stones follow, up to `DONE`.
    Board,
    /// The key is in lower case. No key that we know takes anything but a number.
    Info(String, Option<i64>),
    About,
    End,
    /// A known command with the wrong arguments, and why they are.
    Malformed(&'static str),
    Unknown(String),
}

impl Request {
    pub(crate) fn parse(line: &str) -> Self {
        let (command, rest) = first_word(line);
        let with_point = |request: fn(Point) -> Self| {
            read_point(rest).map_or(Self::Malformed("a point is written x,y"), request)
        };
        match command.to_ascii_uppercase().as_str() {
            "START" | "RECTSTART" => match numbers(rest).as_deref() {
                Some(&[width @ height] | &[width, height]) => Self::Start { width, height },
                _ => Self::Malformed("give the board's size, as in START 15"),
            },
            "RESTART" => Self::Restart,
            "TAKEBACK" => with_point(Self::Takeback),
            "BEGIN" => Self::Begin,
            "TURN" => with_point(Self::Turn),
            "BOARD" => Self::Board,
            "INFO" => {
                let (key, value) = first_word(rest);
                // Too large a number saturates, which for a limit means the same.
                let value = value.parse::<f64>().ok().map(|value| value as i64);
                Self::Info(key.to_ascii_lowercase(), value)
            }
            "ABOUT" => Self::About,
            "END" => Self::End,
            _ => Self::Unknown(excerpt(command)),
        }
    }
}

/// A line from the engine.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Reply {
    Ok,
    Move(Point),
    /// A move that the engine makes only once it is told to `PLAY` it.
    Suggestion(Point),
    /// The answer to `ABOUT`.
    Identity,
    Error,
    Unknown,
    /// `MESSAGE`, `DEBUG` and the like, which ask for nothing.
    Chatter,
    Nonsense,
}

impl Reply {
    pub(crate) fn parse(line: &str) -> Self {
        let (word, rest) = first_word(line);
        match word.to_ascii_uppercase().as_str() {
            "OK" => Self::Ok,
            "SUGGEST" => read_point(rest).map_or(Self::Nonsense, Self::Suggestion),
            "ERROR" => Self::Error,
            "UNKNOWN" => Self::Unknown,
            "" | "MESSAGE" | "DEBUG" | "INFO" => Self::Chatter,
            word if word.starts_with("NAME=") => Self::Identity,
            _ => read_point(line).map_or(Self::Nonsense, Self::Move),
        }
    }
}

fn first_word(line: &str) -> (&str, &str) {
    let line = line.trim_start_matches('\u{feff}').trim();
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (word, rest.trim_start())
}

pub(super) fn numbers(text: &str) -> Option<Vec<i64>> {
    text.split(|c: char| c == ',' || c.is_whitespace())
        .filter(|word| !word.is_empty())
        .map(|word| word.parse().ok())
        .collect()
}

fn read_point(text: &str) -> Option<Point> {
    match numbers(text)?[..] {
        [x, y] => Some(point_at(y, x)),
        _ => None,
    }
}

pub(crate) fn write_point(point: Point) -> String {
    format!("{},{}", point.column, point.row)
}

/// A line between `BOARD` and `DONE`.
pub(crate) fn read_stone(line: &str) -> Option<(Point, Owner)> {
    match numbers(line)?[..] {
        [x, y, 1] => Some((point_at(y, x), Owner::Engine)),
        [x, y, 2] => Some((point_at(y, x), Owner::Opponent)),
        _ => None,
    }
}

pub(crate) fn write_stone(point: Point, owner: Owner) -> String {
    format!("{},{}", write_point(point), owner as u8)
}

pub(crate) fn write_start(size: Size) -> String {
    match (size.columns(), size.rows()) {
        (width, height) if width == height => format!("START {width}"),
        (width, height) => format!("RECTSTART {width},{height}"),
    }
}

/// The rule for the bits of `INFO rule`; `None` for continuous games, Caro and the unknown.
pub(crate) fn read_rule(bits: i64) -> Option<Rule> {
    match bits {
        0 => Some(Rule::Freestyle),
        EXACTLY_FIVE => Some(Rule::Standard),
        _ => (bits & !EXACTLY_FIVE == RENJU).then_some(Rule::Renju),
    }
}

pub(crate) fn write_rule(rule: Rule) -> i64 {
    match rule {
        Rule::Freestyle => 0,
        Rule::Standard => EXACTLY_FIVE,
        Rule::Renju => RENJU,
    }
}
