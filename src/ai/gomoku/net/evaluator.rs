//! Runs the network on a board.

use super::dense::{dot, relu};
use super::features::{self, RECENT_MOVES};
use super::graph::{Graph, Pooled};
use super::kernel::{Backend, Job, Kernel, zip_lanes};
use super::weights::Network;
use super::{
    CHANNELS, DOUBT_STEPS, FULLNESS_INPUT, LAYER_SHIFT, MAXIMUM_INPUTS, POINT_SHIFT, REGION_INPUTS,
    REGION_OUTPUTS, ROLE_INPUTS, TRUNK, TRUNK_INPUTS,
};
use crate::ai::gomoku::board::{Board, Cell, CellSet};
use crate::ai::gomoku::score::{MAX_ESTIMATE, SCORE_PER_LOGIT, Score};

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

/// Evaluates positions of one board size and rule. It remembers its work on the last one.
pub(crate) struct Evaluator<'a> {
    network: &'a Network,
    backend: Backend,
    /// The hash of the position that the other fields describe.
    hash: Option<u64>,
    graph: Graph,
    trunk: [i16; TRUNK],
    estimate: Estimate,
}

impl<'a> Evaluator<'a> {
    pub(crate) fn new(network: &'a Network, backend: Backend, board: &Board) -> Self {
        Self {
            network,
            backend,
            hash: None,
            graph: Graph::new(board),
            trunk: [0; TRUNK],
            estimate: Estimate::default(),
        }
    }

    pub(crate) fn estimate(&mut self, board: &Board) -> Estimate {
        if self.hash.replace(board.hash()) != Some(board.hash()) {
            self.backend.run(Evaluate {
                evaluator: self,
                board,
            });
        }
        self.estimate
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
}

struct Evaluate<'a, 'n> {
    evaluator: &'a mut Evaluator<'n>,
    board: &'a Board,
}

impl Job for Evaluate<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run(self, kernel: impl Kernel) {
        let Self { evaluator, board } = self;
        let network = evaluator.network;
        let pooled = evaluator.graph.run(kernel, network, board);
        let inputs = trunk_inputs(kernel, network, board, &pooled);
        evaluator.trunk = relu(network.trunk.apply(kernel, &inputs));
        let second = relu(network.second.apply(kernel, &evaluator.trunk));
        let win = to_score(dot(kernel, &second, &network.value[0]));
        let loss = to_score(dot(kernel, &second, &network.value[1]));
        let score = network.softplus.of(win) - network.softplus.of(loss);
        let doubt = dot(kernel, &second, &network.doubt) >> LAYER_SHIFT;
        evaluator.estimate = Estimate {
            score: score.clamp(-MAX_ESTIMATE, MAX_ESTIMATE),
            doubt: ((doubt * DOUBT_STEPS) >> LAYER_SHIFT).clamp(0, DOUBT_STEPS - 1) as u8,
        };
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
    pooled: &Pooled,
) -> [i16; TRUNK_INPUTS] {
    let (mut whole, mut regions) = ([0; CHANNELS], [0; REGION_OUTPUTS]);
    for sums in &pooled.sums {
        let region = relu(network.region.apply(kernel, sums));
        whole = zip_lanes(whole, *sums, i16::saturating_add);
        regions = zip_lanes(regions, region, i16::saturating_add);
    }
    let mut inputs = [0; TRUNK_INPUTS];
    inputs[..MAXIMUM_INPUTS].copy_from_slice(&whole);
    for (at, &maximum) in pooled.maxima.0.iter().enumerate() {
        inputs[MAXIMUM_INPUTS + at] = i16::from(maximum) << (LAYER_SHIFT - POINT_SHIFT);
    }
    inputs[REGION_INPUTS..ROLE_INPUTS].copy_from_slice(&regions);
    inputs[ROLE_INPUTS + features::role(board.rule(), board.to_move())] = 1 << LAYER_SHIFT;
    inputs[FULLNESS_INPUT] = features::fullness(board);
    inputs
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
        let Evaluator {
            network,
            graph,
            trunk,
            ..
        } = self.evaluator;
        let query = network.query.apply(kernel, trunk);
        let recent: [_; RECENT_MOVES] = std::array::from_fn(|back| self.board.recent_move(back));
        for cell in self.cells.iter() {
            let channels = graph.channels(cell).widened();
            let mut logit = dot(kernel, &query, &channels) >> POINT_SHIFT;
            for (back, proximity) in network.proximity.iter().enumerate() {
                logit += Logit::from(proximity[features::offset_from(recent[back], cell)]);
            }
            self.rated.push((cell, logit));
        }
    }
}
