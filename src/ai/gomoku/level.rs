//! The ten levels of the Gomoku opponent. Levels 1 to 9 count nodes, not time.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::board::{Board, CELLS, Cell, ForcedPlay, Threat};
use super::score::Score;
use crate::ai::Random;
use crate::referee::Difficulty;

/// How one level below the expert plays.
#[derive(Clone, Copy)]
pub(super) struct Level {
    /// The nodes that it searches for each move.
    pub(super) nodes: u64,
    pub(super) max_depth: u32,
    /// How many moves ahead it sees wins by continuous fours.
    pub(super) vcf_plies: usize,
    /// The size of the random noise that is added to the scores of moves.
    pub(super) temperature: Score,
    /// The percentage of moves in which it ignores the opponent's threats.
    careless_percent: u32,
}

const fn level(
    nodes: u64,
    max_depth: u32,
    vcf_plies: usize,
    temperature: Score,
    careless_percent: u32,
) -> Level {
    Level {
        nodes,
        max_depth,
        vcf_plies,
        temperature,
        careless_percent,
    }
}

/// Statistics are kept by level. So when the engine gets stronger, these must be weakened to match.
const LADDER: [Level; 9] = [
    level(100, 1, 0, 500, 75),
    level(100, 1, 0, 400, 38),
    level(100, 1, 0, 320, 20),
    level(100, 1, 0, 220, 6),
    level(100, 1, 0, 190, 0),
    level(150, 1, 5, 88, 0),
    level(200, 2, 9, 48, 0),
    level(460, 10, 15, 42, 0),
    level(1_300, 30, 31, 23, 0),
];

/// The expert varies only between moves that are as good as equal, and only early on.
const EXPERT_TEMPERATURE: Score = 6;
const EXPERT_OPENING_STONES: usize = 4;
/// A four is harder to overlook than other threats, by this factor.
const FOUR_ALERTNESS: u32 = 3;
/// A move that ignores the opponent is at most this far from some stone.
const CARELESS_REACH: usize = 1;

impl Level {
    /// `None` for the expert.
    pub(super) fn of(difficulty: Difficulty) -> Option<Self> {
        LADDER.get(usize::from(difficulty.level()) - 1).copied()
    }

    /// Sometimes gives a move that ignores the opponent's threats. It never misses its own five.
    pub(super) fn careless_move(self, board: &Board, random: &mut Random) -> Option<Cell> {
        let out_of = match board.forced_play() {
            ForcedPlay::Win { cell, .. } if board.makes_five(cell) => return None,
            ForcedPlay::Block(_) | ForcedPlay::Lost => 100 * FOUR_ALERTNESS,
            ForcedPlay::Win { .. } | ForcedPlay::Free => 100,
        };
        if !random.random_ratio(self.careless_percent, out_of) {
            return None;
        }
        let is_close = board.near_stone_test(CARELESS_REACH);
        let cells: Vec<_> = board.legal_cells().filter(is_close).collect();
        cells
            .choose_weighted(random, |&cell| {
                threat_appeal(board.threat(cell, board.to_move()))
            })
            .ok()
            .copied()
    }
}

/// How much a point attracts a player who only wants a longer row.
fn threat_appeal(threat: Threat) -> u32 {
    match threat {
        Threat::Foul | Threat::Quiet => 1,
        Threat::Lead | Threat::TwoLeads => 5,
        Threat::OpenThree | Threat::OpenThreeAndLead | Threat::DoubleThree => 15,
        Threat::Four | Threat::FourAndLead | Threat::FourThree => 25,
        Threat::OpenFour | Threat::Five => 60,
    }
}

pub(super) fn expert_temperature(board: &Board) -> Score {
    if board.stones() <= EXPERT_OPENING_STONES {
        EXPERT_TEMPERATURE
    } else {
        0
    }
}

/// A random bonus for each cell. It is the sum of two draws, so it is usually small.
pub(super) fn noise(temperature: Score, random: &mut Random) -> Vec<Score> {
    let mut draw = || random.random_range(-temperature..=temperature);
    (0..CELLS).map(|_| draw() + draw()).collect()
}

/// The first stone of a game: on or beside the centre.
pub(super) fn first_move(board: &Board, random: &mut Random) -> Option<Cell> {
    let centre = Cell::from(board.size().centre());
    let cells: Vec<_> = board
        .empty_cells()
        .filter(|cell| cell.distance(centre) <= 1)
        .collect();
    cells
        .choose_weighted(random, |&cell| if cell == centre { cells.len() } else { 1 })
        .ok()
        .copied()
}
