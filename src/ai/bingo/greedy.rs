//! The `greedy` player, a baseline for comparisons. Its behaviour must never change, even its bug.

use crate::games::Point;
use crate::games::bingo::{Card, Number, NumberSet};

const SIDE: u8 = 5;

/// The call that leaves the most marks in its row, its column, the main diagonal and one more
/// set of cells. Ties go to the lowest number.
pub(crate) fn greedy_call(card: &Card, called: NumberSet) -> Option<Number> {
    let marks = card
        .lines()
        .map(|line| usize::from(SIDE) - line.minus(called).len());
    let (rows, columns) = marks.split_at(SIDE.into());
    let diagonal = card.lines()[2 * usize::from(SIDE)];
    // The original meant this to be the other diagonal, but it is not a line. That bug is kept.
    let quirk = (0..SIDE).map(|row| card.number_at(Point::new(row, (row + SIDE - 1) % SIDE)));
    let quirk: NumberSet = quirk.collect();

    // The old marks on `diagonal` and `quirk` add the same to every number, so they are left out.
    /// A power of two above the highest number.
    const BASE: usize = 32;
    // A key holds the marks and then the number, so that the loop needs no branch.
    let key = |(at, &number): (usize, &Number)| {
        let new_marks =
            usize::from(diagonal.contains(number)) + usize::from(quirk.contains(number));
        let marks = rows[at / usize::from(SIDE)] + columns[at % usize::from(SIDE)] + new_marks;
        usize::from(!called.contains(number)) * (BASE * marks + BASE - usize::from(number.get()))
    };
    let best = card.numbers().iter().enumerate().map(key).max()?;
    Number::new((BASE - best % BASE) as u8)
}
