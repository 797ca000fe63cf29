//! The AVX2 kernel.
//!
//! Safety: an [`Avx2`] comes only from [`Avx2::detect`], so whoever holds one may run AVX2
//! instructions. Data passes to and from vectors by checked casts, never through pointers.

use std::arch::x86_64::{
    __m256i, _MM_HINT_T0, _mm_prefetch, _mm256_add_epi32, _mm256_madd_epi16, _mm256_packs_epi32,
    _mm256_permute4x64_epi64, _mm256_set1_epi32, _mm256_srai_epi32,
};

use bytemuck::cast;

use super::vectors::{Shorts, Vectors};
use super::{Job, LAYER_SHIFT};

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
}

impl Vectors for Avx2 {
    type Vector = __m256i;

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
    fn narrow(self, low: __m256i, high: __m256i) -> Shorts {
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

#[inline(always)]
pub(super) fn prefetch<T>(value: &T) {
    // SAFETY: every x86-64 processor has SSE, and a prefetch neither reads nor writes.
    unsafe { _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast()) }
}
