//! What two empty points of one line could make together.

use super::Board;
use super::cell::{Cell, Direction};
use super::lines::{EMPTY, HALF_BITS, bits_of};
use super::shape::{Half, SHAPE_HALVES, SHAPE_REACH};
use crate::games::gomoku::Stone;

/// A point has a link to each neighbour that could be in one five with it.
pub(crate) const LINK_REACH: usize = SHAPE_REACH;
/// Room for every pair of halves. A power of two avoids bounds checks.
const PAIRS: usize = (SHAPE_HALVES * SHAPE_HALVES).next_power_of_two();

/// How strong a row two stones would make, for the side to move and for the other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Link(u8);

impl Link {
    /// A strength is 0 if no five has room for both stones. Otherwise it is 1, plus 2 for each
    /// stone that the best such five already holds, plus 1 if another five is as good.
    pub(crate) const STRENGTHS: usize = 8;
    pub(crate) const COUNT: usize = Self::STRENGTHS * Self::STRENGTHS;

    fn new([own, other]: [usize; 2]) -> Self {
        Self((own * Self::STRENGTHS + other) as u8)
    }

    #[cfg(feature = "train")]
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT as u8).map(Self)
    }

    pub(crate) fn index(self) -> usize {
        usize::from(self.0)
    }

    #[cfg(any(test, feature = "train"))]
    pub(crate) fn strengths(self) -> [usize; 2] {
        [
            self.index() / Self::STRENGTHS,
            self.index() % Self::STRENGTHS,
        ]
    }
}

/// A point's links along one line: to the neighbours before it and after it, the nearest first.
pub(crate) type LineLinks = [[Link; LINK_REACH]; 2];

/// The links for every arrangement of a point's neighbours. They ignore the rule.
pub(crate) struct LinkTable {
    /// By the side to move, the row and the column of each half in `links`. Their sum is the index.
    before: [[u16; 1 << HALF_BITS]; 2],
    after: [[u16; 1 << HALF_BITS]; 2],
    /// The links with Black to move.
    links: Box<[LineLinks; PAIRS]>,
}

impl LinkTable {
    pub(crate) fn new() -> Self {
        let halves = Half::all(LINK_REACH);
        let numbers = |read: fn(u32, usize) -> Half, stride: usize| {
            Stone::BOTH.map(|viewer| {
                let half = |bits: usize| read(bits as u32, LINK_REACH).seen_by(viewer);
                std::array::from_fn(|bits| (half(bits).number_in(&halves) * stride) as u16)
            })
        };
        let mut links = Box::new([LineLinks::default(); PAIRS]);
        for (row, &before) in links.chunks_mut(SHAPE_HALVES).zip(&halves) {
            for (links, &after) in row.iter_mut().zip(&halves) {
                *links = [links_into(before, after), links_into(after, before)];
            }
        }
        Self {
            before: numbers(Half::mirrored, SHAPE_HALVES),
            after: numbers(Half::new, 1),
            links,
        }
    }

    #[inline(always)]
    pub(crate) fn get(&self, board: &Board, cell: Cell, direction: Direction) -> LineLinks {
        let (window, us) = (
            board.lines.window(cell, direction),
            board.to_move() as usize,
        );
        let pair = self.before[us][window.before()] + self.after[us][window.after()];
        self.links[usize::from(pair) % PAIRS]
    }
}

/// The links from an empty point to each point of the half `ahead` of it.
fn links_into(ahead: Half, behind: Half) -> [Link; LINK_REACH] {
    // For each colour, the strength of the five that reaches 1, 2, 3 and 4 points ahead.
    let fives = Stone::BOTH.map(|stone| -> [usize; LINK_REACH] {
        std::array::from_fn(|last| {
            let points = (0..=last).map(|place| ahead.at(place));
            let points = points.chain((0..LINK_REACH - 1 - last).map(|place| behind.at(place)));
            let has_room = points.clone().all(|point| point & bits_of(stone) != 0);
            usize::from(has_room) * (1 + 2 * points.filter(|&point| point != EMPTY).count())
        })
    });
    std::array::from_fn(|place| match ahead.at(place) {
        EMPTY => Link::new(fives.map(|fives| strength_of(&fives[place..]))),
        _ => Link::default(),
    })
}

fn strength_of(fives: &[usize]) -> usize {
    let best = fives.iter().copied().max().unwrap_or(0);
    let is_open = best > 0 && fives.iter().filter(|&&five| five == best).count() > 1;
    (best + usize::from(is_open)).min(Link::STRENGTHS - 1)
}
