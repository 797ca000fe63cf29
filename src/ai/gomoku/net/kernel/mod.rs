//! The arithmetic that gains most from vector instructions, and the choice of which to use.
//!
//! All of it uses integers, so every [`Backend`] gives exactly the same results.

#[cfg(target_arch = "aarch64")]
#[expect(unsafe_code, reason = "the hot path; see the module's safety argument")]
mod arm;
#[cfg(any(target_arch = "aarch64", target_arch = "x86_64"))]
mod vectors;
#[cfg(target_arch = "x86_64")]
#[expect(unsafe_code, reason = "the hot path; see the module's safety argument")]
mod x86;

use super::LAYER_SHIFT;
use super::weights::Dense;

pub(super) trait Kernel: Copy {
    /// A layer's outputs before their activation, saturated to 16 bits.
    fn dense<const IN: usize, const OUT: usize>(
        self,
        layer: &Dense<IN, OUT>,
        inputs: &[i16; IN],
    ) -> [i16; OUT];

    /// The wrapping sum of products.
    fn dot<const N: usize>(self, left: &[i16; N], right: &[i16; N]) -> i32;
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
    /// Plain Rust, which the compiler turns into vector instructions where it can.
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(x86::Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(x86::Avx512),
    #[cfg(target_arch = "aarch64")]
    Neon(arm::Neon),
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
            #[cfg(target_arch = "aarch64")]
            arm::Neon::detect().map(Self::Neon),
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
            #[cfg(target_arch = "aarch64")]
            Self::Neon(_) => "neon",
        }
    }

    pub(super) fn run<J: Job>(self, job: J) -> J::Output {
        match self {
            Self::Portable => job.run(Portable),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(avx2) => avx2.run(job),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(avx512) => avx512.run(job),
            #[cfg(target_arch = "aarch64")]
            Self::Neon(neon) => neon.run(job),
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

#[derive(Clone, Copy)]
struct Portable;

impl Kernel for Portable {
    fn dense<const IN: usize, const OUT: usize>(
        self,
        layer: &Dense<IN, OUT>,
        inputs: &[i16; IN],
    ) -> [i16; OUT] {
        let mut sums = layer.biases;
        for (pair, weights) in inputs.as_chunks::<2>().0.iter().zip(&layer.weights) {
            for (sum, weight) in sums.iter_mut().zip(&weights.0) {
                *sum = sum.wrapping_add(self.dot(pair, weight));
            }
        }
        sums.map(|sum| (sum >> LAYER_SHIFT).clamp(i16::MIN.into(), i16::MAX.into()) as i16)
    }

    #[inline(always)]
    fn dot<const N: usize>(self, left: &[i16; N], right: &[i16; N]) -> i32 {
        let products = left
            .iter()
            .zip(right)
            .map(|(&a, &b)| i32::from(a) * i32::from(b));
        products.fold(0, i32::wrapping_add)
    }
}
