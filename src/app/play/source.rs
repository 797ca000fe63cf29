//! Where the game on the screen is refereed: on this machine, or in a room.

use std::time::Duration;

use super::Score;
use crate::app::{Input, Session, Transition};
use crate::document::{Document, FileId, ReviewResult};
use crate::games::Point;
use crate::keys::Action;
use crate::lobby::RoomView;
use crate::referee::{Command, GameView, Player};
use crate::text::Phrase;

/// All that differs between a local and a remote game. The screen never asks which one it has.
pub(super) trait GameSource {
    fn view(&self, now: Duration) -> GameView;

    /// The whole game, if the user may have it now.
    fn document(&self) -> Option<Document>;

    fn score(&self, session: &Session) -> Score;

    /// Whether this source offers `action` now.
    fn allows(&self, action: Action) -> bool;

    /// Gives a command to the referee.
    fn send(&mut self, player: Player, command: Command, session: &mut Session);

    /// Handles an input that is particular to this source. `None` leaves it to the screen.
    fn handle(
        &mut self,
        input: &Input,
        view: &GameView,
        session: &mut Session,
    ) -> Option<Transition>;

    fn notify(&mut self, event: SourceEvent, session: &mut Session);

    /// What the menu calls `action`.
    fn label(&self, action: Action) -> Phrase {
        action.label()
    }

    fn captions(&self, _session: &Session) -> Captions {
        Captions::default()
    }

    fn room(&self) -> Option<&RoomView> {
        None
    }
}

/// Something that has happened in the app. A source ignores what does not concern it.
pub(in crate::app) enum SourceEvent {
    /// The game has come onto the screen.
    Shown,
    TimePassed,
    /// The user is leaving the game, or the program.
    Leaving,
    /// The next of two people at one keyboard is ready to see their card.
    KeyboardTaken,
    OpeningFound(Vec<Point>),
    RoomChanged(Box<RoomView>),
    SavedAs(FileId),
    Reviewed(ReviewResult),
    AutosaveDeleted,
}

/// Text that a source adds to the screen.
#[derive(Default)]
pub(crate) struct Captions {
    /// It follows the variant in the title bar.
    pub(crate) subtitle: Option<Phrase>,
    /// Who is missing, or what has been proposed.
    pub(crate) news: Option<Phrase>,
    /// How a visitor gets this seat back.
    pub(crate) reminder: Option<Phrase>,
}
