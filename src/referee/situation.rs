//! What a computer or outside player is given when it is asked to act.

use std::time::Duration;

use super::{Phase, TimeControl};
use crate::games::{AnyMove, AnyView, Seat};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Situation {
    pub(crate) view: AnyView,
    pub(crate) moves: Vec<AnyMove>,
    /// The side that the player holds at present. An opening may still swap it.
    pub(crate) seat: Seat,
    /// What the player to act must do.
    pub(crate) phase: Phase,
    /// If so, the player must answer the offer first, even out of turn.
    pub(crate) is_offered_draw: bool,
    /// The time control, and this player's remaining time.
    pub(crate) clock: Option<(TimeControl, Duration)>,
}

impl Situation {
    /// How much of `pause` a computer may wait before it moves. The wait is on its own clock.
    pub(crate) fn affordable_pause(&self, pause: Duration) -> Duration {
        const MAX_SHARE_OF_CLOCK: u32 = 100;
        self.clock
            .map_or(pause, |(_, left)| pause.min(left / MAX_SHARE_OF_CLOCK))
    }
}
