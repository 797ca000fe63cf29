//! The simulator's notation: rows are `A`.. from the top, and columns `a`.. from the left.

use std::iter::once;

use crate::games::Point;
use crate::games::gomoku::{Gomoku, Stone};

pub(crate) fn stone_letter(stone: Stone) -> char {
    match stone {
        Stone::Black => 'B',
        Stone::White => 'W',
    }
}

/// The board, every line as long as the others and ended by a newline.
pub(crate) fn board(game: &Gomoku) -> String {
    let size = game.size();
    let width = 2 * usize::from(size.columns() + 1);
    let mut text = vec![b' '; width * usize::from(size.rows() + 1)];
    // Every other byte of a line is a label or a point; the rest stay blank.
    for (line, row) in text
        .chunks_mut(width)
        .zip(once(None).chain((0..).map(Some)))
    {
        (line[0], line[width - 1]) = (row.map_or(b' ', |row| b'A' + row), b'\n');
        for (pair, column) in line[1..].chunks_exact_mut(2).zip(0..) {
            pair[1] = match row {
                None => b'a' + column,
                Some(row) => game
                    .stone_at(Point::new(row, column))
                    .map_or(' ', stone_letter) as u8,
            };
        }
    }
    String::from_utf8(text).expect("it is all ASCII")
}

/// `M n`: the row, then the column.
pub(crate) fn point_name(point: Point) -> String {
    let [row, column] = [b'A' + point.row, b'a' + point.column].map(char::from);
    format!("{row} {column}")
}

/// Reads `move B M n`. The point may be off the board.
pub(crate) fn read_move(line: &str) -> Option<(Stone, Point)> {
    let mut words = line.split_whitespace().map(str::as_bytes);
    let (b"move", &[colour], &[row @ b'A'..=b'Z'], &[column @ b'a'..=b'z'], None) = (
        words.next()?,
        words.next()?,
        words.next()?,
        words.next()?,
        words.next(),
    ) else {
        return None;
    };
    let is_named = |&stone: &Stone| stone_letter(stone) == char::from(colour);
    let stone = Stone::BOTH.into_iter().find(is_named)?;
    Some((stone, Point::new(row - b'A', column - b'a')))
}
