//! A party's cards, and how far each is from a win.

use rand::Rng;
use rand_pcg::Pcg64Mcg;
use serde::{Deserialize, Serialize};

use crate::games::bingo::{Card, LINES};

const SIDE: usize = 5;
const CENTRE: usize = 12;
/// What the centre of a 75-ball card holds. It counts as called.
pub(crate) const FREE: u8 = 0;
/// Each column of a 75-ball card draws from this many numbers.
pub(crate) const COLUMN_NUMBERS: u8 = 15;
/// The numbers of printed cards are the multiples of 11 with six digits. One wrong digit, or two
/// neighbours swapped, never gives another of them.
pub(crate) fn printed_numbers() -> impl ExactSizeIterator<Item = u32> {
    (100_001..1_000_000).step_by(11)
}

/// Some cells of a card: one bit for each, row by row.
pub(crate) type Cells = u32;

/// Twenty-five numbers, row by row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, Serialize)]
pub(crate) struct PartyCard(pub(crate) [u8; SIDE * SIDE]);

impl From<&Card> for PartyCard {
    fn from(card: &Card) -> Self {
        Self(std::array::from_fn(|cell| card.numbers()[cell].get()))
    }
}

impl PartyCard {
    /// A card for 75 balls. Column B holds five of 1 to 15, I of 16 to 30, and so on.
    pub(super) fn of_75(random: &mut impl Rng) -> Self {
        let mut numbers = [FREE; SIDE * SIDE];
        for column in 0..SIDE {
            let lowest = column as u8 * COLUMN_NUMBERS + 1;
            let mut left = Vec::from_iter(lowest..lowest + COLUMN_NUMBERS);
            for row in 0..SIDE {
                // Cards on paper depend on this, so it does not use `rand`'s shuffle, which may change.
                numbers[row * SIDE + column] =
                    left.remove((random.next_u64() % left.len() as u64) as usize);
            }
        }
        numbers[CENTRE] = FREE;
        Self(numbers)
    }

    /// The printed card with this number. The number is all that a host needs to check it.
    pub(crate) fn printed(number: u32) -> Option<Self> {
        /// Any odd number whose bits are well mixed. It spreads neighbouring numbers far apart.
        const SPREAD: u128 = 0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835;
        let mut random = Pcg64Mcg::new((2 * u128::from(number) + 1).wrapping_mul(SPREAD));
        let exists = number.is_multiple_of(11) && number.checked_ilog10() == Some(5);
        exists.then(|| Self::of_75(&mut random))
    }

    /// The cells that are free or whose number is among `calls`.
    pub(crate) fn called(&self, calls: &[u8]) -> Cells {
        let is_called = |&cell: &usize| self.0[cell] == FREE || calls.contains(&self.0[cell]);
        (0..self.0.len())
            .filter(is_called)
            .map(|cell| 1 << cell)
            .sum()
    }
}

/// What a card must show to win.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Pattern {
    /// Any rows, columns or diagonals, as many as this.
    Lines(u8),
    Corners,
    Cross,
    Full,
}

impl Pattern {
    /// The cells of the way to make the pattern that `covered` is nearest to.
    pub(crate) fn nearest(self, covered: Cells) -> Cells {
        let [.., diagonal, other_diagonal] = LINES;
        let [top, .., bottom] = LINES[..SIDE] else {
            unreachable!("a card has five rows")
        };
        match self {
            Self::Lines(count) => nearest_lines(&LINES, count.into(), 0, covered),
            Self::Corners => (diagonal | other_diagonal) & (top | bottom),
            Self::Cross => diagonal | other_diagonal,
            Self::Full => (1 << (SIDE * SIDE)) - 1,
        }
    }

    /// The fewest cells that must be added to `covered` to make the pattern.
    pub(crate) fn to_go(self, covered: Cells) -> u32 {
        (self.nearest(covered) & !covered).count_ones()
    }
}

/// `taken`, and the `count` of `lines` that leave the fewest cells outside `covered`.
fn nearest_lines(lines: &[Cells], count: usize, taken: Cells, covered: Cells) -> Cells {
    let starting_at = |first: usize| {
        nearest_lines(
            &lines[first + 1..],
            count - 1,
            taken | lines[first],
            covered,
        )
    };
    match count {
        0 => taken,
        _ => (0..=lines.len() - count)
            .map(starting_at)
            .min_by_key(|cells| (cells & !covered).count_ones())
            .unwrap_or(taken),
    }
}
