//! The numbers on a card, and sets of them.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::text::verbatim;

/// A number from 1 to 25.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Number(u8);

impl Number {
    pub(crate) const COUNT: usize = 25;

    /// The number with this value, if it is from 1 to 25.
    pub fn new(value: u8) -> Option<Self> {
        (1..=Self::COUNT as u8)
            .contains(&value)
            .then_some(Self(value))
    }

    /// Its value.
    pub fn get(self) -> u8 {
        self.0
    }

    /// The number minus one, which is its bit in a [`NumberSet`].
    pub(crate) fn index(self) -> usize {
        usize::from(self.0 - 1)
    }

    pub(crate) fn all() -> [Self; Self::COUNT] {
        std::array::from_fn(|index| Self(index as u8 + 1))
    }
}

verbatim!(Number);
super::serde_via!(Number, u8, |number| number.0, Number::new);

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A set of numbers, one bit each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize, Serialize)]
pub(crate) struct NumberSet(u32);

impl NumberSet {
    pub(crate) const ALL: Self = Self((1 << Number::COUNT) - 1);

    pub(crate) fn bits(self) -> u32 {
        self.0
    }

    pub(crate) fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub(crate) fn contains(self, number: Number) -> bool {
        self.0 & (1 << number.index()) != 0
    }

    pub(crate) fn with(self, number: Number) -> Self {
        Self(self.0 | 1 << number.index())
    }

    pub(crate) fn without(self, number: Number) -> Self {
        Self(self.0 & !(1 << number.index()))
    }

    /// The members that `other` lacks.
    pub(crate) fn minus(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// The members, lowest first. Its length is known, so collecting them allocates once.
    pub(crate) fn iter(self) -> impl ExactSizeIterator<Item = Number> {
        let mut left = self;
        (0..self.len()).map(move |_| {
            let lowest = Number(left.0.trailing_zeros() as u8 + 1);
            left = left.without(lowest);
            lowest
        })
    }
}

impl FromIterator<Number> for NumberSet {
    fn from_iter<I: IntoIterator<Item = Number>>(numbers: I) -> Self {
        numbers.into_iter().fold(Self::default(), Self::with)
    }
}
