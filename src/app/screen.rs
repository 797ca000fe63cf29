//! The screens, and the transitions between them. Each screen owns its state.

use std::mem::{Discriminant, discriminant};

use super::collection::Collection;
use super::help::Help;
use super::invitation::InvitationPage;
use super::lesson::LessonScreen;
use super::lessons::LessonList;
use super::lobby::LobbyPage;
use super::menu::Menu;
use super::party::PartyScreen;
use super::play::Play;
use super::popup::Popup;
use super::puzzle::PuzzleScreen;
use super::puzzles::PuzzleList;
use super::review::ReviewScreen;
use super::saved::SavedGames;
use super::settings::SettingsForm;
use super::setup::Setup;
use super::statistics::StatisticsPage;
use super::study::Study;
use super::tournament::TournamentScreen;
use super::{Answer, Input, Session};
use crate::document::ReviewResult;

/// A screen that can be opened over the menu or over a game.
pub(crate) enum Screen {
    Setup(Box<Setup>),
    Review(Box<ReviewScreen>),
    Study(Box<Study>),
    Collection(Collection),
    Lessons(LessonList),
    Lesson(Box<LessonScreen>),
    Puzzles(PuzzleList),
    Puzzle(Box<PuzzleScreen>),
    Saved(SavedGames),
    Statistics(StatisticsPage),
    Settings(SettingsForm),
    Help(Help),
    Lobby(LobbyPage),
    Invitation(InvitationPage),
    Party(Box<PartyScreen>),
    Tournament(TournamentScreen),
}

/// A borrow of the screen that the player sees.
#[derive(Clone, Copy)]
pub(crate) enum ScreenRef<'a> {
    Menu(&'a Menu),
    Game(&'a Play),
    Screen(&'a Screen),
}

/// The kind of a screen, without its state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum ScreenKind {
    Menu,
    Game,
    Screen(Discriminant<Screen>),
}

impl ScreenRef<'_> {
    pub(crate) fn kind(self) -> ScreenKind {
        match self {
            Self::Menu(_) => ScreenKind::Menu,
            Self::Game(_) => ScreenKind::Game,
            Self::Screen(screen) => ScreenKind::Screen(discriminant(screen)),
        }
    }
}

/// The input handling of one screen.
pub(super) trait Controller {
    fn handle(&mut self, input: Input, session: &mut Session) -> Transition;

    /// Called when the screen becomes visible. Any earlier task of the coach has been cancelled.
    fn show(&mut self, _session: &mut Session) {}

    /// Called with the answer to the screen's latest task for the coach.
    fn answer(&mut self, _answer: Answer, _session: &mut Session) {}

    /// Called when a review screen over this one is closed, with its finished review.
    fn take_review(&mut self, _review: ReviewResult, _session: &mut Session) {}
}

/// What the app should do after a screen has handled an input.
pub(super) enum Transition {
    Stay,
    Popup(Popup),
    /// Opens a screen over this one.
    Open(Box<Screen>),
    /// Returns to the screen beneath.
    Back,
    /// Like `Back`, from a review to its analysis board, which takes the marks and shows the
    /// position after this many moves.
    Annotate(usize),
    /// Closes all screens, and starts this game.
    Begin(Box<Play>),
    /// Like `Begin`, for a game that starts from the analysis board and can return to it.
    PlayOn(Box<Play>),
    /// Closes the game, and reopens the analysis board that it came from.
    Return(Box<Study>),
    /// Closes all screens and the game, because the lobby has taken the user to this screen.
    Enter(Box<Screen>),
    /// Closes all screens and the game, and shows the menu.
    Menu,
}

impl Transition {
    /// Whether this starts a game or an analysis that would need a new file.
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
            Self::Lessons(screen) => screen,
            Self::Lesson(screen) => &mut **screen,
            Self::Puzzles(screen) => screen,
            Self::Puzzle(screen) => &mut **screen,
            Self::Saved(screen) => screen,
            Self::Statistics(screen) => screen,
            Self::Settings(screen) => screen,
            Self::Help(screen) => screen,
            Self::Lobby(screen) => screen,
            Self::Invitation(screen) => screen,
            Self::Party(screen) => &mut **screen,
            Self::Tournament(screen) => screen,
        }
    }

    pub(super) fn open(self) -> Transition {
        Transition::Open(Box::new(self))
    }
}
