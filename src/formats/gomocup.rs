//! The lines of the Gomocup protocol, for both of its ends.

use super::error::excerpt;
use super::transcript::point_at;
use crate::games::gomoku::Rule;
use crate::games::{Point, Size};

pub(crate) const SWAP: &str = "SWAP";

const EXACTLY_FIVE: i64 = 1;
const RENJU: i64 = 4;
/// Caro's own bit, and that for exactly five. Alone, the bit means a Caro that an overline wins.
const CARO: i64 = 8 | EXACTLY_FIVE;
/// Yixin-Board's rule bit for renju. For other managers it means a game that goes on after a five.
const YIXIN_RENJU: i64 = 2;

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
        /// Only Yixin-Board gives `START` two sides.
        has_both_sides: bool,
    },
    Restart,
    Takeback(Point),
    Begin,
    Turn(Point),
    /// Stones follow, up to `DONE`.
    Board,
    /// The stones of a Swap2 opening follow, up to `DONE`.
    Swap2Board,
    /// Move now.
    Stop,
    Yixin(Extension),
    /// `INFO key value`, with the key in lower case. Every key that we use has a numeric value.
    Info(String, Option<i64>),
    About,
    End,
    /// A known command with wrong arguments, and the reason.
    Malformed(&'static str),
    Unknown(String),
}

/// The commands that Yixin-Board adds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Extension {
    /// As [`Request::Board`], but no move is asked for.
    Board,
    Stop,
    /// Search for so many best moves.
    Best(usize),
    /// Find this many moves that bring the score nearest to a target.
    Balance {
        moves: usize,
        score: i32,
    },
    ShowForbidden,
    ShowInfo,
    ClearTable,
    /// A step of Swap2, on a board that holds so many stones.
    Swap2 {
        stones: usize,
    },
    /// A step of the Soosyrv opening rule.
    Soosyrv,
}

impl Request {
    pub(crate) fn parse(line: &str) -> Self {
        let (command, rest) = first_word(line);
        let with_point = |request: fn(Point) -> Self| {
            read_point(rest).map_or(Self::Malformed("a point is written x,y"), request)
        };
        let balance = |moves| match rest.parse() {
            Ok(score) => Self::Yixin(Extension::Balance { moves, score }),
            Err(_) if rest.is_empty() => Self::Yixin(Extension::Balance { moves, score: 0 }),
            Err(_) => Self::Malformed("give the score to aim for, as in YXBALANCEONE 0"),
        };
        match command.to_ascii_uppercase().as_str() {
            name @ ("START" | "RECTSTART") => match numbers(rest).as_deref() {
                Some(sides @ (&[width @ height] | &[width, height])) => Self::Start {
                    width,
                    height,
                    has_both_sides: name == "START" && sides.len() > 1,
                },
                _ => Self::Malformed("give the board's size, as in START 15"),
            },
            "RESTART" => Self::Restart,
            "TAKEBACK" => with_point(Self::Takeback),
            "BEGIN" => Self::Begin,
            "TURN" => with_point(Self::Turn),
            "BOARD" => Self::Board,
            "SWAP2BOARD" => Self::Swap2Board,
            "INFO" => {
                let (key, value) = first_word(rest);
                // A number that is too large saturates. As a limit, it means the same.
                let value = value.parse::<f64>().ok().map(|value| value as i64);
                Self::Info(key.to_ascii_lowercase(), value)
            }
            "STOP" => Self::Stop,
            "YXSTOP" => Self::Yixin(Extension::Stop),
            "YXBOARD" => Self::Yixin(Extension::Board),
            "YXNBEST" => match rest.parse() {
                Ok(count @ 1..) => Self::Yixin(Extension::Best(count)),
                _ => Self::Malformed("give the number of moves, as in YXNBEST 3"),
            },
            "YXBALANCEONE" => balance(1),
            "YXBALANCETWO" => balance(2),
            "YXSHOWFORBID" => Self::Yixin(Extension::ShowForbidden),
            "YXSHOWINFO" => Self::Yixin(Extension::ShowInfo),
            "YXHASHCLEAR" => Self::Yixin(Extension::ClearTable),
            "YXSWAP2STEP1" => Self::Yixin(Extension::Swap2 { stones: 0 }),
            "YXSWAP2STEP2" => Self::Yixin(Extension::Swap2 { stones: 3 }),
            "YXSWAP2STEP3" => Self::Yixin(Extension::Swap2 { stones: 5 }),
            // That is how Yixin-Board spells it.
            name if name.starts_with("YXSOOSORVSTEP") => Self::Yixin(Extension::Soosyrv),
            "ABOUT" => Self::About,
            "END" => Self::End,
            _ => Self::Unknown(excerpt(command)),
        }
    }

    /// Whether it asks an engine that is thinking to move at once.
    pub(crate) fn is_interruption(&self) -> bool {
        match self {
            Self::Info(key, value) => key == "timeout_turn" && *value == Some(0),
            request => matches!(request, Self::Stop | Self::Yixin(Extension::Stop)),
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
    /// In a Swap2 opening: it takes Black.
    Swap,
    /// In a Swap2 opening: two or three stones.
    Points(Vec<Point>),
    /// The answer to `ABOUT`.
    Identity,
    Error,
    Unknown,
    /// `MESSAGE`, `DEBUG` and similar lines, which need no reaction.
    Message,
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
            "" | "MESSAGE" | "DEBUG" | "INFO" => Self::Message,
            word if word.starts_with("NAME=") => Self::Identity,
            SWAP => Self::Swap,
            _ => match numbers(line).unwrap_or_default()[..] {
                [x, y] => Self::Move(point_at(y, x)),
                ref pairs @ ([_, _, _, _] | [_, _, _, _, _, _]) => Self::Points(
                    pairs
                        .chunks(2)
                        .map(|pair| point_at(pair[1], pair[0]))
                        .collect(),
                ),
                _ => Self::Nonsense,
            },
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

pub(crate) fn read_point(text: &str) -> Option<Point> {
    match numbers(text)?[..] {
        [x, y] => Some(point_at(y, x)),
        _ => None,
    }
}

pub(crate) fn write_point(point: Point) -> String {
    format!("{},{}", point.column, point.row)
}

/// The answer to `YXSHOWFORBID`.
pub(crate) fn write_forbidden(points: &[Point]) -> String {
    let digits: String = points
        .iter()
        .map(|point| format!("{:02}{:02}", point.column, point.row))
        .collect();
    format!("FORBID {digits}.")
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

pub(crate) fn write_swap2_board(stones: impl Iterator<Item = Point>) -> String {
    let lines: String = stones.map(|point| write_point(point) + "\n").collect();
    format!("SWAP2BOARD\n{lines}DONE")
}

pub(crate) fn write_start(size: Size) -> String {
    match (size.columns(), size.rows()) {
        (width, height) if width == height => format!("START {width}"),
        (width, height) => format!("RECTSTART {width},{height}"),
    }
}

/// The rule for the bits of `INFO rule`; `None` for continuous games and the unknown.
pub(crate) fn read_rule(bits: i64) -> Option<Rule> {
    match bits {
        0 => Some(Rule::Freestyle),
        EXACTLY_FIVE => Some(Rule::Standard),
        CARO => Some(Rule::Caro),
        _ => (bits & !EXACTLY_FIVE == RENJU).then_some(Rule::Renju),
    }
}

/// Like [`read_rule`], for a manager that uses Yixin-Board's commands.
pub(crate) fn read_yixin_rule(bits: i64) -> Option<Rule> {
    read_rule(if bits == YIXIN_RENJU { RENJU } else { bits })
}

pub(crate) fn write_rule(rule: Rule) -> i64 {
    match rule {
        Rule::Freestyle => 0,
        Rule::Standard => EXACTLY_FIVE,
        Rule::Renju => RENJU,
        Rule::Caro => CARO,
    }
}
