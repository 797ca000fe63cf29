//! The screens, each owning its state, and the ways between them.

use super::help::Help;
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
use super::{Answer, Input, Session};

pub(crate) enum Screen {
    Menu(Menu),
    Setup(Box<Setup>),
    Play(Box<Play>),
    Review(Box<Reviewing>),
    Puzzles(PuzzleList),
    Solving(Box<Solving>),
    Saved(SavedGames),
    Statistics(StatisticsPage),
    Settings(SettingsForm),
    Help(Help),
}

/// How a screen responds.
pub(super) trait Controller {
    fn handle(&mut self, input: Input, session: &mut Session) -> Next;

    /// The screen has come to the front, with no thinking under way.
    fn show(&mut self, _session: &mut Session) {}

    /// The worker has answered the screen's newest request.
    fn answer(&mut self, _answer: Answer, _session: &mut Session) {}
}

/// Where an input leads.
pub(super) enum Next {
    Stay,
    Popup(Popup),
    /// Lays a screen over this one.
    Open(Box<Screen>),
    /// Returns to the screen beneath.
    Back,
    /// Replaces all screens with one.
    Begin(Box<Screen>),
    Menu,
}

impl Screen {
    pub(super) fn controller(&mut self) -> &mut dyn Controller {
        match self {
            Self::Menu(screen) => screen,
            Self::Setup(screen) => &mut **screen,
            Self::Play(screen) => &mut **screen,
            Self::Review(screen) => &mut **screen,
            Self::Puzzles(screen) => screen,
            Self::Solving(screen) => &mut **screen,
            Self::Saved(screen) => screen,
            Self::Statistics(screen) => screen,
            Self::Settings(screen) => screen,
            Self::Help(screen) => screen,
        }
    }

    pub(super) fn open(self) -> Next {
        Next::Open(Box::new(self))
    }
}
