//! The graph network in floating point, forwards and backwards.

use super::layer::{Layer, add_scaled, clipped, clipped_slopes, each, part_of};
use super::parts::{MAX_ENTRY, Sharing};
use super::sample::{Edge, Example};
use crate::ai::Random;
use crate::ai::gomoku::net::features::{GATES, ROWS, THREAT_KINDS};
use crate::ai::gomoku::net::{CHANNELS, MESSAGE, ROUND_INPUTS, ROUNDS};

pub(super) type Channels = [f32; CHANNELS];

/// A row of a table, or the channels of a point.
#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(super) struct Row(pub(super) Channels);

pub(super) fn flat(rows: &mut [Row]) -> &mut [f32] {
    bytemuck::cast_slice_mut(rows)
}

/// One round of message passing.
#[derive(Clone)]
pub(super) struct Round {
    pub(super) gates: Vec<Row>,
    pub(super) layer: Layer<ROUND_INPUTS, CHANNELS>,
    pub(super) biases: Vec<Row>,
}

#[derive(Clone)]
pub(super) struct GraphLayers {
    pub(super) embeddings: Vec<Row>,
    pub(super) rounds: [Round; ROUNDS],
}

/// What a forward pass worked out.
pub(super) struct GraphPass {
    /// The channels of every point, at the start and after each round.
    channels: Vec<Vec<Row>>,
    /// For each round, each strong point's own channels and its message.
    inputs: Vec<Vec<[f32; ROUND_INPUTS]>>,
}

impl GraphPass {
    pub(super) fn outputs(&self) -> &[Row] {
        &self.channels[ROUNDS]
    }
}

impl GraphLayers {
    pub(super) fn zeroed() -> Self {
        Self {
            embeddings: vec![Row::default(); ROWS],
            rounds: std::array::from_fn(|_| Round {
                gates: vec![Row::default(); GATES],
                layer: Layer::zeroed(),
                biases: vec![Row::default(); THREAT_KINDS],
            }),
        }
    }

    pub(super) fn randomise(&mut self, random: &mut Random) {
        const GATE_PART: f32 = 0.03;
        const LAYER_GAIN: f32 = 0.5;
        Sharing::of_embeddings().randomise(&mut self.embeddings, 0.0, random);
        for round in &mut self.rounds {
            Sharing::of_gates().randomise(&mut round.gates, GATE_PART, random);
            round.layer.randomise(random, LAYER_GAIN);
        }
    }

    /// All parameters, in the order of the weights file.
    pub(super) fn groups(&mut self) -> impl Iterator<Item = &mut [f32]> {
        let rounds = self.rounds.iter_mut();
        std::iter::once(flat(&mut self.embeddings)).chain(rounds.flat_map(|round| {
            [
                flat(&mut round.gates),
                round.layer.numbers(),
                flat(&mut round.biases),
            ]
        }))
    }

    pub(super) fn forward(&self, example: &Example) -> GraphPass {
        let embedded = example.points.iter().map(|point| {
            let mut sum = [0.0; CHANNELS];
            for row in point.rows {
                add_scaled(&mut sum, &self.embeddings[row].0, 1.0);
            }
            Row(clipped(&sum, MAX_ENTRY))
        });
        let mut pass = GraphPass {
            channels: vec![embedded.collect()],
            inputs: Vec::new(),
        };
        for (at, round) in self.rounds.iter().enumerate() {
            let (inputs, outputs) = round.forward(example, &pass.channels[at]);
            pass.inputs.push(inputs);
            pass.channels.push(outputs);
        }
        pass
    }

    /// Adds to `gradient`, given the `slopes` of the outputs.
    pub(super) fn backward(
        &self,
        transposed: &[Layer<CHANNELS, ROUND_INPUTS>; ROUNDS],
        example: &Example,
        pass: &GraphPass,
        mut slopes: Vec<Row>,
        gradient: &mut Self,
    ) {
        for (at, round) in self.rounds.iter().enumerate().rev() {
            let gradient = &mut gradient.rounds[at];
            let mut sum_slopes = Vec::with_capacity(example.strong.len());
            let outputs = slopes.iter_mut().zip(&pass.channels[at + 1]);
            for (point, (slopes, output)) in example.strong.iter().zip(outputs) {
                slopes.0 = clipped_slopes(&output.0, &slopes.0, MAX_ENTRY);
                add_scaled(&mut gradient.biases[point.threat_kind].0, &slopes.0, 1.0);
                sum_slopes.push(slopes.0);
            }
            gradient.layer.accumulate(&pass.inputs[at], &sum_slopes);
            for (number, point) in example.strong.iter().enumerate() {
                let input_slopes = transposed[at].forward(&sum_slopes[number]);
                add_scaled(&mut slopes[number].0, &part_of(&input_slopes, 0), 1.0);
                let message: [f32; MESSAGE] = part_of(&pass.inputs[at][number], CHANNELS);
                let halved = clipped_slopes(&message, &part_of(&input_slopes, CHANNELS), MAX_ENTRY);
                round.message_backward(
                    &example.edges[point.edges.clone()],
                    &pass.channels[at],
                    std::array::from_fn(|channel| halved[channel / 2]),
                    &mut slopes,
                    &mut gradient.gates,
                );
            }
        }
        for ((point, slopes), embedded) in example.points.iter().zip(&slopes).zip(&pass.channels[0])
        {
            let slopes = clipped_slopes(&embedded.0, &slopes.0, MAX_ENTRY);
            for row in point.rows {
                add_scaled(&mut gradient.embeddings[row].0, &slopes, 1.0);
            }
        }
    }
}

impl Round {
    /// Keeps the layer's weights within a byte, with room for the residual connection.
    pub(super) fn keep_weights_in_range(&mut self) {
        for (input, row) in self.layer.split().0.iter_mut().enumerate() {
            for (output, weight) in row.iter_mut().enumerate() {
                *weight = weight.clamp(-MAX_ENTRY, MAX_ENTRY - f32::from(input == output));
            }
        }
    }

    /// The layer's inputs for each strong point, and the next channels of all points.
    fn forward(&self, example: &Example, channels: &[Row]) -> (Vec<[f32; ROUND_INPUTS]>, Vec<Row>) {
        let mut inputs = vec![[0.0; ROUND_INPUTS]; example.strong.len()];
        let mut outputs = channels.to_vec();
        for ((point, inputs), own) in example.strong.iter().zip(&mut inputs).zip(&mut outputs) {
            let message = self.message(&example.edges[point.edges.clone()], channels);
            inputs[..CHANNELS].copy_from_slice(&own.0);
            inputs[CHANNELS..].copy_from_slice(&message);
            let mut sum = self.layer.forward(inputs);
            add_scaled(&mut sum, &self.biases[point.threat_kind].0, 1.0);
            add_scaled(&mut sum, &own.0, 1.0);
            own.0 = clipped(&sum, MAX_ENTRY);
        }
        (inputs, outputs)
    }

    /// The gated sum over `edges`. Two channels make one of the message, as the kernels multiply.
    fn message(&self, edges: &[Edge], channels: &[Row]) -> [f32; MESSAGE] {
        let sum = self.gated_sum(edges, channels);
        clipped(
            &std::array::from_fn(|at| sum[2 * at] + sum[2 * at + 1]),
            MAX_ENTRY,
        )
    }

    #[inline(never)]
    fn gated_sum(&self, edges: &[Edge], channels: &[Row]) -> Channels {
        let mut sum = [0.0; CHANNELS];
        for edge in edges {
            add_scaled(
                &mut sum,
                &product(&channels[edge.from].0, &self.gates[edge.gate].0),
                1.0,
            );
        }
        sum
    }

    /// Backpropagates through [`Round::gated_sum`].
    #[inline(never)]
    fn message_backward(
        &self,
        edges: &[Edge],
        channels: &[Row],
        sum_slopes: Channels,
        slopes: &mut [Row],
        gate_slopes: &mut [Row],
    ) {
        for &Edge { from, gate } in edges {
            add_scaled(
                &mut gate_slopes[gate].0,
                &product(&sum_slopes, &channels[from].0),
                1.0,
            );
            add_scaled(
                &mut slopes[from].0,
                &product(&sum_slopes, &self.gates[gate].0),
                1.0,
            );
        }
    }
}

#[inline(always)]
fn product(left: &Channels, right: &Channels) -> Channels {
    each(left, right, |left, right| left * right)
}
