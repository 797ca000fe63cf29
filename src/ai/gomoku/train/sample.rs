//! Turns self-play games into training samples, and samples into the network's inputs.

use std::collections::HashMap;
use std::ops::Range;

use super::duel::LEVEL;
use super::opening::Variant;
use super::selfplay::{PlayedGame, Turn};
use super::value::ValueTarget;
use crate::ai::gomoku::board::{Board, CELLS, Cell, Direction, ForcedPlay, Link, LinkTable};
use crate::ai::gomoku::net::LAYER_SHIFT;
use crate::ai::gomoku::net::features::{self, GATE_KINDS, Place, RECENT_MOVES, ROWS_PER_POINT};
use crate::ai::gomoku::score;
use crate::ai::gomoku::vcf::{self, VcfSearch};

/// The share of a position's target that comes from later positions rather than from its own score.
/// A search overrates the attacker, who has more moves among which to find an error of the network.
/// A network that mostly learns from scores would add to that bias in every generation.
const LATER_SCORE_WEIGHT: f32 = 0.75;
/// While the board fills from the first of these shares to the second, the game's result takes over
/// as the target. Scores say little there, since most leads come to nothing.
const CROWDING: [f32; 2] = [0.05, 0.25];
/// After so many stones only every second level position is kept, then every third, and so on.
/// Otherwise the long draws would outweigh the positions that decide games.
const THINNING_STONES: usize = 64;
/// Proved positions are left out once this share of the board is full. A search soon finds what
/// wins are left there, so an estimate has to say what a lead is worth if it finds none.
const MAX_PROVED_FULLNESS: f32 = 0.3;

/// A position, as a number of moves into a game, and what the network should say there.
#[derive(Clone, Copy)]
pub(super) struct Sample {
    game: u32,
    stones: u16,
    best: Cell,
    target: ValueTarget,
}

impl Sample {
    pub(super) fn is_of_same_game(&self, other: &Self) -> bool {
        self.game == other.game
    }

    pub(super) fn stones(&self) -> u16 {
        self.stones
    }
}

/// One active point.
pub(super) struct PointInput {
    pub(super) rows: [usize; ROWS_PER_POINT],
    pub(super) region: usize,
}

/// A point that receives messages from its neighbours.
pub(super) struct StrongPoint {
    pub(super) threat_kind: usize,
    /// Its part of [`Example::edges`].
    pub(super) edges: Range<usize>,
}

/// The way of one message to a strong point.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub(super) from: usize,
    pub(super) gate: usize,
}

/// A move that the search would consider.
pub(super) struct CandidateInput {
    /// `None` if its point is not active.
    pub(super) point: Option<usize>,
    /// Its offsets from the latest moves.
    pub(super) offsets: [usize; RECENT_MOVES],
}

/// Everything that the model needs to learn from one position.
#[derive(Default)]
pub(super) struct Example {
    /// The strong points come first.
    pub(super) points: Vec<PointInput>,
    pub(super) strong: Vec<StrongPoint>,
    pub(super) edges: Vec<Edge>,
    pub(super) candidates: Vec<CandidateInput>,
    pub(super) role: usize,
    /// Which of the candidates is the best move.
    pub(super) best: Option<usize>,
    /// The share of the board that holds stones.
    pub(super) fullness: f32,
    pub(super) target: ValueTarget,
}

/// The games, and a board of each kind to replay them on.
pub(super) struct TrainingGames {
    games: Vec<(Variant, Vec<Cell>)>,
    boards: HashMap<Variant, Board>,
    /// The game that was last replayed.
    replayed: Option<u32>,
    links: LinkTable,
}

impl TrainingGames {
    pub(super) fn new() -> Self {
        Self {
            games: Vec::new(),
            boards: HashMap::new(),
            replayed: None,
            links: LinkTable::new(),
        }
    }

    /// Keeps `game` and gives its quiet positions, or `None` if it cannot be replayed.
    pub(super) fn add(&mut self, game: &PlayedGame) -> Option<Vec<Sample>> {
        let variant = game.variant()?;
        let numbers = game
            .opening
            .iter()
            .chain(game.turns.iter().map(|turn| &turn.0));
        let moves: Vec<_> = numbers.map(|&number| Cell::from_index(number)).collect();
        let board = self
            .boards
            .entry(variant)
            .or_insert_with(|| variant.board_after(&[]));
        board.clear();
        self.replayed = None;
        let (mut is_forced, mut is_quiet) = (Vec::new(), Vec::new());
        for &cell in &moves {
            is_forced.push(board.forced_play().only_block().is_some());
            // The search evaluates only quiet positions, so the others are not trained on.
            is_quiet.push(
                board.forced_play() == ForcedPlay::Free
                    && VcfSearch::new(board).win_within(vcf::LONGEST).is_none(),
            );
            board.is_empty(cell).then(|| board.play(cell))?;
        }

        let mut samples = Vec::new();
        let is_draw = game
            .turns
            .last()
            .is_some_and(|last| !score::is_proof(last.2));
        let mut next_target = is_draw.then_some(score::win_chance(score::DRAW));
        for (turn, &Turn(played, best, score)) in game.turns.iter().enumerate().rev() {
            let stones = game.opening.len() + turn;
            let fullness = stones as f32 / variant.size.area() as f32;
            let (own, crowding) = (score::win_chance(score), crowding(fullness));
            let later_weight = match () {
                () if is_forced[stones] => 1.0,
                () if score::is_proof(score) => 0.0,
                () if played == best => LATER_SCORE_WEIGHT + (1.0 - LATER_SCORE_WEIGHT) * crowding,
                // An exploring move may have thrown the game away, but seldom if it was drawn.
                () if is_draw => crowding,
                () => 0.0,
            };
            let target = next_target.map_or(own, |next| own + later_weight * (1.0 - next - own));
            next_target = Some(target);
            let is_kept = if score::is_proof(score) {
                fullness < MAX_PROVED_FULLNESS
            } else {
                score.abs() > LEVEL
                    || (self.games.len() + turn).is_multiple_of(1 + stones / THINNING_STONES)
            };
            if is_quiet[stones] && is_kept {
                let (game, best) = (self.games.len() as u32, Cell::from_index(best));
                samples.push(Sample {
                    game,
                    stones: stones as u16,
                    best,
                    target: ValueTarget {
                        expected: target,
                        is_draw,
                    },
                });
            }
        }
        self.games.push((variant, moves));
        Some(samples)
    }

    /// Sets up the position of `sample`. That is quickest after an earlier one of the same game.
    pub(super) fn board(&mut self, sample: Sample) -> &Board {
        let (variant, moves) = &self.games[sample.game as usize];
        let board = (self.boards.entry(*variant)).or_insert_with(|| variant.board_after(&[]));
        let stones = usize::from(sample.stones);
        if self.replayed.replace(sample.game) != Some(sample.game) || board.stones() > stones {
            board.clear();
        }
        for &cell in &moves[board.stones()..stones] {
            board.play(cell);
        }
        board
    }

    /// Fills in `example` with the inputs for `sample`, showing only `known_moves` of the latest
    /// moves.
    pub(super) fn describe(&mut self, sample: Sample, known_moves: usize, example: &mut Example) {
        self.board(sample);
        let board = &self.boards[&self.games[sample.game as usize].0];
        (example.role, example.target) =
            (features::role(board.rule(), board.to_move()), sample.target);
        example.fullness = f32::from(features::fullness(board)) / (1 << LAYER_SHIFT) as f32;
        let numbers = example.set_graph(board, &self.links);
        let recent: [_; RECENT_MOVES] =
            std::array::from_fn(|back| board.recent_move(back).filter(|_| back < known_moves));
        let cells = board.defences().unwrap_or(*board.near());
        example.best = cells.iter().position(|cell| cell == sample.best);
        example.candidates.clear();
        example
            .candidates
            .extend(cells.iter().map(|cell| CandidateInput {
                point: numbers[cell.index()].map(usize::from),
                offsets: recent.map(|from| features::offset_from(from, cell)),
            }));
    }
}

impl Example {
    /// Sets the points and the edges between them, and returns each cell's number as a point.
    fn set_graph(&mut self, board: &Board, table: &LinkTable) -> [Option<u16>; CELLS] {
        let (strong, weak): (Vec<_>, Vec<_>) =
            (board.active().iter()).partition(|&cell| features::is_strong(board, cell));
        let role = self.role;
        let threat_kind = |cell| features::threat_kind(board, cell, role);
        let mut numbers = [None; CELLS];
        self.points.clear();
        for (number, &cell) in (0..).zip(strong.iter().chain(&weak)) {
            numbers[cell.index()] = Some(number);
            let place = Place::of(cell, board.size());
            self.points.push(PointInput {
                rows: features::rows(board, cell, threat_kind(cell), place),
                region: place.region.into(),
            });
        }
        self.strong.clear();
        self.edges.clear();
        for cell in strong {
            let first = self.edges.len();
            for direction in Direction::ALL {
                for (side, links) in table.get(board, cell, direction).into_iter().enumerate() {
                    for (between, link) in links.into_iter().enumerate() {
                        let neighbour = cell.step(direction, features::steps_to(side, between));
                        if let Some(from) =
                            numbers[neighbour.index()].filter(|_| link != Link::default())
                        {
                            self.edges.push(Edge {
                                from: from.into(),
                                gate: link.index() * GATE_KINDS
                                    + features::gate_kind(direction, between),
                            });
                        }
                    }
                }
            }
            self.strong.push(StrongPoint {
                threat_kind: threat_kind(cell),
                edges: first..self.edges.len(),
            });
        }
        numbers
    }
}

/// How crowded a board is, from 0 to 1.
fn crowding(fullness: f32) -> f32 {
    let [open, crowded] = CROWDING;
    ((fullness - open) / (crowded - open)).clamp(0.0, 1.0)
}
