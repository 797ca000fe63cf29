//! The `greedy` player, a baseline for comparisons. Its behaviour must never change, even its bug.

use crate::games::Point;
use crate::games::bingo::{Card, Number, NumberSet};

const SIDE: u8 = 5;

/// The call that leaves the most marks in its row, its column, the main diagonal and one more
/// set of cells. Ties go to the lowest number.
pub(crate) fn greedy_call(card: &Card, called: NumberSet) -> Option<Number> {
    let (rows, rest) = card.lines().split_at(SIDE.into());
    let (columns, diagonals) = rest.split_at(SIDE.into());
    // The original meant this to be the other diagonal, but it is not a line. That bug is kept.
    let quirk = (0..SIDE).map(|row| card.number_at(Point::new(row, (row + SIDE - 1) % SIDE)));
    let quirk: NumberSet = quirk.collect();

    let score = |cell: Point| {
        let number = card.number_at(cell);
        let sets = [
            rows[usize::from(cell.row)],
            columns[usize::from(cell.column)],
            diagonals[0],
            quirk,
        ];
        // Each set has five cells, so the fewest gaps are the most marks.
        let gaps: usize = sets
            .iter()
            .map(|set| set.minus(called.with(number)).len())
            .sum();
        (gaps, number)
    };
    let is_open = |&cell: &Point| !called.contains(card.number_at(cell));
    let (_, number) = Card::SIZE.points().filter(is_open).map(score).min()?;
    Some(number)
}
