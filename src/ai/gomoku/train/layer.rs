//! A fully connected layer in floating point, forwards and backwards.

use rand::RngExt;

use crate::ai::Random;

#[derive(Clone)]
pub(super) struct Layer<const IN: usize, const OUT: usize> {
    /// A row of weights for each input, then a row of biases.
    rows: Vec<[f32; OUT]>,
}

impl<const IN: usize, const OUT: usize> Layer<IN, OUT> {
    pub(super) fn zeroed() -> Self {
        Self {
            rows: vec![[0.0; OUT]; IN + 1],
        }
    }

    /// Random weights, which make the outputs `gain` times as large as the inputs.
    pub(super) fn randomise(&mut self, random: &mut Random, gain: f32) {
        let reach = gain * (3.0 / IN as f32).sqrt();
        self.rows[..IN]
            .as_flattened_mut()
            .fill_with(|| random.random_range(-reach..reach));
    }

    pub(super) fn set(&mut self, input: usize, output: usize, weight: f32) {
        self.rows[input][output] = weight;
    }

    pub(super) fn set_bias(&mut self, output: usize, bias: f32) {
        self.rows[IN][output] = bias;
    }

    pub(super) fn numbers(&mut self) -> &mut [f32] {
        self.rows.as_flattened_mut()
    }

    /// The weights without the biases, and the biases.
    pub(super) fn split(&mut self) -> (&mut [[f32; OUT]], &mut [f32]) {
        let (weights, biases) = self.rows.split_at_mut(IN);
        (weights, biases.as_flattened_mut())
    }

    /// The layer that turns the slopes of the outputs into those of the inputs.
    pub(super) fn transposed(&self) -> Layer<OUT, IN> {
        let column = |out: usize| std::array::from_fn(|at| self.rows[at][out]);
        Layer {
            rows: (0..OUT).map(column).chain([[0.0; IN]]).collect(),
        }
    }

    /// It is not inlined, for the same reason as [`dot`].
    #[inline(never)]
    pub(super) fn forward(&self, inputs: &[f32; IN]) -> [f32; OUT] {
        let mut outputs = self.rows[IN];
        for (&input, weights) in inputs.iter().zip(&self.rows) {
            add_scaled(&mut outputs, weights, input);
        }
        outputs
    }

    /// Adds to this gradient, given several uses of the layer: their inputs and output slopes.
    #[inline(never)]
    pub(super) fn accumulate(&mut self, inputs: &[[f32; IN]], slopes: &[[f32; OUT]]) {
        for (at, row) in self.rows[..IN].iter_mut().enumerate() {
            let mut sum = *row;
            for (inputs, slopes) in inputs.iter().zip(slopes) {
                add_scaled(&mut sum, slopes, inputs[at]);
            }
            *row = sum;
        }
        for slopes in slopes {
            add_scaled(&mut self.rows[IN], slopes, 1.0);
        }
    }
}

/// Applies `combine` number by number, in a way that compiles to vector instructions.
#[inline(always)]
pub(super) fn each<const N: usize>(
    left: &[f32; N],
    right: &[f32; N],
    combine: impl Fn(f32, f32) -> f32,
) -> [f32; N] {
    let mut result = *left;
    for at in 0..N {
        result[at] = combine(result[at], right[at]);
    }
    result
}

#[inline(always)]
pub(super) fn add_scaled<const N: usize>(sums: &mut [f32; N], more: &[f32; N], scale: f32) {
    *sums = each(sums, more, |sum, more| sum + more * scale);
}

/// The dot product, summed in lanes so that it vectorises. It is not inlined, because the compiler
/// would then vectorise the caller's loop instead, which is slower.
#[inline(never)]
pub(super) fn dot<const N: usize>(left: &[f32; N], right: &[f32; N]) -> f32 {
    const LANES: usize = 16;
    const { assert!(N.is_multiple_of(LANES)) };
    let mut lanes = [0.0; LANES];
    for (left, right) in left
        .as_chunks::<LANES>()
        .0
        .iter()
        .zip(right.as_chunks::<LANES>().0)
    {
        lanes = each(
            &lanes,
            &each(left, right, |left, right| left * right),
            |sum, more| sum + more,
        );
    }
    let [a, b, c, d]: [[f32; LANES / 4]; 4] = bytemuck::cast(lanes);
    let add = |left, right| left + right;
    each(&each(&a, &c, add), &each(&b, &d, add), add)
        .iter()
        .sum()
}

/// This and the next function are not inlined, for the same reason as [`dot`].
#[inline(never)]
pub(super) fn clipped<const N: usize>(values: &[f32; N], limit: f32) -> [f32; N] {
    each(values, values, |value, _| value.clamp(0.0, limit))
}

/// Backpropagates through [`clipped`], given its outputs and their slopes.
#[inline(never)]
pub(super) fn clipped_slopes<const N: usize>(
    outputs: &[f32; N],
    slopes: &[f32; N],
    limit: f32,
) -> [f32; N] {
    each(outputs, slopes, |output, slope| {
        if (output > 0.0) & (output < limit) {
            slope
        } else {
            0.0
        }
    })
}

pub(super) fn relu<const N: usize>(values: [f32; N]) -> [f32; N] {
    clipped(&values, f32::MAX)
}

pub(super) fn relu_slopes<const N: usize>(outputs: &[f32; N], slopes: &[f32; N]) -> [f32; N] {
    clipped_slopes(outputs, slopes, f32::MAX)
}

/// The `N` numbers from `start` on.
#[inline(always)]
pub(super) fn part_of<const N: usize>(numbers: &[f32], start: usize) -> [f32; N] {
    *numbers[start..]
        .first_chunk()
        .expect("the part lies inside")
}
