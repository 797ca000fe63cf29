//! Adam, over embeddings that are written as sums of shared parts.
//!
//! Most shapes are rare. So each embedding is the sum of a part of its own, which is pulled
//! towards zero, and parts that it shares with similar ones. Only the sums are shipped.

use rand::RngExt;

use super::layer::add_scaled;
use super::model::{Embedding, Model};
use crate::ai::Random;
use crate::ai::gomoku::board::{Pattern, SHAPE_HALVES, Shape, Threat, patterns_of_shapes};
use crate::ai::gomoku::net::CHANNELS;
use crate::ai::gomoku::net::features::{DIAGONAL_ROWS, EDGE_ROWS, ROWS, THREAT_PAIRS, THREAT_ROWS};

const MOMENTUM: f32 = 0.9;
const VARIANCE_MOMENTUM: f32 = 0.995;
const EPSILON: f32 = 1e-7;
/// The pull towards zero on a part, as a share of the gradient of one position.
const PART_PENALTY: f32 = 2e-5;
const SHARED_PENALTY: f32 = 1e-6;
/// Embeddings move by smaller steps than layers, since a point adds up many parts.
const PART_RATE: f32 = 0.5;
const FIRST_REACH: f32 = 0.03;

/// Where each kind of part starts. The embeddings' own parts come first.
const SHAPE_PARTS: usize = ROWS;
const HALF_PARTS: usize = SHAPE_PARTS + Shape::COUNT;
const PATTERN_PARTS: usize = HALF_PARTS + SHAPE_HALVES;
const THREAT_PARTS: usize = PATTERN_PARTS + Pattern::ALL.len() * Pattern::ALL.len();
const PARTS: usize = THREAT_PARTS + Threat::COUNT * Threat::COUNT;

/// Adam's running mean and variance of one run of gradients.
struct Moments {
    means: Vec<f32>,
    variances: Vec<f32>,
}

impl Moments {
    fn new(length: usize) -> Self {
        Self {
            means: vec![0.0; length],
            variances: vec![0.0; length],
        }
    }

    /// Moves `weights` downhill, and clears `slopes` for the next batch.
    fn step(&mut self, weights: &mut [f32], slopes: &mut [f32], step: Step) {
        /// Keeps idle moments from decaying into denormal numbers, which are very slow.
        const TRICKLE: f32 = 1e-15;
        let moments = self.means.iter_mut().zip(&mut self.variances);
        for ((weight, summed), (mean, variance)) in weights.iter_mut().zip(slopes).zip(moments) {
            let slope = std::mem::take(summed) * step.per_sample + step.penalty * *weight + TRICKLE;
            *mean += (1.0 - MOMENTUM) * (slope - *mean);
            *variance +=
                (1.0 - VARIANCE_MOMENTUM) * (slope * slope + TRICKLE * TRICKLE - *variance);
            *weight -= step.rate * *mean / (variance.sqrt() + EPSILON);
        }
    }
}

#[derive(Clone, Copy)]
struct Step {
    rate: f32,
    per_sample: f32,
    penalty: f32,
}

pub(super) struct Optimiser {
    /// Each pair is an embedding and one of its parts.
    links: Vec<(usize, usize)>,
    parts: Vec<Embedding>,
    part_slopes: Vec<Embedding>,
    rare_moments: Moments,
    shared_moments: Moments,
    layer_moments: Vec<Moments>,
}

impl Optimiser {
    /// Starts the parts off at random, and gives `model` their sums.
    pub(super) fn new(model: &mut Model, random: &mut Random) -> Self {
        let zeros = vec![Embedding([0.0; CHANNELS]); PARTS];
        let mut optimiser = Self {
            links: links(),
            parts: zeros.clone(),
            part_slopes: zeros,
            rare_moments: Moments::new(HALF_PARTS * CHANNELS),
            shared_moments: Moments::new((PARTS - HALF_PARTS) * CHANNELS),
            layer_moments: model
                .layers()
                .iter()
                .map(|layer| Moments::new(layer.len()))
                .collect(),
        };
        flat(&mut optimiser.parts[HALF_PARTS..])
            .fill_with(|| random.random_range(-FIRST_REACH..FIRST_REACH));
        optimiser.add_up(model);
        optimiser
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
        let layers = model.layers().into_iter().zip(gradient.layers());
        for (moments, (weights, slopes)) in self.layer_moments.iter_mut().zip(layers) {
            moments.step(weights, slopes, step);
        }

        for &(row, part) in &self.links {
            add_scaled(
                &mut self.part_slopes[part].0,
                &gradient.embeddings[row].0,
                1.0,
            );
        }
        flat(&mut gradient.embeddings).fill(0.0);
        let (rare, shared) = self.parts.split_at_mut(HALF_PARTS);
        let (rare_slopes, shared_slopes) = self.part_slopes.split_at_mut(HALF_PARTS);
        let step = Step {
            rate: rate * PART_RATE,
            ..step
        };
        self.shared_moments
            .step(flat(shared), flat(shared_slopes), step);
        self.rare_moments.step(
            flat(rare),
            flat(rare_slopes),
            Step {
                penalty: PART_PENALTY,
                ..step
            },
        );
        self.add_up(model);
    }

    fn add_up(&self, model: &mut Model) {
        flat(&mut model.embeddings).fill(0.0);
        for &(row, part) in &self.links {
            add_scaled(&mut model.embeddings[row].0, &self.parts[part].0, 1.0);
        }
    }
}

fn flat(rows: &mut [Embedding]) -> &mut [f32] {
    bytemuck::cast_slice_mut(rows)
}

/// A line shares with the same line in other directions, with lines that have one of its halves,
/// and with lines of the same patterns. A pair of threats shares with itself under other rules.
fn links() -> Vec<(usize, usize)> {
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
