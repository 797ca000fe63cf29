//! The fully connected layers that follow the graph, on any [`Kernel`].

use bytemuck::{Zeroable, cast};

use super::kernel::{Kernel, SHORT_LANES, WIDE_LANES};
use super::weights::Dense;

/// The number of vectors that the sums of the widest layer need.
const MAX_VECTORS: usize = 8;

impl<const IN: usize, const OUT: usize> Dense<IN, OUT> {
    /// The outputs before their activation, saturated to 16 bits.
    #[inline(always)]
    pub(super) fn apply<K: Kernel>(&self, kernel: K, inputs: &[i16; IN]) -> [i16; OUT] {
        const { assert!(OUT.is_multiple_of(SHORT_LANES) && OUT <= MAX_VECTORS * WIDE_LANES) };
        let mut sums = [K::Vector::zeroed(); MAX_VECTORS];
        for (at, &biases) in self.biases.as_chunks::<WIDE_LANES>().0.iter().enumerate() {
            sums[at] = cast(biases);
        }
        for (at, weights) in self.weights[..IN / 2].iter().enumerate() {
            let pair = kernel.splat_wide(cast([inputs[2 * at], inputs[2 * at + 1]]));
            for (at, &weights) in weights.0.as_chunks::<WIDE_LANES>().0.iter().enumerate() {
                sums[at] = kernel.add_short_products(sums[at], pair, cast(weights));
            }
        }
        let mut outputs = [0; OUT];
        for (at, out) in outputs.as_chunks_mut().0.iter_mut().enumerate() {
            *out = kernel.narrow_to_shorts([sums[2 * at], sums[2 * at + 1]]);
        }
        outputs
    }
}

/// The wrapping sum of products.
#[inline(always)]
pub(super) fn dot<K: Kernel, const N: usize>(kernel: K, left: &[i16; N], right: &[i16; N]) -> i32 {
    const { assert!(N.is_multiple_of(SHORT_LANES)) };
    let left = left.as_chunks::<SHORT_LANES>().0;
    let right = right.as_chunks::<SHORT_LANES>().0;
    let mut sums = K::Vector::zeroed();
    for (at, &left) in left.iter().enumerate() {
        sums = kernel.add_short_products(sums, cast(left), cast(right[at]));
    }
    kernel.total(sums)
}

#[inline(always)]
pub(super) fn relu<const N: usize>(mut values: [i16; N]) -> [i16; N] {
    for value in &mut values {
        *value = (*value).max(0);
    }
    values
}
