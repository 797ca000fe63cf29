//! What a stone would make along one line, derived by asking what one more stone would make.

use super::lines::WINDOW_REACH;

const FIVE: u32 = 5;
const WIDTH: usize = 2 * WINDOW_REACH + 1;

/// What a stone makes along one line, weakest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Pattern {
    /// There is no room for a five.
    Dead,
    /// Six or more, where that does not win.
    Overline,
    One,
    OpenOne,
    Two,
    OpenTwo,
    /// One more stone makes a four.
    Three,
    /// One more stone makes an open four.
    OpenThree,
    /// A five is threatened, and one stone stops it.
    Four,
    /// Two fours in one line, which renju forbids to Black. For anybody else it is an open four.
    TwoFours,
    /// Two points complete a five, and no one stone stops both.
    OpenFour,
    Five,
}

impl Pattern {
    pub(crate) const ALL: [Self; 12] = [
        Self::Dead,
        Self::Overline,
        Self::One,
        Self::OpenOne,
        Self::Two,
        Self::OpenTwo,
        Self::Three,
        Self::OpenThree,
        Self::Four,
        Self::TwoFours,
        Self::OpenFour,
        Self::Five,
    ];

    /// This pattern, or `Dead` if it is too weak to add to a threat. So most moves change few
    /// patterns.
    pub(super) fn unless_too_weak(self) -> Self {
        match self {
            Self::One | Self::OpenOne | Self::Two => Self::Dead,
            _ => self,
        }
    }

    /// The pattern that is one stone short of this one.
    fn one_stone_less(self) -> Self {
        match self {
            Self::OpenFour => Self::OpenThree,
            Self::Four => Self::Three,
            Self::OpenThree => Self::OpenTwo,
            Self::Three => Self::Two,
            Self::OpenTwo => Self::OpenOne,
            Self::Two => Self::One,
            _ => Self::Dead,
        }
    }
}

/// The kind of row that wins for one colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum WinCondition {
    FiveOrMore,
    ExactlyFive,
    /// Exactly five, and renju's fouls are forbidden.
    RenjuFive,
    /// Exactly five, with an enemy stone at one end at most.
    CaroFive,
}

/// What one colour can use on one side of a point.
#[derive(Clone, Copy)]
pub(super) struct Run {
    /// The points before the first enemy stone or the edge.
    pub(super) room: usize,
    /// Whether it is an enemy stone that ends the room.
    pub(super) is_blocked: bool,
    /// The colour's own stones among them, the nearest in the lowest bit.
    pub(super) stones: u32,
}

/// Computes and caches the patterns for one [`WinCondition`].
pub(super) struct Classifier {
    goal: WinCondition,
    known: Vec<Option<Pattern>>,
}

/// The part of a line that one colour can use. `stones` has a bit for each of its points.
#[derive(Clone, Copy)]
struct LineSegment {
    first: usize,
    last: usize,
    /// Whether an enemy stone comes just before `first`, and just after `last`.
    is_blocked: [bool; 2],
    stones: u32,
}

impl LineSegment {
    fn with(self, place: usize) -> Self {
        Self {
            stones: self.stones | 1 << place,
            ..self
        }
    }

    /// The length of the unbroken row through the centre.
    fn row_length(self) -> u32 {
        let from_centre = (self.stones >> WINDOW_REACH).trailing_ones();
        from_centre + (self.stones << (u32::BITS - WINDOW_REACH as u32)).leading_ones()
    }

    /// Whether the segment is a five from one enemy stone to another.
    fn is_blocked_five(self) -> bool {
        self.is_blocked == [true; 2] && self.last - self.first + 1 == FIVE as usize
    }

    /// What is left of the segment with an enemy stone on `place`.
    fn cut_at(mut self, place: usize) -> Self {
        if place < WINDOW_REACH {
            (self.first, self.is_blocked[0]) = (place + 1, true);
        } else {
            (self.last, self.is_blocked[1]) = (place - 1, true);
        }
        self.stones &= (2 << self.last) - (1 << self.first);
        self
    }

    fn key(self) -> usize {
        let ends = self.first * (WINDOW_REACH + 1) + (self.last - WINDOW_REACH);
        let [before, after] = self.is_blocked.map(usize::from);
        (ends << 2 | before << 1 | after) << WIDTH | self.stones as usize
    }
}

impl Classifier {
    pub(super) fn new(goal: WinCondition) -> Self {
        Self {
            goal,
            known: vec![None; (WINDOW_REACH + 1).pow(2) << (WIDTH + 2)],
        }
    }

    /// The pattern that a stone makes between these two runs.
    pub(super) fn between(&mut self, before: Run, after: Run) -> Pattern {
        let mirrored = before.stones.reverse_bits() >> (u32::BITS - WINDOW_REACH as u32);
        self.classify(LineSegment {
            first: WINDOW_REACH - before.room,
            last: WINDOW_REACH + after.room,
            // Under the other rules the flags would only fill the cache with copies.
            is_blocked: [before, after]
                .map(|run| run.is_blocked && self.goal == WinCondition::CaroFive),
            stones: mirrored | (after.stones << 1 | 1) << WINDOW_REACH,
        })
    }

    fn classify(&mut self, stretch: LineSegment) -> Pattern {
        if let Some(pattern) = self.known[stretch.key()] {
            return pattern;
        }
        let pattern = match stretch.row_length() {
            FIVE if stretch.is_blocked_five() => Pattern::Dead,
            FIVE => Pattern::Five,
            0..FIVE => self.look_one_stone_ahead(stretch),
            _ if self.goal == WinCondition::FiveOrMore => Pattern::Five,
            _ => Pattern::Overline,
        };
        self.known[stretch.key()] = Some(pattern);
        pattern
    }

    fn look_one_stone_ahead(&mut self, stretch: LineSegment) -> Pattern {
        let mut fives = Vec::new();
        let mut best = Pattern::Dead;
        for place in stretch.first..=stretch.last {
            if stretch.stones >> place & 1 == 0 {
                let next = self.classify(stretch.with(place));
                fives.extend((next == Pattern::Five).then_some(place));
                best = best.max(next.one_stone_less());
            }
        }
        let straight = stretch.row_length() == FIVE - 1;
        match fives[..] {
            [] => best,
            [_] => Pattern::Four,
            [one, other]
                if self.goal == WinCondition::CaroFive
                    && (self.stops_both(stretch, one, other)
                        || self.stops_both(stretch, other, one)) =>
            {
                Pattern::Four
            }
            _ if self.goal == WinCondition::RenjuFive && !straight => Pattern::TwoFours,
            _ => Pattern::OpenFour,
        }
    }

    /// Whether an enemy stone on one point of a five also blocks the five on the `other`.
    fn stops_both(&mut self, stretch: LineSegment, block: usize, other: usize) -> bool {
        self.classify(stretch.cut_at(block).with(other)) != Pattern::Five
    }
}
