//! The points that renju forbids to Black.

use super::FIVE;
use super::Stone::Black;
use super::board::Board;
use crate::games::foul::Foul;
use crate::games::{Direction, Point};

/// The foul that Black would commit at the empty `point`. The board is left as it was.
pub(super) fn foul(board: &mut Board, point: Point) -> Option<Foul> {
    if makes_five(board, point) {
        return None;
    }
    if Direction::LINES
        .iter()
        .any(|&line| board.row_length(point, line, Black) > FIVE)
    {
        return Some(Foul::Overline);
    }
    with_black(board, point, |board| {
        let fours: usize = Direction::LINES
            .iter()
            .map(|&line| count_fours(board, point, line))
            .sum();
        if fours >= 2 {
            return Some(Foul::DoubleFour);
        }
        let threes = Direction::LINES
            .iter()
            .filter(|&&line| is_three(board, point, line));
        (threes.count() >= 2).then_some(Foul::DoubleThree)
    })
}

/// A quick filter. A foul needs two other black stones near `point` on each of two lines, or four
/// on one.
pub(super) fn could_be_foul(board: &Board, point: Point) -> bool {
    let black_nearby = |direction| {
        board
            .beyond(point, direction)
            .take(FIVE - 1)
            .filter(|&near| near == Some(Black))
            .count()
    };
    let pairs =
        Direction::LINES.map(|line| (black_nearby(line) + black_nearby(line.reversed())) / 2);
    pairs.iter().sum::<usize>() >= 2
}

fn with_black<T>(board: &mut Board, point: Point, look: impl FnOnce(&mut Board) -> T) -> T {
    board.set(point, Some(Black));
    let seen = look(board);
    board.set(point, None);
    seen
}

fn makes_five(board: &Board, point: Point) -> bool {
    Direction::LINES
        .iter()
        .any(|&line| board.row_length(point, line, Black) == FIVE)
}

/// How many points of `line` would make five with the stone at `point`.
fn count_five_completions(board: &Board, point: Point, line: Direction) -> usize {
    let ends = board.open_ends(point, line, Black).into_iter().flatten();
    ends.filter(|&end| board.row_length(end, line, Black) == FIVE)
        .count()
}

fn is_straight_four(board: &Board, point: Point, line: Direction) -> bool {
    board.row_length(point, line, Black) == FIVE - 1
        && count_five_completions(board, point, line) == 2
}

/// A straight four can be completed at both ends, but it is one four.
fn count_fours(board: &Board, point: Point, line: Direction) -> usize {
    if is_straight_four(board, point, line) {
        1
    } else {
        count_five_completions(board, point, line)
    }
}

/// A three counts only if an allowed move makes it a straight four, so the test recurses.
fn is_three(board: &mut Board, point: Point, line: Direction) -> bool {
    board
        .open_ends(point, line, Black)
        .into_iter()
        .flatten()
        .any(|end| {
            with_black(board, end, |board| is_straight_four(board, end, line))
            // A move that makes five ends the game before the four can matter.
            && !makes_five(board, end)
            && foul(board, end).is_none()
        })
}
