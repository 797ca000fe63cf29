//! The exact stones around a point along one line, numbered for table look-ups.

use super::lines::{EMPTY, HALF_BITS, OFF_BOARD, POINT_BITS, WINDOW_REACH, bits_of};
use super::pattern::Run;
use crate::games::gomoku::Stone;

/// The neighbours on each side that a [`Shape`] tells apart.
pub(super) const SHAPE_REACH: usize = 4;
/// How many different [`Half`]s there are within [`SHAPE_REACH`].
pub(crate) const SHAPE_HALVES: usize = 79;

/// The neighbours on one side of a point, the nearest in the lowest bits. It ends where neither
/// colour can get any further.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Half(u32);

impl Half {
    /// Takes the first `reach` points of `bits`, up to where neither colour can get further.
    pub(super) fn new(bits: u32, reach: usize) -> Self {
        let mut kept = 0;
        let mut can_pass = EMPTY;
        for place in 0..reach {
            if can_pass != OFF_BOARD {
                kept |= bits & EMPTY << (place * POINT_BITS);
                can_pass &= Self(bits).at(place);
            }
        }
        Self(kept)
    }

    /// Like [`Half::new`], for bits in which the nearest point is the highest.
    pub(super) fn mirrored(bits: u32, reach: usize) -> Self {
        let turned = (0..WINDOW_REACH).fold(0, |all, at| all << POINT_BITS | Self(bits).at(at));
        Self::new(turned, reach)
    }

    /// Every half of this reach, in order.
    pub(super) fn all(reach: usize) -> Vec<Self> {
        let mut halves: Vec<_> = (0..1 << HALF_BITS)
            .map(|bits| Self::new(bits, reach))
            .collect();
        halves.sort_unstable();
        halves.dedup();
        halves
    }

    /// The index of this half in the result of [`Half::all`].
    pub(super) fn number_in(self, all: &[Self]) -> usize {
        all.partition_point(|&half| half < self)
    }

    pub(super) fn shortened(self) -> Self {
        Self::new(self.0, SHAPE_REACH)
    }

    pub(super) fn at(self, place: usize) -> u32 {
        self.0 >> (place * POINT_BITS) & EMPTY
    }

    /// The half as it would be if `viewer` had the black stones.
    pub(super) fn seen_by(self, viewer: Stone) -> Self {
        const BLACK_BITS: u32 = 0x5555_5555;
        match viewer {
            Stone::Black => self,
            Stone::White => Self((self.0 & BLACK_BITS) << 1 | self.0 >> 1 & BLACK_BITS),
        }
    }

    pub(super) fn run(self, stone: Stone) -> Run {
        let own = bits_of(stone);
        let room = (0..WINDOW_REACH)
            .take_while(|&place| self.at(place) & own != 0)
            .count();
        let stones = (0..room)
            .map(|place| u32::from(self.at(place) == own) << place)
            .sum();
        Run {
            room,
            stones,
            is_blocked: room < WINDOW_REACH && self.at(room) != OFF_BOARD,
        }
    }
}

/// The four neighbours on each side of a point along one line, whichever way it is read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Shape(u16);

impl Shape {
    pub(crate) const COUNT: usize = SHAPE_HALVES * (SHAPE_HALVES + 1) / 2;

    /// The shape between two halves, given by their numbers.
    pub(super) fn between(one: usize, other: usize) -> Self {
        let (low, high) = (one.min(other), one.max(other));
        Self((high * (high + 1) / 2 + low) as u16)
    }

    pub(super) fn from_bits(bits: u16) -> Self {
        Self(bits)
    }

    pub(crate) fn index(self) -> usize {
        usize::from(self.0)
    }

    /// The numbers of each shape's halves, in the order of [`Shape::index`].
    #[cfg(feature = "train")]
    pub(crate) fn all_halves() -> impl Iterator<Item = [usize; 2]> {
        (0..SHAPE_HALVES).flat_map(|high| (0..=high).map(move |low| [low, high]))
    }
}
