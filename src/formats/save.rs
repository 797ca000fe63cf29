//! Our own saved games: a setup and its moves, in TOML.

use toml::{Table, Value};

use super::error::{excerpt, line_at};
use super::record::clean_name;
use super::{Participant, ReadError, Record};
use crate::games::bingo::{self, Bingo, Card};
use crate::games::gomoku::{self, Gomoku, Rule, Stone};
use crate::games::tictactoe::{Mark, TicTacToe};
use crate::games::{AnyGame, BySeat, ConcessionReason, Game, GameKind, History, Point, Seat, Size};
use crate::text::{ToPhrase, printable};

/// The version that we write, and the newest that we read.
const FORMAT: i64 = 1;

const STONES: [(&str, Stone); 2] = [("black", Stone::Black), ("white", Stone::White)];
const MARKS: [(&str, Mark); 2] = [("X", Mark::X), ("O", Mark::O)];
const REASONS: [(&str, ConcessionReason); 2] = [
    ("resignation", ConcessionReason::Resignation),
    ("forfeit", ConcessionReason::Forfeit),
];

pub(crate) fn write(record: &Record) -> String {
    let history = &record.history;
    let players = record.players.0.map(|player| player.to_string());
    let mut lines = vec![
        entry("format", FORMAT),
        entry("game", history.position().kind().to_string()),
    ];
    lines.extend(record.id.as_deref().map(|id| entry("id", id)));
    lines.extend(record.started.as_deref().map(|at| entry("started", at)));
    lines.push(entry("players", players.to_vec()));
    if record.names != BySeat::default() {
        lines.push(entry("names", record.names.0.to_vec()));
    }
    if record.assisted {
        lines.push(entry("assisted", true));
    }
    lines.push(entry("moves", history.move_names()));
    lines.push("\n[setup]\n".to_owned());
    lines.extend(write_setup(history.position()));
    if let Some(end) = history.concession() {
        lines.push("\n[end]\n".to_owned());
        lines.push(entry("reason", word_for(&REASONS, end.reason)));
        lines.push(entry("loser", end.loser.to_string()));
    }
    lines.concat()
}

fn entry(key: &str, value: impl Into<Value>) -> String {
    format!("{key} = {}\n", value.into())
}

fn word_for<T: PartialEq>(words: &[(&'static str, T)], value: T) -> &'static str {
    let found = words.iter().find(|(_, known)| *known == value);
    found.expect("each value has its word").0
}

fn write_setup(game: &AnyGame) -> Vec<String> {
    match game {
        AnyGame::Bingo(game) => {
            let cards = Seat::BOTH.map(|seat| {
                let numbers = game.card(seat).numbers().iter().map(|number| number.get());
                format!("    {},\n", Value::from(numbers.collect::<Vec<_>>()))
            });
            vec![
                entry("lines", game.setup().lines()),
                entry("hidden", game.setup().hidden()),
                format!("cards = [\n{}]\n", cards.concat()),
            ]
        }
        AnyGame::TicTacToe(game) => {
            let mark = word_for(&MARKS, game.mark_of(Seat::First));
            vec![entry("first_mark", mark)]
        }
        AnyGame::Gomoku(game) => {
            let setup = game.setup();
            let mut lines = vec![
                entry("size", setup.size().to_string()),
                entry("rule", setup.rule().to_string()),
            ];
            if *setup != gomoku::Setup::new(setup.size(), setup.rule()) {
                for (key, stone) in STONES {
                    let names = setup.stones(stone).iter().map(|&at| game.move_name(at));
                    lines.push(entry(key, names.collect::<Vec<_>>()));
                }
                lines.push(entry("to_move", word_for(&STONES, setup.first())));
            }
            lines
        }
    }
}

/// Whether `text` is meant as a save, however damaged.
pub(super) fn recognises(text: &str) -> bool {
    text.lines()
        .filter_map(|line| line.split_once('='))
        .any(|(key, _)| ["format", "game", "moves"].contains(&key.trim().trim_matches(['"', '\''])))
}

/// Replays the moves through the rules, so no file yields an illegal position.
pub(crate) fn read(text: &str) -> Result<Record, ReadError> {
    let table: Table = text
        .parse()
        .map_err(|error: toml::de::Error| ReadError::Syntax {
            line: line_at(text, error.span().map_or(0, |span| span.start)),
            detail: printable(error.message()),
        })?;
    let file = Fields(Some(&table));
    let format = file.required("format", "1", |value| {
        word(value)?.parse::<i64>().ok().filter(|&n| n >= 1)
    })?;
    if format > FORMAT {
        return Err(ReadError::Newer(format));
    }
    let kind = file.required("game", "bingo, tictactoe, gomoku", |value| {
        value.as_str()?.trim().parse::<GameKind>().ok()
    })?;
    let players = file.optional("players", r#"["human", "medium"]"#, |value| {
        pair(value, |player| Participant::parse(&word(player)?, kind))
    })?;
    let moves = file.required("moves", r#"["h8", "i9"]"#, |value| list(value, word))?;
    let mut history = replay(read_setup(kind, file.table("setup")?)?, &moves)?;
    read_end(file.table("end")?, &mut history)?;
    let names = file.optional("names", r#"["Ann", "Bo"]"#, |value| {
        pair(value, |name| Some(clean_name(&word(name)?)))
    })?;
    let safe_word = |value: &Value| Some(printable(&word(value)?));
    Ok(Record {
        history,
        players: players.unwrap_or(BySeat([Participant::Human; 2])),
        names: names.unwrap_or_default(),
        id: file.optional("id", r#""5f3a9c""#, safe_word)?,
        started: file.optional("started", "2026-03-14T09:26:53+07:00", safe_word)?,
        assisted: file.flag("assisted")?,
    })
}

fn replay(start: AnyGame, moves: &[String]) -> Result<History<AnyGame>, ReadError> {
    let mut history = History::new(start);
    for (number, name) in (1..).zip(moves) {
        let illegal = |reason: &dyn ToPhrase| ReadError::IllegalMove {
            number,
            text: excerpt(name),
            reason: reason.to_phrase(),
        };
        let parsed = history.position().parse_move(name);
        let mv = parsed.map_err(|error| illegal(&error))?;
        history.play(mv).map_err(|error| illegal(&error))?;
    }
    Ok(history)
}

fn read_setup(kind: GameKind, setup: Fields) -> Result<AnyGame, ReadError> {
    Ok(match kind {
        GameKind::Bingo => {
            let byte = |value: &Value| word(value)?.parse::<u8>().ok();
            let BySeat([first, second]) =
                setup.required("cards", "[[1, 2, ... 25], [25, 24, ... 1]]", |value| {
                    pair(value, |card| list(card, byte))
                })?;
            let lines = setup.optional("lines", "1, 2, 3, 4, 5", byte)?;
            let setup = bingo::Setup::new(Card::new(&first)?, Card::new(&second)?)
                .with_lines(lines.unwrap_or(1))?
                .with_hidden(setup.flag("hidden")?);
            Bingo::new(setup).into()
        }
        GameKind::TicTacToe => {
            let mark = setup.optional("first_mark", "X, O", |value| one_of(&MARKS, value))?;
            TicTacToe::new(mark.unwrap_or(Mark::X)).into()
        }
        GameKind::Gomoku => {
            let size: Size = setup.required("size", r#""1x1" ... "26x26""#, |value| {
                word(value)?.parse().ok()
            })?;
            let rule = setup.optional("rule", "freestyle, standard, renju", |value| {
                value.as_str()?.trim().parse::<Rule>().ok()
            })?;
            let stones = |key| -> Result<Vec<Point>, ReadError> {
                let point = |value: &Value| size.parse_point(value.as_str()?).ok();
                let points = setup.optional(key, r#"["a1", "b2"]"#, |value| list(value, point))?;
                Ok(points.unwrap_or_default())
            };
            let first = setup.optional("to_move", "black, white", |v| one_of(&STONES, v))?;
            let setup = gomoku::Setup::new(size, rule.unwrap_or_default()).with_stones(
                &stones("black")?,
                &stones("white")?,
                first.unwrap_or(Stone::Black),
            )?;
            Gomoku::new(setup).into()
        }
    })
}

fn read_end(end: Fields, history: &mut History<AnyGame>) -> Result<(), ReadError> {
    if end.0.is_none_or(Table::is_empty) {
        return Ok(());
    }
    let reason = end.required("reason", "resignation, forfeit", |v| one_of(&REASONS, v))?;
    let loser = end.required("loser", "first, second", |value| {
        word(value)?.trim().parse().ok()
    })?;
    history
        .concede(loser, reason)
        .map_err(|_| ReadError::EndedTwice)
}

/// A table that may be absent, read so that each error names its key.
#[derive(Clone, Copy)]
struct Fields<'a>(Option<&'a Table>);

impl<'a> Fields<'a> {
    fn optional<T>(
        self,
        key: &'static str,
        example: &'static str,
        convert: impl FnOnce(&'a Value) -> Option<T>,
    ) -> Result<Option<T>, ReadError> {
        let Some(value) = self.0.and_then(|table| table.get(key)) else {
            return Ok(None);
        };
        let converted = convert(value).ok_or_else(|| ReadError::WrongValue {
            key,
            found: excerpt(&value.to_string()),
            example,
        });
        converted.map(Some)
    }

    fn required<T>(
        self,
        key: &'static str,
        example: &'static str,
        convert: impl FnOnce(&'a Value) -> Option<T>,
    ) -> Result<T, ReadError> {
        self.optional(key, example, convert)?
            .ok_or(ReadError::Missing(key))
    }

    fn flag(self, key: &'static str) -> Result<bool, ReadError> {
        let flag = self.optional(key, "true, false", Value::as_bool)?;
        Ok(flag.unwrap_or(false))
    }

    fn table(self, key: &'static str) -> Result<Self, ReadError> {
        self.optional(key, "{ ... }", Value::as_table).map(Fields)
    }
}

/// People who edit a save write `17` as readily as `"17"`.
fn word(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Integer(number) => Some(number.to_string()),
        Value::Datetime(time) => Some(time.to_string()),
        _ => None,
    }
}

fn one_of<T: Copy>(words: &[(&str, T)], value: &Value) -> Option<T> {
    let text = value.as_str()?.trim();
    let found = words
        .iter()
        .find(|(word, _)| word.eq_ignore_ascii_case(text));
    found.map(|&(_, value)| value)
}

fn list<T>(value: &Value, item: impl Fn(&Value) -> Option<T>) -> Option<Vec<T>> {
    value.as_array()?.iter().map(item).collect()
}

fn pair<T>(value: &Value, item: impl Fn(&Value) -> Option<T>) -> Option<BySeat<T>> {
    list(value, item)?.try_into().ok().map(BySeat)
}
