//! The [`Record`] of a game, the [`Match`] that plays it, and the [`GameView`] that shows it.
//!
//! The screen, plain play, the arena and the lobby all drive a [`Match`]: they give it commands and
//! the time. Nothing here touches the disk, a thread or a clock.

mod character;
mod clock;
mod command;
mod descriptions;
mod details;
mod level;
mod library;
mod marking;
mod r#match;
mod opening;
mod player;
mod record;
mod regulations;
mod situation;
mod study;
#[cfg(test)]
mod tests;
mod tree;
mod turn_state;
mod turns;
mod view;

pub(crate) use clock::{Clocks, TimeControl};
pub(crate) use command::{Command, MatchEvent, Refusal};
pub(crate) use details::{Cause, Details, StatedResult};
pub(crate) use level::{Difficulty, DifficultyChoice, Opponent};
pub(crate) use library::Occurrence;
pub(crate) use marking::{Marking, Severity};
pub(crate) use r#match::Match;
pub(crate) use opening::{BALANCED_STONES, Choice, Decision, OFFERS, OpeningRule, Phase};
pub(crate) use player::{ByPlayer, First, Participant, Player};
pub(crate) use record::{Ending, Identity, Record};
pub(crate) use regulations::{BOARD_SIDES, Cards, GameOptions, Regulations, Variant};
pub(crate) use situation::Situation;
pub(crate) use study::RecordBuilder;
pub(crate) use tree::{NodeId, Tree};
pub(crate) use turn_state::TurnState;
pub(crate) use turns::Act;
pub(crate) use view::GameView;
