//! The AVX2 kernel.
//!
//! Safety: an [`Avx2`] comes only from [`Avx2::detect`], so whoever holds one may run AVX2
//! instructions. Data passes to and from vectors by checked casts, never through pointers.

use std::arch::x86_64::{
    __m256i, _MM_HINT_T0, _mm_prefetch, _mm256_add_epi32, _mm256_madd_epi16, _mm256_packs_epi32,
    _mm256_permute4x64_epi64, _mm256_set1_epi32, _mm256_srai_epi32,
};

use bytemuck::cast;

use super::{Dense, Job, Kernel, LAYER_SHIFT};

const SHORT_LANES: usize = 16;
const WIDE_LANES: usize = 8;
/// Room for the sums of the widest layer.
const MOST_VECTORS: usize = 8;
/// Packing interleaves the halves of its two arguments; this order of quarters undoes that.
const UNZIP: i32 = 0b11_01_10_00;

/// Proof that the processor has AVX2.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Avx2(());

impl Avx2 {
    pub(super) fn detect() -> Option<Self> {
        is_x86_feature_detected!("avx2").then_some(Self(()))
    }

    pub(super) fn run<J: Job>(self, job: J) -> J::Output {
        #[target_feature(enable = "avx2")]
        fn compiled_for_avx2<J: Job>(job: J, kernel: Avx2) -> J::Output {
            job.run(kernel)
        }
        // SAFETY: `self` proves that AVX2 is there.
        unsafe { compiled_for_avx2(job, self) }
    }

    /// Adds the products of neighbouring 16-bit lanes to the 32-bit lanes of `sums`.
    #[inline(always)]
    fn add_products(self, sums: __m256i, left: __m256i, right: __m256i) -> __m256i {
        // SAFETY: `self` proves that AVX2 is there.
        unsafe { _mm256_add_epi32(sums, _mm256_madd_epi16(left, right)) }
    }

    #[inline(always)]
    fn repeat(self, pair: [i16; 2]) -> __m256i {
        // SAFETY: `self` proves that AVX2 is there.
        unsafe { _mm256_set1_epi32(cast(pair)) }
    }

    #[inline(always)]
    fn narrow(self, low: __m256i, high: __m256i) -> [i16; SHORT_LANES] {
        const SHIFT: i32 = LAYER_SHIFT as i32;
        // SAFETY: `self` proves that AVX2 is there.
        cast(unsafe {
            let (low, high) = (
                _mm256_srai_epi32::<SHIFT>(low),
                _mm256_srai_epi32::<SHIFT>(high),
            );
            _mm256_permute4x64_epi64::<UNZIP>(_mm256_packs_epi32(low, high))
        })
    }
}

impl Kernel for Avx2 {
    #[inline(always)]
    fn dense<const IN: usize, const OUT: usize>(
        self,
        layer: &Dense<IN, OUT>,
        inputs: &[i16; IN],
    ) -> [i16; OUT] {
        const { assert!(OUT.is_multiple_of(SHORT_LANES) && OUT <= MOST_VECTORS * WIDE_LANES) };
        let mut sums = [cast([0_i32; WIDE_LANES]); MOST_VECTORS];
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
        let (left, right) = (
            left.as_chunks::<SHORT_LANES>().0,
            right.as_chunks::<SHORT_LANES>().0,
        );
        let mut sums = cast([0_i32; WIDE_LANES]);
        for (&left, &right) in left.iter().zip(right) {
            sums = self.add_products(sums, cast(left), cast(right));
        }
        cast::<_, [i32; WIDE_LANES]>(sums)
            .into_iter()
            .fold(0, i32::wrapping_add)
    }
}

#[inline(always)]
pub(super) fn prefetch<T>(value: &T) {
    // SAFETY: every x86-64 processor has SSE, and a prefetch neither reads nor writes.
    unsafe { _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast()) }
}
