//! The AVX2 and AVX-512 kernels.
//!
//! Safety: an [`Avx`] comes only from a `detect` function, so whoever holds one may run those
//! instructions. Data passes to and from vectors by checked casts, never through pointers.

use std::arch::x86_64::{
    __m256i, _MM_HINT_T0, _mm_add_epi32, _mm_cvtsi128_si32, _mm_prefetch, _mm_shuffle_epi32,
    _mm256_add_epi16, _mm256_add_epi32, _mm256_madd_epi16, _mm256_maddubs_epi16, _mm256_max_epi8,
    _mm256_packs_epi16, _mm256_packs_epi32, _mm256_permute4x64_epi64, _mm256_set1_epi16,
    _mm256_set1_epi32, _mm256_setzero_si256, _mm256_srai_epi16, _mm256_srai_epi32,
    _mm512_add_epi16, _mm512_maddubs_epi16, _mm512_set1_epi16,
};

use bytemuck::cast;

use super::{Bytes, Job, Kernel, SHORT_LANES, add_pair_products_by_halves};
use crate::ai::gomoku::net::{LAYER_SHIFT, POINT_SHIFT};

/// Packing interleaves the halves of its two arguments; this order of quarters undoes that.
const UNZIP: i32 = 0b11_01_10_00;

/// Proof that the processor has AVX2 and the bit instructions that came with it, and perhaps AVX-512.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Avx<const HAS_512: bool>(());

pub(super) type Avx2 = Avx<false>;
pub(super) type Avx512 = Avx<true>;

impl Avx2 {
    pub(super) fn detect() -> Option<Self> {
        let has_all = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2");
        has_all.then_some(Self(()))
    }

    pub(super) fn run<J: Job>(self, job: J) -> J::Output {
        #[target_feature(enable = "avx2,bmi1,bmi2")]
        fn compiled_for_avx2<J: Job>(job: J, kernel: Avx2) -> J::Output {
            job.run(kernel)
        }
        // SAFETY: `self` proves that all of these are there.
        unsafe { compiled_for_avx2(job, self) }
    }
}

impl Avx512 {
    pub(super) fn detect() -> Option<Self> {
        // Processors older than VBMI2 slow their clocks for 512-bit work.
        let has_all = is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512vbmi2");
        Avx2::detect().and(has_all.then_some(Self(())))
    }

    pub(super) fn run<J: Job>(self, job: J) -> J::Output {
        #[target_feature(enable = "avx2,bmi1,bmi2,avx512bw,avx512vl")]
        fn compiled_for_avx512<J: Job>(job: J, kernel: Avx512) -> J::Output {
            job.run(kernel)
        }
        // SAFETY: `self` proves that all of these are there.
        unsafe { compiled_for_avx512(job, self) }
    }
}

impl<const HAS_512: bool> Kernel for Avx<HAS_512> {
    type Vector = __m256i;

    #[inline(always)]
    fn splat_short(self, lane: i16) -> __m256i {
        // SAFETY: `self` proves that AVX2 is there.
        unsafe { _mm256_set1_epi16(lane) }
    }

    #[inline(always)]
    fn splat_wide(self, lane: i32) -> __m256i {
        // SAFETY: `self` proves that AVX2 is there.
        unsafe { _mm256_set1_epi32(lane) }
    }

    #[inline(always)]
    fn add_byte_products(self, sums: __m256i, inputs: __m256i, weights: __m256i) -> __m256i {
        // SAFETY: `self` proves that AVX2 is there.
        unsafe { _mm256_add_epi16(sums, _mm256_maddubs_epi16(inputs, weights)) }
    }

    #[inline(always)]
    fn add_pair_products(
        self,
        sums: [__m256i; 2],
        pair: i16,
        weights: [__m256i; 2],
    ) -> [__m256i; 2] {
        if !HAS_512 {
            return add_pair_products_by_halves(self, sums, pair, weights);
        }
        // SAFETY: `self` proves that AVX-512 is there.
        cast(unsafe {
            let products = _mm512_maddubs_epi16(_mm512_set1_epi16(pair), cast(weights));
            _mm512_add_epi16(cast(sums), products)
        })
    }

    #[inline(always)]
    fn add_short_products(self, sums: __m256i, inputs: __m256i, weights: __m256i) -> __m256i {
        // SAFETY: `self` proves that AVX2 is there.
        unsafe { _mm256_add_epi32(sums, _mm256_madd_epi16(inputs, weights)) }
    }

    #[inline(always)]
    fn narrow_to_bytes(self, [low, high]: [__m256i; 2]) -> Bytes {
        const SHIFT: i32 = POINT_SHIFT as i32;
        // SAFETY: `self` proves that AVX2 is there.
        Bytes(cast(unsafe {
            let low = _mm256_srai_epi16::<SHIFT>(low);
            let high = _mm256_srai_epi16::<SHIFT>(high);
            let bytes = _mm256_permute4x64_epi64::<UNZIP>(_mm256_packs_epi16(low, high));
            _mm256_max_epi8(bytes, _mm256_setzero_si256())
        }))
    }

    #[inline(always)]
    fn narrow_to_shorts(self, [low, high]: [__m256i; 2]) -> [i16; SHORT_LANES] {
        const SHIFT: i32 = LAYER_SHIFT as i32;
        // SAFETY: `self` proves that AVX2 is there.
        cast(unsafe {
            let low = _mm256_srai_epi32::<SHIFT>(low);
            let high = _mm256_srai_epi32::<SHIFT>(high);
            _mm256_permute4x64_epi64::<UNZIP>(_mm256_packs_epi32(low, high))
        })
    }

    #[inline(always)]
    fn total(self, sums: __m256i) -> i32 {
        /// Orders of four lanes that bring the upper two down, and then the second.
        const UPPER: i32 = 0b11_10_11_10;
        const SECOND: i32 = 0b01_01_01_01;
        let [low, high] = cast(sums);
        // SAFETY: `self` proves that AVX2 is there.
        unsafe {
            let four = _mm_add_epi32(low, high);
            let two = _mm_add_epi32(four, _mm_shuffle_epi32::<UPPER>(four));
            _mm_cvtsi128_si32(_mm_add_epi32(two, _mm_shuffle_epi32::<SECOND>(two)))
        }
    }
}

#[inline(always)]
pub(super) fn prefetch<T>(value: &T) {
    // SAFETY: every x86-64 processor has SSE, and a prefetch neither reads nor writes.
    unsafe { _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast()) }
}
