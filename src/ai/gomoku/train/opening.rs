//! Random openings that leave both sides a chance.

use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};

use crate::ai::gomoku::board::{Board, Cell};
use crate::ai::gomoku::net::Network;
use crate::ai::gomoku::score::Score;
use crate::ai::gomoku::search::{self, Memory, Request};
use crate::ai::gomoku::time_manager::TimeManager;
use crate::ai::{Cancel, Random};
use crate::games::gomoku::Rule;
use crate::games::{Point, Size};

const STONES: std::ops::RangeInclusive<usize> = 2..=9;
/// How far the stones may lie from the centre of their group.
const SPREAD: std::ops::RangeInclusive<usize> = 2..=5;
const JUDGING_NODES: u64 = 400;
const JUDGING_TABLE_BYTES: usize = 16 << 10;
/// The largest advantage that counts as balanced, and how it grows with each failed try.
const BALANCE: Score = 120;
const BALANCE_STEP: Score = 5;

/// A board size and a rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Variant {
    pub(crate) size: Size,
    pub(crate) rule: Rule,
}

impl Variant {
    /// Picks a random size and rule, in the proportions that the network is trained on.
    pub(super) fn draw(random: &mut Random) -> Self {
        const MIX: [(u8, Rule, u32); 7] = [
            (15, Rule::Freestyle, 33),
            (15, Rule::Renju, 35),
            (15, Rule::Standard, 8),
            (15, Rule::Caro, 10),
            (20, Rule::Freestyle, 8),
            (13, Rule::Freestyle, 2),
            (11, Rule::Freestyle, 4),
        ];
        let &(side, rule, _) = MIX
            .choose_weighted(random, |entry| entry.2)
            .unwrap_or(&MIX[0]);
        Self {
            size: Size::square(side),
            rule,
        }
    }

    pub(super) fn board_after(self, moves: &[Point]) -> Board {
        let mut board = Board::new(self.size, self.rule);
        moves.iter().for_each(|&point| board.play(point.into()));
        board
    }
}

/// A few stones somewhere on the board, which `network` finds about even.
pub(crate) fn balanced_opening(
    variant: Variant,
    network: &Network,
    random: &mut Random,
) -> Vec<Point> {
    let mut board = variant.board_after(&[]);
    let mut memory = Memory::new(JUDGING_TABLE_BYTES);
    let mut tolerance = BALANCE;
    loop {
        board.clear();
        let moves = random_stones(&mut board, random);
        let mut time = TimeManager::for_nodes(JUDGING_NODES, &Cancel::default());
        if search::run(&board, &Request::new(network), &mut memory, &mut time)
            .best()
            .score
            .abs()
            <= tolerance
        {
            return moves;
        }
        tolerance += BALANCE_STEP;
    }
}

fn random_stones(board: &mut Board, random: &mut Random) -> Vec<Point> {
    let middle = board.empty_cells().choose(random).unwrap_or_default();
    let spread = random.random_range(SPREAD);
    let mut moves = Vec::new();
    for _ in 0..random.random_range(STONES) {
        let nearby = |cell: &Cell| cell.distance(middle) <= spread;
        let Some(cell) = board.legal_cells().filter(nearby).choose(random) else {
            break;
        };
        board.play(cell);
        moves.push(cell.into());
    }
    moves
}
