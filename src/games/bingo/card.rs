//! One player's card and the twelve lines on it.

use rand::Rng;
use rand::seq::SliceRandom;

use crate::games::number::{Number, NumberSet};
use crate::games::{Point, SetupError, Size, serde_via};

const SIDE: usize = 5;
const LINE_COUNT: usize = 2 * SIDE + 2;

/// The cells of each row, each column, the main diagonal and the other one: a bit for each cell, row by row.
pub(crate) const LINES: [u32; LINE_COUNT] = {
    const ROW: u32 = 0b11111;
    const COLUMN: u32 = 0b00001_00001_00001_00001_00001;
    let mut lines = [0; LINE_COUNT];
    let mut at = 0;
    while at < SIDE {
        lines[at] = ROW << (at * SIDE);
        lines[SIDE + at] = COLUMN << at;
        lines[2 * SIDE] |= 1 << (at * (SIDE + 1));
        lines[2 * SIDE + 1] |= 1 << ((at + 1) * (SIDE - 1));
        at += 1;
    }
    lines
};

/// The numbers 1 to 25 in five rows of five.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Card {
    numbers: [Number; Number::COUNT],
    lines: [NumberSet; LINE_COUNT],
}

serde_via!(Card, Vec<u8>, Card::values, |it| Card::new(&it).ok());

impl Card {
    pub(crate) const SIZE: Size = Size::square(SIDE as u8);

    /// A card from its 25 numbers, row by row.
    pub(crate) fn new(values: &[u8]) -> Result<Self, SetupError> {
        let numbers: Option<Vec<Number>> = values.iter().map(|&value| Number::new(value)).collect();
        numbers
            .and_then(|numbers| <[Number; Number::COUNT]>::try_from(numbers).ok())
            .filter(|numbers| numbers.iter().copied().collect::<NumberSet>() == NumberSet::ALL)
            .map(Self::arranged)
            .ok_or(SetupError::Card)
    }

    pub(crate) fn shuffled(rng: &mut impl Rng) -> Self {
        let mut numbers = Number::all();
        numbers.shuffle(rng);
        Self::arranged(numbers)
    }

    fn arranged(numbers: [Number; Number::COUNT]) -> Self {
        let lines = LINES.map(|line| {
            let cells = (0..numbers.len()).filter(|cell| line >> cell & 1 == 1);
            cells.map(|cell| numbers[cell]).collect()
        });
        Self { numbers, lines }
    }

    /// The numbers, row by row.
    pub fn numbers(&self) -> &[Number] {
        &self.numbers
    }

    pub(crate) fn values(&self) -> Vec<u8> {
        self.numbers.map(Number::get).into()
    }

    pub(crate) fn number_at(&self, cell: Point) -> Number {
        self.numbers[Self::SIZE.index(cell)]
    }

    pub(crate) fn cell_of(&self, number: Number) -> Point {
        let cell = Self::SIZE
            .points()
            .find(|&cell| self.number_at(cell) == number);
        cell.expect("a card holds every number")
    }

    /// The five rows, the five columns, the main diagonal, then the other diagonal.
    pub(crate) fn lines(&self) -> &[NumberSet; LINE_COUNT] {
        &self.lines
    }

    pub(crate) fn full_lines(&self, called: NumberSet) -> impl Iterator<Item = NumberSet> {
        self.lines
            .into_iter()
            .filter(move |line| line.minus(called).is_empty())
    }
}
