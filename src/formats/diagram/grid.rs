//! Finds the boards in a text, and tells them from the words around them.

use std::ops::Range;

use crate::formats::{ReadError, excerpt};
use crate::games::Size;
use crate::games::gomoku::{FIVE, Stone};
use crate::text::fold_to_ascii;

const BLACK: &str = "XxBb●⚫×";
const WHITE: &str = "OoWw○⚪◯〇";
const EMPTY: &str = ".+*·•_┼┬┴├┤┌┐└┘╋┯┷┠┨┏┓┗┛十";
/// Borders, lines between the points, and brackets around the last move.
const DECORATION: &str = "|│┃─━()[]\u{fe0f}";

type Row = Vec<Option<Stone>>;

pub(super) struct Grid {
    pub(super) rows: Vec<Row>,
    /// The indexes of the lines that it takes up.
    pub(super) lines: Range<usize>,
}

/// Every board in `lines`. It is an error if one is ragged, or lacks rows.
pub(super) fn find_all(lines: &[&str]) -> Result<Vec<Grid>, ReadError> {
    // The simulator prints the board after every command, so only its last one counts.
    if let Some(last) = (0..lines.len()).rev().find_map(|at| lettered(lines, at)) {
        return Ok(vec![last?]);
    }
    let grids = plain(lines, Dash::IsLine)?;
    match grids.is_empty() {
        true => plain(lines, Dash::IsPoint),
        false => Ok(grids),
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Dash {
    IsLine,
    IsPoint,
}

/// What stands on the point that `sign` draws, or `None` if it draws no point.
fn point(sign: char) -> Option<Option<Stone>> {
    match sign {
        _ if BLACK.contains(sign) => Some(Some(Stone::Black)),
        _ if WHITE.contains(sign) => Some(Some(Stone::White)),
        _ => (EMPTY.contains(sign) || sign == '-').then_some(None),
    }
}

/// The signs of a line without its decoration, and the number at its start or end.
fn signs(line: &str, dash: Dash) -> (Vec<char>, Option<usize>) {
    let line = String::from_iter(line.chars().map(fold_to_ascii));
    let is_decoration =
        |c: char| c.is_whitespace() || DECORATION.contains(c) || c == '-' && dash == Dash::IsLine;
    let inner = line.trim_matches(|c: char| c.is_ascii_digit() || is_decoration(c));
    let mut numbers = line.split(|c: char| !c.is_ascii_digit());
    (
        inner.chars().filter(|&c| !is_decoration(c)).collect(),
        numbers.find_map(|digits| digits.parse().ok()),
    )
}

/// The number of letters in a line such as `a b c`.
fn column_count(line: &str) -> Option<usize> {
    let mut columns = 0;
    for (word, letter) in line.split_whitespace().zip('a'..) {
        columns += word.chars().eq([letter]).then_some(1)?;
    }
    (columns > 0).then_some(columns)
}

/// The board under line `header`, if its columns are `a b c` and its rows `A`, `B` and `C`. The
/// simulator leaves an empty point blank.
fn lettered(lines: &[&str], header: usize) -> Option<Result<Grid, ReadError>> {
    let columns = column_count(lines[header])?;
    let labelled = lines[header + 1..].iter().zip('A'..='Z');
    let rests = labelled.map_while(|(line, label)| {
        let rest = line.trim_start().strip_prefix(label)?;
        rest.chars()
            .next()
            .is_none_or(char::is_whitespace)
            .then_some(rest)
    });
    let rests = Vec::from_iter(rests);
    let row = |(at, rest): (usize, &&str)| {
        let (drawn, _) = signs(rest, Dash::IsPoint);
        let in_place = |column: usize| {
            rest.chars()
                .nth(2 * column + 1)
                .filter(|c| !c.is_whitespace())
        };
        let row: Option<Row> = match drawn.len() == columns {
            true => drawn.iter().copied().map(point).collect(),
            false => (0..columns)
                .map(|column| in_place(column).map_or(Some(None), |sign| point(sign)?.map(Some)))
                .collect(),
        };
        let has_all =
            |row: &Row| drawn.len() == columns || row.iter().flatten().count() == drawn.len();
        row.filter(has_all)
            .ok_or_else(|| uneven_row(lines, header + at + 1, columns))
    };
    let numbers = [rests.first()?, rests.last()?].map(|rest| signs(rest, Dash::IsPoint).1);
    Some(check_numbers(numbers, rests.len()).and_then(|()| {
        Ok(Grid {
            rows: rests
                .iter()
                .enumerate()
                .map(row)
                .collect::<Result<_, _>>()?,
            lines: header..header + 1 + rests.len(),
        })
    }))
}

/// The boards that have a sign for every point.
fn plain(lines: &[&str], dash: Dash) -> Result<Vec<Grid>, ReadError> {
    // A board that is too small for five is known by its letters and numbers.
    let is_labelled = lines.iter().any(|line| column_count(line).is_some());
    // A line with a slip in it still counts as a row, so that it is reported and not skipped.
    let is_row = |&at: &usize| {
        let (drawn, number) = signs(lines[at], dash);
        let points = drawn.iter().filter(|&&sign| point(sign).is_some()).count();
        (points >= FIVE || is_labelled && number.is_some()) && 3 * points > 2 * drawn.len()
    };
    let rows = Vec::from_iter((0..lines.len()).filter(is_row));
    // Some diagrams have a blank line, or one of `|`, after every row.
    let is_spacer = |at: usize| signs(lines[at], dash) == (Vec::new(), None);
    let is_spaced = !rows.windows(2).any(|pair| pair[1] == pair[0] + 1);
    let are_neighbours = |&one: &usize, &next: &usize| {
        next == one + 1 || is_spaced && next == one + 2 && is_spacer(one + 1)
    };
    let blocks = rows.chunk_by(are_neighbours).filter(|block| {
        block.len() >= FIVE || is_labelled && signs(lines[block[0]], dash).1.is_some()
    });
    let grid = |block: &[usize]| {
        // The median, since the slip may be in the first row.
        let mut widths = Vec::from_iter(block.iter().map(|&at| signs(lines[at], dash).0.len()));
        let width = *widths.select_nth_unstable(block.len() / 2).1;
        let row = |&at: &usize| {
            let row: Option<Row> = signs(lines[at], dash).0.into_iter().map(point).collect();
            row.filter(|row| row.len() == width)
                .ok_or_else(|| uneven_row(lines, at, width))
        };
        Size::new(block.len(), width)?;
        let rows = block.iter().map(row).collect::<Result<_, _>>()?;
        let ends = [block[0], block[block.len() - 1]];
        check_numbers(ends.map(|at| signs(lines[at], dash).1), block.len())?;
        Ok(Grid {
            rows,
            lines: ends[0]..ends[1] + 1,
        })
    };
    blocks.map(grid).collect()
}

fn uneven_row(lines: &[&str], at: usize, points: usize) -> ReadError {
    ReadError::UnevenRow {
        line: at + 1,
        points,
        text: excerpt(lines[at]),
    }
}

/// Checks the numbers of the top and bottom rows, if they have any, against the count of `rows`.
fn check_numbers(numbers: [Option<usize>; 2], rows: usize) -> Result<(), ReadError> {
    match numbers {
        [Some(top), Some(bottom)] if top.min(bottom) > 1 || top.abs_diff(bottom) + 1 != rows => {
            Err(ReadError::MissingRows)
        }
        _ => Ok(()),
    }
}
