//! The NEON kernel. Two of its registers make one vector.
//!
//! Safety: a [`Neon`] comes only from [`Neon::detect`], so whoever holds one may run NEON
//! instructions. Data passes to and from vectors by checked casts, never through pointers.

use std::arch::aarch64::{
    int32x4_t, vaddq_s16, vaddq_s32, vaddvq_s32, vdup_n_s8, vget_low_s8, vget_low_s16, vmax_s8,
    vmull_high_s8, vmull_high_s16, vmull_s8, vmull_s16, vpaddq_s16, vpaddq_s32, vqshrn_n_s16,
    vqshrn_n_s32,
};

use bytemuck::cast;

use super::{Bytes, Job, Kernel, SHORT_LANES};
use crate::ai::gomoku::net::{LAYER_SHIFT, POINT_SHIFT};

type Registers = [int32x4_t; 2];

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

impl Kernel for Neon {
    type Vector = Registers;

    #[inline(always)]
    fn add_byte_products(
        self,
        sums: Registers,
        inputs: Registers,
        weights: Registers,
    ) -> Registers {
        std::array::from_fn(|at| {
            let (inputs, weights) = (cast(inputs[at]), cast(weights[at]));
            // SAFETY: `self` proves that NEON is there.
            cast(unsafe {
                let low = vmull_s8(vget_low_s8(inputs), vget_low_s8(weights));
                vaddq_s16(
                    cast(sums[at]),
                    vpaddq_s16(low, vmull_high_s8(inputs, weights)),
                )
            })
        })
    }

    #[inline(always)]
    fn add_short_products(
        self,
        sums: Registers,
        inputs: Registers,
        weights: Registers,
    ) -> Registers {
        std::array::from_fn(|at| {
            let (inputs, weights) = (cast(inputs[at]), cast(weights[at]));
            // SAFETY: `self` proves that NEON is there.
            unsafe {
                let low = vmull_s16(vget_low_s16(inputs), vget_low_s16(weights));
                vaddq_s32(sums[at], vpaddq_s32(low, vmull_high_s16(inputs, weights)))
            }
        })
    }

    #[inline(always)]
    fn narrow_to_bytes(self, sums: [Registers; 2]) -> Bytes {
        const SHIFT: i32 = POINT_SHIFT as i32;
        // SAFETY: `self` proves that NEON is there.
        let narrow = |sums| unsafe { vmax_s8(vqshrn_n_s16::<SHIFT>(cast(sums)), vdup_n_s8(0)) };
        Bytes(cast(sums.map(|sums| sums.map(narrow))))
    }

    #[inline(always)]
    fn narrow_to_shorts(self, sums: [Registers; 2]) -> [i16; SHORT_LANES] {
        const SHIFT: i32 = LAYER_SHIFT as i32;
        // SAFETY: `self` proves that NEON is there.
        let narrow = |sums| unsafe { vqshrn_n_s32::<SHIFT>(sums) };
        cast(sums.map(|sums| sums.map(narrow)))
    }

    #[inline(always)]
    fn total(self, [low, high]: Registers) -> i32 {
        // SAFETY: `self` proves that NEON is there.
        unsafe { vaddvq_s32(vaddq_s32(low, high)) }
    }
}
