//! Moves in a row, as in `h8i9j10`.

use super::error::excerpt;
use super::transcript::{MAX_MOVES, Transcript, as_moves_alone, point_at};
use super::{Format, ReadError, WriteError, Written};
use crate::games::gomoku::{Gomoku, Rule, Setup};
use crate::games::{Game, Point, Size};
use crate::referee::{ByPlayer, Participant, Record};
use crate::text::{fold_to_ascii, tr};

/// Stands for a game without moves, which would otherwise be an empty file.
const NO_MOVES: &str = "-";
/// The boards that are tried, smallest first, when nobody has named one.
const USUAL_SIZES: [Size; 3] = [
    Setup::DEFAULT_SIZE,
    Size::square(20),
    Size::square(Size::MAX_SIDE),
];

/// A move before the board's height is known.
#[derive(Clone, Copy)]
struct Named {
    column: u8,
    from_bottom: u8,
}

impl Named {
    fn on(self, size: Size) -> Point {
        let row = i64::from(size.rows()) - i64::from(self.from_bottom);
        point_at(row, self.column.into())
    }
}

/// The points that `text` names, in order. They may be illegal, or off the board.
pub(crate) fn points(text: &str, size: Size) -> Result<Vec<Point>, ReadError> {
    Ok(scan(text)?.into_iter().map(|mv| mv.on(size)).collect())
}

pub(super) fn read(text: &str, size: Option<Size>) -> Result<Transcript, ReadError> {
    let named = scan(text)?;
    if named.is_empty() && text.trim() != NO_MOVES {
        return Err(ReadError::UnknownFormat);
    }
    let holds_all = |size: &Size| named.iter().all(|mv| size.contains(mv.on(*size)));
    let chosen = size
        .or_else(|| USUAL_SIZES.into_iter().find(holds_all))
        .unwrap_or(Setup::DEFAULT_SIZE);
    let mut transcript = Transcript::new(chosen, named.iter().map(|mv| mv.on(chosen)).collect());
    if size.is_none() && chosen != Setup::DEFAULT_SIZE {
        let note = tr!("read.size_guessed", size = chosen);
        transcript.notes.push(note);
    }
    Ok(transcript)
}

fn scan(text: &str) -> Result<Vec<Named>, ReadError> {
    let mut moves = Vec::new();
    for (number, line) in (1..).zip(text.lines()) {
        let before_comment = line.split('#').next().unwrap_or_default();
        let fold = |c| fold_to_ascii(c).to_ascii_lowercase();
        let line: String = before_comment.chars().map(fold).collect();
        for word in line.split(|c: char| c.is_whitespace() || ",;.:()[]-\"'、".contains(c)) {
            let is_move_number = word.bytes().all(|byte| byte.is_ascii_digit());
            if !is_move_number && scan_word(word, &mut moves).is_none() {
                return Err(match moves[..] {
                    [] => ReadError::UnknownFormat,
                    _ => ReadError::Unexpected {
                        line: number,
                        text: excerpt(word),
                    },
                });
            }
        }
    }
    Ok(moves)
}

/// Adds the moves of a word such as `h8i9`; `None` if it holds anything else.
fn scan_word(mut word: &str, moves: &mut Vec<Named>) -> Option<()> {
    while let Some(letter) = word.bytes().next() {
        let rest = letter.is_ascii_lowercase().then(|| &word[1..])?;
        word = rest.trim_start_matches(|c: char| c.is_ascii_digit());
        let from_bottom = rest[..rest.len() - word.len()].parse().ok()?;
        if moves.len() < MAX_MOVES {
            moves.push(Named {
                column: letter - b'a',
                from_bottom,
            });
        }
    }
    Some(())
}

pub(super) fn write(record: &Record, game: &Gomoku) -> Result<Written, WriteError> {
    let mut notes = Vec::new();
    let moves = as_moves_alone(record, game, Format::MoveString, &mut notes)?;
    let mut text: String = moves.iter().map(|&point| game.move_name(point)).collect();
    if moves.is_empty() {
        text.push_str(NO_MOVES);
    }
    text.push('\n');
    if game.size() != Setup::DEFAULT_SIZE {
        notes.push(tr!("write.no_size", size = game.size()));
    }
    if game.rule() != Rule::default() {
        notes.push(tr!("write.no_rule", rule = game.rule().to_string()));
    }
    let people = ByPlayer([Participant::Human; 2]);
    if record.names != ByPlayer::default() || record.players != people {
        notes.push(tr!("write.no_players"));
    }
    Ok(Written { text, notes })
}
