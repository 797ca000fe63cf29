//! The simulator's notation: rows are `A`.. from the top, and columns `a`.. from the left.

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
    let (rows, columns) = (game.size().rows(), game.size().columns());
    let mut text = String::with_capacity(2 * usize::from(rows + 1) * usize::from(columns + 1));
    text.push(' ');
    for column in 0..columns {
        text.push(' ');
        text.push(char::from(b'a' + column));
    }
    for row in 0..rows {
        text.push('\n');
        text.push(char::from(b'A' + row));
        for column in 0..columns {
            let stone = game.stone_at(Point::new(row, column));
            text.push(' ');
            text.push(stone.map_or(' ', stone_letter));
        }
    }
    text.push('\n');
    text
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
