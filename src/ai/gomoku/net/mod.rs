//! The network that values positions and ranks moves. `docs/dev/engine.md` draws it.

mod dense;
mod evaluator;
pub(super) mod features;
mod graph;
mod kernel;
mod softplus;
#[cfg(test)]
mod tests;
mod weights;

pub(super) use evaluator::{Estimate, Evaluator, Logit};
pub(crate) use kernel::Backend;
pub(super) use kernel::prefetch;
pub(crate) use weights::Network;
#[cfg(feature = "train")]
pub(super) use weights::{decode, encode};

/// The number of values that describe a point, and of those that its neighbours add in a round.
pub(super) const CHANNELS: usize = 32;
pub(super) const MESSAGE: usize = CHANNELS / 2;
/// The rounds of message passing.
pub(super) const ROUNDS: usize = 3;
pub(super) const ROUND_INPUTS: usize = CHANNELS + MESSAGE;
/// The board is cut into thirds each way.
pub(super) const REGIONS: usize = 9;
pub(super) const REGION_OUTPUTS: usize = 32;
/// Where each kind of the trunk's inputs starts. The sums over the whole board come first.
pub(super) const MAXIMUM_INPUTS: usize = CHANNELS;
pub(super) const REGION_INPUTS: usize = MAXIMUM_INPUTS + CHANNELS;
pub(super) const ROLE_INPUTS: usize = REGION_INPUTS + REGION_OUTPUTS;
pub(super) const FULLNESS_INPUT: usize = ROLE_INPUTS + features::ROLES;
pub(super) const TRUNK_INPUTS: usize = FULLNESS_INPUT + 1;
pub(super) const TRUNK: usize = 64;
pub(super) const SECOND: usize = 32;
/// The steps in which the network says how far a search may move its value.
pub(super) const DOUBT_STEPS: i32 = 16;

/// The channels of points, and the weights that make them, are bytes in 64ths.
pub(super) const POINT_SHIFT: u32 = 6;
/// All other weights and values are in 1024ths, so a sum of channels is divided by 16 on entry.
pub(super) const LAYER_SHIFT: u32 = 10;
