//! The network's first two layers in floating point, forwards and backwards.

use super::layer::{add_scaled, each};
use super::sample::{Example, Listener};
use crate::ai::gomoku::net::features::{GATES, ROWS};
use crate::ai::gomoku::net::{CHANNELS, HALF};

pub(super) type Channels = [f32; CHANNELS];

/// A row of channels, on whole cache lines.
#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub(super) struct Row(pub(super) Channels);

/// A point's local channels and its listening ones, or their slopes.
pub(super) type Activation = [Row; 2];

#[derive(Clone)]
pub(super) struct PointLayers {
    pub(super) embeddings: Vec<Row>,
    pub(super) gates: Vec<Row>,
}

/// What a forward pass worked out.
pub(super) struct PointPass {
    /// One activation for each point, and then one of zeros for every missing neighbour.
    pub(super) activations: Vec<Activation>,
    /// For each listener, the sum of the messages along each line.
    heard: Vec<[Row; 4]>,
}

impl PointLayers {
    pub(super) fn zeroed() -> Self {
        Self {
            embeddings: vec![Row::default(); ROWS],
            gates: vec![Row::default(); GATES],
        }
    }

    pub(super) fn forward(&self, example: &Example) -> PointPass {
        let mut activations = Vec::with_capacity(example.points.len() + 1);
        for point in &example.points {
            let mut activation =
                regrouped([self.add_up(&point.rows[0]), self.add_up(&point.rows[1])]);
            clip(&mut activation[0]);
            activations.push(activation);
        }
        activations.push(Activation::default());
        let mut heard = Vec::with_capacity(example.listeners.len());
        for listener in &example.listeners {
            let mut lines = [Row::default(); 4];
            let mut listening = activations[listener.point][1].0;
            for (sum, line) in lines.iter_mut().zip(&listener.lines) {
                for &neighbour in &line.neighbours {
                    add_scaled(&mut sum.0, &activations[usize::from(neighbour)][0].0, 1.0);
                }
                add_scaled(&mut listening, &product(sum, &self.gates[line.gate]), 1.0);
            }
            activations[listener.point][1].0 = listening;
            heard.push(lines);
        }
        for activation in &mut activations {
            clip(&mut activation[1]);
        }
        PointPass { activations, heard }
    }

    #[inline(always)]
    fn add_up(&self, rows: &[usize]) -> Row {
        let mut sum = Row::default();
        for &row in rows {
            add_scaled(&mut sum.0, &self.embeddings[row].0, 1.0);
        }
        sum
    }

    /// Adds to `gradient`, given the slope of each activation.
    pub(super) fn backward(
        &self,
        example: &Example,
        pass: &PointPass,
        slopes: &mut [Activation],
        gradient: &mut Self,
    ) {
        for (slope, activation) in slopes.iter_mut().zip(&pass.activations) {
            pass_clip(&mut slope[1], &activation[1]);
        }
        for (Listener { point, lines }, heard) in example.listeners.iter().zip(&pass.heard) {
            let slope = slopes[*point][1];
            for (line, sum) in lines.iter().zip(heard) {
                add_scaled(&mut gradient.gates[line.gate].0, &product(&slope, sum), 1.0);
                let passed = product(&slope, &self.gates[line.gate]);
                for &neighbour in &line.neighbours {
                    add_scaled(&mut slopes[usize::from(neighbour)][0].0, &passed, 1.0);
                }
            }
        }
        for ((point, slope), activation) in example.points.iter().zip(slopes).zip(&pass.activations)
        {
            pass_clip(&mut slope[0], &activation[0]);
            let views = regrouped(*slope);
            for (rows, slope) in point.rows.iter().zip(&views) {
                for &row in rows {
                    add_scaled(&mut gradient.embeddings[row].0, &slope.0, 1.0);
                }
            }
        }
    }
}

/// Transposes the rows between the order by colour and the order by half. It is its own inverse.
#[inline(always)]
fn regrouped(rows: [Row; 2]) -> [Row; 2] {
    let [a, b, c, d]: [[f32; HALF]; 4] = bytemuck::cast(rows);
    bytemuck::cast([a, c, b, d])
}

#[inline(always)]
fn product(left: &Row, right: &Row) -> Channels {
    each(&left.0, &right.0, |left, right| left * right)
}

/// This and the next function are not inlined, for the same reason as [`dot`](super::layer::dot).
#[inline(never)]
fn clip(row: &mut Row) {
    row.0
        .iter_mut()
        .for_each(|channel| *channel = channel.clamp(0.0, 1.0));
}

/// Sets the gradient to zero for the channels that were clipped.
#[inline(never)]
fn pass_clip(slopes: &mut Row, outputs: &Row) {
    slopes.0 = each(&outputs.0, &slopes.0, |output, slope| {
        if (output > 0.0) & (output < 1.0) {
            slope
        } else {
            0.0
        }
    });
}
