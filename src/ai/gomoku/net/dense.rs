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
        for (sum, &biases) in sums.iter_mut().zip(self.biases.as_chunks::<WIDE_LANES>().0) {
            *sum = cast(biases);
        }
        for (&pair, weights) in inputs
            .as_chunks::<2>()
            .0
            .iter()
            .zip(&self.weights[..IN / 2])
        {
            let pair = cast([cast::<_, i32>(pair); WIDE_LANES]);
            for (sum, &weights) in sums.iter_mut().zip(weights.0.as_chunks::<WIDE_LANES>().0) {
                *sum = kernel.add_short_products(*sum, pair, cast(weights));
            }
        }
        let mut outputs = [0; OUT];
        for (out, &sums) in outputs.as_chunks_mut().0.iter_mut().zip(sums.as_chunks().0) {
            *out = kernel.narrow_to_shorts(sums);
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
    for (&left, &right) in left.iter().zip(right) {
        sums = kernel.add_short_products(sums, cast(left), cast(right));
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
