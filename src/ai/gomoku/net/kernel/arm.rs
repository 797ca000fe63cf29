//! The NEON kernel. Four of its registers make one vector.
//!
//! Safety: a [`Neon`] comes only from [`Neon::detect`], so whoever holds one may run NEON
//! instructions. Data passes to and from vectors by checked casts, never through pointers.

use std::arch::aarch64::{
    int32x4_t, vaddq_s32, vaddvq_s32, vdupq_n_s32, vget_low_s16, vmull_high_s16, vmull_s16,
    vpaddq_s32, vqshrn_n_s32,
};

use bytemuck::cast;

use super::vectors::{Shorts, Vectors};
use super::{Job, LAYER_SHIFT};

type Registers = [int32x4_t; 4];

/// Proof that the processor has NEON.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Neon(());

impl Neon {
    pub(super) fn detect() -> Option<Self> {
        std::arch::is_aarch64_feature_detected!("neon").then_some(Self(()))
    }

    pub(super) fn run<J: Job>(self, job: J) -> J::Output {
        #[target_feature(enable = "neon")]
        fn compiled_for_neon<J: Job>(job: J, kernel: Neon) -> J::Output {
            job.run(kernel)
        }
        // SAFETY: `self` proves that NEON is there.
        unsafe { compiled_for_neon(job, self) }
    }
}

impl Vectors for Neon {
    type Vector = Registers;

    #[inline(always)]
    fn add_products(self, sums: Registers, left: Registers, right: Registers) -> Registers {
        std::array::from_fn(|at| {
            let (left, right) = (cast(left[at]), cast(right[at]));
            // SAFETY: `self` proves that NEON is there.
            unsafe {
                let low = vmull_s16(vget_low_s16(left), vget_low_s16(right));
                vaddq_s32(sums[at], vpaddq_s32(low, vmull_high_s16(left, right)))
            }
        })
    }

    #[inline(always)]
    fn repeat(self, pair: [i16; 2]) -> Registers {
        // SAFETY: `self` proves that NEON is there.
        [unsafe { vdupq_n_s32(cast(pair)) }; 4]
    }

    #[inline(always)]
    fn total(self, [a, b, c, d]: Registers) -> i32 {
        // SAFETY: `self` proves that NEON is there.
        unsafe { vaddvq_s32(vaddq_s32(vaddq_s32(a, b), vaddq_s32(c, d))) }
    }

    #[inline(always)]
    fn narrow(self, low: Registers, high: Registers) -> Shorts {
        const SHIFT: i32 = LAYER_SHIFT as i32;
        // SAFETY: `self` proves that NEON is there.
        let narrow = |sums| unsafe { vqshrn_n_s32::<SHIFT>(sums) };
        cast([low.map(narrow), high.map(narrow)])
    }
}
