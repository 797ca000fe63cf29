//! The network that values positions and ranks moves. `docs/engine.md` draws it.

mod evaluator;
pub(super) mod features;
mod kernel;
mod points;
#[cfg(test)]
mod tests;
mod weights;

pub(super) use evaluator::{Estimate, Evaluator, Logit};
pub(crate) use kernel::Backend;
pub(super) use kernel::prefetch;
pub(crate) use weights::Network;
#[cfg(feature = "train")]
pub(super) use weights::{decode, encode};

/// The numbers that describe a point as one colour sees it. The first half depend on its own lines
/// alone, and are its message to its neighbours. The second half also hear theirs.
pub(super) const CHANNELS: usize = 32;
pub(super) const HALF: usize = CHANNELS / 2;
/// Both colours' first halves and then their second halves, those of the side to move first.
pub(super) const BOTH_VIEWS: usize = 2 * CHANNELS;
/// The board is cut into thirds each way.
pub(super) const REGIONS: usize = 9;
pub(super) const REGION_OUTPUTS: usize = 32;
/// The sums over the whole board, the pooled regions, and the role of the side to move.
pub(super) const TRUNK_INPUTS: usize = BOTH_VIEWS + REGION_OUTPUTS + features::ROLES;
pub(super) const TRUNK: usize = 64;
pub(super) const SECOND: usize = 32;
/// The steps in which the network says how far a search may move its value.
pub(super) const DOUBT_STEPS: i32 = 16;

/// Embeddings and the points' activations count in 128ths.
pub(super) const POINT_SHIFT: u32 = 7;
/// Every other weight and value counts in 1024ths, so a sum of activations enters divided by 8.
pub(super) const LAYER_SHIFT: u32 = 10;
