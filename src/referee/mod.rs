//! A game being played, and the record of one.
//!
//! The screen, plain play and the arena only drive a [`Match`]: they hand it commands and the
//! time, and show what it lets them see. Nothing here touches the disk, a thread or a clock.

mod appraisal;
mod briefing;
mod clock;
mod command;
mod details;
mod level;
mod r#match;
mod opening;
mod origin;
mod player;
mod record;
mod regulations;
mod situation;
mod study;
#[cfg(test)]
mod tests;
mod tree;
mod turns;

pub(crate) use appraisal::{ReviewResult, Severity, BadMove};
pub(crate) use clock::{Clocks, TimeControl};
pub(crate) use command::{Command, MatchEvent, Refusal};
pub(crate) use details::{Cause, Details, StatedResult};
pub(crate) use level::{Difficulty, Opponent};
pub(crate) use r#match::Match;
pub(crate) use opening::{BALANCED_STONES, Choice, Decision, Phase, OFFERS, OpeningRule};
pub(crate) use origin::{Fingerprint, FileId, Identity, GameFolder};
pub(crate) use player::{ByPlayer, Participant, Player};
pub(crate) use record::{Ending, Record};
pub(crate) use regulations::{Cards, Regulations, Variant};
pub(crate) use situation::Situation;
pub(crate) use study::RecordBuilder;
pub(crate) use tree::{NodeId, Tree};
pub(crate) use turns::Act;
