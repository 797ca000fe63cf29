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

    pub(super) fn randomise(&mut self, random: &mut Random) {
        let reach = (3.0 / IN as f32).sqrt();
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

    pub(super) fn forward(&self, inputs: &[f32; IN]) -> [f32; OUT] {
        let mut outputs = self.rows[IN];
        for (&input, weights) in inputs.iter().zip(&self.rows) {
            add_scaled(&mut outputs, weights, input);
        }
        outputs
    }

    /// Backpropagation: adds to `gradient`, and returns the gradient of the inputs.
    pub(super) fn backward(
        &self,
        inputs: &[f32; IN],
        slopes: &[f32; OUT],
        gradient: &mut Self,
    ) -> [f32; IN] {
        let mut input_slopes = [0.0; IN];
        for (at, &input) in inputs.iter().enumerate() {
            add_scaled(&mut gradient.rows[at], slopes, input);
            input_slopes[at] = dot(&self.rows[at], slopes);
        }
        add_scaled(&mut gradient.rows[IN], slopes, 1.0);
        input_slopes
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

pub(super) fn relu<const N: usize>(values: [f32; N]) -> [f32; N] {
    values.map(|value| value.max(0.0))
}

/// Backpropagates through a ReLU, given its outputs and their gradient.
pub(super) fn relu_backward<const N: usize>(outputs: &[f32; N], slopes: &[f32; N]) -> [f32; N] {
    std::array::from_fn(|at| if outputs[at] > 0.0 { slopes[at] } else { 0.0 })
}
