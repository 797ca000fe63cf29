//! Moves in a row, as in `h8i9j10`.

use super::error::excerpt;
use super::transcript::{MAX_MOVES, as_moves_alone, players_and_result_lost, point_at};
use super::{Format, ReadError, WriteError, Written};
use crate::games::gomoku::{Gomoku, Rule, Setup};
use crate::games::{AnyMove, Game, Point, Size};
use crate::referee::Record;
use crate::text::{fold_to_ascii, tr};

/// Stands for a game without moves, which would otherwise be an empty file.
pub(super) const NO_MOVES: &str = "-";

/// A point by its letter and number, before the board's height is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct NamedPoint {
    column: u8,
    from_bottom: u8,
}

impl NamedPoint {
    pub(super) fn on(self, size: Size) -> Point {
        let row = i64::from(size.rows()) - i64::from(self.from_bottom);
        point_at(row, self.column.into())
    }

    /// The distance in king's moves.
    pub(super) fn distance(self, other: Self) -> u8 {
        self.column
            .abs_diff(other.column)
            .max(self.from_bottom.abs_diff(other.from_bottom))
    }
}

/// The points that `text` names, in order. They may be illegal, or off the board.
pub(crate) fn points(text: &str, size: Size) -> Result<Vec<Point>, ReadError> {
    let mut points = Vec::new();
    for (number, line) in (1..).zip(text.lines()) {
        for word in words(&normalise_line(line)) {
            let named =
                points_in_word(word).ok_or_else(|| not_a_move(word, number, points.is_empty()))?;
            points.extend(
                named
                    .into_iter()
                    .take(MAX_MOVES - points.len())
                    .map(|point| point.on(size)),
            );
        }
    }
    Ok(points)
}

/// A line without its comment, in lower case and with plain letters and digits.
pub(super) fn normalise_line(line: &str) -> String {
    let before_comment = line.split('#').next().unwrap_or_default();
    before_comment
        .chars()
        .map(|c| fold_to_ascii(c).to_ascii_lowercase())
        .collect()
}

/// The words of `text`, without punctuation and move numbers.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|c: char| c.is_whitespace() || ",;.:()[]-_\"'、".contains(c));
    words.filter(|word| !word.bytes().all(|byte| byte.is_ascii_digit()))
}

/// The points of a word such as `h8i9`; `None` if it holds anything else.
pub(super) fn points_in_word(mut word: &str) -> Option<Vec<NamedPoint>> {
    let mut points = Vec::new();
    while let Some(letter) = word.bytes().next() {
        let rest = letter.is_ascii_lowercase().then(|| &word[1..])?;
        word = rest.trim_start_matches(|c: char| c.is_ascii_digit());
        let from_bottom = rest[..rest.len() - word.len()].parse().ok()?;
        if points.len() < MAX_MOVES {
            points.push(NamedPoint {
                column: letter - b'a',
                from_bottom,
            });
        }
    }
    Some(points)
}

/// The error for a word that is not a move. If it is the first, the text is probably not a game.
pub(super) fn not_a_move(word: &str, line: usize, is_first: bool) -> ReadError {
    match is_first {
        true => ReadError::UnknownFormat,
        false => ReadError::Unexpected {
            line,
            text: excerpt(word),
        },
    }
}

pub(super) fn write(record: &Record, game: &Gomoku) -> Result<Written, WriteError> {
    let mut notes = Vec::new();
    let name = |mv| match mv {
        AnyMove::Place(point) => game.move_name(point),
        _ => format!(" {} ", AnyMove::PASS_NAME),
    };
    let moves: String = as_moves_alone(record, game, Format::MoveString, &mut notes)?
        .into_iter()
        .map(name)
        .collect();
    if game.size() != Setup::DEFAULT_SIZE {
        notes.push(tr!("write.no_size", size = game.size()));
    }
    if game.rule() != Rule::default() {
        notes.push(tr!("write.no_rule", rule = game.rule().to_string()));
    }
    notes.extend(players_and_result_lost(record, game));
    let text = Some(moves.trim()).filter(|_| !moves.is_empty());
    let text = format!("{}\n", text.unwrap_or(NO_MOVES));
    Ok(Written::of_text(text, notes))
}
