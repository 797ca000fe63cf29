//! Runs the network on a board. It recomputes only the points that changed since the last call.

use super::features::{self, RECENT_MOVES};
use super::kernel::{Backend, Job, Kernel};
use super::points::{Points, clipped};
use super::weights::{Network, Row};
use super::{
    BOTH_VIEWS, CHANNELS, DOUBT_STEPS, LAYER_SHIFT, POINT_SHIFT, REGION_OUTPUTS, REGIONS, TRUNK,
    TRUNK_INPUTS,
};
use crate::ai::gomoku::board::{Board, CELLS, Cell, CellSet};
use crate::ai::gomoku::score::{MAX_ESTIMATE, SCORE_PER_LOGIT, Score};
use crate::games::gomoku::Stone;

/// How much the policy likes a move: a natural logarithm of odds, in 1024ths.
pub(crate) type Logit = i32;

/// What the network makes of a position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Estimate {
    /// The score for the side to move.
    pub(crate) score: Score,
    /// How much the network expects a search to change that score, from 0 to 15.
    pub(crate) doubt: u8,
}

/// The local and the listening channels, added up over a region.
type Sums = [Row; 2];

/// The network's state for one position on the way to the current one.
#[derive(Clone, Copy)]
struct Frame {
    /// The sums for each region, before any messages between points are added.
    sums: [Sums; REGIONS],
    lively: CellSet,
    trunk: [i16; TRUNK],
    estimate: Estimate,
    stones: usize,
    hash: u64,
    /// The index at which this frame's own activations begin.
    mark: usize,
}

impl Frame {
    fn of_empty_board() -> Self {
        Self {
            sums: Default::default(),
            lively: CellSet::default(),
            trunk: [0; TRUNK],
            estimate: Estimate::default(),
            stones: 0,
            hash: 0,
            mark: 0,
        }
    }

    /// Recomputes one point, and updates the sums of its region.
    #[inline(always)]
    fn update(&mut self, points: &mut Points, board: &Board, cell: Cell) {
        let old = points.get(cell);
        let old = [old.local, clipped(old.listening)];
        points.update(board, cell);
        let new = points.get(cell);
        let sums = &mut self.sums[points.region(cell)];
        sums[0] = replace_in_sum(sums[0], old[0], new.local);
        sums[1] = replace_in_sum(sums[1], old[1], clipped(new.listening));
        self.lively.remove(cell);
        self.lively.insert_if(
            cell,
            board.near().contains(cell) & features::has_any_threat(board, cell),
        );
    }
}

/// Evaluates positions incrementally. It notices by itself when moves have been played or undone.
pub(crate) struct Evaluator<'a> {
    network: &'a Network,
    backend: Backend,
    points: Points<'a>,
    frames: Vec<Frame>,
    /// The listening channels of the active points. They are valid for the position with hash
    /// `heard_in`.
    heard: Box<[Row; CELLS]>,
    heard_in: Option<u64>,
}

impl<'a> Evaluator<'a> {
    pub(crate) fn new(network: &'a Network, backend: Backend, board: &Board) -> Self {
        Self {
            network,
            backend,
            points: Points::new(network, board),
            frames: Vec::new(),
            heard: Box::new([Row::default(); CELLS]),
            heard_in: None,
        }
    }

    pub(crate) fn estimate(&mut self, board: &Board) -> Estimate {
        self.backend.run(Evaluate {
            evaluator: self,
            board,
        })
    }

    /// Adds each of `cells` to `rated`, with its logit.
    pub(crate) fn rate_moves(
        &mut self,
        board: &Board,
        cells: &CellSet,
        rated: &mut Vec<(Cell, Logit)>,
    ) {
        self.estimate(board);
        self.backend.run(RateMoves {
            evaluator: self,
            board,
            cells,
            rated,
        });
    }

    #[inline(always)]
    fn drop_stale_frames(&mut self, board: &Board) {
        while let Some(frame) = self.frames.last()
            && board.hash_at(frame.stones) != Some(frame.hash)
        {
            self.points.rewind(frame.mark);
            self.frames.truncate(self.frames.len() - 1);
        }
    }

    /// Updates the network's state to the board's position, and returns its estimate.
    #[inline(always)]
    fn advance(&mut self, kernel: impl Kernel, board: &Board) -> Estimate {
        let Self {
            network,
            points,
            frames,
            heard,
            ..
        } = self;
        match frames.len() {
            0 => frames.push(Frame::of_empty_board()),
            count => frames.extend_from_within(count - 1..),
        }
        let newest = frames.len() - 1;
        let frame = &mut frames[newest];
        frame.mark = points.mark();
        for stones in frame.stones..board.stones() {
            for point in board.changed_by(stones) {
                if !points.is_updated_since(frame.mark, point.cell) {
                    frame.update(points, board, point.cell);
                }
            }
        }
        (frame.stones, frame.hash) = (board.stones(), board.hash());

        let mut sums = frame.sums;
        let (gates, heard) = (&*network.gates[board.to_move() as usize], &mut **heard);
        for cell in frame.lively.iter() {
            let own = points.get(cell);
            let listening = points.gather_messages(cell, own, gates);
            let sum = &mut sums[points.region(cell)][1];
            *sum = replace_in_sum(*sum, clipped(own.listening), listening);
            heard[cell.index()] = listening;
        }
        self.heard_in = Some(board.hash());

        let inputs = trunk_inputs(kernel, network, board, &sums);
        frame.trunk = relu(kernel.dense(&network.trunk, &inputs));
        let second = relu(kernel.dense(&network.second, &frame.trunk));
        let win = network
            .softplus
            .of(to_score(kernel.dot(&second, &network.value[0])));
        let loss = network
            .softplus
            .of(to_score(kernel.dot(&second, &network.value[1])));
        let doubt = kernel.dot(&second, &network.doubt) >> LAYER_SHIFT;
        frame.estimate = Estimate {
            score: (win - loss).clamp(-MAX_ESTIMATE, MAX_ESTIMATE),
            doubt: ((doubt * DOUBT_STEPS) >> LAYER_SHIFT).clamp(0, DOUBT_STEPS - 1) as u8,
        };
        frame.estimate
    }
}

/// A logit that is a product of two fixed-point numbers, as a score.
#[inline(always)]
fn to_score(product: i32) -> Score {
    ((product >> LAYER_SHIFT) * SCORE_PER_LOGIT) >> LAYER_SHIFT
}

#[inline(always)]
fn trunk_inputs(
    kernel: impl Kernel,
    network: &Network,
    board: &Board,
    sums: &[Sums; REGIONS],
) -> [i16; TRUNK_INPUTS] {
    let mut whole = [0; BOTH_VIEWS];
    let mut pooled = [0; REGION_OUTPUTS];
    for &sums in sums {
        let sums = seen_by(board.to_move(), sums);
        add_saturating(&mut whole, &sums);
        add_saturating(&mut pooled, &relu(kernel.dense(&network.region, &sums)));
    }
    let mut inputs = [0; TRUNK_INPUTS];
    let (first, rest) = inputs.split_at_mut(BOTH_VIEWS);
    let (second, roles) = rest.split_at_mut(REGION_OUTPUTS);
    first.copy_from_slice(&whole);
    second.copy_from_slice(&pooled);
    roles[features::role(board.rule(), board.to_move())] = 1 << LAYER_SHIFT;
    inputs[TRUNK_INPUTS - 1] = features::fullness(board);
    inputs
}

struct Evaluate<'a, 'n> {
    evaluator: &'a mut Evaluator<'n>,
    board: &'a Board,
}

impl Job for Evaluate<'_, '_> {
    type Output = Estimate;

    #[inline(always)]
    fn run(self, kernel: impl Kernel) -> Estimate {
        let Self { evaluator, board } = self;
        evaluator.drop_stale_frames(board);
        match evaluator.frames.last() {
            Some(frame) if frame.stones == board.stones() => frame.estimate,
            _ => evaluator.advance(kernel, board),
        }
    }
}

struct RateMoves<'a, 'n> {
    evaluator: &'a mut Evaluator<'n>,
    board: &'a Board,
    cells: &'a CellSet,
    rated: &'a mut Vec<(Cell, Logit)>,
}

impl Job for RateMoves<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run(self, kernel: impl Kernel) {
        let Self {
            evaluator,
            board,
            cells,
            rated,
        } = self;
        let Evaluator {
            network,
            points,
            frames,
            heard,
            heard_in,
            ..
        } = evaluator;
        let Some(frame) = frames.last() else {
            return;
        };
        let lively = cells.intersection(&frame.lively);
        let dull = cells.difference(&frame.lively);
        if *heard_in != Some(board.hash()) {
            *heard_in = None;
            for cell in lively.iter() {
                heard[cell.index()] = points.gather_messages(
                    cell,
                    points.get(cell),
                    &network.gates[board.to_move() as usize],
                );
            }
        }
        for cell in dull.iter() {
            heard[cell.index()] = clipped(points.get(cell).listening);
        }
        // Swapping the views twice restores them, so this puts Black's view first again.
        let query: [[i16; CHANNELS]; 2] =
            bytemuck::cast(kernel.dense(&network.query, &frame.trunk));
        let query = seen_by(board.to_move(), [Row(query[0]), Row(query[1])]);
        let recent: [_; RECENT_MOVES] = std::array::from_fn(|back| board.recent_move(back));
        for cell in cells.iter() {
            let channels = seen_by(Stone::Black, [points.get(cell).local, heard[cell.index()]]);
            let mut logit = kernel.dot(&query, &channels) >> POINT_SHIFT;
            for (proximity, earlier) in network.proximity.iter().zip(recent) {
                logit += Logit::from(proximity[features::offset_from(earlier, cell)]);
            }
            rated.push((cell, logit));
        }
    }
}

#[inline(always)]
fn replace_in_sum(sum: Row, old: Row, new: Row) -> Row {
    sum.zip(new.zip(old, i16::wrapping_sub), i16::wrapping_add)
}

#[inline(always)]
fn seen_by(viewer: Stone, [local, listening]: Sums) -> [i16; BOTH_VIEWS] {
    bytemuck::cast(match viewer {
        Stone::Black => [local.0, listening.0],
        Stone::White => [
            local.with_halves_swapped().0,
            listening.with_halves_swapped().0,
        ],
    })
}

#[inline(always)]
fn relu<const N: usize>(mut values: [i16; N]) -> [i16; N] {
    for value in &mut values {
        *value = (*value).max(0);
    }
    values
}

#[inline(always)]
fn add_saturating<const N: usize>(sums: &mut [i16; N], more: &[i16; N]) {
    for (sum, more) in sums.iter_mut().zip(more) {
        *sum = sum.saturating_add(*more);
    }
}
