//! The network's weights, and the file that holds them: a header, then little-endian `i16`s in
//! the order of the fields of [`Network`].

use std::sync::OnceLock;

use super::features::{OFFSETS, RECENT_MOVES, ROWS};
use super::{BOTH_VIEWS, CHANNELS, HIDDEN, LAYER_SHIFT, REGION_OUTPUTS, TRUNK_INPUTS};
use crate::ai::gomoku::board::Swapped;

/// Names the file's kind and the version of its layout.
const HEADER: &[u8] = b"inarow weights 1\n";

/// One cache line of channels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(64))]
pub(super) struct Row(pub(super) [i16; CHANNELS]);

/// The weights that two neighbouring inputs have for each output, as vector units want them.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct PairWeights<const OUT: usize>(pub(super) [[i16; 2]; OUT]);

/// A fully connected layer.
pub(super) struct Dense<const IN: usize, const OUT: usize> {
    pub(super) weights: Vec<PairWeights<OUT>>,
    /// Already scaled like a product, with a half added so that the final shift rounds.
    pub(super) biases: [i32; OUT],
}

pub(crate) struct Network {
    /// Padded with zeros to a power of two, which spares the hot loop its bounds checks.
    pub(super) embeddings: Box<[Row; ROWS.next_power_of_two()]>,
    pub(super) region: Dense<BOTH_VIEWS, REGION_OUTPUTS>,
    pub(super) trunk: Dense<TRUNK_INPUTS, HIDDEN>,
    pub(super) second: Dense<HIDDEN, HIDDEN>,
    /// Turns the trunk's output into what a good move should look like.
    pub(super) query: Dense<HIDDEN, BOTH_VIEWS>,
    pub(super) value: [i16; HIDDEN],
    pub(super) closeness: [[i16; OFFSETS]; RECENT_MOVES],
    pub(super) swapped: Swapped,
}

impl Network {
    /// The weights that are compiled in.
    pub(crate) fn shipped() -> &'static Self {
        static NETWORK: OnceLock<Network> = OnceLock::new();
        NETWORK.get_or_init(|| {
            Self::decode(include_bytes!("../../../../assets/weights.bin"))
                .expect("the shipped weights have the current layout")
        })
    }

    /// `None` unless `bytes` is a whole weights file of this version.
    pub(crate) fn decode(bytes: &[u8]) -> Option<Self> {
        let mut reader = Reader(bytes.strip_prefix(HEADER)?);
        let mut embeddings = vec![Row::default(); ROWS.next_power_of_two()];
        for row in &mut embeddings[..ROWS] {
            row.0 = reader.array()?;
        }
        let network = Self {
            embeddings: embeddings.try_into().ok()?,
            region: reader.dense()?,
            trunk: reader.dense()?,
            second: reader.dense()?,
            query: reader.dense()?,
            value: reader.array()?,
            closeness: [reader.array()?, reader.array()?],
            swapped: Swapped::new(),
        };
        reader.0.is_empty().then_some(network)
    }
}

/// The file that holds these numbers.
#[cfg(feature = "train")]
pub(crate) fn encode(numbers: impl Iterator<Item = i16>) -> Vec<u8> {
    HEADER
        .iter()
        .copied()
        .chain(numbers.flat_map(i16::to_le_bytes))
        .collect()
}

struct Reader<'a>(&'a [u8]);

impl Reader<'_> {
    fn array<const N: usize>(&mut self) -> Option<[i16; N]> {
        let (pairs, _) = self.0.split_off(..N * size_of::<i16>())?.as_chunks();
        Some(std::array::from_fn(|at| i16::from_le_bytes(pairs[at])))
    }

    /// The weights input by input, then the biases.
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
}
