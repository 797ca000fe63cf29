//! The engine's own board. It tracks the threat that a stone would make on every empty point.

mod cell;
mod lines;
mod links;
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
mod threat_rows;
mod zone;

pub(super) use cell::{CELLS, Cell, CellSet, Direction};
pub(super) use links::{LINK_REACH, LineLinks, Link, LinkTable};
pub(super) use shape::Shape;
pub(super) use tactics::{Blocks, DOUBLE_THREE_PLIES, ForcedPlay, OPEN_FOUR_PLIES};
pub(super) use threat::Threat;
pub(super) use threat_rows::ThreatRow;
#[cfg(feature = "train")]
pub(super) use {pattern::Pattern, shape::SHAPE_HALVES, tables::patterns_of_shapes};

use crate::games::gomoku::{Gomoku, Rule, Stone};
use crate::games::{Point, Size};
use lines::Lines;
use moves::{Step, Summary};
use spot::PointLines;
use tables::Tables;

/// It is XORed into the hash whenever the turn changes.
const TURN_KEY: u64 = 0xD1B5_4A32_D192_ED03;

#[derive(Clone)]
pub(super) struct Board {
    size: Size,
    rule: Rule,
    tables: &'static Tables,
    to_move: Stone,
    lines: Lines,
    empty: CellSet,
    /// The entries of a point are not updated while a stone covers it.
    spots: Box<[PointLines; CELLS]>,
    threats: Box<[[Threat; 2]; CELLS]>,
    now: Summary,
    stones: usize,
    /// The undo record of each move so far. Entries beyond the stone count are stale.
    steps: Vec<Step>,
    /// How many stones were set up at the start, so that their order is unknown.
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
            spots: Box::new([PointLines::default(); CELLS]),
            threats: Box::new([Default::default(); CELLS]),
            now: Summary::default(),
            steps: Vec::new(),
            unordered: 0,
            stones: 0,
        };
        for cell in empty.iter() {
            board.spots[cell.index()] = board.tables.point_lines(&board.lines, cell);
        }
        board
    }

    /// A board like that of `game`, with only these `stones`. Of their order, it knows the `last`.
    pub(super) fn with_stones(
        game: &Gomoku,
        stones: impl Iterator<Item = (Point, Stone)>,
        last: Option<Point>,
    ) -> Self {
        let (latest, earlier): (Vec<_>, Vec<_>) =
            stones.partition(|&(point, _)| Some(point) == last);
        let mut board = Self::new(game.size(), game.rule());
        for &(point, stone) in earlier.iter().chain(&latest) {
            board.give_turn_to(stone);
            board.play(point.into());
        }
        board.give_turn_to(game.stone_to_move());
        board.unordered = earlier.len();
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

    /// The Zobrist hash. It is unique only among positions of one board size and rule.
    pub(super) fn hash(&self) -> u64 {
        self.now.hash
    }

    /// A hash of the set of points where `stone` makes an open three or better.
    pub(super) fn threat_key(&self, stone: Stone) -> u32 {
        self.now.totals.keys[stone as usize]
    }

    pub(super) fn hash_after(&self, cell: Cell) -> u64 {
        self.now.hash ^ stone_key(cell, self.to_move) ^ TURN_KEY
    }

    /// The hash of the earlier position that had this many `stones`. `None` if there are fewer now.
    pub(super) fn hash_at(&self, stones: usize) -> Option<u64> {
        let earlier = self.steps[..self.stones]
            .get(stones)
            .map(|step| step.before.hash);
        earlier.or((stones == self.stones()).then_some(self.now.hash))
    }

    pub(super) fn is_empty(&self, cell: Cell) -> bool {
        self.empty.contains(cell)
    }

    /// A function that says whether a cell has a stone within `reach` of it.
    pub(super) fn near_stone_test(&self, reach: usize) -> impl Fn(&Cell) -> bool {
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

    /// The empty points where a stone of either colour makes something.
    pub(super) fn active(&self) -> &CellSet {
        &self.now.active
    }

    pub(super) fn spot(&self, cell: Cell) -> &PointLines {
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
        self.now.totals.counts[stone as usize].any_at_least(Threat::Four)
    }

    /// The number of points where `stone` makes `threat`. Only double threes and better count.
    fn count(&self, stone: Stone, threat: Threat) -> usize {
        self.now.totals.counts[stone as usize].count(threat)
    }
}

impl From<&Gomoku> for Board {
    fn from(game: &Gomoku) -> Self {
        Self::with_stones(game, game.stones(), None)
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
