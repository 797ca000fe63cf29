//! The network in floating point, with the gradient of its loss.

use rand::RngExt;

use super::graph::{Channels, GraphLayers, GraphPass, Row};
use super::layer::{Layer, add_scaled, dot, each, part_of, relu, relu_slopes};
use super::sample::Example;
use super::value::Value;
use crate::ai::Random;
use crate::ai::gomoku::board::Threat;
use crate::ai::gomoku::net::features::{EDGE_ROWS, OFFSETS, RECENT_MOVES, THREAT_ROWS};
use crate::ai::gomoku::net::{
    self, CHANNELS, FULLNESS_INPUT, LAYER_SHIFT, MAXIMUM_INPUTS, POINT_SHIFT, REGION_INPUTS,
    REGION_OUTPUTS, REGIONS, ROLE_INPUTS, ROUND_INPUTS, ROUNDS, SECOND, TRUNK, TRUNK_INPUTS,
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

/// The floating-point version of [`Network`](net::Network). It is also used to hold a gradient.
#[derive(Clone)]
pub(crate) struct Model {
    pub(super) graph: GraphLayers,
    pub(super) region: Layer<CHANNELS, REGION_OUTPUTS>,
    pub(super) trunk: Layer<TRUNK_INPUTS, TRUNK>,
    pub(super) second: Layer<TRUNK, SECOND>,
    pub(super) query: Layer<TRUNK, CHANNELS>,
    pub(super) value: [[f32; SECOND]; 2],
    pub(super) doubt: [f32; SECOND],
    pub(super) proximity: [[f32; OFFSETS]; RECENT_MOVES],
}

/// A model's layers, transposed once for a whole batch of backward passes.
pub(super) struct Transposed {
    rounds: [Layer<CHANNELS, ROUND_INPUTS>; ROUNDS],
    region: Layer<REGION_OUTPUTS, CHANNELS>,
    trunk: Layer<TRUNK, TRUNK_INPUTS>,
    second: Layer<SECOND, TRUNK>,
    query: Layer<CHANNELS, TRUNK>,
}

/// What a forward pass worked out.
pub(super) struct ForwardPass {
    graph: GraphPass,
    sums: [Channels; REGIONS],
    regions: [[f32; REGION_OUTPUTS]; REGIONS],
    inputs: [f32; TRUNK_INPUTS],
    trunk: [f32; TRUNK],
    second: [f32; SECOND],
    query: Channels,
    pub(super) value: Value,
    doubt: f32,
    /// The policy's probability for each candidate.
    probabilities: Vec<f32>,
}

impl Model {
    pub(super) fn zeroed() -> Self {
        Self {
            graph: GraphLayers::zeroed(),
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
        let mut model = Self::zeroed();
        model.graph.randomise(random);
        model.region.randomise(random, 1.0);
        model.trunk.randomise(random, 1.0);
        model.second.randomise(random, 1.0);
        model.query.randomise(random, 1.0);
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
        const OWN_AND_OTHER: [(usize, f32, f32); 2] = [(0, 8.0, 8.0), (1, -6.0, 6.0)];
        /// An offset that keeps the value positive through the ReLUs. It is subtracted at the end.
        const LIFT: f32 = 10.0;
        let mut model = Self::zeroed();
        for (pair, row) in model.graph.embeddings[THREAT_ROWS..EDGE_ROWS]
            .iter_mut()
            .enumerate()
        {
            row.0[0] = WORTH[pair / Threat::COUNT % Threat::COUNT];
            row.0[1] = WORTH[pair % Threat::COUNT];
        }
        for (channel, to_value, to_policy) in OWN_AND_OTHER {
            model.trunk.set(channel, 0, to_value);
            model.query.set_bias(channel, to_policy);
        }
        model.trunk.set_bias(0, LIFT);
        model.second.set(0, 0, 1.0);
        model.second.set_bias(1, LIFT);
        model.value[0][..2].copy_from_slice(&[1.0, -1.0]);
        model.value[1][..2].copy_from_slice(&[-1.0, 1.0]);
        model
    }

    /// All parameters in the order of the weights file, each group with its fixed-point scale.
    pub(super) fn groups(&mut self) -> impl Iterator<Item = (&mut [f32], f32)> {
        let [coarse, fine] = [POINT_SHIFT, LAYER_SHIFT].map(|shift| (1 << shift) as f32);
        let layers = [
            self.region.numbers(),
            self.trunk.numbers(),
            self.second.numbers(),
            self.query.numbers(),
            self.value.as_flattened_mut(),
            &mut self.doubt,
            self.proximity.as_flattened_mut(),
        ];
        let graph = self.graph.groups().map(move |group| (group, coarse));
        graph.chain(layers.map(|group| (group, fine)))
    }

    /// The model with every number rounded as in the weights file.
    pub(super) fn rounded(&self) -> Self {
        let mut rounded = self.clone();
        for (group, units) in rounded.groups() {
            for number in group {
                *number = (*number * units).round_ties_even() / units;
            }
        }
        rounded
    }

    /// The weights file: every number rounded to the network's fixed point.
    pub(crate) fn quantised(mut self) -> Vec<u8> {
        net::encode(self.groups().flat_map(|(group, units)| {
            group
                .iter()
                .map(move |number| (number * units).round_ties_even() as i16)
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

    pub(super) fn transposed(&self) -> Transposed {
        Transposed {
            rounds: self
                .graph
                .rounds
                .each_ref()
                .map(|round| round.layer.transposed()),
            region: self.region.transposed(),
            trunk: self.trunk.transposed(),
            second: self.second.transposed(),
            query: self.query.transposed(),
        }
    }

    pub(super) fn forward(&self, example: &Example) -> ForwardPass {
        let graph = self.graph.forward(example);
        let mut sums = [[0.0; CHANNELS]; REGIONS];
        for (point, channels) in example.points.iter().zip(graph.outputs()) {
            add_scaled(&mut sums[point.region], &channels.0, SUM_SCALE);
        }
        let mut maxima = [0.0; CHANNELS];
        for channels in &graph.outputs()[..example.strong.len()] {
            maxima = each(&maxima, &channels.0, |a, b| if a > b { a } else { b });
        }
        let regions = sums.map(|sums| relu(self.region.forward(&sums)));
        let (mut whole, mut pooled) = ([0.0; CHANNELS], [0.0; REGION_OUTPUTS]);
        for (sums, region) in sums.iter().zip(&regions) {
            add_scaled(&mut whole, sums, 1.0);
            add_scaled(&mut pooled, region, 1.0);
        }
        let mut inputs = [0.0; TRUNK_INPUTS];
        inputs[..MAXIMUM_INPUTS].copy_from_slice(&whole);
        inputs[MAXIMUM_INPUTS..REGION_INPUTS].copy_from_slice(&maxima);
        inputs[REGION_INPUTS..ROLE_INPUTS].copy_from_slice(&pooled);
        inputs[ROLE_INPUTS + example.role] = 1.0;
        inputs[FULLNESS_INPUT] = example.fullness;
        let trunk = relu(self.trunk.forward(&inputs));
        let second = relu(self.second.forward(&trunk));
        let query = self.query.forward(&trunk);
        ForwardPass {
            value: Value::from_logits(self.value.each_ref().map(|weights| dot(&second, weights))),
            doubt: dot(&second, &self.doubt),
            probabilities: self.policy(example, graph.outputs(), &query),
            graph,
            sums,
            regions,
            inputs,
            trunk,
            second,
            query,
        }
    }

    fn policy(&self, example: &Example, outputs: &[Row], query: &Channels) -> Vec<f32> {
        let mut odds: Vec<f32> = (example.candidates.iter())
            .map(|candidate| {
                let [last, own] = candidate.offsets;
                let liking = candidate.point.map_or(0.0, |at| dot(query, &outputs[at].0));
                liking + self.proximity[0][last] + self.proximity[1][own]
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
    pub(super) fn backward(
        &self,
        transposed: &Transposed,
        example: &Example,
        pass: &ForwardPass,
        gradient: &mut Self,
    ) {
        let outputs = pass.graph.outputs();
        let mut slopes = vec![Row::default(); outputs.len()];
        let mut query_slopes = [0.0; CHANNELS];
        for (candidate, slope) in example.candidates.iter().zip(pass.logit_slopes(example)) {
            for (proximity, offset) in gradient.proximity.iter_mut().zip(candidate.offsets) {
                proximity[offset] += slope;
            }
            if let Some(at) = candidate.point {
                add_scaled(&mut query_slopes, &outputs[at].0, slope);
                add_scaled(&mut slopes[at].0, &pass.query, slope);
            }
        }
        let input_slopes =
            self.backward_to_inputs(transposed, example, pass, query_slopes, gradient);

        let pooled_slopes = part_of(&input_slopes, REGION_INPUTS);
        let region_slopes = pass
            .regions
            .map(|region| relu_slopes(&region, &pooled_slopes));
        gradient.region.accumulate(&pass.sums, &region_slopes);
        let sum_slopes = region_slopes.map(|slopes| {
            let mut slopes = transposed.region.forward(&slopes);
            add_scaled(&mut slopes, &part_of(&input_slopes, 0), 1.0);
            slopes
        });
        for (slopes, point) in slopes.iter_mut().zip(&example.points) {
            add_scaled(&mut slopes.0, &sum_slopes[point.region], SUM_SCALE);
        }
        let maxima = part_of(&pass.inputs, MAXIMUM_INPUTS);
        let maximum_slopes = part_of(&input_slopes, MAXIMUM_INPUTS);
        for (slopes, output) in slopes.iter_mut().zip(&outputs[..example.strong.len()]) {
            let is_maximum = each(&output.0, &maxima, |own, most| f32::from(own == most));
            add_scaled(
                &mut slopes.0,
                &each(&is_maximum, &maximum_slopes, |a, b| a * b),
                1.0,
            );
        }
        self.graph.backward(
            &transposed.rounds,
            example,
            &pass.graph,
            slopes,
            &mut gradient.graph,
        );
    }

    /// Backpropagates through the heads and the trunk, and returns the slopes of its inputs.
    fn backward_to_inputs(
        &self,
        transposed: &Transposed,
        example: &Example,
        pass: &ForwardPass,
        query_slopes: Channels,
        gradient: &mut Self,
    ) -> [f32; TRUNK_INPUTS] {
        let doubt_slope = DOUBT_WEIGHT * (pass.doubt - pass.doubt_target(example));
        add_scaled(&mut gradient.doubt, &pass.second, doubt_slope);
        let mut slopes = self.doubt.map(|weight| weight * doubt_slope);
        for (at, slope) in pass.value.slopes(example.target).into_iter().enumerate() {
            add_scaled(&mut gradient.value[at], &pass.second, slope);
            add_scaled(&mut slopes, &self.value[at], slope);
        }
        let slopes = relu_slopes(&pass.second, &slopes);
        gradient.second.accumulate(&[pass.trunk], &[slopes]);
        gradient.query.accumulate(&[pass.trunk], &[query_slopes]);
        let mut slopes = transposed.second.forward(&slopes);
        add_scaled(&mut slopes, &transposed.query.forward(&query_slopes), 1.0);
        let slopes = relu_slopes(&pass.trunk, &slopes);
        gradient.trunk.accumulate(&[pass.inputs], &[slopes]);
        transposed.trunk.forward(&slopes)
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
