//! The optimiser: Muon for the dense layers, and Adam for everything else.
//!
//! Most shapes are rare. So each embedding is learnt as a sum: a part of its own, which is pulled
//! towards zero, and parts that it shares with similar shapes. Only the sums are shipped.

use rand::RngExt;

use super::layer::{Layer, add_scaled};
use super::model::Model;
use super::muon::Muon;
use super::points::Row;
use crate::ai::Random;
use crate::ai::gomoku::board::{Pattern, SHAPE_HALVES, Shape, Threat, patterns_of_shapes};
use crate::ai::gomoku::net::features::{DIAGONAL_ROWS, EDGE_ROWS, ROWS, THREAT_PAIRS, THREAT_ROWS};
use crate::ai::gomoku::net::{BOTH_VIEWS, REGION_OUTPUTS, SECOND, TRUNK};

const MOMENTUM: f32 = 0.9;
const VARIANCE_MOMENTUM: f32 = 0.995;
const EPSILON: f32 = 1e-7;
/// The weight decay of a part, relative to the gradient of one position.
const PART_PENALTY: f32 = 2e-5;
const SHARED_PENALTY: f32 = 1e-6;
/// Embeddings move by smaller steps than layers, since a point adds up many parts.
const PART_RATE: f32 = 0.5;
/// Gates also move by smaller steps, since many messages pass through each.
const GATE_RATE: f32 = 0.2;
const FIRST_REACH: f32 = 0.03;

/// Where each kind of part starts. The embeddings' own parts come first.
const SHAPE_PARTS: usize = ROWS;
const HALF_PARTS: usize = SHAPE_PARTS + Shape::COUNT;
const PATTERN_PARTS: usize = HALF_PARTS + SHAPE_HALVES;
const THREAT_PARTS: usize = PATTERN_PARTS + Pattern::ALL.len() * Pattern::ALL.len();
const PARTS: usize = THREAT_PARTS + Threat::COUNT * Threat::COUNT;

/// Adam's running mean and variance of one run of gradients.
#[derive(Default)]
struct AdamMoments {
    steps: i32,
    means: Vec<f32>,
    variances: Vec<f32>,
}

impl AdamMoments {
    /// Takes one Adam step on `weights`, and clears `slopes` for the next batch.
    fn step(&mut self, weights: &mut [f32], slopes: &mut [f32], step: Step) {
        /// Keeps idle moments from decaying into denormal numbers, which are very slow.
        const MIN_MOMENT: f32 = 1e-15;
        self.means.resize(weights.len(), 0.0);
        self.variances.resize(weights.len(), 0.0);
        self.steps += 1;
        let unbiased =
            (1.0 - VARIANCE_MOMENTUM.powi(self.steps)).sqrt() / (1.0 - MOMENTUM.powi(self.steps));
        let moments = self.means.iter_mut().zip(&mut self.variances);
        for ((weight, summed), (mean, variance)) in weights.iter_mut().zip(slopes).zip(moments) {
            let slope =
                std::mem::take(summed) * step.per_sample + step.penalty * *weight + MIN_MOMENT;
            *mean += (1.0 - MOMENTUM) * (slope - *mean);
            *variance +=
                (1.0 - VARIANCE_MOMENTUM) * (slope * slope + MIN_MOMENT * MIN_MOMENT - *variance);
            *weight -= step.rate * unbiased * *mean / (variance.sqrt() + EPSILON);
        }
    }
}

#[derive(Clone, Copy)]
struct Step {
    rate: f32,
    per_sample: f32,
    penalty: f32,
}

struct LayerMoments<const OUT: usize> {
    weights: Muon<OUT>,
    biases: AdamMoments,
}

impl<const OUT: usize> LayerMoments<OUT> {
    fn new<const IN: usize>(_: &Layer<IN, OUT>) -> Self {
        Self {
            weights: Muon::new(IN),
            biases: AdamMoments::default(),
        }
    }

    fn step<const IN: usize>(
        &mut self,
        layer: &mut Layer<IN, OUT>,
        gradient: &mut Layer<IN, OUT>,
        step: Step,
    ) {
        let ((weights, biases), (weight_slopes, bias_slopes)) = (layer.split(), gradient.split());
        self.weights.step(weights, weight_slopes, step.rate);
        self.biases.step(biases, bias_slopes, step);
    }
}

/// The trainable parts whose sums are the embeddings.
struct EmbeddingParts {
    /// The embeddings as they were when this fit began.
    base: Vec<Row>,
    /// Each pair is an embedding and one of its parts.
    links: Vec<(usize, usize)>,
    parts: Vec<Row>,
    slopes: Vec<Row>,
    rare_moments: AdamMoments,
    shared_moments: AdamMoments,
}

impl EmbeddingParts {
    fn step(&mut self, embeddings: &mut [Row], gradient: &mut [Row], step: Step) {
        for &(row, part) in &self.links {
            add_scaled(&mut self.slopes[part].0, &gradient[row].0, 1.0);
        }
        gradient.fill(Row::default());
        let (rare, shared) = self.parts.split_at_mut(HALF_PARTS);
        let (rare_slopes, shared_slopes) = self.slopes.split_at_mut(HALF_PARTS);
        self.shared_moments
            .step(flat(shared), flat(shared_slopes), step);
        let penalty = PART_PENALTY;
        (self.rare_moments).step(flat(rare), flat(rare_slopes), Step { penalty, ..step });
        embeddings.copy_from_slice(&self.base);
        for &(row, part) in &self.links {
            add_scaled(&mut embeddings[row].0, &self.parts[part].0, 1.0);
        }
    }
}

pub(super) struct Optimiser {
    parts: EmbeddingParts,
    region: LayerMoments<REGION_OUTPUTS>,
    trunk: LayerMoments<TRUNK>,
    second: LayerMoments<SECOND>,
    query: LayerMoments<BOTH_VIEWS>,
    value: AdamMoments,
    doubt: AdamMoments,
    proximity: AdamMoments,
    gates: AdamMoments,
}

impl Optimiser {
    pub(super) fn new(model: &Model) -> Self {
        Self {
            parts: EmbeddingParts {
                base: model.points.embeddings.clone(),
                links: shared_part_links(),
                parts: vec![Row::default(); PARTS],
                slopes: vec![Row::default(); PARTS],
                rare_moments: AdamMoments::default(),
                shared_moments: AdamMoments::default(),
            },
            region: LayerMoments::new(&model.region),
            trunk: LayerMoments::new(&model.trunk),
            second: LayerMoments::new(&model.second),
            query: LayerMoments::new(&model.query),
            value: AdamMoments::default(),
            doubt: AdamMoments::default(),
            proximity: AdamMoments::default(),
            gates: AdamMoments::default(),
        }
    }

    /// One step against `gradient`, the sum over `samples` positions, which it clears.
    pub(super) fn step(
        &mut self,
        model: &mut Model,
        gradient: &mut Model,
        samples: usize,
        rate: f32,
    ) {
        let step = Step {
            rate,
            per_sample: 1.0 / samples as f32,
            penalty: SHARED_PENALTY,
        };
        let slower = |share: f32| Step {
            rate: rate * share,
            ..step
        };
        self.parts.step(
            &mut model.points.embeddings,
            &mut gradient.points.embeddings,
            slower(PART_RATE),
        );
        self.gates.step(
            flat(&mut model.points.gates),
            flat(&mut gradient.points.gates),
            slower(GATE_RATE),
        );
        self.region
            .step(&mut model.region, &mut gradient.region, step);
        self.trunk.step(&mut model.trunk, &mut gradient.trunk, step);
        self.second
            .step(&mut model.second, &mut gradient.second, step);
        self.query.step(&mut model.query, &mut gradient.query, step);
        self.value.step(
            model.value.as_flattened_mut(),
            gradient.value.as_flattened_mut(),
            step,
        );
        self.doubt.step(&mut model.doubt, &mut gradient.doubt, step);
        self.proximity.step(
            model.proximity.as_flattened_mut(),
            gradient.proximity.as_flattened_mut(),
            step,
        );
    }
}

/// Embeddings to start from, which are random only in the parts that many share.
pub(super) fn random_embeddings(random: &mut Random) -> Vec<Row> {
    let mut parts = vec![Row::default(); PARTS];
    flat(&mut parts[HALF_PARTS..]).fill_with(|| random.random_range(-FIRST_REACH..FIRST_REACH));
    let mut embeddings = vec![Row::default(); ROWS];
    for (row, part) in shared_part_links() {
        add_scaled(&mut embeddings[row].0, &parts[part].0, 1.0);
    }
    embeddings
}

fn flat(rows: &mut [Row]) -> &mut [f32] {
    bytemuck::cast_slice_mut(rows)
}

/// Which parts each embedding has. A line shares parts with the same line in other directions, with
/// lines that have one of its halves, and with lines of the same patterns. A pair of threats shares
/// a part across rules.
fn shared_part_links() -> Vec<(usize, usize)> {
    let mut links: Vec<_> = (0..ROWS).map(|row| (row, row)).collect();
    for (shape, (halves, [own, other])) in Shape::all_halves().zip(patterns_of_shapes()).enumerate()
    {
        let patterns = PATTERN_PARTS + own as usize * Pattern::ALL.len() + other as usize;
        let parts = [
            SHAPE_PARTS + shape,
            HALF_PARTS + halves[0],
            HALF_PARTS + halves[1],
            patterns,
        ];
        for row in [shape, DIAGONAL_ROWS + shape] {
            links.extend(parts.map(|part| (row, part)));
        }
    }
    links.extend(
        (THREAT_ROWS..EDGE_ROWS)
            .map(|row| (row, THREAT_PARTS + (row - THREAT_ROWS) % THREAT_PAIRS)),
    );
    links.sort_unstable();
    links
}
