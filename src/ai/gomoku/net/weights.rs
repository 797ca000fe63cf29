//! The network's weights, and the file that holds them: a header, then little-endian `i16`s in
//! the order of the fields of [`Network`].

use std::sync::OnceLock;

use super::features::{self, GATES, OFFSETS, RECENT_MOVES, ROWS};
use super::softplus::Softplus;
use super::{BOTH_VIEWS, CHANNELS, HALF, LAYER_SHIFT, REGION_OUTPUTS, SECOND, TRUNK, TRUNK_INPUTS};
use crate::ai::gomoku::board::ColourSwapTable;

/// Names the file's kind and the version of its layout.
const HEADER: &[u8] = b"inarow weights 3\n";
/// In memory, gates are in 8192ths, to use the full range of a 16-bit product.
pub(super) const GATE_SHIFT: u32 = 13;

/// One cache line of channels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(64))]
pub(super) struct Row(pub(super) [i16; CHANNELS]);

impl Row {
    #[inline(always)]
    pub(super) fn from_halves(halves: [[i16; HALF]; 2]) -> Self {
        Self(bytemuck::cast(halves))
    }

    #[inline(always)]
    pub(super) fn halves(self) -> [[i16; HALF]; 2] {
        bytemuck::cast(self.0)
    }

    #[inline(always)]
    pub(super) fn with_halves_swapped(self) -> Self {
        let [first, second] = self.halves();
        Self::from_halves([second, first])
    }

    /// Applies `combine` channel by channel, in a way that compiles to vector instructions.
    #[inline(always)]
    pub(super) fn zip(mut self, other: Self, combine: impl Fn(i16, i16) -> i16) -> Self {
        for at in 0..CHANNELS {
            self.0[at] = combine(self.0[at], other.0[at]);
        }
        self
    }

    #[inline(always)]
    pub(super) fn map(self, change: impl Fn(i16) -> i16) -> Self {
        self.zip(self, |channel, _| change(channel))
    }
}

/// The weights of two neighbouring inputs for each output, laid out for SIMD instructions.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct PairWeights<const OUT: usize>(pub(super) [[i16; 2]; OUT]);

/// A fully connected layer.
pub(super) struct Dense<const IN: usize, const OUT: usize> {
    pub(super) weights: Vec<PairWeights<OUT>>,
    /// Already scaled like a product, with a half added so that the final shift rounds.
    pub(super) biases: [i32; OUT],
}

pub(super) type Gates = [Row; GATES.next_power_of_two()];

/// The network's weights. Tables are padded to a power of two, which avoids bounds checks.
pub(crate) struct Network {
    pub(super) embeddings: Box<[Row; ROWS.next_power_of_two()]>,
    pub(super) region: Dense<BOTH_VIEWS, REGION_OUTPUTS>,
    pub(super) trunk: Dense<TRUNK_INPUTS, TRUNK>,
    pub(super) second: Dense<TRUNK, SECOND>,
    /// Turns the trunk's output into a vector that each point is compared with, to give the policy.
    pub(super) query: Dense<TRUNK, BOTH_VIEWS>,
    /// The weights for the logits of a win and of a loss, each against half the chance of a draw.
    pub(super) value: [[i16; SECOND]; 2],
    pub(super) doubt: [i16; SECOND],
    /// What the policy adds for a point's offset from each of the latest moves.
    pub(super) proximity: [[i16; OFFSETS]; RECENT_MOVES],
    /// The gates for each side to move, from Black's view. The file holds only those for Black to
    /// move.
    pub(super) gates: [Box<Gates>; 2],
    pub(super) gates_of_lines: Box<[u16; ROWS.next_power_of_two()]>,
    pub(super) swapped: ColourSwapTable,
    pub(super) softplus: Softplus,
}

impl Network {
    pub(crate) const SHIPPED_FILE: &[u8] = include_bytes!("../../../../assets/weights.bin");

    /// The weights that are compiled in.
    pub(crate) fn shipped() -> &'static Self {
        static NETWORK: OnceLock<Network> = OnceLock::new();
        NETWORK.get_or_init(|| {
            Self::decode(Self::SHIPPED_FILE).expect("the shipped weights have the current layout")
        })
    }

    /// `None` unless `bytes` is a whole weights file of this version.
    pub(crate) fn decode(bytes: &[u8]) -> Option<Self> {
        let mut reader = Reader(decode(bytes)?);
        let network = Self {
            embeddings: padded(reader.rows(ROWS)?)?,
            region: reader.dense()?,
            trunk: reader.dense()?,
            second: reader.dense()?,
            query: reader.dense()?,
            value: [reader.array()?, reader.array()?],
            doubt: reader.array()?,
            proximity: [reader.array()?, reader.array()?],
            gates: reader.gates()?,
            gates_of_lines: padded(features::gates_of_lines())?,
            swapped: ColourSwapTable::new(),
            softplus: Softplus::new(),
        };
        reader.0.next().is_none().then_some(network)
    }
}

/// The bytes of a weights file that holds these numbers.
#[cfg(feature = "train")]
pub(crate) fn encode(numbers: impl Iterator<Item = i16>) -> Vec<u8> {
    HEADER
        .iter()
        .copied()
        .chain(numbers.flat_map(i16::to_le_bytes))
        .collect()
}

/// The numbers that a file holds.
pub(crate) fn decode(bytes: &[u8]) -> Option<impl Iterator<Item = i16>> {
    let (pairs, rest) = bytes.strip_prefix(HEADER)?.as_chunks();
    rest.is_empty()
        .then(|| pairs.iter().copied().map(i16::from_le_bytes))
}

fn padded<T: Clone + Default, const N: usize>(mut items: Vec<T>) -> Option<Box<[T; N]>> {
    items.resize(N, T::default());
    items.try_into().ok()
}

struct Reader<I>(I);

impl<I: Iterator<Item = i16>> Reader<I> {
    fn array<const N: usize>(&mut self) -> Option<[i16; N]> {
        let mut array = [0; N];
        for number in &mut array {
            *number = self.0.next()?;
        }
        Some(array)
    }

    fn rows(&mut self, count: usize) -> Option<Vec<Row>> {
        (0..count).map(|_| self.array().map(Row)).collect()
    }

    /// Reads a layer: the weights input by input, and then the biases.
    fn dense<const IN: usize, const OUT: usize>(&mut self) -> Option<Dense<IN, OUT>> {
        let mut weights = Vec::new();
        for _ in 0..IN / 2 {
            let (even, odd) = (self.array::<OUT>()?, self.array::<OUT>()?);
            weights.push(PairWeights(std::array::from_fn(|out| {
                [even[out], odd[out]]
            })));
        }
        let scale = |bias| (i32::from(bias) << LAYER_SHIFT) + (1 << (LAYER_SHIFT - 1));
        Some(Dense {
            weights,
            biases: self.array()?.map(scale),
        })
    }

    fn gates(&mut self) -> Option<[Box<Gates>; 2]> {
        let finer = |row: Row| row.map(|gate| gate.saturating_mul(1 << (GATE_SHIFT - LAYER_SHIFT)));
        let black: Vec<_> = self.rows(GATES)?.into_iter().map(finer).collect();
        let white = (0..GATES)
            .map(|gate| black[features::mirrored_gate(gate)].with_halves_swapped())
            .collect();
        Some([padded(black)?, padded(white)?])
    }
}
