//! Solves a deal with open cards.
//!
//! A position is only the set of called numbers, so there are 2^25. The six lowest numbers pick
//! a bit of a `u64` and the other nineteen pick the word, which settles 64 positions at a time.
//! A call only adds to the set, so going from the full set down meets each position after all
//! that follow from it.

use std::array;

use crate::ai::Cancel;
use crate::games::bingo::{Bingo, Card, LINES_TO_WIN, Number, NumberSet, Setup};
use crate::games::{BySeat, Outcome, Seat};

const LOW_NUMBERS: usize = u64::BITS.ilog2() as usize;
const LOW_MASK: u32 = u64::BITS - 1;
const WORDS: usize = 1 << (Number::COUNT - LOW_NUMBERS);
const WORDS_BETWEEN_CANCEL_CHECKS: usize = 1 << 12;

/// For each low number, the positions of a word in which it is uncalled.
const UNCALLED: [u64; LOW_NUMBERS] = [
    0x5555_5555_5555_5555,
    0x3333_3333_3333_3333,
    0x0F0F_0F0F_0F0F_0F0F,
    0x00FF_00FF_00FF_00FF,
    0x0000_FFFF_0000_FFFF,
    0x0000_0000_FFFF_FFFF,
];

/// The positions of a word in which an odd count of the low numbers is called.
const ODD: u64 = UNCALLED[0] ^ UNCALLED[1] ^ UNCALLED[2] ^ UNCALLED[3] ^ UNCALLED[4] ^ UNCALLED[5];

/// The results of 64 positions, one bit each, for the player who has just called.
#[derive(Clone, Copy, Default)]
struct ResultBits {
    wins: u64,
    /// The positions that are won or drawn.
    survives: u64,
}

/// The outcome under perfect play of one position and of all that can follow it.
pub(super) struct Solution {
    setup: Setup,
    root: NumberSet,
    words: Vec<ResultBits>,
}

impl Solution {
    /// `None` if cancelled.
    pub(super) fn of(game: &Bingo, cancel: &Cancel) -> Option<Self> {
        let setup = game.setup().clone();
        let cards = BySeat::from_fn(|seat| WinTables::new(game.card(seat), setup.lines()));
        let mut words = vec![ResultBits::default(); WORDS];
        let root = (game.called().bits() >> LOW_NUMBERS) as usize;
        let reachable = (root..WORDS).rev().filter(|index| index & root == root);
        for (done, index) in reachable.enumerate() {
            if done % WORDS_BETWEEN_CANCEL_CHECKS == 0 && cancel.is_cancelled() {
                return None;
            }
            words[index] = solve_word(index, &cards, &words);
        }
        Some(Self {
            setup,
            root: game.called(),
            words,
        })
    }

    pub(super) fn covers(&self, game: &Bingo) -> bool {
        self.setup == *game.setup() && self.root.minus(game.called()).is_empty()
    }

    pub(super) fn outcome(&self, called: NumberSet) -> Outcome {
        let word = self.words[(called.bits() >> LOW_NUMBERS) as usize];
        let position = 1 << (called.bits() & LOW_MASK);
        let to_move = Seat::after(called.len());
        if word.wins & position != 0 {
            Outcome::Win(to_move.other())
        } else if word.survives & position != 0 {
            Outcome::Draw
        } else {
            Outcome::Win(to_move)
        }
    }
}

fn solve_word(index: usize, cards: &BySeat<WinTables>, words: &[ResultBits]) -> ResultBits {
    let [first, second] = Seat::BOTH.map(|seat| cards[seat].in_word(index));
    let first_called = if index.count_ones().is_multiple_of(2) {
        ODD
    } else {
        !ODD
    };
    let caller_finished = first & first_called | second & !first_called;
    let other_finished = second & first_called | first & !first_called;
    let ended = ResultBits {
        wins: caller_finished & !other_finished,
        survives: caller_finished,
    };
    let playing = !(first | second);
    if playing == 0 {
        return ended;
    }

    // First, the best result that the next caller can reach by calling a high number.
    let mut reply = ResultBits::default();
    let mut uncalled = !index & (WORDS - 1);
    while uncalled != 0 {
        let next = words[index | 1 << uncalled.trailing_zeros()];
        reply.wins |= next.wins;
        reply.survives |= next.survives;
        uncalled &= uncalled - 1;
    }
    // Then call a low number. Each round leaves one more of the low numbers uncalled.
    let answer = |reply: ResultBits| ResultBits {
        wins: ended.wins | playing & !reply.survives,
        survives: ended.survives | playing & !reply.wins,
    };
    (0..LOW_NUMBERS).fold(answer(reply), |word, _| {
        answer(ResultBits {
            wins: reply.wins | one_low_call_before(word.wins),
            survives: reply.survives | one_low_call_before(word.survives),
        })
    })
}

/// The positions from which calling a low number leads to one of `positions`.
fn one_low_call_before(positions: u64) -> u64 {
    let before = |number: usize| positions >> (1 << number) & UNCALLED[number];
    (0..LOW_NUMBERS).fold(0, |all, number| all | before(number))
}

/// Lookup tables for the positions in which one card has won. Sets of lines are bit masks.
struct WinTables {
    /// For each half of a word's index, the lines that lack none of that half's numbers.
    lines_within: [Vec<u16>; 2],
    /// For each set of lines that lack only low numbers, the positions where enough are full.
    positions: Vec<u64>,
}

impl WinTables {
    const HALF_BITS: usize = (Number::COUNT - LOW_NUMBERS).div_ceil(2);
    const HALF_MASK: usize = (1 << Self::HALF_BITS) - 1;

    fn new(card: &Card, lines_to_win: u8) -> Self {
        let lines = card.lines().map(NumberSet::bits);
        let lines_within = array::from_fn(|half| {
            let needs = lines.map(|line| {
                (line >> (LOW_NUMBERS + half * Self::HALF_BITS)) as usize & Self::HALF_MASK
            });
            let within =
                |called: usize| pack_bits(needs.iter().map(|need| need & !called == 0)) as u16;
            (0..=Self::HALF_MASK).map(within).collect()
        });
        let full_in = lines
            .map(|line| pack_bits((0..u64::BITS).map(|called| line & LOW_MASK & !called == 0)));
        let enough = |set: usize| {
            // `at_least[n]` holds the positions with n or more of the lines so far full.
            let mut at_least = [0; *LINES_TO_WIN.end() as usize + 1];
            at_least[0] = u64::MAX;
            for line in (0..lines.len()).filter(|line| set >> line & 1 == 1) {
                for count in (1..=usize::from(lines_to_win)).rev() {
                    at_least[count] |= at_least[count - 1] & full_in[line];
                }
            }
            at_least[usize::from(lines_to_win)]
        };
        Self {
            lines_within,
            positions: (0..1 << lines.len()).map(enough).collect(),
        }
    }

    fn in_word(&self, index: usize) -> u64 {
        let [lower, upper] = &self.lines_within;
        self.positions
            [usize::from(lower[index & Self::HALF_MASK] & upper[index >> Self::HALF_BITS])]
    }
}

/// Packs booleans into a word, with the first in the lowest bit.
fn pack_bits(truths: impl DoubleEndedIterator<Item = bool>) -> u64 {
    truths.rfold(0, |word, truth| word << 1 | u64::from(truth))
}
