//! The network that values positions and ranks moves. `docs/dev/engine.md` draws it.

mod evaluator;
pub(super) mod features;
mod kernel;
mod points;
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

/// The number of values that describe a point for one colour. The first half depend only on the
/// point's own lines, and are sent to its neighbours. The second half also receive those messages.
pub(super) const CHANNELS: usize = 32;
pub(super) const HALF: usize = CHANNELS / 2;
/// The values of a point for both colours: both first halves, then both second halves. The side to
/// move comes first in each.
pub(super) const BOTH_VIEWS: usize = 2 * CHANNELS;
/// The board is cut into thirds each way.
pub(super) const REGIONS: usize = 9;
pub(super) const REGION_OUTPUTS: usize = 32;
/// The sums over the whole board, the pooled regions, the role of the side to move, and how full the
/// board is.
pub(super) const TRUNK_INPUTS: usize = BOTH_VIEWS + REGION_OUTPUTS + features::ROLES + 1;
pub(super) const TRUNK: usize = 64;
pub(super) const SECOND: usize = 32;
/// The steps in which the network says how far a search may move its value.
pub(super) const DOUBT_STEPS: i32 = 16;

/// Embeddings and activations are fixed-point numbers in 128ths.
pub(super) const POINT_SHIFT: u32 = 7;
/// All other weights and values are in 1024ths, so a sum of activations is divided by 8 on entry.
pub(super) const LAYER_SHIFT: u32 = 10;
