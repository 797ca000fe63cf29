//! Yixin-Board's `.sav`: the rows, the columns and the number of moves, and then `row column` for
//! each move, counted from 0 at the top left.

use super::ReadError;
use super::transcript::{Transcript, point_at};
use crate::games::Size;
use crate::text::{fold_to_ascii, tr};

const HEADER_LINES: usize = 3;

/// The lines that are not blank, each with its number.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..)
        .zip(text.lines())
        .filter(|(_, line)| !line.trim().is_empty())
}

/// The numbers on a line, if it holds `N` of them and nothing else.
fn numbers<const N: usize>(line: &str) -> Option<[i64; N]> {
    let line = String::from_iter(line.chars().map(fold_to_ascii));
    let words = line.split(|c: char| c.is_whitespace() || ",;".contains(c));
    let numbers: Option<Vec<_>> = words
        .filter(|word| !word.is_empty())
        .map(|word| word.parse().ok())
        .collect();
    numbers?.try_into().ok()
}

fn header(text: &str) -> Option<[usize; HEADER_LINES]> {
    let number = |(_, line)| usize::try_from(numbers::<1>(line)?[0]).ok();
    let header: Option<Vec<_>> = lines(text).take(HEADER_LINES).map(number).collect();
    header?.try_into().ok()
}

pub(super) fn recognises(text: &str) -> bool {
    header(text).is_some()
}

pub(super) fn read(text: &str) -> Result<Transcript, ReadError> {
    let [rows, columns, count] = header(text).ok_or(ReadError::UnknownFormat)?;
    let mut moves = Vec::new();
    for (number, line) in lines(text).skip(HEADER_LINES) {
        let point = numbers(line).filter(|_| moves.len() < count);
        let [row, column] = point.ok_or_else(|| ReadError::unexpected(number, line))?;
        moves.push(point_at(row, column));
    }
    let is_cut_short = moves.len() < count;
    let mut transcript = Transcript::new(Size::new(rows, columns)?, moves);
    transcript
        .notes
        .extend(is_cut_short.then(|| tr!("read.cut_short")));
    Ok(transcript)
}
