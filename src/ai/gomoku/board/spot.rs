//! What the lines through one empty point look like.

use super::cell::Direction;
use super::pattern::Pattern;
use super::shape::Shape;
use super::threat::{PATTERN_BITS, Patterns};
use crate::games::gomoku::Stone;

/// One line as seen by each colour from the empty point in its middle: its shape, and the pattern
/// that a stone would make there.
///
/// Each colour has a half of the word, with the pattern in its lowest bits. So shifting four
/// readings together gives both colours' [`Patterns`] at once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct LineState(u32);

impl LineState {
    const ONE_PATTERN: u32 = (1 << PATTERN_BITS) - 1;
    const BOTH_PATTERNS: u32 = Self::ONE_PATTERN | Self::ONE_PATTERN << u16::BITS;

    pub(super) fn new(views: [(Shape, Pattern); 2]) -> Self {
        let [black, white] =
            views.map(|(shape, pattern)| (shape.index() as u32) << PATTERN_BITS | pattern as u32);
        Self(black | white << u16::BITS)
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
    /// The line's shape, as it would be if `viewer` had the black stones.
    #[inline(always)]
    pub(crate) fn shape(&self, direction: Direction, viewer: Stone) -> Shape {
        let view = self.0[direction as usize].0 >> (viewer as u32 * u16::BITS);
        Shape::from_bits(view as u16 >> PATTERN_BITS)
    }

    #[inline(always)]
    pub(super) fn patterns(&self, stone: Stone) -> Patterns {
        // Two lines are taken to a word, which halves the work.
        const MASK: u64 = LineState::BOTH_PATTERNS as u64 * (1 | 1 << u32::BITS);
        let [a, b, c, d] = self.0.map(|line| u64::from(line.0));
        let pairs =
            (a | b << u32::BITS) & MASK | ((c | d << u32::BITS) & MASK) << (2 * PATTERN_BITS);
        let both = pairs | pairs >> (u32::BITS as usize - PATTERN_BITS);
        Patterns((both >> (stone as u32 * u16::BITS)) as u16)
    }
}
