//! What a player is told when asked to act.

use std::time::Duration;

use super::{Phase, TimeControl};
use crate::games::{AnyMove, AnyView, Seat};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Situation {
    pub(crate) view: AnyView,
    pub(crate) moves: Vec<AnyMove>,
    /// The side that the player holds for now.
    pub(crate) seat: Seat,
    /// That of whoever is to act.
    pub(crate) phase: Phase,
    /// Then the answer comes first, in turn or not.
    pub(crate) is_offered_draw: bool,
    /// With the player's time left.
    pub(crate) clock: Option<(TimeControl, Duration)>,
}
