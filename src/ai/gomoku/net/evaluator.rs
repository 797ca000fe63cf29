//! Runs the network on a board, redoing only the points that changed since it last looked.

use super::features::{self, Place, RECENT_MOVES};
use super::kernel::{Backend, Job, Kernel};
use super::weights::{Network, Row};
use super::{
    BOTH_VIEWS, CHANNELS, HIDDEN, LAYER_SHIFT, POINT_SHIFT, REGION_OUTPUTS, REGIONS, TRUNK_INPUTS,
};
use crate::ai::gomoku::board::{Board, CELLS, Cell, CellSet};
use crate::ai::gomoku::score::{MAX_ESTIMATE, SCORE_PER_LOGIT, Score};
use crate::games::gomoku::Stone;

/// How much the policy likes a move: a natural logarithm of odds, in 1024ths.
pub(crate) type Logit = i32;

/// Black's and White's views of a point, or sums of them.
type Views = [Row; 2];
/// The slot of the points that are covered or far from every stone: all zeros.
const IDLE: u32 = 0;

/// The network's state for one position on the way to the current one.
#[derive(Clone, Copy, Default)]
struct Frame {
    sums: [Views; REGIONS],
    trunk: [i16; HIDDEN],
    value: Score,
    stones: usize,
    hash: u64,
    /// How many activations there were before this frame added its own.
    first_slot: usize,
}

/// It follows the board by itself: moves may be played and undone without telling it.
pub(crate) struct Evaluator<'a> {
    network: &'a Network,
    backend: Backend,
    places: Box<[Place; CELLS]>,
    /// Where each cell's current activation is.
    slots: Box<[u32; CELLS]>,
    /// Activations are only ever added, so that going back is a matter of restoring slots.
    activations: Vec<Views>,
    /// For each activation, its cell and the slot that the cell had before.
    replaced: Vec<(Cell, u32)>,
    frames: Vec<Frame>,
}

impl<'a> Evaluator<'a> {
    pub(crate) fn new(network: &'a Network, backend: Backend, board: &Board) -> Self {
        let mut places = Box::new([Place::default(); CELLS]);
        for cell in board.size().points().map(Cell::from) {
            places[cell.index()] = Place::of(cell, board.size());
        }
        Self {
            network,
            backend,
            places,
            slots: Box::new([IDLE; CELLS]),
            activations: vec![Views::default()],
            replaced: vec![(Cell::default(), IDLE)],
            frames: Vec::new(),
        }
    }

    /// How good the position is for the side to move.
    pub(crate) fn value(&mut self, board: &Board) -> Score {
        self.drop_stale_frames(board);
        match self.frames.last() {
            Some(frame) if frame.stones == board.stones() => frame.value,
            _ => self.backend.run(Advance {
                evaluator: self,
                board,
            }),
        }
    }

    /// Adds each of `cells` to `rated`, with its logit.
    pub(crate) fn rate_moves(
        &mut self,
        board: &Board,
        cells: &CellSet,
        rated: &mut Vec<(Cell, Logit)>,
    ) {
        self.value(board);
        self.backend.run(RateMoves {
            evaluator: self,
            board,
            cells,
            rated,
        });
    }

    fn drop_stale_frames(&mut self, board: &Board) {
        while let Some(frame) = self.frames.last()
            && board.hash_at(frame.stones) != Some(frame.hash)
        {
            for (cell, slot) in self.replaced.drain(frame.first_slot..) {
                self.slots[cell.index()] = slot;
            }
            self.activations.truncate(frame.first_slot);
            self.frames.truncate(self.frames.len() - 1);
        }
    }

    /// Recomputes a point unless `frame` has already, and moves its region by the difference.
    #[inline(always)]
    fn update_point(&mut self, board: &Board, cell: Cell, frame: &mut Frame) {
        let slot = self.slots[cell.index()];
        if slot as usize >= frame.first_slot {
            return;
        }
        let new = if board.near().contains(cell) {
            [
                self.view(board, cell, Stone::Black),
                self.view(board, cell, Stone::White),
            ]
        } else {
            Views::default()
        };
        let old = &self.activations[slot as usize];
        let sums = &mut frame.sums[usize::from(self.places[cell.index()].region)];
        for view in 0..new.len() {
            let mut sum = sums[view];
            for at in 0..CHANNELS {
                sum.0[at] += new[view].0[at] - old[view].0[at];
            }
            sums[view] = sum;
        }
        self.slots[cell.index()] = self.activations.len() as u32;
        self.activations.push(new);
        self.replaced.push((cell, slot));
    }

    #[inline(always)]
    fn view(&self, board: &Board, cell: Cell, viewer: Stone) -> Row {
        let place = self.places[cell.index()];
        let embeddings = &*self.network.embeddings;
        let mut sum = [0_i16; CHANNELS];
        for row in features::rows(board, cell, place, viewer, &self.network.swapped) {
            for (sum, weight) in sum.iter_mut().zip(&embeddings[row % embeddings.len()].0) {
                *sum = sum.wrapping_add(*weight);
            }
        }
        for channel in &mut sum {
            *channel = (*channel).clamp(0, 1 << POINT_SHIFT);
        }
        Row(sum)
    }

    #[inline(always)]
    fn trunk_inputs(
        &self,
        kernel: impl Kernel,
        board: &Board,
        frame: &Frame,
    ) -> [i16; TRUNK_INPUTS] {
        let mut whole = [0; BOTH_VIEWS];
        let mut pooled = [0; REGION_OUTPUTS];
        for sums in &frame.sums {
            let sums = side_by_side(sums, board.to_move());
            add_saturating(&mut whole, &sums);
            add_saturating(
                &mut pooled,
                &rectified(kernel.dense(&self.network.region, &sums)),
            );
        }
        let mut inputs = [0; TRUNK_INPUTS];
        let (first, rest) = inputs.split_at_mut(BOTH_VIEWS);
        let (second, roles) = rest.split_at_mut(REGION_OUTPUTS);
        first.copy_from_slice(&whole);
        second.copy_from_slice(&pooled);
        roles[features::role(board.rule(), board.to_move())] = 1 << LAYER_SHIFT;
        inputs
    }
}

/// Adds a frame for the board's position, and gives its value.
struct Advance<'a, 'n> {
    evaluator: &'a mut Evaluator<'n>,
    board: &'a Board,
}

impl Job for Advance<'_, '_> {
    type Output = Score;

    #[inline(always)]
    fn run(self, kernel: impl Kernel) -> Score {
        let Self { evaluator, board } = self;
        let network = evaluator.network;
        // Taken out for a moment, so that the new frame can be filled in where it lies.
        let mut frames = std::mem::take(&mut evaluator.frames);
        match frames.len() {
            0 => frames.push(Frame::default()),
            count => frames.extend_from_within(count - 1..),
        }
        let newest = frames.len() - 1;
        let frame = &mut frames[newest];
        frame.first_slot = evaluator.activations.len();
        for stones in frame.stones..board.stones() {
            for point in board.changed_by(stones) {
                evaluator.update_point(board, point.cell, frame);
            }
        }
        (frame.stones, frame.hash) = (board.stones(), board.hash());

        let inputs = evaluator.trunk_inputs(kernel, board, frame);
        frame.trunk = rectified(kernel.dense(&network.trunk, &inputs));
        let second = rectified(kernel.dense(&network.second, &frame.trunk));
        let logit = kernel.dot(&second, &network.value) >> LAYER_SHIFT;
        let value = ((logit * SCORE_PER_LOGIT) >> LAYER_SHIFT).clamp(-MAX_ESTIMATE, MAX_ESTIMATE);
        frame.value = value;
        evaluator.frames = frames;
        value
    }
}

struct RateMoves<'a, 'n> {
    evaluator: &'a Evaluator<'n>,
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
        let Some(frame) = evaluator.frames.last() else {
            return;
        };
        let mut query = kernel.dense(&evaluator.network.query, &frame.trunk);
        // The query has the mover's view first, and the activations have Black's.
        if board.to_move() == Stone::White {
            let (own, other) = query.split_at_mut(CHANNELS);
            own.swap_with_slice(other);
        }
        let recent: [_; RECENT_MOVES] = std::array::from_fn(|back| board.recent_move(back));
        for cell in cells.iter() {
            let views = &evaluator.activations[evaluator.slots[cell.index()] as usize];
            let mut logit = kernel.dot(&query, &side_by_side(views, Stone::Black)) >> POINT_SHIFT;
            for (closeness, earlier) in evaluator.network.closeness.iter().zip(recent) {
                logit += Logit::from(closeness[features::offset_from(earlier, cell)]);
            }
            rated.push((cell, logit));
        }
    }
}

#[inline(always)]
fn side_by_side(views: &Views, first: Stone) -> [i16; BOTH_VIEWS] {
    bytemuck::cast([views[first as usize].0, views[first.other() as usize].0])
}

#[inline(always)]
fn rectified<const N: usize>(mut values: [i16; N]) -> [i16; N] {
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
