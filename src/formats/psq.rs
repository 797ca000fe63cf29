//! Piskvork's `.psq`: a header, `x,y,milliseconds` lines, then perhaps names and a league.

use super::error::excerpt;
use super::transcript::{MAX_MOVES, Transcript, as_moves_alone, point_at, rule_named_in};
use super::{Format, ReadError, WriteError, Written};
use crate::games::gomoku::{Gomoku, Rule, Stone};
use crate::games::{BySeat, Outcome, Point, Seat, Size};
use crate::referee::Record;
use crate::text::{fold_to_ascii, tr};

/// Spreadsheets rewrite the commas.
const SEPARATORS: [char; 4] = [',', ';', '\t', '|'];

pub(super) fn recognises(text: &str) -> bool {
    text.lines().any(is_header)
}

fn is_header(line: &str) -> bool {
    const NAME: &str = "piskvork";
    let start = bare(line).get(..NAME.len());
    start.is_some_and(|start| start.eq_ignore_ascii_case(NAME))
}

/// Without the padding that a spreadsheet adds to a line or a field.
fn bare(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || c == '"' || SEPARATORS.contains(&c))
}

pub(super) fn read(text: &str) -> Result<Transcript, ReadError> {
    let mut lines = (1..)
        .zip(text.lines().map(bare))
        .filter(|(_, line)| !line.is_empty())
        .skip_while(|(_, line)| !is_header(line))
        .peekable();
    let (number, header) = lines.next().ok_or(ReadError::UnknownFormat)?;
    let (columns, rows) = sides_in(header).ok_or_else(|| ReadError::Unexpected {
        line: number,
        text: excerpt(header),
    })?;
    let mut transcript = Transcript::new(Size::new(rows, columns)?, Vec::new());
    while let Some(point) = lines.peek().and_then(|(_, line)| point_in(line)) {
        if transcript.moves.len() < MAX_MOVES {
            transcript.moves.push(point);
        }
        lines.next();
    }
    if let Some(&(number, line)) = lines.peek()
        && (looks_like_a_move(line) || lines.clone().any(|(_, line)| point_in(line).is_some()))
    {
        let note = tr!("read.not_a_move", line = number, text = excerpt(line));
        transcript.notes.push(note);
    } else {
        read_trailer(lines.map(|(_, line)| line), &mut transcript);
    }
    Ok(transcript)
}

/// The width and the height in `Piskvorky 15x15, 11:11, 0`.
fn sides_in(header: &str) -> Option<(usize, usize)> {
    let (before, after) = header.split_once(['x', 'X', '×'])?;
    let not_a_digit = |c: char| !c.is_ascii_digit();
    let width = before.trim_end().rsplit(not_a_digit).next()?;
    let height = after.trim_start().split(not_a_digit).next()?;
    Some((width.parse().ok()?, height.parse().ok()?))
}

fn number(field: &str) -> Option<i64> {
    let field = bare(field);
    let folded = || field.chars().map(fold_to_ascii).collect::<String>();
    field.parse().or_else(|_| folded().parse()).ok()
}

/// The time is not used, so it may be written in any way, or left out.
fn point_in(line: &str) -> Option<Point> {
    let mut fields = line.split(SEPARATORS);
    let (x, y) = (number(fields.next()?)?, number(fields.next()?)?);
    Some(point_at(y.saturating_sub(1), x.saturating_sub(1)))
}

/// Three fields that start with a digit are no name, status or league.
fn looks_like_a_move(line: &str) -> bool {
    line.starts_with(|c: char| c.is_ascii_digit()) && line.split(SEPARATORS).nth(2).is_some()
}

fn read_trailer<'a>(lines: impl Iterator<Item = &'a str>, transcript: &mut Transcript) {
    const LONGEST_TRAILER: usize = 8;
    let mut others = Vec::new();
    for line in lines.take(LONGEST_TRAILER) {
        match line.split_once(SEPARATORS) {
            Some((result, league)) if number(result).is_some() => {
                transcript.rule = rule_named_in(league);
                if league.to_ascii_lowercase().contains("caro") {
                    transcript.notes.push(tr!("read.caro"));
                }
            }
            _ => others.push(line),
        }
    }
    if let [black, white, ..] = others[..] {
        transcript.names = BySeat::new(black.to_owned(), white.to_owned());
    }
}

pub(super) fn write(record: &Record, game: &Gomoku) -> Result<Written, WriteError> {
    let mut notes = Vec::new();
    let moves = as_moves_alone(record, game, Format::Psq, &mut notes)?;
    let size = game.size();
    let (cursor_x, cursor_y) = (size.centre().column + 1, size.centre().row + 1);
    let (width, height) = (size.columns(), size.rows());
    let mut lines = vec![format!(
        "Piskvorky {width}x{height}, {cursor_x}:{cursor_y}, 0"
    )];
    lines.extend(
        moves
            .iter()
            .map(|point| format!("{},{},0", point.column + 1, point.row + 1)),
    );
    let black = match game.setup().first() {
        Stone::Black => Seat::First,
        Stone::White => Seat::Second,
    };
    // With a separator in it, a name could pass for a move.
    lines.extend([black, black.other()].map(|seat| {
        let name = record
            .name_or_kind(record.player_in(seat))
            .replace(SEPARATORS, " ");
        if bare(&name).is_empty() {
            "?".to_owned()
        } else {
            name
        }
    }));
    let result = match record.outcome() {
        Some(Outcome::Win(seat)) if seat == black => 1,
        Some(Outcome::Win(_)) => 2,
        _ => 0,
    };
    let league = match game.rule() {
        Rule::Freestyle => "Freestyle",
        Rule::Standard => "Standard",
        Rule::Renju => "Renju",
    };
    lines.push(format!("-1\r\n{result},{league}\r\n"));
    Ok(Written {
        text: lines.join("\r\n"),
        notes,
    })
}
