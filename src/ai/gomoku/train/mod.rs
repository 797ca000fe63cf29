//! Learning the network from the engine's own games. `docs/training.md` gives the steps.

mod fit;
mod gate;
mod layer;
mod model;
mod opening;
mod optimiser;
mod sample;
mod selfplay;
#[cfg(test)]
mod tests;

pub(crate) use fit::Trainer;
pub(crate) use gate::gate_pair;
pub(crate) use model::Model;
pub(crate) use opening::{Variant, balanced_opening};
pub(crate) use selfplay::{PlayedGame, play_game};

pub(crate) use super::net::Network;
