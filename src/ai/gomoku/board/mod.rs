//! The engine's own board: it keeps, move by move, what a stone would make on every empty point.

mod cell;
mod lines;
mod moves;
mod pattern;
mod renju;
mod shape;
mod spot;
mod tables;
mod tactics;
#[cfg(test)]
mod tests;
mod threat;
mod zone;

pub(super) use cell::{CELLS, Cell, CellSet, Direction};
pub(super) use pattern::Pattern;
#[cfg(feature = "train")]
pub(super) use shape::SHAPE_HALVES;
pub(super) use shape::{Shape, Swapped};
pub(super) use tables::patterns_of_shapes;
pub(super) use tactics::{DOUBLE_THREE_PLIES, OPEN_FOUR_PLIES, Urgency};
pub(super) use threat::Threat;

use crate::games::Size;
use crate::games::gomoku::{Gomoku, Rule, Stone};
use lines::Lines;
use moves::{Reread, Step, Summary};
use spot::Spot;
use tables::Tables;

/// Flips in the hash whenever the turn passes.
const TURN_KEY: u64 = 0xD1B5_4A32_D192_ED03;

#[derive(Clone)]
pub(super) struct Board {
    size: Size,
    rule: Rule,
    tables: &'static Tables,
    to_move: Stone,
    lines: Lines,
    empty: CellSet,
    /// A point's spot and threats are left alone while a stone covers it.
    spots: Box<[Spot; CELLS]>,
    threats: Box<[[Threat; 2]; CELLS]>,
    now: Summary,
    stones: usize,
    /// The first `stones` of these are the moves so far.
    steps: Vec<Step>,
    /// How many of the first stones were put down in no known order.
    unordered: usize,
}

impl Board {
    pub(super) fn new(size: Size, rule: Rule) -> Self {
        let empty: CellSet = size.points().map(Cell::from).collect();
        let mut board = Self {
            size,
            rule,
            tables: Tables::of(rule),
            to_move: Stone::Black,
            lines: Lines::new(empty.iter()),
            empty,
            spots: Box::new([Spot::default(); CELLS]),
            threats: Box::new([Default::default(); CELLS]),
            now: Summary::default(),
            steps: Vec::new(),
            unordered: 0,
            stones: 0,
        };
        for cell in empty.iter() {
            board.spots[cell.index()] = board.tables.read_spot(&board.lines, cell);
        }
        board
    }

    /// Hands the turn over without a move. Passing again takes it back.
    pub(super) fn pass(&mut self) {
        self.to_move = self.to_move.other();
        self.now.hash ^= TURN_KEY;
    }

    fn give_turn_to(&mut self, stone: Stone) {
        if self.to_move != stone {
            self.pass();
        }
    }

    pub(super) fn size(&self) -> Size {
        self.size
    }

    pub(super) fn rule(&self) -> Rule {
        self.rule
    }

    pub(super) fn to_move(&self) -> Stone {
        self.to_move
    }

    pub(super) fn stones(&self) -> usize {
        self.stones
    }

    /// How many points are empty.
    pub(super) fn room(&self) -> usize {
        self.size.area() - self.stones()
    }

    /// The move made `back` moves before the last one, if that is known.
    pub(super) fn recent_move(&self, back: usize) -> Option<Cell> {
        self.steps
            .get(self.unordered..self.stones)?
            .iter()
            .rev()
            .nth(back)
            .map(|step| step.cell)
    }

    /// Tells positions on one size of board under one rule apart.
    pub(super) fn hash(&self) -> u64 {
        self.now.hash
    }

    /// Tells apart the sets of points where `stone` makes an open three or better.
    pub(super) fn threat_key(&self, stone: Stone) -> u32 {
        self.now.threat_keys[stone as usize]
    }

    pub(super) fn hash_after(&self, cell: Cell) -> u64 {
        self.now.hash ^ stone_key(cell, self.to_move) ^ TURN_KEY
    }

    /// The hash when `stones` stones were on the board, if that is not in the future.
    pub(super) fn hash_at(&self, stones: usize) -> Option<u64> {
        let earlier = self.steps[..self.stones]
            .get(stones)
            .map(|step| step.before.hash);
        earlier.or((stones == self.stones()).then_some(self.now.hash))
    }

    /// The points that the move which made `stones + 1` stones covered or changed.
    pub(super) fn changed_by(&self, stones: usize) -> &[Reread] {
        self.steps[stones].reread()
    }

    pub(super) fn is_empty(&self, cell: Cell) -> bool {
        self.empty.contains(cell)
    }

    /// Tells whether a cell has a stone within `reach`.
    pub(super) fn closeness(&self, reach: usize) -> impl Fn(&Cell) -> bool {
        let cells = self.size().points().map(Cell::from);
        let stones: Vec<_> = cells.filter(|&cell| !self.is_empty(cell)).collect();
        move |&cell| stones.iter().any(|stone| stone.distance(cell) <= reach)
    }

    pub(super) fn empty_cells(&self) -> impl Iterator<Item = Cell> {
        self.empty.iter()
    }

    /// The empty points within four steps of a stone along some line.
    pub(super) fn near(&self) -> &CellSet {
        &self.now.near
    }

    pub(super) fn spot(&self, cell: Cell) -> &Spot {
        &self.spots[cell.index()]
    }

    /// What `stone` would make on the empty `cell`.
    pub(super) fn threat(&self, cell: Cell, stone: Stone) -> Threat {
        self.threats[cell.index()][stone as usize]
    }

    /// The empty points where `stone` makes a four or better.
    pub(super) fn fours(&self, stone: Stone) -> &CellSet {
        &self.now.fours[stone as usize]
    }

    pub(super) fn can_make_four(&self, stone: Stone) -> bool {
        self.now.tallies[stone as usize].any_at_least(Threat::Four)
    }

    /// On how many points `stone` makes `threat`, which is a double three or more.
    fn count(&self, stone: Stone, threat: Threat) -> usize {
        self.now.tallies[stone as usize].count(threat)
    }
}

impl From<&Gomoku> for Board {
    fn from(game: &Gomoku) -> Self {
        let mut board = Self::new(game.size(), game.rule());
        for (point, stone) in game.stones() {
            board.give_turn_to(stone);
            board.play(point.into());
        }
        board.give_turn_to(game.stone_to_move());
        board.unordered = board.stones();
        board
    }
}

/// A fixed random number for each stone on each cell, by the finaliser of SplitMix64.
fn stone_key(cell: Cell, stone: Stone) -> u64 {
    let seed = (cell.index() * 2 + stone as usize + 1) as u64;
    let key = seed.wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let key = (key ^ key >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let key = (key ^ key >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    key ^ key >> 31
}
