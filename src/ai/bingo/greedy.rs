//! The classic baseline. It must stay exactly as it is, quirk and all.

use std::cmp::Reverse;

use crate::games::Point;
use crate::games::bingo::{Card, Number, NumberSet};

const SIDE: u8 = 5;

/// The call that leaves the most marks in its row, its column, the main diagonal and one more
/// set of cells. Ties go to the lowest number.
pub(crate) fn greedy_call(card: &Card, called: NumberSet) -> Option<Number> {
    let (rows, rest) = card.lines().split_at(SIDE.into());
    let (columns, diagonals) = rest.split_at(SIDE.into());
    // Meant as the other diagonal, but not a line at all.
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
        (!called.contains(number)).then_some(Reverse((gaps, number)))
    };
    let Reverse((_, number)) = Card::SIZE.points().filter_map(score).max()?;
    Some(number)
}
