//! The screens, each owning its state, and the ways between them.

use std::mem::{Discriminant, discriminant};

use super::collection::Collection;
use super::help::Help;
use super::invitation::InvitationPage;
use super::lobby::LobbyPage;
use super::menu::Menu;
use super::play::Play;
use super::popup::Popup;
use super::puzzles::PuzzleList;
use super::review::Reviewing;
use super::saved::SavedGames;
use super::settings::SettingsForm;
use super::setup::Setup;
use super::solving::Solving;
use super::statistics::StatisticsPage;
use super::study::Study;
use super::{Answer, Input, Session};
use crate::document::ReviewResult;

/// What can be laid over the menu or over a game.
pub(crate) enum Screen {
    Setup(Box<Setup>),
    Review(Box<Reviewing>),
    Study(Box<Study>),
    Collection(Collection),
    Puzzles(PuzzleList),
    Solving(Box<Solving>),
    Saved(SavedGames),
    Statistics(StatisticsPage),
    Settings(SettingsForm),
    Help(Help),
    Lobby(LobbyPage),
    Invitation(InvitationPage),
}

/// What the player is looking at.
#[derive(Clone, Copy)]
pub(crate) enum Front<'a> {
    Menu(&'a Menu),
    Game(&'a Play),
    Screen(&'a Screen),
}

/// Which screen that is, whatever its state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Place {
    Menu,
    Game,
    Screen(Discriminant<Screen>),
}

impl Front<'_> {
    pub(crate) fn place(self) -> Place {
        match self {
            Self::Menu(_) => Place::Menu,
            Self::Game(_) => Place::Game,
            Self::Screen(screen) => Place::Screen(discriminant(screen)),
        }
    }
}

/// How a screen responds.
pub(super) trait Controller {
    fn handle(&mut self, input: Input, session: &mut Session) -> Next;

    /// The screen has come to the front, with the coach idle.
    fn show(&mut self, _session: &mut Session) {}

    /// The coach has answered the screen's newest request.
    fn answer(&mut self, _answer: Answer, _session: &mut Session) {}

    /// The review screen over this one has been closed, after finishing its review.
    fn take_review(&mut self, _review: ReviewResult, _session: &mut Session) {}
}

/// Where an input leads.
pub(super) enum Next {
    Stay,
    Popup(Popup),
    /// Lays a screen over this one.
    Open(Box<Screen>),
    /// Returns to the screen beneath.
    Back,
    /// Closes all screens, for this game.
    Begin(Box<Play>),
    /// The same, for a game that goes on from the analysis board in front, and can return to it.
    PlayOn(Box<Play>),
    /// Puts the game away, and brings back the analysis board that it came from.
    Return(Box<Study>),
    /// Closes all screens, and puts the game away.
    Menu,
}

impl Next {
    /// Whether it leads to a game or an analysis that would need a file of its own.
    pub(super) fn begins_new_work(&self) -> bool {
        match self {
            Self::Begin(play) => play
                .document()
                .is_some_and(|it| it.is_live && !it.record.has_work()),
            Self::Open(screen) => {
                matches!(&**screen, Screen::Study(study) if study.document.file.is_none())
            }
            _ => false,
        }
    }
}

impl Screen {
    pub(super) fn controller(&mut self) -> &mut dyn Controller {
        match self {
            Self::Setup(screen) => &mut **screen,
            Self::Review(screen) => &mut **screen,
            Self::Study(screen) => &mut **screen,
            Self::Collection(screen) => screen,
            Self::Puzzles(screen) => screen,
            Self::Solving(screen) => &mut **screen,
            Self::Saved(screen) => screen,
            Self::Statistics(screen) => screen,
            Self::Settings(screen) => screen,
            Self::Help(screen) => screen,
            Self::Lobby(screen) => screen,
            Self::Invitation(screen) => screen,
        }
    }

    pub(super) fn open(self) -> Next {
        Next::Open(Box::new(self))
    }
}
