//! A file of Gomoku openings: one a line, as a move string or as Gomocup's offsets.

use super::transcript::point_at;
use super::{MAX_FILE_BYTES, ReadError, decode_text, excerpt, gomocup, move_string};
use crate::games::gomoku::Gomoku;
use crate::games::{Game, IllegalMove, Point, Size};
use crate::text::{Phrase, ToPhrase, tr};

/// The moves of each opening. All are legal from `start`, and leave a game to play.
pub(crate) fn read(bytes: &[u8], start: &Gomoku) -> Result<Vec<Vec<Point>>, ReadError> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(ReadError::TooLarge(MAX_FILE_BYTES));
    }
    let mut openings = Vec::new();
    for (line, text) in (1..).zip(decode_text(bytes).lines()) {
        let text = text.split('#').next().unwrap_or_default().trim();
        if !text.is_empty() {
            let opening = read_line(text, start);
            openings.push(opening.map_err(|reason| ReadError::Opening { line, reason })?);
        }
    }
    if openings.is_empty() {
        return Err(ReadError::NoOpenings);
    }
    Ok(openings)
}

fn read_line(text: &str, start: &Gomoku) -> Result<Vec<Point>, Phrase> {
    let size = start.size();
    let moves = match gomocup::numbers(text) {
        Some(offsets) => from_centre(&offsets, size),
        None => move_string::points(text, size).ok(),
    };
    let moves = moves.ok_or_else(|| tr!("unopened.not_an_opening", text = excerpt(text)))?;
    let mut game = start.clone();
    for &point in &moves {
        game.play(point).map_err(|error| match error {
            IllegalMove::OffBoard => tr!("unopened.opening_too_wide", size = size),
            other => other.to_phrase(),
        })?;
    }
    match game.outcome() {
        Some(_) => Err(IllegalMove::GameOver.to_phrase()),
        None => Ok(moves),
    }
}

fn from_centre(offsets: &[i64], size: Size) -> Option<Vec<Point>> {
    let centre = size.centre();
    let point = |&[right, down]: &[i64; 2]| {
        point_at(
            down.saturating_add(centre.row.into()),
            right.saturating_add(centre.column.into()),
        )
    };
    let (pairs, unpaired) = offsets.as_chunks();
    unpaired
        .is_empty()
        .then(|| pairs.iter().map(point).collect())
}
