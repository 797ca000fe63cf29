//! The network in floating point, with the gradient of its loss.

use rand::RngExt;

use super::layer::{Layer, add_scaled, dot, rectified, through_rectifier};
use super::sample::Example;
use crate::ai::Random;
use crate::ai::gomoku::board::Threat;
use crate::ai::gomoku::net::features::{EDGE_ROWS, OFFSETS, RECENT_MOVES, ROWS, THREAT_ROWS};
use crate::ai::gomoku::net::{
    self, BOTH_VIEWS, CHANNELS, HIDDEN, LAYER_SHIFT, POINT_SHIFT, REGION_OUTPUTS, REGIONS,
    TRUNK_INPUTS,
};

/// What a sum of activations is multiplied by on its way into a layer.
const SUM_SCALE: f32 = 1.0 / (1 << (LAYER_SHIFT - POINT_SHIFT)) as f32;
/// How much the policy's loss counts beside the value's.
const POLICY_WEIGHT: f32 = 0.14;

/// Mean cross-entropies, in nats.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Losses {
    pub(crate) value: f64,
    pub(crate) policy: f64,
}

impl Losses {
    pub(super) fn add_share(&mut self, one: Self, of: usize) {
        self.value += one.value / of as f64;
        self.policy += one.policy / of as f64;
    }
}

/// A row of channels, on whole cache lines.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub(super) struct Embedding(pub(super) [f32; CHANNELS]);

type Views = [f32; BOTH_VIEWS];

/// The twin of [`Network`](net::Network), field for field. A gradient is one too.
#[derive(Clone)]
pub(crate) struct Model {
    pub(super) embeddings: Vec<Embedding>,
    region: Layer<BOTH_VIEWS, REGION_OUTPUTS>,
    trunk: Layer<TRUNK_INPUTS, HIDDEN>,
    second: Layer<HIDDEN, HIDDEN>,
    query: Layer<HIDDEN, BOTH_VIEWS>,
    value: [f32; HIDDEN],
    closeness: [[f32; OFFSETS]; RECENT_MOVES],
}

/// What a forward pass worked out.
pub(super) struct Pass {
    activations: Vec<Views>,
    sums: [Views; REGIONS],
    regions: [[f32; REGION_OUTPUTS]; REGIONS],
    inputs: [f32; TRUNK_INPUTS],
    trunk: [f32; HIDDEN],
    second: [f32; HIDDEN],
    query: Views,
    pub(super) win_chance: f32,
    /// For each point; zero where it is no candidate.
    probabilities: Vec<f32>,
}

impl Model {
    pub(super) fn zeroed() -> Self {
        Self {
            embeddings: vec![Embedding([0.0; CHANNELS]); ROWS],
            region: Layer::zeroed(),
            trunk: Layer::zeroed(),
            second: Layer::zeroed(),
            query: Layer::zeroed(),
            value: [0.0; HIDDEN],
            closeness: [[0.0; OFFSETS]; RECENT_MOVES],
        }
    }

    /// Random layers over embeddings that are still zero.
    pub(super) fn random(random: &mut Random) -> Self {
        const VALUE_REACH: f32 = 0.2;
        let mut model = Self::zeroed();
        model.region.randomise(random);
        model.trunk.randomise(random);
        model.second.randomise(random);
        model.query.randomise(random);
        model
            .value
            .fill_with(|| random.random_range(-VALUE_REACH..VALUE_REACH));
        model
    }

    /// Plays the first games. Its one channel says that bigger threats are better.
    pub(crate) fn primer() -> Self {
        const WORTH: [f32; Threat::COUNT] = [
            0.0, 0.0, 0.06, 0.25, 0.25, 0.45, 0.9, 0.2, 0.45, 1.0, 1.0, 1.0,
        ];
        const OWN_AND_OTHER: [(usize, f32, f32); 2] = [(0, 4.0, 8.0), (CHANNELS, -3.0, 6.0)];
        /// Keeps the value clear of the rectifiers, and is taken off again at the end.
        const LIFT: f32 = 10.0;
        let mut model = Self::zeroed();
        for (pair, row) in model.embeddings[THREAT_ROWS..EDGE_ROWS]
            .iter_mut()
            .enumerate()
        {
            row.0[0] = WORTH[pair / Threat::COUNT % Threat::COUNT];
        }
        for (view, to_value, to_policy) in OWN_AND_OTHER {
            model.trunk.set(view, 0, to_value);
            model.query.set_bias(view, to_policy);
        }
        model.trunk.set_bias(0, LIFT);
        model.second.set(0, 0, 1.0);
        model.second.set_bias(1, LIFT);
        (model.value[0], model.value[1]) = (1.0, -1.0);
        model
    }

    /// Every number but the embeddings, in the order of the weights file.
    pub(super) fn layers(&mut self) -> [&mut [f32]; 6] {
        [
            self.region.numbers(),
            self.trunk.numbers(),
            self.second.numbers(),
            self.query.numbers(),
            &mut self.value,
            self.closeness.as_flattened_mut(),
        ]
    }

    /// The weights file: every number rounded to the network's fixed point.
    pub(crate) fn quantised(mut self) -> Vec<u8> {
        let round = |number: f32, shift: u32| (number * (1 << shift) as f32).round() as i16;
        let embeddings = std::mem::take(&mut self.embeddings)
            .into_iter()
            .flat_map(|row| row.0);
        let layers = self
            .layers()
            .into_iter()
            .flatten()
            .map(|number| round(*number, LAYER_SHIFT));
        net::encode(
            embeddings
                .map(|number| round(number, POINT_SHIFT))
                .chain(layers),
        )
    }

    pub(super) fn forward(&self, example: &Example) -> Pass {
        let mut sums = [[0.0; BOTH_VIEWS]; REGIONS];
        let mut activations = Vec::with_capacity(example.points.len());
        for point in &example.points {
            let views: Views =
                bytemuck::cast([self.view(&point.rows[0]), self.view(&point.rows[1])]);
            add_scaled(&mut sums[point.region], &views, SUM_SCALE);
            activations.push(views);
        }
        let regions = sums.map(|sums| rectified(self.region.forward(&sums)));
        let mut inputs = [0.0; TRUNK_INPUTS];
        for (sums, region) in sums.iter().zip(&regions) {
            inputs
                .iter_mut()
                .zip(sums)
                .for_each(|(input, sum)| *input += sum);
            inputs[BOTH_VIEWS..]
                .iter_mut()
                .zip(region)
                .for_each(|(input, out)| *input += out);
        }
        inputs[BOTH_VIEWS + REGION_OUTPUTS + example.role] = 1.0;
        let trunk = rectified(self.trunk.forward(&inputs));
        let second = rectified(self.second.forward(&trunk));
        let win_chance = 1.0 / (1.0 + (-dot(&second, &self.value)).exp());
        let query = self.query.forward(&trunk);
        let probabilities = self.policy(example, &activations, &query);
        Pass {
            activations,
            sums,
            regions,
            inputs,
            trunk,
            second,
            query,
            win_chance,
            probabilities,
        }
    }

    #[inline(always)]
    fn view(&self, rows: &[usize]) -> [f32; CHANNELS] {
        let mut sum = [0.0; CHANNELS];
        for &row in rows {
            add_scaled(&mut sum, &self.embeddings[row].0, 1.0);
        }
        for channel in &mut sum {
            *channel = channel.clamp(0.0, 1.0);
        }
        sum
    }

    fn policy(&self, example: &Example, activations: &[Views], query: &Views) -> Vec<f32> {
        let mut odds: Vec<f32> = (example.points.iter().zip(activations))
            .map(|(point, views)| match point.offsets {
                Some([last, own]) => {
                    dot(query, views) + self.closeness[0][last] + self.closeness[1][own]
                }
                None => f32::NEG_INFINITY,
            })
            .collect();
        let top = odds.iter().copied().fold(f32::MIN, f32::max);
        // The floor keeps denormal numbers, which are very slow, out of the gradient.
        const NEGLIGIBLE: f32 = -16.0;
        for logit in &mut odds {
            *logit = if *logit - top > NEGLIGIBLE {
                (*logit - top).exp()
            } else {
                0.0
            };
        }
        let total = odds.iter().sum::<f32>().max(1.0);
        odds.iter_mut().for_each(|share| *share /= total);
        odds
    }

    /// Adds the gradient of the loss on `example` to `gradient`.
    pub(super) fn backward(&self, example: &Example, pass: &Pass, gradient: &mut Self) {
        let logit_slopes = pass.logit_slopes(example);
        let mut query_slopes = [0.0; BOTH_VIEWS];
        for ((point, views), &slope) in example
            .points
            .iter()
            .zip(&pass.activations)
            .zip(&logit_slopes)
        {
            add_scaled(&mut query_slopes, views, slope);
            for (closeness, &offset) in gradient
                .closeness
                .iter_mut()
                .zip(point.offsets.iter().flatten())
            {
                closeness[offset] += slope;
            }
        }
        let sum_slopes = self.backward_through_layers(example, pass, &query_slopes, gradient);
        for ((point, views), &slope) in example
            .points
            .iter()
            .zip(&pass.activations)
            .zip(&logit_slopes)
        {
            let mut slopes = sum_slopes[point.region];
            add_scaled(&mut slopes, &pass.query, slope);
            for (slope, &view) in slopes.iter_mut().zip(views) {
                *slope = if (view > 0.0) & (view < 1.0) {
                    *slope
                } else {
                    0.0
                };
            }
            for (rows, slopes) in point.rows.iter().zip(slopes.as_chunks().0) {
                for &row in rows {
                    add_scaled(&mut gradient.embeddings[row].0, slopes, 1.0);
                }
            }
        }
    }

    /// Gives the slope of an activation in each region.
    fn backward_through_layers(
        &self,
        example: &Example,
        pass: &Pass,
        query_slopes: &Views,
        gradient: &mut Self,
    ) -> [Views; REGIONS] {
        let value_slope = pass.win_chance - example.target;
        add_scaled(&mut gradient.value, &pass.second, value_slope);
        let slopes =
            through_rectifier(&pass.second, &self.value.map(|weight| weight * value_slope));
        let mut slopes = self
            .second
            .backward(&pass.trunk, &slopes, &mut gradient.second);
        let from_policy = self
            .query
            .backward(&pass.trunk, query_slopes, &mut gradient.query);
        add_scaled(&mut slopes, &from_policy, 1.0);
        let slopes = through_rectifier(&pass.trunk, &slopes);
        let input_slopes = self
            .trunk
            .backward(&pass.inputs, &slopes, &mut gradient.trunk);
        let pooled_slopes = std::array::from_fn(|at| input_slopes[BOTH_VIEWS + at]);
        std::array::from_fn(|region| {
            let slopes = through_rectifier(&pass.regions[region], &pooled_slopes);
            let slopes = self
                .region
                .backward(&pass.sums[region], &slopes, &mut gradient.region);
            std::array::from_fn(|at| (slopes[at] + input_slopes[at]) * SUM_SCALE)
        })
    }
}

impl Pass {
    fn logit_slopes(&self, example: &Example) -> Vec<f32> {
        let slope = |(at, probability): (usize, &f32)| match example.best {
            Some(best) => POLICY_WEIGHT * (probability - f32::from(at == best)),
            None => 0.0,
        };
        self.probabilities.iter().enumerate().map(slope).collect()
    }

    /// The cross-entropies of this one position.
    pub(super) fn losses(&self, example: &Example) -> Losses {
        const LEAST_CHANCE: f32 = 1e-7;
        let surprise = |chance: f32| -f64::from(chance.max(LEAST_CHANCE).ln());
        let target = f64::from(example.target);
        Losses {
            value: target * surprise(self.win_chance)
                + (1.0 - target) * surprise(1.0 - self.win_chance),
            policy: example
                .best
                .map_or(0.0, |best| surprise(self.probabilities[best])),
        }
    }
}

#[cfg(test)]
impl Losses {
    /// What [`Model::backward`] is the gradient of.
    pub(super) fn total(self) -> f64 {
        self.value + f64::from(POLICY_WEIGHT) * self.policy
    }
}
