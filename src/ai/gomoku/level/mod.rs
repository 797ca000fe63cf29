//! The Gomoku levels below the expert. They count nodes, not time.

mod glance;
mod oversight;
mod style;
#[cfg(test)]
mod tests;

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::board::{Board, CELLS, Cell};
use super::net::Network;
use super::resources::MemoryAndThreads;
use super::score::Score;
use super::search::{self, Memory, Request};
use super::time_manager::TimeManager;
use super::{Turn, obvious_move};
use crate::ai::{Budget, Cancel, Random};
use crate::referee::Difficulty;
use glance::Glance;
use oversight::board_as_seen;
use style::Style;

/// How one level below the expert plays.
#[derive(Clone, Copy)]
pub(super) struct Level {
    style: Style,
    /// The odds of overlooking the threat that is easiest to see: a new, solid, straight three.
    oversight_odds: f64,
    method: Method,
}

#[derive(Clone, Copy)]
enum Method {
    /// At a temperature of 1, moves are drawn as the policy rates them. More makes poor ones likelier.
    Glance {
        temperature: f64,
    },
    Search(NoisySearch),
}

/// A short search whose scores are disturbed.
#[derive(Clone, Copy)]
struct NoisySearch {
    nodes: u64,
    max_depth: u32,
    /// How many moves ahead it sees wins by continuous fours.
    vcf_plies: usize,
    /// The size of the random bonus for each move, and of the bonus for a move in its style.
    noise: Score,
}

const fn glance(temperature: f64) -> Method {
    Method::Glance { temperature }
}

const fn search(nodes: u64, max_depth: u32, vcf_plies: usize, noise: Score) -> Method {
    Method::Search(NoisySearch {
        nodes,
        max_depth,
        vcf_plies,
        noise,
    })
}

const fn level(style: Style, oversight_odds: f64, method: Method) -> Level {
    Level {
        style,
        oversight_odds,
        method,
    }
}

/// Statistics are kept by level. So when the engine gets stronger, these must be weakened to match.
const LADDER: [Level; 9] = [
    level(Style::Attack, 2.5, glance(5.2)),
    level(Style::Attack, 0.3, glance(2.4)),
    level(Style::Block, 0.1, glance(1.2)),
    level(Style::Build, 0.05, search(100, 1, 0, 330)),
    level(Style::Attack, 0.0, search(100, 1, 0, 290)),
    level(Style::Block, 0.0, search(150, 1, 5, 250)),
    level(Style::Attack, 0.0, search(200, 2, 9, 150)),
    level(Style::Build, 0.0, search(320, 10, 15, 80)),
    level(Style::Attack, 0.0, search(850, 30, 31, 35)),
];

/// The expert varies only between moves that are as good as equal, and only early on.
const EXPERT_NOISE: Score = 6;
const EXPERT_OPENING_STONES: usize = 4;

impl Level {
    /// `None` for the expert.
    pub(super) fn of(difficulty: Difficulty) -> Option<Self> {
        LADDER.get(usize::from(difficulty.level()) - 1).copied()
    }

    pub(super) fn choose(self, turn: Turn, cancel: &Cancel, random: &mut Random) -> Option<Cell> {
        let board = Board::from(turn.game);
        if board.stones() == 0 {
            return first_move(&board, random);
        }
        let seen = board_as_seen(turn, &board, self.oversight_odds, random);
        let temperature = match (self.method, &seen) {
            (Method::Glance { temperature }, _) => temperature,
            // A search on a board with stones missing could choose a point that is taken.
            (Method::Search(_), Some(_)) => 1.0,
            (Method::Search(search), None) => {
                return obvious_move(&board, random)
                    .or_else(|| Some(search.choose(&board, self.style, cancel, random)));
            }
        };
        let glance = Glance {
            style: self.style,
            temperature,
        };
        glance.choose(&board, seen.as_ref().unwrap_or(&board), random)
    }
}

impl NoisySearch {
    fn choose(self, board: &Board, style: Style, cancel: &Cancel, random: &mut Random) -> Cell {
        let mut biases = noise(self.noise, random);
        for cell in board.near().iter().filter(|&cell| style.likes(board, cell)) {
            biases[cell.index()] += self.noise;
        }
        let request = Request {
            max_depth: self.max_depth,
            vcf_plies: self.vcf_plies,
            biases,
            ..Request::new(Network::shipped())
        };
        let mut memory =
            Memory::new(MemoryAndThreads::for_budget(&Budget::nodes(self.nodes)).table_bytes);
        let mut time = TimeManager::for_nodes(self.nodes, cancel);
        search::run(board, &request, &mut memory, &mut time)
            .best()
            .first_move()
    }
}

/// The random bonuses that keep the expert from always opening alike.
pub(super) fn expert_noise(board: &Board, random: &mut Random) -> Vec<Score> {
    noise(
        EXPERT_NOISE * Score::from(board.stones() <= EXPERT_OPENING_STONES),
        random,
    )
}

/// A random bonus for each cell. It is the sum of two draws, so it is usually small.
fn noise(size: Score, random: &mut Random) -> Vec<Score> {
    let mut draw = || random.random_range(-size..=size);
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
