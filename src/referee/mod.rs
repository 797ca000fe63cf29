//! A game being played, and the record of one.

mod level;

pub(crate) use level::{Difficulty, Opponent};
