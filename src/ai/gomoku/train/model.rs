//! The network in floating point, with the gradient of its loss.

use rand::RngExt;

use super::layer::{Layer, add_scaled, dot, relu, relu_backward};
use super::optimiser::random_embeddings;
use super::points::{Activation, PointLayers, PointPass, Row};
use super::sample::Example;
use super::value::Value;
use crate::ai::Random;
use crate::ai::gomoku::board::Threat;
use crate::ai::gomoku::net::features::{EDGE_ROWS, OFFSETS, RECENT_MOVES, THREAT_ROWS};
use crate::ai::gomoku::net::{
    self, BOTH_VIEWS, HALF, LAYER_SHIFT, POINT_SHIFT, REGION_OUTPUTS, REGIONS, SECOND, TRUNK,
    TRUNK_INPUTS,
};

/// What a sum of activations is multiplied by on its way into a layer.
const SUM_SCALE: f32 = 1.0 / (1 << (LAYER_SHIFT - POINT_SHIFT)) as f32;
/// How much the other losses count beside the value's.
const POLICY_WEIGHT: f32 = 0.14;
const DOUBT_WEIGHT: f32 = 0.05;

/// Mean cross-entropies, in nats.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Losses {
    pub(crate) value: f64,
    pub(crate) draw: f64,
    pub(crate) policy: f64,
}

impl Losses {
    pub(super) fn add_share(&mut self, one: Self, of: usize) {
        self.value += one.value / of as f64;
        self.draw += one.draw / of as f64;
        self.policy += one.policy / of as f64;
    }
}

type BothViews = [f32; BOTH_VIEWS];

/// The floating-point version of [`Network`](net::Network). It is also used to hold a gradient.
#[derive(Clone)]
pub(crate) struct Model {
    pub(super) points: PointLayers,
    pub(super) region: Layer<BOTH_VIEWS, REGION_OUTPUTS>,
    pub(super) trunk: Layer<TRUNK_INPUTS, TRUNK>,
    pub(super) second: Layer<TRUNK, SECOND>,
    pub(super) query: Layer<TRUNK, BOTH_VIEWS>,
    pub(super) value: [[f32; SECOND]; 2],
    pub(super) doubt: [f32; SECOND],
    pub(super) proximity: [[f32; OFFSETS]; RECENT_MOVES],
}

/// What a forward pass worked out.
pub(super) struct ForwardPass {
    points: PointPass,
    sums: [BothViews; REGIONS],
    regions: [[f32; REGION_OUTPUTS]; REGIONS],
    inputs: [f32; TRUNK_INPUTS],
    trunk: [f32; TRUNK],
    second: [f32; SECOND],
    query: BothViews,
    pub(super) value: Value,
    doubt: f32,
    /// The policy's probability for each point. It is zero if the point is not a candidate move.
    probabilities: Vec<f32>,
}

impl Model {
    pub(super) fn zeroed() -> Self {
        Self {
            points: PointLayers::zeroed(),
            region: Layer::zeroed(),
            trunk: Layer::zeroed(),
            second: Layer::zeroed(),
            query: Layer::zeroed(),
            value: [[0.0; SECOND]; 2],
            doubt: [0.0; SECOND],
            proximity: [[0.0; OFFSETS]; RECENT_MOVES],
        }
    }

    pub(super) fn random(random: &mut Random) -> Self {
        const VALUE_REACH: f32 = 0.2;
        const FIRST_GATE: f32 = 0.075;
        let mut model = Self::zeroed();
        model.points.embeddings = random_embeddings(random);
        model.points.gates.fill(Row([FIRST_GATE; _]));
        model.region.randomise(random);
        model.trunk.randomise(random);
        model.second.randomise(random);
        model.query.randomise(random);
        model
            .value
            .as_flattened_mut()
            .fill_with(|| random.random_range(-VALUE_REACH..VALUE_REACH));
        model
    }

    /// A hand-set network for the first self-play games. It only prefers bigger threats.
    pub(crate) fn primer() -> Self {
        const WORTH: [f32; Threat::COUNT] = [
            0.0, 0.0, 0.06, 0.25, 0.25, 0.45, 0.9, 0.2, 0.45, 1.0, 1.0, 1.0,
        ];
        const OWN_AND_OTHER: [(usize, f32, f32); 2] = [(0, 4.0, 8.0), (HALF, -3.0, 6.0)];
        /// An offset that keeps the value positive through the ReLUs. It is subtracted at the end.
        const LIFT: f32 = 10.0;
        let mut model = Self::zeroed();
        for (pair, row) in model.points.embeddings[THREAT_ROWS..EDGE_ROWS]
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
        model.value[0][..2].copy_from_slice(&[1.0, -1.0]);
        model.value[1][..2].copy_from_slice(&[-1.0, 1.0]);
        model
    }

    /// All parameters in the order of the weights file, each group with its fixed-point scale.
    pub(super) fn groups(&mut self) -> [(&mut [f32], f32); 9] {
        let [coarse, fine] = [POINT_SHIFT, LAYER_SHIFT].map(|shift| (1 << shift) as f32);
        [
            (
                bytemuck::cast_slice_mut(&mut self.points.embeddings),
                coarse,
            ),
            (self.region.numbers(), fine),
            (self.trunk.numbers(), fine),
            (self.second.numbers(), fine),
            (self.query.numbers(), fine),
            (self.value.as_flattened_mut(), fine),
            (&mut self.doubt, fine),
            (self.proximity.as_flattened_mut(), fine),
            (bytemuck::cast_slice_mut(&mut self.points.gates), fine),
        ]
    }

    /// The weights file: every number rounded to the network's fixed point.
    pub(crate) fn quantised(mut self) -> Vec<u8> {
        let groups = self.groups().into_iter();
        net::encode(groups.flat_map(|(group, units)| {
            group
                .iter()
                .map(move |number| (number * units).round() as i16)
        }))
    }

    /// `None` unless `bytes` is a whole weights file of this version.
    pub(crate) fn decode(bytes: &[u8]) -> Option<Self> {
        let (mut model, mut numbers) = (Self::zeroed(), net::decode(bytes)?);
        for (group, units) in model.groups() {
            for number in group {
                *number = f32::from(numbers.next()?) / units;
            }
        }
        numbers.next().is_none().then_some(model)
    }

    pub(super) fn forward(&self, example: &Example) -> ForwardPass {
        let points = self.points.forward(example);
        let activations: &[BothViews] = bytemuck::cast_slice(&points.activations);
        let mut sums = [[0.0; BOTH_VIEWS]; REGIONS];
        for (point, views) in example.points.iter().zip(activations) {
            add_scaled(&mut sums[point.region], views, SUM_SCALE);
        }
        let regions = sums.map(|sums| relu(self.region.forward(&sums)));
        let (mut whole, mut pooled) = ([0.0; BOTH_VIEWS], [0.0; REGION_OUTPUTS]);
        for (sums, region) in sums.iter().zip(&regions) {
            add_scaled(&mut whole, sums, 1.0);
            add_scaled(&mut pooled, region, 1.0);
        }
        let mut inputs = [0.0; TRUNK_INPUTS];
        inputs[..BOTH_VIEWS].copy_from_slice(&whole);
        inputs[BOTH_VIEWS..][..REGION_OUTPUTS].copy_from_slice(&pooled);
        inputs[BOTH_VIEWS + REGION_OUTPUTS + example.role] = 1.0;
        inputs[TRUNK_INPUTS - 1] = example.fullness;
        let trunk = relu(self.trunk.forward(&inputs));
        let second = relu(self.second.forward(&trunk));
        let query = self.query.forward(&trunk);
        ForwardPass {
            value: Value::from_logits(self.value.each_ref().map(|weights| dot(&second, weights))),
            doubt: dot(&second, &self.doubt),
            probabilities: self.policy(example, activations, &query),
            points,
            sums,
            regions,
            inputs,
            trunk,
            second,
            query,
        }
    }

    fn policy(&self, example: &Example, activations: &[BothViews], query: &BothViews) -> Vec<f32> {
        let mut odds: Vec<f32> = (example.points.iter().zip(activations))
            .map(|(point, views)| match point.offsets {
                Some([last, own]) => {
                    dot(query, views) + self.proximity[0][last] + self.proximity[1][own]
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
    pub(super) fn backward(&self, example: &Example, pass: &ForwardPass, gradient: &mut Self) {
        let logit_slopes = pass.logit_slopes(example);
        let mut query_slopes = [0.0; BOTH_VIEWS];
        for ((point, views), &slope) in example
            .points
            .iter()
            .zip(bytemuck::cast_slice::<_, BothViews>(
                &pass.points.activations,
            ))
            .zip(&logit_slopes)
        {
            add_scaled(&mut query_slopes, views, slope);
            for (proximity, &offset) in gradient
                .proximity
                .iter_mut()
                .zip(point.offsets.iter().flatten())
            {
                proximity[offset] += slope;
            }
        }
        let sum_slopes = self.backward_through_layers(example, pass, &query_slopes, gradient);
        let mut slopes = vec![Activation::default(); pass.points.activations.len()];
        for ((slopes, point), &slope) in slopes.iter_mut().zip(&example.points).zip(&logit_slopes) {
            let mut sum = sum_slopes[point.region];
            add_scaled(&mut sum, &pass.query, slope);
            *slopes = bytemuck::cast(sum);
        }
        self.points
            .backward(example, &pass.points, &mut slopes, &mut gradient.points);
    }

    /// Backpropagates through the dense layers, and returns the gradient for each region's sums.
    fn backward_through_layers(
        &self,
        example: &Example,
        pass: &ForwardPass,
        query_slopes: &BothViews,
        gradient: &mut Self,
    ) -> [BothViews; REGIONS] {
        let doubt_slope = DOUBT_WEIGHT * (pass.doubt - pass.doubt_target(example));
        add_scaled(&mut gradient.doubt, &pass.second, doubt_slope);
        let mut slopes = self.doubt.map(|weight| weight * doubt_slope);
        for (at, slope) in pass.value.slopes(example.target).into_iter().enumerate() {
            add_scaled(&mut gradient.value[at], &pass.second, slope);
            add_scaled(&mut slopes, &self.value[at], slope);
        }
        let slopes = relu_backward(&pass.second, &slopes);
        let mut slopes = self
            .second
            .backward(&pass.trunk, &slopes, &mut gradient.second);
        let from_policy = self
            .query
            .backward(&pass.trunk, query_slopes, &mut gradient.query);
        add_scaled(&mut slopes, &from_policy, 1.0);
        let slopes = relu_backward(&pass.trunk, &slopes);
        let input_slopes = self
            .trunk
            .backward(&pass.inputs, &slopes, &mut gradient.trunk);
        let pooled_slopes = std::array::from_fn(|at| input_slopes[BOTH_VIEWS + at]);
        std::array::from_fn(|region| {
            let slopes = relu_backward(&pass.regions[region], &pooled_slopes);
            let slopes = self
                .region
                .backward(&pass.sums[region], &slopes, &mut gradient.region);
            std::array::from_fn(|at| (slopes[at] + input_slopes[at]) * SUM_SCALE)
        })
    }
}

impl ForwardPass {
    /// The training target for the uncertainty: the value's error, divided by the mean error that
    /// it would have if every search proved a win or a loss. No gradient flows through it.
    fn doubt_target(&self, example: &Example) -> f32 {
        const MOST: f32 = 2.5;
        const MIN_SPREAD: f32 = 0.02;
        let expected = self.value.expected();
        let spread = 2.0 * expected * (1.0 - expected);
        ((example.target.expected - expected).abs() / (spread + MIN_SPREAD)).min(MOST)
    }

    fn logit_slopes(&self, example: &Example) -> Vec<f32> {
        let slope = |(at, probability): (usize, &f32)| match example.best {
            Some(best) => POLICY_WEIGHT * (probability - f32::from(at == best)),
            None => 0.0,
        };
        self.probabilities.iter().enumerate().map(slope).collect()
    }

    /// The cross-entropies of this one position.
    pub(super) fn losses(&self, example: &Example) -> Losses {
        const MIN_CHANCE: f32 = 1e-7;
        let surprise = |chance: f32| -f64::from(chance.max(MIN_CHANCE).ln());
        let binary = |chance: f32, target: f32| {
            f64::from(target) * surprise(chance) + f64::from(1.0 - target) * surprise(1.0 - chance)
        };
        Losses {
            value: binary(self.value.expected(), example.target.expected),
            draw: binary(self.value.draw(), example.target.is_draw.into()),
            policy: example
                .best
                .map_or(0.0, |best| surprise(self.probabilities[best])),
        }
    }
}

#[cfg(test)]
impl ForwardPass {
    /// What [`Model::backward`] is the gradient of, around the pass `given`.
    pub(super) fn total_loss(&self, example: &Example, given: &Self) -> f64 {
        let Losses {
            value,
            draw,
            policy,
        } = self.losses(example);
        let doubt = (self.doubt - given.doubt_target(example)).powi(2) / 2.0;
        value
            + f64::from(super::value::DRAW_WEIGHT) * draw
            + f64::from(POLICY_WEIGHT) * policy
            + f64::from(DOUBT_WEIGHT * doubt)
    }
}
