//! The ladder of opponents. Levels 1 to 9 never look at the clock.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::board::{Board, CELLS, Cell, Threat, Urgency};
use super::score::Score;
use crate::ai::Random;
use crate::referee::Difficulty;

/// How one level below the expert plays.
#[derive(Clone, Copy)]
pub(super) struct Level {
    /// What it searches for a move.
    pub(super) nodes: u64,
    pub(super) max_depth: u32,
    /// How many moves ahead it sees wins by continuous fours.
    pub(super) vcf_plies: usize,
    /// How far its noise can outweigh the scores of moves.
    pub(super) temperature: Score,
    /// In how many of a hundred moves it looks only at its own stones.
    lapses: u32,
}

const fn level(
    nodes: u64,
    max_depth: u32,
    vcf_plies: usize,
    temperature: Score,
    lapses: u32,
) -> Level {
    Level {
        nodes,
        max_depth,
        vcf_plies,
        temperature,
        lapses,
    }
}

/// People's statistics are kept by level, so a stronger engine must be held back further here.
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
/// A lapsing player stays this close to some stone.
const LAPSE_REACH: usize = 1;

impl Level {
    /// `None` for the expert.
    pub(super) fn of(difficulty: Difficulty) -> Option<Self> {
        LADDER.get(usize::from(difficulty.level()) - 1).copied()
    }

    /// Now and then, a move made without a look at the opponent's plans. It never misses a five.
    pub(super) fn lapse(self, board: &Board, random: &mut Random) -> Option<Cell> {
        let out_of = match board.urgency() {
            Urgency::Win { cell, .. } if board.makes_five(cell) => return None,
            Urgency::Block(_) | Urgency::Lost => 100 * FOUR_ALERTNESS,
            Urgency::Win { .. } | Urgency::Free => 100,
        };
        if !random.random_ratio(self.lapses, out_of) {
            return None;
        }
        let is_close = board.closeness(LAPSE_REACH);
        let cells: Vec<_> = board.legal_cells().filter(is_close).collect();
        cells
            .choose_weighted(random, |&cell| appeal(board.threat(cell, board.to_move())))
            .ok()
            .copied()
    }
}

/// How much a point draws somebody who only wants a longer row.
fn appeal(threat: Threat) -> u32 {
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

/// A random liking for each cell. The sum of two draws is mostly mild and sometimes strong.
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
