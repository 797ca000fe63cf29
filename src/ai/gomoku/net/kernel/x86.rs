//! The AVX2 and AVX-512 kernels.
//!
//! Safety: an [`Avx2`] or an [`Avx512`] comes only from its `detect`, so whoever holds one may run
//! those instructions. Data passes to and from vectors by checked casts, never through pointers.

use std::arch::x86_64::{
    __m256i, __m512i, _MM_HINT_T0, _mm_add_epi32, _mm_cvtsi128_si32, _mm_prefetch,
    _mm_shuffle_epi32, _mm256_add_epi32, _mm256_madd_epi16, _mm256_packs_epi32,
    _mm256_permute4x64_epi64, _mm256_set1_epi32, _mm256_srai_epi32, _mm512_add_epi32,
    _mm512_cvtsepi32_epi16, _mm512_madd_epi16, _mm512_reduce_add_epi32, _mm512_set1_epi32,
    _mm512_srai_epi32,
};

use bytemuck::cast;

use super::vectors::{Shorts, Vectors};
use super::{Job, LAYER_SHIFT};

/// Proof that the processor has AVX2. Two of its registers make one vector.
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

    #[inline(always)]
    fn narrow_one(self, [low, high]: [__m256i; 2]) -> __m256i {
        const SHIFT: i32 = LAYER_SHIFT as i32;
        /// Packing interleaves the halves of its two arguments; this order of quarters undoes that.
        const UNZIP: i32 = 0b11_01_10_00;
        // SAFETY: `self` proves that AVX2 is there.
        unsafe {
            let low = _mm256_srai_epi32::<SHIFT>(low);
            let high = _mm256_srai_epi32::<SHIFT>(high);
            _mm256_permute4x64_epi64::<UNZIP>(_mm256_packs_epi32(low, high))
        }
    }
}

impl Vectors for Avx2 {
    type Vector = [__m256i; 2];

    #[inline(always)]
    fn add_products(
        self,
        sums: Self::Vector,
        left: Self::Vector,
        right: Self::Vector,
    ) -> Self::Vector {
        // SAFETY: `self` proves that AVX2 is there.
        unsafe {
            [
                _mm256_add_epi32(sums[0], _mm256_madd_epi16(left[0], right[0])),
                _mm256_add_epi32(sums[1], _mm256_madd_epi16(left[1], right[1])),
            ]
        }
    }

    #[inline(always)]
    fn repeat(self, pair: [i16; 2]) -> Self::Vector {
        // SAFETY: `self` proves that AVX2 is there.
        [unsafe { _mm256_set1_epi32(cast(pair)) }; 2]
    }

    #[inline(always)]
    fn total(self, [low, high]: Self::Vector) -> i32 {
        /// Orders of four lanes that bring the upper two down, and then the second.
        const UPPER: i32 = 0b11_10_11_10;
        const SECOND: i32 = 0b01_01_01_01;
        // SAFETY: `self` proves that AVX2 is there.
        unsafe {
            let [low, high] = cast(_mm256_add_epi32(low, high));
            let four = _mm_add_epi32(low, high);
            let two = _mm_add_epi32(four, _mm_shuffle_epi32::<UPPER>(four));
            _mm_cvtsi128_si32(_mm_add_epi32(two, _mm_shuffle_epi32::<SECOND>(two)))
        }
    }

    #[inline(always)]
    fn narrow(self, low: Self::Vector, high: Self::Vector) -> Shorts {
        cast([self.narrow_one(low), self.narrow_one(high)])
    }
}

/// Proof that the processor has AVX-512 with VNNI. Those that lack VNNI are the early ones, which
/// slow down for wide vectors.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Avx512(());

impl Avx512 {
    pub(super) fn detect() -> Option<Self> {
        let has_all = is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512vnni")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2");
        has_all.then_some(Self(()))
    }

    pub(super) fn run<J: Job>(self, job: J) -> J::Output {
        #[target_feature(enable = "avx512bw,avx512vl,avx512vnni,bmi1,bmi2")]
        fn compiled_for_avx512<J: Job>(job: J, kernel: Avx512) -> J::Output {
            job.run(kernel)
        }
        // SAFETY: `self` proves that all of these are there.
        unsafe { compiled_for_avx512(job, self) }
    }
}

impl Vectors for Avx512 {
    type Vector = __m512i;

    #[inline(always)]
    fn add_products(self, sums: __m512i, left: __m512i, right: __m512i) -> __m512i {
        // SAFETY: `self` proves that AVX-512 is there.
        unsafe { _mm512_add_epi32(sums, _mm512_madd_epi16(left, right)) }
    }

    #[inline(always)]
    fn repeat(self, pair: [i16; 2]) -> __m512i {
        // SAFETY: `self` proves that AVX-512 is there.
        unsafe { _mm512_set1_epi32(cast(pair)) }
    }

    #[inline(always)]
    fn total(self, sums: __m512i) -> i32 {
        // SAFETY: `self` proves that AVX-512 is there.
        unsafe { _mm512_reduce_add_epi32(sums) }
    }

    #[inline(always)]
    fn narrow(self, low: __m512i, high: __m512i) -> Shorts {
        // SAFETY: `self` proves that AVX-512 is there.
        cast(unsafe {
            [
                _mm512_cvtsepi32_epi16(_mm512_srai_epi32::<LAYER_SHIFT>(low)),
                _mm512_cvtsepi32_epi16(_mm512_srai_epi32::<LAYER_SHIFT>(high)),
            ]
        })
    }
}

#[inline(always)]
pub(super) fn prefetch<T>(value: &T) {
    // SAFETY: every x86-64 processor has SSE, and a prefetch neither reads nor writes.
    unsafe { _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast()) }
}
