//! The arithmetic that gains most from vector instructions, and the choice of which to use.
//!
//! All of it uses integers, so every [`Backend`] gives exactly the same results.

mod portable;
#[cfg(target_arch = "x86_64")]
#[expect(unsafe_code, reason = "the hot path; see the module's safety argument")]
mod x86;

use bytemuck::Pod;

use portable::Portable;

pub(super) const BYTE_LANES: usize = 32;
pub(super) const SHORT_LANES: usize = 16;
pub(super) const WIDE_LANES: usize = 8;

/// One vector of bytes, aligned for loading.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub(super) struct Bytes(pub(super) [i8; BYTE_LANES]);

impl Bytes {
    #[inline(always)]
    pub(super) fn zip(self, other: Self, combine: impl Fn(i8, i8) -> i8) -> Self {
        Self(zip_lanes(self.0, other.0, combine))
    }

    #[inline(always)]
    pub(super) fn widened(self) -> [i16; BYTE_LANES] {
        zip_lanes([0; _], self.0, |_, byte| byte.into())
    }
}

/// Applies `combine` lane by lane. Unlike a loop over [`Iterator::zip`], this becomes vector
/// instructions in debug builds too, so the network's inner loops use indices throughout.
#[inline(always)]
pub(super) fn zip_lanes<A: Copy, B: Copy, const N: usize>(
    mut left: [A; N],
    right: [B; N],
    combine: impl Fn(A, B) -> A,
) -> [A; N] {
    for (at, lane) in left.iter_mut().enumerate() {
        *lane = combine(*lane, right[at]);
    }
    left
}

/// One vector of 16-bit numbers, aligned for loading.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub(super) struct Shorts(pub(super) [i16; SHORT_LANES]);

/// The operations on 256 bits that a compiler does not find by itself. All sums wrap.
pub(super) trait Kernel: Copy {
    /// Lanes of 8, 16 or 32 bits.
    type Vector: Pod;

    /// A vector with `lane` in every 16 bits.
    fn splat_short(self, lane: i16) -> Self::Vector;

    /// A vector with `lane` in every 32 bits.
    fn splat_wide(self, lane: i32) -> Self::Vector;

    /// Adds the products of neighbouring bytes to the 16-bit lanes of `sums`. No byte of `inputs`
    /// may be negative.
    fn add_byte_products(
        self,
        sums: Self::Vector,
        inputs: Self::Vector,
        weights: Self::Vector,
    ) -> Self::Vector;

    /// [`Kernel::add_byte_products`] for two vectors, with the same `pair` of inputs in every lane.
    #[inline(always)]
    fn add_pair_products(
        self,
        sums: [Self::Vector; 2],
        pair: i16,
        weights: [Self::Vector; 2],
    ) -> [Self::Vector; 2] {
        add_pair_products_by_halves(self, sums, pair, weights)
    }

    /// Adds the products of neighbouring 16-bit lanes to the 32-bit lanes of `sums`.
    fn add_short_products(
        self,
        sums: Self::Vector,
        inputs: Self::Vector,
        weights: Self::Vector,
    ) -> Self::Vector;

    /// Scales sums of byte products back to channels, from 0 to 127.
    fn narrow_to_bytes(self, sums: [Self::Vector; 2]) -> Bytes;

    /// Scales sums of 16-bit products back to a layer's fixed point, saturating.
    fn narrow_to_shorts(self, sums: [Self::Vector; 2]) -> [i16; SHORT_LANES];

    /// The sum of the 32-bit lanes.
    fn total(self, sums: Self::Vector) -> i32;
}

#[inline(always)]
fn add_pair_products_by_halves<K: Kernel>(
    kernel: K,
    sums: [K::Vector; 2],
    pair: i16,
    weights: [K::Vector; 2],
) -> [K::Vector; 2] {
    let inputs = kernel.splat_short(pair);
    [
        kernel.add_byte_products(sums[0], inputs, weights[0]),
        kernel.add_byte_products(sums[1], inputs, weights[1]),
    ]
}

/// Work that is compiled once for each [`Kernel`]. Implementations mark `run` and all that it
/// calls `#[inline(always)]`, so that their plain loops get the kernel's instructions too.
pub(super) trait Job {
    type Output;

    fn run(self, kernel: impl Kernel) -> Self::Output;
}

/// A set of instructions that this processor has.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Backend {
    /// Those that every processor of this kind has, such as SSE2 or NEON.
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(x86::Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(x86::Avx512),
}

impl Backend {
    pub(crate) fn fastest() -> Self {
        Self::available().next().unwrap_or(Self::Portable)
    }

    /// Every backend that runs here, the fastest first.
    pub(crate) fn available() -> impl Iterator<Item = Self> {
        let backends = [
            #[cfg(target_arch = "x86_64")]
            x86::Avx512::detect().map(Self::Avx512),
            #[cfg(target_arch = "x86_64")]
            x86::Avx2::detect().map(Self::Avx2),
            Some(Self::Portable),
        ];
        backends.into_iter().flatten()
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => "avx2",
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => "avx512",
        }
    }

    pub(super) fn run<J: Job>(self, job: J) -> J::Output {
        match self {
            Self::Portable => job.run(Portable),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(avx2) => avx2.run(job),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(avx512) => avx512.run(job),
        }
    }
}

/// Asks for `value` to be brought into the cache, where the processor has a way to ask.
#[inline(always)]
pub(crate) fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    x86::prefetch(value);
    #[cfg(not(target_arch = "x86_64"))]
    let _ = value;
}
