//! The optimiser: Muon for the dense layers, and Adam for everything else.

use super::graph::{Row, flat};
use super::layer::{Layer, add_scaled};
use super::model::Model;
use super::muon::Muon;
use super::parts::{MAX_ENTRY, Sharing};
use crate::ai::gomoku::net::{CHANNELS, REGION_OUTPUTS, ROUNDS, SECOND, TRUNK};

const MOMENTUM: f32 = 0.9;
const VARIANCE_MOMENTUM: f32 = 0.995;
const EPSILON: f32 = 1e-7;
/// The weight decay of a part, relative to the gradient of one position.
const PART_PENALTY: f32 = 2e-5;
const SHARED_PENALTY: f32 = 1e-6;
/// Tables move by smaller steps than layers, since a row adds up many parts.
const PART_RATE: f32 = 0.5;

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

/// The trainable parts whose sums are the rows of a table.
struct TableParts {
    /// The rows as they were when this fit began.
    base: Vec<Row>,
    sharing: Sharing,
    parts: Vec<Row>,
    slopes: Vec<Row>,
    rare_moments: AdamMoments,
    shared_moments: AdamMoments,
}

impl TableParts {
    fn new(rows: &[Row], sharing: Sharing) -> Self {
        Self {
            base: rows.to_vec(),
            parts: vec![Row::default(); sharing.parts()],
            slopes: vec![Row::default(); sharing.parts()],
            sharing,
            rare_moments: AdamMoments::default(),
            shared_moments: AdamMoments::default(),
        }
    }

    fn step(&mut self, rows: &mut [Row], gradient: &mut [Row], step: Step) {
        for &(row, part) in &self.sharing.pairs {
            add_scaled(&mut self.slopes[part].0, &gradient[row].0, 1.0);
        }
        gradient.fill(Row::default());
        let (rare, shared) = self.parts.split_at_mut(self.sharing.rare);
        let (rare_slopes, shared_slopes) = self.slopes.split_at_mut(self.sharing.rare);
        let (rate, penalty) = (step.rate * PART_RATE, PART_PENALTY);
        let step = Step { rate, ..step };
        (self.shared_moments).step(flat(shared), flat(shared_slopes), step);
        (self.rare_moments).step(flat(rare), flat(rare_slopes), Step { penalty, ..step });
        rows.copy_from_slice(&self.base);
        self.sharing.add_parts(rows, &self.parts);
        for entry in flat(rows) {
            *entry = entry.clamp(-MAX_ENTRY, MAX_ENTRY);
        }
    }
}

struct RoundMoments {
    gates: TableParts,
    layer: LayerMoments<CHANNELS>,
    biases: TableParts,
}

pub(super) struct Optimiser {
    embeddings: TableParts,
    rounds: [RoundMoments; ROUNDS],
    region: LayerMoments<REGION_OUTPUTS>,
    trunk: LayerMoments<TRUNK>,
    second: LayerMoments<SECOND>,
    query: LayerMoments<CHANNELS>,
    value: AdamMoments,
    doubt: AdamMoments,
    proximity: AdamMoments,
}

impl Optimiser {
    pub(super) fn new(model: &Model) -> Self {
        Self {
            embeddings: TableParts::new(&model.graph.embeddings, Sharing::of_embeddings()),
            rounds: model.graph.rounds.each_ref().map(|round| RoundMoments {
                gates: TableParts::new(&round.gates, Sharing::of_gates()),
                layer: LayerMoments::new(&round.layer),
                biases: TableParts::new(&round.biases, Sharing::of_biases()),
            }),
            region: LayerMoments::new(&model.region),
            trunk: LayerMoments::new(&model.trunk),
            second: LayerMoments::new(&model.second),
            query: LayerMoments::new(&model.query),
            value: AdamMoments::default(),
            doubt: AdamMoments::default(),
            proximity: AdamMoments::default(),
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
        let (graph, slopes) = (&mut model.graph, &mut gradient.graph);
        (self.embeddings).step(&mut graph.embeddings, &mut slopes.embeddings, step);
        let rounds = graph.rounds.iter_mut().zip(&mut slopes.rounds);
        for (moments, (round, slopes)) in self.rounds.iter_mut().zip(rounds) {
            moments
                .gates
                .step(&mut round.gates, &mut slopes.gates, step);
            moments
                .layer
                .step(&mut round.layer, &mut slopes.layer, step);
            moments
                .biases
                .step(&mut round.biases, &mut slopes.biases, step);
            round.keep_weights_in_range();
        }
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
