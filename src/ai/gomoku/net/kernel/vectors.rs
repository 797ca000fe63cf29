//! A kernel for any instruction set that offers four basic operations on 512 bits.

use bytemuck::{Pod, cast};

use super::{Dense, Kernel};

const SHORT_LANES: usize = 32;
const WIDE_LANES: usize = 16;
/// The number of vectors that the sums of the widest layer need.
const MAX_VECTORS: usize = 4;

pub(super) type Shorts = [i16; SHORT_LANES];

pub(super) trait Vectors: Copy {
    /// Thirty-two 16-bit lanes, or sixteen 32-bit ones.
    type Vector: Pod;

    /// Adds the products of neighbouring 16-bit lanes to the 32-bit lanes of `sums`.
    fn add_products(
        self,
        sums: Self::Vector,
        left: Self::Vector,
        right: Self::Vector,
    ) -> Self::Vector;

    /// Fills the 16-bit lanes with `pair`, over and over.
    fn repeat(self, pair: [i16; 2]) -> Self::Vector;

    /// The wrapping sum of the 32-bit lanes.
    fn total(self, sums: Self::Vector) -> i32;

    /// Scales sums of products back to a layer's fixed point, saturating.
    fn narrow(self, low: Self::Vector, high: Self::Vector) -> Shorts;
}

impl<V: Vectors> Kernel for V {
    #[inline(always)]
    fn dense<const IN: usize, const OUT: usize>(
        self,
        layer: &Dense<IN, OUT>,
        inputs: &[i16; IN],
    ) -> [i16; OUT] {
        const { assert!(OUT.is_multiple_of(SHORT_LANES) && OUT <= MAX_VECTORS * WIDE_LANES) };
        let mut sums = [cast([0_i32; WIDE_LANES]); MAX_VECTORS];
        for (sum, &biases) in sums
            .iter_mut()
            .zip(layer.biases.as_chunks::<WIDE_LANES>().0)
        {
            *sum = cast(biases);
        }
        for (&pair, weights) in inputs.as_chunks().0.iter().zip(&layer.weights[..IN / 2]) {
            let pair = self.repeat(pair);
            for (sum, &weights) in sums.iter_mut().zip(weights.0.as_chunks::<WIDE_LANES>().0) {
                *sum = self.add_products(*sum, pair, cast(weights));
            }
        }
        let mut outputs = [0; OUT];
        for (out, &[low, high]) in outputs.as_chunks_mut().0.iter_mut().zip(sums.as_chunks().0) {
            *out = self.narrow(low, high);
        }
        outputs
    }

    #[inline(always)]
    fn dot<const N: usize>(self, left: &[i16; N], right: &[i16; N]) -> i32 {
        const { assert!(N.is_multiple_of(SHORT_LANES)) };
        let left = left.as_chunks::<SHORT_LANES>().0;
        let right = right.as_chunks::<SHORT_LANES>().0;
        let mut sums = cast([0_i32; WIDE_LANES]);
        for (&left, &right) in left.iter().zip(right) {
            sums = self.add_products(sums, cast(left), cast(right));
        }
        self.total(sums)
    }
}
