//! What the lines through one empty point look like.

use super::cell::Direction;
use super::pattern::Pattern;
use super::shape::Shape;
use super::threat::{PATTERN_BITS, Patterns};
use crate::games::gomoku::Stone;

/// One line as seen from the empty point in its middle: its shape, and the pattern that a stone of
/// each colour would make there.
///
/// Each colour's pattern starts a half of the word, and the shape fills the rest of Black's half.
/// So shifting four readings together gives both colours' [`Patterns`] at once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct LineState(u32);

impl LineState {
    const ONE_PATTERN: u32 = (1 << PATTERN_BITS) - 1;
    const BOTH_PATTERNS: u32 = Self::ONE_PATTERN | Self::ONE_PATTERN << u16::BITS;

    pub(super) fn new(shape: Shape, [black, white]: [Pattern; 2]) -> Self {
        Self(black as u32 | (shape.index() as u32) << PATTERN_BITS | (white as u32) << u16::BITS)
    }

    pub(super) fn pattern(self, stone: Stone) -> Pattern {
        Pattern::ALL[(self.0 >> (stone as u32 * u16::BITS) & Self::ONE_PATTERN) as usize]
    }

    pub(super) fn has_other_patterns_than(self, other: Self) -> bool {
        (self.0 ^ other.0) & Self::BOTH_PATTERNS != 0
    }
}

/// The state of the four lines through one point.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(16))]
pub(crate) struct PointLines(pub(super) [LineState; 4]);

impl PointLines {
    pub(crate) fn shape(&self, direction: Direction) -> Shape {
        Shape::from_bits(self.0[direction as usize].0 as u16 >> PATTERN_BITS)
    }

    #[inline(always)]
    pub(super) fn patterns(&self, stone: Stone) -> Patterns {
        let mut both = 0;
        for (direction, reading) in self.0.iter().enumerate() {
            both |= (reading.0 & LineState::BOTH_PATTERNS) << (direction * PATTERN_BITS);
        }
        Patterns((both >> (stone as u32 * u16::BITS)) as u16)
    }
}
