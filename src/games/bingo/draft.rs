//! A card that its player is still writing.

use rand::Rng;
use rand::seq::SliceRandom;

use super::{Card, Number};
use crate::games::{Point, serde_via};

/// A partly filled card. No number is on it twice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct CardDraft([Option<Number>; Number::COUNT]);

serde_via!(CardDraft, Vec<u8>, CardDraft::values, |it| {
    CardDraft::from_values(&it)
});

impl CardDraft {
    /// With `numbers` row by row from the top; `None` if one of them comes twice.
    pub(crate) fn starting_with(numbers: &[Number]) -> Option<Self> {
        let mut draft = Self::default();
        for (at, &number) in numbers.iter().enumerate() {
            draft.unused().find(|&unused| unused == number)?;
            draft.0[at] = Some(number);
        }
        Some(draft)
    }

    pub(crate) fn number_at(&self, cell: Point) -> Option<Number> {
        self.0[Card::SIZE.index(cell)]
    }

    /// Row by row, with 0 for an empty cell.
    pub(crate) fn values(&self) -> Vec<u8> {
        self.0.map(|number| number.map_or(0, Number::get)).into()
    }

    /// The inverse of [`Self::values`]; `None` if a number is repeated or out of range.
    pub(crate) fn from_values(values: &[u8]) -> Option<Self> {
        let mut draft = Self::default();
        for (at, &value) in values.iter().enumerate().filter(|(_, value)| **value != 0) {
            *draft.0.get_mut(at)? = Some(draft.unused().find(|unused| unused.get() == value)?);
        }
        Some(draft)
    }

    fn unused(&self) -> impl Iterator<Item = Number> + use<> {
        let written = self.0;
        Number::all()
            .into_iter()
            .filter(move |&number| !written.contains(&Some(number)))
    }

    /// The lowest number that is not on the card yet.
    pub(crate) fn next_number(&self) -> Option<Number> {
        self.unused().next()
    }

    /// Writes the next number, if `cell` is empty.
    pub(crate) fn write(&mut self, cell: Point) {
        self.0[Card::SIZE.index(cell)] = self.number_at(cell).or(self.next_number());
    }

    pub(crate) fn swap(&mut self, one: Point, other: Point) {
        self.0.swap(Card::SIZE.index(one), Card::SIZE.index(other));
    }

    pub(crate) fn shuffle_the_rest(&mut self, random: &mut impl Rng) {
        let mut rest = Vec::from_iter(self.unused());
        rest.shuffle(random);
        self.0 = self.0.map(|written| written.or_else(|| rest.pop()));
    }

    /// The finished card, or `None` while a cell is empty.
    pub(crate) fn card(&self) -> Option<Card> {
        Card::new(&self.values()).ok()
    }
}
