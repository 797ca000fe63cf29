//! Piskvork's `.psq`: a header, `x,y,milliseconds` lines, then perhaps names and a league.

use super::error::excerpt;
use super::transcript::{MAX_MOVES, Transcript, as_moves_alone, point_at, rule_named_in};
use super::{Format, ReadError, WriteError, Written};
use crate::games::gomoku::{Gomoku, Rule, Stone};
use crate::games::{AnyMove, BySeat, Game, Outcome, Point, Seat, Size};
use crate::referee::{Participant, Record, StatedResult};
use crate::text::{fold_to_ascii, tr};

/// The characters that may separate fields. A spreadsheet may have replaced the commas.
const SEPARATORS: [char; 4] = [',', ';', '\t', '|'];
/// The prefix of a person's name. Piskvork takes any other name for an engine's file.
const PERSON: &str = "homo-";

/// What follows the moves.
#[derive(Default)]
struct Trailer<'a> {
    /// The players' names. Black's is first, unless the header says that the second seat began.
    names: Vec<&'a str>,
    /// 0 is a draw, 1 a win for whoever moved first after the opening, and 2 for the other.
    result: Option<i64>,
    league: &'a str,
}

pub(super) fn recognises(text: &str) -> bool {
    text.lines().any(is_header)
}

fn is_header(line: &str) -> bool {
    const NAME: &str = "piskvork";
    let start = trim_padding(line).get(..NAME.len());
    start.is_some_and(|start| start.eq_ignore_ascii_case(NAME))
}

/// Without the padding that a spreadsheet adds to a line or a field.
fn trim_padding(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || c == '"' || SEPARATORS.contains(&c))
}

pub(super) fn read(text: &str) -> Result<Transcript, ReadError> {
    let mut lines = (1..)
        .zip(text.lines().map(trim_padding))
        .filter(|(_, line)| !line.is_empty())
        .skip_while(|(_, line)| !is_header(line))
        .peekable();
    let (number, header) = lines.next().ok_or(ReadError::UnknownFormat)?;
    let (columns, rows) = sides_in(header).ok_or_else(|| ReadError::Unexpected {
        line: number,
        text: excerpt(header),
    })?;
    let (mut moves, mut first_timed) = (Vec::new(), None);
    while let Some((point, is_timed)) = lines.peek().and_then(|(_, line)| move_in(line)) {
        if moves.len() < MAX_MOVES {
            first_timed = first_timed.or(is_timed.then_some(moves.len()));
            moves.push(point);
        }
        lines.next();
    }
    let mut transcript = Transcript::new(Size::new(rows, columns)?, moves);
    transcript.prescribed = first_timed.unwrap_or(0);
    if let Some(&(number, line)) = lines.peek()
        && (looks_like_a_move(line) || lines.clone().any(|(_, line)| move_in(line).is_some()))
    {
        let note = tr!("read.not_a_move", line = number, text = excerpt(line));
        transcript.notes.push(note);
    } else {
        let second_seat_began = header.rsplit(SEPARATORS).next().and_then(self::number) == Some(1);
        Trailer::of(lines.map(|(_, line)| line)).add_trailer(
            &mut transcript,
            first_timed,
            second_seat_began,
        );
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
    let field = trim_padding(field);
    let folded = || field.chars().map(fold_to_ascii).collect::<String>();
    field.parse().or_else(|_| folded().parse()).ok()
}

/// The point on a move line, and whether the move has a time other than zero.
fn move_in(line: &str) -> Option<(Point, bool)> {
    let mut fields = line.split(SEPARATORS);
    let (x, y) = (number(fields.next()?)?, number(fields.next()?)?);
    let is_timed =
        fields.any(|time| time.contains(|c: char| matches!(fold_to_ascii(c), '1'..='9')));
    Some((point_at(y.saturating_sub(1), x.saturating_sub(1)), is_timed))
}

/// A line with three fields that starts with a digit must be a move, not a name or a result.
fn looks_like_a_move(line: &str) -> bool {
    line.starts_with(|c: char| c.is_ascii_digit()) && line.split(SEPARATORS).nth(2).is_some()
}

impl<'a> Trailer<'a> {
    fn of(lines: impl Iterator<Item = &'a str>) -> Self {
        const LONGEST: usize = 8;
        let mut trailer = Self::default();
        for line in lines.take(LONGEST) {
            match line.split_once(SEPARATORS) {
                Some((result, league)) if number(result).is_some() => {
                    (trailer.result, trailer.league) = (number(result), league)
                }
                _ => trailer.names.push(line),
            }
        }
        trailer
    }

    /// Adds the names and the result. The moves before `first_timed` are the prescribed opening.
    fn add_trailer(
        self,
        transcript: &mut Transcript,
        first_timed: Option<usize>,
        second_seat_began: bool,
    ) {
        transcript.rule = rule_named_in(self.league);
        let on_board = self.result.and_then(|_| transcript.outcome_on_board());
        // An engine's first move may also have no time, so the result on the board decides who
        // began.
        let beginner = match (self.result, on_board) {
            (Some(1), Some(Outcome::Win(winner))) => winner,
            (Some(2), Some(Outcome::Win(winner))) => winner.other(),
            _ => Seat::after(first_timed.unwrap_or(0)),
        };
        let said = match self.result {
            // inarow ends an unfinished game like this, and writes no times.
            Some(0) => first_timed.map(|_| Outcome::Draw),
            Some(1) => Some(Outcome::Win(beginner)),
            Some(2) => Some(Outcome::Win(beginner.other())),
            _ => None,
        };
        // If a timed game ended off the board, the side to move lost. Otherwise we misjudged the
        // opening.
        let to_move = Seat::after(transcript.main_length);
        let is_credible = |&said: &Outcome| first_timed.is_none() || said != Outcome::Win(to_move);
        transcript.stated = on_board
            .or(said.filter(is_credible))
            .map(StatedResult::from);

        if let [first, second, ..] = self.names[..] {
            let mut names =
                [first, second].map(|name| name.strip_prefix(PERSON).unwrap_or(name).to_owned());
            if second_seat_began {
                names.reverse();
            }
            transcript.names = BySeat(names);
        }
    }
}

pub(super) fn write(record: &Record, game: &Gomoku) -> Result<Written, WriteError> {
    let mut notes = Vec::new();
    let (width, height) = (game.size().columns(), game.size().rows());
    // Both players are written as people, so that Piskvork does not look for an engine.
    let mut lines = vec![format!("Piskvorky {width}x{height}, 0:0, 0")];
    for mv in as_moves_alone(record, game, Format::Psq, &mut notes)? {
        let AnyMove::Place(point) = mv else {
            return Err(WriteError::Pass(Format::Psq));
        };
        lines.push(format!("{},{},0", point.column + 1, point.row + 1));
    }
    let black = match game.setup().first() {
        Stone::Black => Seat::First,
        Stone::White => Seat::Second,
    };
    lines.extend([black, black.other()].map(|seat| {
        let player = record.player_in(seat);
        // With a separator in it, a name could pass for a move.
        let name = record.name_or_kind(player).replace(SEPARATORS, " ");
        let prefix = if record.players[player] == Participant::Human {
            PERSON
        } else {
            ""
        };
        let is_blank = trim_padding(&name).is_empty();
        format!("{prefix}{}", if is_blank { "?" } else { &name })
    }));
    let result = match record.outcome() {
        Some(Outcome::Win(seat)) if seat == black => 1,
        Some(Outcome::Win(_)) => 2,
        _ => 0,
    };
    if result == 0 && record.outcome() != game.outcome() {
        notes.push(tr!("write.no_result"));
    }
    let league = match game.rule() {
        Rule::Freestyle => "Freestyle",
        Rule::Standard => "Standard",
        Rule::Renju => "Renju",
        Rule::Caro => "Caro",
    };
    lines.push(format!("-1\r\n{result},{league}\r\n"));
    Ok(Written::of_text(lines.join("\r\n"), notes))
}
