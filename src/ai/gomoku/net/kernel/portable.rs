//! The kernel for every other processor. `wide` turns it into SSE2, NEON or plain arithmetic.

use bytemuck::cast;
use wide::{i8x16, i16x8, i16x16, i32x8};

use super::{Bytes, Kernel, SHORT_LANES};
use crate::ai::gomoku::net::{LAYER_SHIFT, POINT_SHIFT};

#[derive(Clone, Copy)]
pub(super) struct Portable;

impl Kernel for Portable {
    type Vector = i16x16;

    #[inline(always)]
    fn splat_short(self, lane: i16) -> i16x16 {
        i16x16::splat(lane)
    }

    #[inline(always)]
    fn splat_wide(self, lane: i32) -> i16x16 {
        cast(i32x8::splat(lane))
    }

    #[inline(always)]
    fn add_byte_products(self, sums: i16x16, inputs: i16x16, weights: i16x16) -> i16x16 {
        let high = |pairs: i16x16| pairs >> i8::BITS;
        let low_inputs = inputs & i16x16::splat(u8::MAX.into());
        sums + low_inputs * high(weights << i8::BITS) + high(inputs) * high(weights)
    }

    #[inline(always)]
    fn add_short_products(self, sums: i16x16, inputs: i16x16, weights: i16x16) -> i16x16 {
        cast(cast::<_, i32x8>(sums) + inputs.dot(weights))
    }

    #[inline(always)]
    fn narrow_to_bytes(self, [low, high]: [i16x16; 2]) -> Bytes {
        let narrow =
            |sums: i16x16| i8x16::from_i16x16_saturate((sums >> POINT_SHIFT).max(i16x16::ZERO));
        Bytes(cast([narrow(low), narrow(high)]))
    }

    #[inline(always)]
    fn narrow_to_shorts(self, [low, high]: [i16x16; 2]) -> [i16; SHORT_LANES] {
        let narrow = |sums| i16x8::from_i32x8_saturate(cast::<_, i32x8>(sums) >> LAYER_SHIFT);
        cast([narrow(low), narrow(high)])
    }

    #[inline(always)]
    fn total(self, sums: i16x16) -> i32 {
        cast::<_, i32x8>(sums).reduce_add()
    }
}
