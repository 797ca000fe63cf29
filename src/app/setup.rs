//! Choosing the players, who starts and the board for one game. Nothing here is written down.

use strum::VariantArray;

use super::keys::Action;
use super::play::Play;
use super::selection::{Pick, cycle, next_in_order};
use super::settings::Field;
use super::{Controller, Input, Next, Screen, Selection, Session};
use crate::games::GameKind;
use crate::players::{Matchup, PlayerSpec};
use crate::referee::{Difficulty, Opponent};
use crate::store::Settings;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mode {
    AgainstComputer,
    TwoPeople,
    Watch,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Row {
    Game,
    Mode,
    /// The level of the computer that takes the person's place.
    HomeLevel,
    GuestLevel,
    Setting(Field),
    Start,
}

pub(crate) struct Setup {
    pub(crate) game: GameKind,
    pub(crate) mode: Mode,
    pub(crate) home_level: Difficulty,
    pub(crate) guest_level: Difficulty,
    /// A copy to change freely.
    pub(crate) settings: Settings,
    pub(crate) selection: Selection,
}

impl Setup {
    pub(super) fn new(game: GameKind, session: &Session) -> Self {
        Self {
            game,
            mode: Mode::AgainstComputer,
            home_level: session.level(game),
            guest_level: session.level(game),
            settings: session.settings.clone(),
            selection: Selection::default(),
        }
    }

    pub(super) fn open(self) -> Next {
        Screen::Setup(Box::new(self)).open()
    }

    pub(crate) fn rows(&self) -> Vec<Row> {
        let levels: &[Row] = match self.mode {
            Mode::AgainstComputer => &[Row::GuestLevel],
            Mode::TwoPeople => &[],
            Mode::Watch => &[Row::HomeLevel, Row::GuestLevel],
        };
        let settings = Field::of_custom_game(self.game);
        let mut rows = [&[Row::Game, Row::Mode], levels].concat();
        rows.extend(settings.map(Row::Setting).chain([Row::Start]));
        rows
    }

    fn adjust(&mut self, row: Row, step: isize) {
        match row {
            Row::Game => self.game = cycle(GameKind::VARIANTS, &self.game, step),
            Row::Mode => {
                self.mode = cycle(
                    &[Mode::AgainstComputer, Mode::TwoPeople, Mode::Watch],
                    &self.mode,
                    step,
                )
            }
            Row::HomeLevel => {
                self.home_level = next_in_order(Difficulty::all(), self.home_level, step)
            }
            Row::GuestLevel => {
                self.guest_level = next_in_order(Difficulty::all(), self.guest_level, step)
            }
            Row::Setting(field) => {
                let change = field.stepped(step, &self.settings, &[]);
                change.apply_to(&mut self.settings);
            }
            Row::Start => {}
        }
    }

    fn start(&self, session: &mut Session) -> Next {
        let computer = |level| PlayerSpec::BuiltIn(Opponent::Level(level));
        let (home, guest) = match self.mode {
            Mode::AgainstComputer => (PlayerSpec::Human, computer(self.guest_level)),
            Mode::TwoPeople => (PlayerSpec::Human, PlayerSpec::Human),
            Mode::Watch => (computer(self.home_level), computer(self.guest_level)),
        };
        let matchup = Matchup {
            home,
            guest,
            first: self.settings.first(self.game),
        };
        Play::new(self.game, &self.settings, matchup, session).begin()
    }
}

impl Controller for Setup {
    fn handle(&mut self, input: Input, session: &mut Session) -> Next {
        let rows = self.rows();
        let pick = self.selection.handle(&input, rows.len());
        let row = rows[self.selection.row()];
        match (pick, input) {
            (Some(Pick::Adjusted(step)), _) => self.adjust(row, step),
            (_, Input::Row(_)) if row != Row::Start => {}
            (Some(Pick::Chosen), _) => return self.start(session),
            (None, Input::Action(Action::Back)) => return Next::Back,
            (None, _) => {}
        }
        Next::Stay
    }
}
