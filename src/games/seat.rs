//! The two sides of a game, and how it ends for them.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString};

/// One of the two sides of the board, named by which makes the first move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumString, Deserialize, Serialize)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Seat {
    /// Makes the first move.
    First,
    /// Makes the second move.
    Second,
}

impl Seat {
    pub(crate) const BOTH: [Self; 2] = [Self::First, Self::Second];

    /// The opponent's seat.
    pub fn other(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }

    /// Whose turn it is once `moves` moves have been made.
    pub(crate) fn after(moves: usize) -> Self {
        Self::BOTH[moves % 2]
    }
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, Serialize)]
pub enum Outcome {
    /// This seat won.
    Win(Seat),
    /// Nobody won.
    Draw,
}

/// One value for each seat, the first mover's first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize, Serialize)]
pub(crate) struct BySeat<T>(pub(crate) [T; 2]);

impl<T> BySeat<T> {
    pub(crate) fn new(first: T, second: T) -> Self {
        Self([first, second])
    }

    pub(crate) fn from_fn(value_for: impl FnMut(Seat) -> T) -> Self {
        Self(Seat::BOTH.map(value_for))
    }
}

impl<T> Index<Seat> for BySeat<T> {
    type Output = T;

    fn index(&self, seat: Seat) -> &T {
        &self.0[seat as usize]
    }
}

impl<T> IndexMut<Seat> for BySeat<T> {
    fn index_mut(&mut self, seat: Seat) -> &mut T {
        &mut self.0[seat as usize]
    }
}

impl Outcome {
    pub(crate) fn winner(self) -> Option<Seat> {
        match self {
            Self::Win(seat) => Some(seat),
            Self::Draw => None,
        }
    }
}
