//! The kernel in plain Rust, for every other processor.

use std::array::from_fn;

use bytemuck::cast;

use super::{BYTE_LANES, Bytes, Kernel, SHORT_LANES, WIDE_LANES};
use crate::ai::gomoku::net::{LAYER_SHIFT, POINT_SHIFT};

type Vector = [i16; SHORT_LANES];

#[derive(Clone, Copy)]
pub(super) struct Portable;

impl Kernel for Portable {
    type Vector = Vector;

    #[inline(always)]
    fn add_byte_products(self, mut sums: Vector, inputs: Vector, weights: Vector) -> Vector {
        // Shifts take each lane's bytes apart, because they compile to vector instructions.
        let (high, low) = (|pair: i16| pair >> 8, |pair: i16| pair << 8 >> 8);
        for at in 0..SHORT_LANES {
            let (inputs, weights) = (inputs[at], weights[at]);
            sums[at] =
                sums[at].wrapping_add(low(inputs) * low(weights) + high(inputs) * high(weights));
        }
        sums
    }

    #[inline(always)]
    fn add_short_products(self, sums: Vector, inputs: Vector, weights: Vector) -> Vector {
        let mut sums: [i32; WIDE_LANES] = cast(sums);
        let product = |at: usize| i32::from(inputs[at]) * i32::from(weights[at]);
        for (at, sum) in sums.iter_mut().enumerate() {
            *sum = sum.wrapping_add(product(2 * at).wrapping_add(product(2 * at + 1)));
        }
        cast(sums)
    }

    #[inline(always)]
    fn narrow_to_bytes(self, sums: [Vector; 2]) -> Bytes {
        let sums: [i16; BYTE_LANES] = cast(sums);
        Bytes(from_fn(|at| {
            (sums[at] >> POINT_SHIFT).clamp(0, i8::MAX.into()) as i8
        }))
    }

    #[inline(always)]
    fn narrow_to_shorts(self, sums: [Vector; 2]) -> Vector {
        let sums: [i32; SHORT_LANES] = cast(sums);
        from_fn(|at| (sums[at] >> LAYER_SHIFT).clamp(i16::MIN.into(), i16::MAX.into()) as i16)
    }

    #[inline(always)]
    fn total(self, sums: Vector) -> i32 {
        let sums: [i32; WIDE_LANES] = cast(sums);
        sums.into_iter().fold(0, i32::wrapping_add)
    }
}
