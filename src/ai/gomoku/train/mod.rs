//! Learning the network from the engine's own games. `docs/dev/training.md` gives the steps.

mod duel;
mod fit;
mod graph;
mod layer;
mod model;
mod muon;
mod opening;
mod optimiser;
mod parts;
mod sample;
mod selfplay;
#[cfg(test)]
mod tests;
mod tuner;
mod value;

pub(crate) use duel::{EngineVersion, play_pair};
pub(crate) use fit::Trainer;
pub(crate) use model::Model;
pub(crate) use opening::{Variant, balanced_opening};
pub(crate) use selfplay::{PlayedGame, play_game};
pub(crate) use tuner::{Numbers, Tuner};

pub(crate) use super::net::Network;
pub(crate) use super::search::Tuning;
