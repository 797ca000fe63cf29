//! The network's weights, and the file that holds them: a header, then little-endian `i16`s in
//! the order of the fields of [`Network`].

use std::sync::OnceLock;

use super::features::{self, GATE_KINDS, OFFSETS, RECENT_MOVES, ROWS, THREAT_KINDS};
use super::kernel::{Bytes, SHORT_LANES, Shorts};
use super::softplus::Softplus;
use super::{
    CHANNELS, LAYER_SHIFT, POINT_SHIFT, REGION_OUTPUTS, ROUND_INPUTS, ROUNDS, SECOND, TRUNK,
    TRUNK_INPUTS,
};
use crate::ai::gomoku::board::LinkTable;

/// Names the file's kind and the version of its layout.
const HEADER: &[u8] = b"inarow weights 4\n";

/// The weights of two neighbouring inputs for each output, laid out for SIMD instructions.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct PairWeights<T, const OUT: usize>(pub(super) [[T; 2]; OUT]);

/// A fully connected layer.
pub(super) struct Dense<const IN: usize, const OUT: usize> {
    pub(super) weights: Vec<PairWeights<i16, OUT>>,
    /// Already scaled like a product, with a half added so that the final shift rounds.
    pub(super) biases: [i32; OUT],
}

/// The gates of each link. Any byte is an index.
pub(super) type Gates = [[Bytes; GATE_KINDS]; 1 << u8::BITS];

/// The weights of one round of message passing.
pub(super) struct Round {
    pub(super) gates: Box<Gates>,
    /// The layer that updates a point, with the residual connection added in.
    pub(super) weights: [PairWeights<i8, CHANNELS>; ROUND_INPUTS / 2],
    /// Its biases for each kind of threat, scaled like a product and with a half added.
    pub(super) biases: Box<[[Shorts; CHANNELS / SHORT_LANES]; THREAT_KINDS.next_power_of_two()]>,
}

/// The network's weights. Tables are padded to a power of two, which avoids bounds checks.
pub(crate) struct Network {
    pub(super) embeddings: Box<[Bytes; ROWS.next_power_of_two()]>,
    pub(super) rounds: Vec<Round>,
    pub(super) region: Dense<CHANNELS, REGION_OUTPUTS>,
    pub(super) trunk: Dense<TRUNK_INPUTS, TRUNK>,
    pub(super) second: Dense<TRUNK, SECOND>,
    /// Turns the trunk's output into a vector that each point is compared with, to give the policy.
    pub(super) query: Dense<TRUNK, CHANNELS>,
    /// The weights for the logits of a win and of a loss, each against half the chance of a draw.
    pub(super) value: [[i16; SECOND]; 2],
    pub(super) doubt: [i16; SECOND],
    /// What the policy adds for a point's offset from each of the latest moves.
    pub(super) proximity: [[i16; OFFSETS]; RECENT_MOVES],
    pub(super) links: LinkTable,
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
            rounds: (0..ROUNDS).map(|_| reader.round()).collect::<Option<_>>()?,
            region: reader.dense()?,
            trunk: reader.dense()?,
            second: reader.dense()?,
            query: reader.dense()?,
            value: [reader.array()?, reader.array()?],
            doubt: reader.array()?,
            proximity: [reader.array()?, reader.array()?],
            links: LinkTable::new(),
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

    fn rows(&mut self, count: usize) -> Option<Vec<Bytes>> {
        (0..count)
            .map(|_| Some(Bytes(self.array()?.map(to_byte))))
            .collect()
    }

    /// Reads a layer's weights, input by input.
    fn weights<const OUT: usize>(&mut self, inputs: usize) -> Option<Vec<PairWeights<i16, OUT>>> {
        let mut pair = || {
            let (even, odd) = (self.array::<OUT>()?, self.array::<OUT>()?);
            Some(PairWeights(std::array::from_fn(|out| {
                [even[out], odd[out]]
            })))
        };
        (0..inputs / 2).map(|_| pair()).collect()
    }

    fn dense<const IN: usize, const OUT: usize>(&mut self) -> Option<Dense<IN, OUT>> {
        let scale = |bias| (i32::from(bias) << LAYER_SHIFT) + (1 << (LAYER_SHIFT - 1));
        Some(Dense {
            weights: self.weights(IN)?,
            biases: self.array()?.map(scale),
        })
    }

    /// Reads the gates, the layer with its biases, and what each kind of threat adds to those.
    fn round(&mut self) -> Option<Round> {
        let gates = self.rows(features::GATES)?;
        let mut weights = self.weights::<CHANNELS>(ROUND_INPUTS)?;
        for channel in 0..CHANNELS {
            let own = &mut weights[channel / 2].0[channel][channel % 2];
            *own = own.saturating_add(1 << POINT_SHIFT);
        }
        let common = self.array::<CHANNELS>()?;
        let mut biases = || {
            let mut biases = self.array::<CHANNELS>()?;
            for (bias, common) in biases.iter_mut().zip(common) {
                *bias = (bias.wrapping_add(common) << POINT_SHIFT) + (1 << (POINT_SHIFT - 1));
            }
            Some(bytemuck::cast::<_, [[i16; SHORT_LANES]; 2]>(biases).map(Shorts))
        };
        let narrow = |pair: PairWeights<i16, _>| PairWeights(pair.0.map(|it| it.map(to_byte)));
        Some(Round {
            gates: padded(gates.as_chunks().0.to_vec())?,
            weights: std::array::from_fn(|pair| narrow(weights[pair])),
            biases: padded((0..THREAT_KINDS).map(|_| biases()).collect::<Option<_>>()?)?,
        })
    }
}

fn to_byte(number: i16) -> i8 {
    number.clamp(i8::MIN.into(), i8::MAX.into()) as i8
}
