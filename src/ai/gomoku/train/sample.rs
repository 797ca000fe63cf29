//! Turns self-play games into training samples, and samples into the network's inputs.

use std::collections::HashMap;

use super::opening::Variant;
use super::selfplay::{PlayedGame, Turn};
use super::value::ValueTarget;
use crate::ai::gomoku::board::{Board, Cell, ColourSwapTable, Direction, ForcedPlay};
use crate::ai::gomoku::net::LAYER_SHIFT;
use crate::ai::gomoku::net::features::{
    self, NEIGHBOURS, Place, RECENT_MOVES, ROWS_PER_VIEW, SLOTS,
};
use crate::ai::gomoku::score;
use crate::ai::gomoku::vcf::{self, VcfSearch};

/// The share of a position's target that comes from later positions rather than from its own score.
const LATER_SCORE_WEIGHT: f32 = 0.55;

/// A position, as a number of moves into a game, and what the network should say there.
#[derive(Clone, Copy)]
pub(super) struct Sample {
    game: u32,
    stones: u16,
    best: Cell,
    target: ValueTarget,
}

/// One empty point near the stones.
pub(super) struct PointInput {
    /// The embeddings of the mover's view and of the opponent's.
    pub(super) rows: [[usize; ROWS_PER_VIEW]; 2],
    pub(super) region: usize,
    /// Its offsets from the latest moves. `None` unless the search would consider it as a move.
    pub(super) offsets: Option<[usize; RECENT_MOVES]>,
}

/// A point that receives messages from its neighbours.
pub(super) struct Listener {
    pub(super) point: usize,
    pub(super) lines: [Line; Direction::ALL.len()],
}

pub(super) struct Line {
    pub(super) gate: usize,
    /// Their indices among the points. An index past the end means a covered or remote point.
    pub(super) neighbours: [u16; NEIGHBOURS],
}

/// Everything that the model needs to learn from one position.
#[derive(Default)]
pub(super) struct Example {
    pub(super) points: Vec<PointInput>,
    pub(super) listeners: Vec<Listener>,
    pub(super) role: usize,
    /// Which of the points is the best move.
    pub(super) best: Option<usize>,
    /// The share of the board that holds stones.
    pub(super) fullness: f32,
    pub(super) target: ValueTarget,
}

/// The games, and a board of each kind to replay them on.
pub(super) struct TrainingGames {
    games: Vec<(Variant, Vec<Cell>)>,
    boards: HashMap<Variant, Board>,
    swapped: ColourSwapTable,
    gates_of_lines: Vec<u16>,
}

impl TrainingGames {
    pub(super) fn new() -> Self {
        Self {
            games: Vec::new(),
            boards: HashMap::new(),
            swapped: ColourSwapTable::new(),
            gates_of_lines: features::gates_of_lines(),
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
        let mut next_target: Option<f32> = None;
        for (turn, &Turn(played, best, score)) in game.turns.iter().enumerate().rev() {
            let stones = game.opening.len() + turn;
            let own = score::win_chance(score);
            let target = match next_target.map(|next| 1.0 - next) {
                Some(later) if is_forced[stones] => later,
                // What followed an exploring move says nothing about the position before it.
                Some(later) if played == best && !score::is_proof(score) => {
                    own + LATER_SCORE_WEIGHT * (later - own)
                }
                _ => own,
            };
            next_target = Some(target);
            if is_quiet[stones] {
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

    /// Sets up the position of `sample`.
    pub(super) fn board(&mut self, sample: Sample) -> &Board {
        replay(&mut self.boards, &self.games, sample)
    }

    /// Fills in `example` with the inputs for `sample`, showing only `known_moves` of the latest
    /// moves.
    pub(super) fn describe(&mut self, sample: Sample, known_moves: usize, example: &mut Example) {
        let board = replay(&mut self.boards, &self.games, sample);
        let (us, defences) = (board.to_move(), board.defences());
        let recent: [_; RECENT_MOVES] =
            std::array::from_fn(|back| board.recent_move(back).filter(|_| back < known_moves));
        example.points.clear();
        (example.role, example.target) = (features::role(board.rule(), us), sample.target);
        example.best = None;
        example.fullness = f32::from(features::fullness(board)) / (1 << LAYER_SHIFT) as f32;
        for cell in board.near().iter() {
            let place = Place::of(cell, board.size());
            let is_candidate = defences
                .as_ref()
                .is_none_or(|defences| defences.contains(cell));
            if is_candidate && cell == sample.best {
                example.best = Some(example.points.len());
            }
            let view = |viewer| features::rows(board, cell, place, viewer, &self.swapped);
            example.points.push(PointInput {
                rows: [view(us), view(us.other())],
                region: place.region.into(),
                offsets: is_candidate.then(|| recent.map(|from| features::offset_from(from, cell))),
            });
        }

        let mut numbers = [example.points.len() as u16; SLOTS];
        for (number, cell) in (0..).zip(board.near().iter()) {
            numbers[features::slot(cell)] = number;
        }
        example.listeners.clear();
        for (point, cell) in board
            .near()
            .iter()
            .enumerate()
            .filter(|&(_, cell)| features::has_any_threat(board, cell))
        {
            let line = |direction: Direction| Line {
                gate: self.gates_of_lines[example.points[point].rows[0][direction as usize]].into(),
                neighbours: features::neighbours(&numbers, cell, direction).map(|&number| number),
            };
            example.listeners.push(Listener {
                point,
                lines: Direction::ALL.map(line),
            });
        }
    }
}

fn replay<'a>(
    boards: &'a mut HashMap<Variant, Board>,
    games: &[(Variant, Vec<Cell>)],
    sample: Sample,
) -> &'a Board {
    let (variant, moves) = &games[sample.game as usize];
    let board = boards
        .entry(*variant)
        .or_insert_with(|| variant.board_after(&[]));
    board.clear();
    moves[..sample.stones.into()]
        .iter()
        .for_each(|&cell| board.play(cell));
    board
}
