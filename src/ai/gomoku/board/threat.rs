//! What a stone would make along all four of its lines together.

use super::cell::{Cell, Direction};
use super::pattern::Pattern;

pub(super) const PATTERN_BITS: usize = 4;
const PATTERN_MASK: u16 = (1 << PATTERN_BITS) - 1;

/// One colour's patterns in the four directions of a point.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Patterns(pub(super) u16);

impl Patterns {
    /// How many values the bits can take.
    const COUNT: usize = 1 << u16::BITS;

    pub(crate) fn get(self, direction: Direction) -> Pattern {
        Pattern::ALL[usize::from(self.0 >> (direction as usize * PATTERN_BITS) & PATTERN_MASK)]
    }

    pub(super) fn with(self, direction: Direction, pattern: Pattern) -> Self {
        let shift = direction as usize * PATTERN_BITS;
        Self(self.0 & !(PATTERN_MASK << shift) | (pattern as u16) << shift)
    }

    pub(super) fn count(self, pattern: Pattern) -> usize {
        Direction::ALL
            .into_iter()
            .filter(|&direction| self.get(direction) == pattern)
            .count()
    }
}

/// What a stone makes on a point, weakest first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Threat {
    /// An overline or a double four of Black's under renju.
    Foul,
    #[default]
    Quiet,
    /// An open two or a closed three, which is no threat yet but can be built on.
    Lead,
    TwoLeads,
    OpenThree,
    OpenThreeAndLead,
    /// Under renju this is a foul for Black, unless one of the threes is false.
    DoubleThree,
    Four,
    FourAndLead,
    FourThree,
    /// An open four or a double four: two points complete a five.
    OpenFour,
    Five,
}

impl Threat {
    pub(crate) const COUNT: usize = Self::Five as usize + 1;

    #[inline(always)]
    pub(super) fn are_quiet(both: [Self; 2]) -> bool {
        (both[0] == Self::Quiet) & (both[1] == Self::Quiet)
    }

    fn of(patterns: [Pattern; 4], with_fouls: bool) -> Self {
        let mut counts = [0_u8; Pattern::ALL.len()];
        patterns
            .into_iter()
            .for_each(|pattern| counts[pattern as usize] += 1);
        let count = |pattern: Pattern| counts[pattern as usize];
        let fours = count(Pattern::Four) + count(Pattern::OpenFour) + 2 * count(Pattern::TwoFours);
        let leads = count(Pattern::Three) + count(Pattern::OpenTwo);
        match (fours, count(Pattern::OpenThree), leads) {
            _ if count(Pattern::Five) > 0 => Self::Five,
            _ if with_fouls && (fours > 1 || count(Pattern::Overline) > 0) => Self::Foul,
            _ if count(Pattern::OpenFour) > 0 => Self::OpenFour,
            (2.., _, _) => Self::OpenFour,
            (1, 1.., _) => Self::FourThree,
            (1, 0, 1..) => Self::FourAndLead,
            (1, 0, 0) => Self::Four,
            (0, 2.., _) => Self::DoubleThree,
            (0, 1, 1..) => Self::OpenThreeAndLead,
            (0, 1, 0) => Self::OpenThree,
            (0, 0, 2..) => Self::TwoLeads,
            (0, 0, 1) => Self::Lead,
            (0, 0, 0) => Self::Quiet,
        }
    }
}

/// The threat of every combination of patterns.
pub(super) struct ThreatTable(Box<[Threat; Patterns::COUNT]>);

impl ThreatTable {
    pub(super) fn new(with_fouls: bool) -> Self {
        const KINDS: usize = Pattern::ALL.len();
        let mut table = Box::new([Threat::Quiet; Patterns::COUNT]);
        for number in 0..KINDS.pow(4) {
            let each = [0, 1, 2, 3].map(|digit| Pattern::ALL[number / KINDS.pow(digit) % KINDS]);
            let packed = (Direction::ALL.into_iter().zip(each))
                .fold(Patterns::default(), |all, (direction, one)| {
                    all.with(direction, one)
                });
            table[usize::from(packed.0)] = Threat::of(each, with_fouls);
        }
        Self(table)
    }

    pub(super) fn get(&self, patterns: Patterns) -> Threat {
        self.0[usize::from(patterns.0)]
    }
}

/// How many empty points carry each of one colour's strong threats, packed into one word.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct ThreatCounts(u64);

impl ThreatCounts {
    /// Enough for every point of the largest board.
    const FIELD_BITS: usize = 10;
    const WEAKEST: usize = Threat::DoubleThree as usize;
    /// The amount that one point adds to the packed counts, for each threat.
    const ONE: [u64; Threat::COUNT] = {
        let mut one = [0; Threat::COUNT];
        let mut threat = Self::WEAKEST;
        while threat < Threat::COUNT {
            one[threat] = 1 << ((threat - Self::WEAKEST) * Self::FIELD_BITS);
            threat += 1;
        }
        one
    };

    fn replace(&mut self, old: Threat, new: Threat) {
        self.0 = self.0 + Self::ONE[new as usize] - Self::ONE[old as usize];
    }

    fn from(self, threat: Threat) -> u64 {
        self.0 >> ((threat as usize - Self::WEAKEST) * Self::FIELD_BITS)
    }

    pub(super) fn count(self, threat: Threat) -> usize {
        self.from(threat) as usize % (1 << Self::FIELD_BITS)
    }

    pub(super) fn any_at_least(self, threat: Threat) -> bool {
        self.from(threat) != 0
    }
}

/// Sums over the threats of all empty points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct ThreatTotals {
    pub(super) counts: [ThreatCounts; 2],
    /// For each colour, a hash of the points where it makes an open three or better.
    pub(super) keys: [u32; 2],
}

impl ThreatTotals {
    /// What a point's number is multiplied by in a key, for each threat.
    const FACTORS: [u32; Threat::COUNT] = {
        let mut factors = [0; Threat::COUNT];
        let mut threat = Threat::OpenThree as usize;
        while threat < Threat::COUNT {
            factors[threat] = 0x9E37_79B1_u32.wrapping_pow(threat as u32);
            threat += 1;
        }
        factors
    };

    #[inline(always)]
    pub(super) fn replace(&mut self, cell: Cell, old: [Threat; 2], new: [Threat; 2]) {
        // Cubing keeps different sets of points from having the same sum.
        let number = (cell.index() as u32 + 1).pow(3);
        for at in 0..2 {
            self.counts[at].replace(old[at], new[at]);
            let change =
                Self::FACTORS[new[at] as usize].wrapping_sub(Self::FACTORS[old[at] as usize]);
            self.keys[at] = self.keys[at].wrapping_add(change.wrapping_mul(number));
        }
    }
}
