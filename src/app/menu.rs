//! The main menu.

use super::keys::Action;
use super::play::Play;
use super::puzzles::PuzzleList;
use super::selection::{Pick, next_in_order};
use super::setup::Setup;
use super::statistics::StatisticsPage;
use super::study::Study;
use super::{AppMode, Controller, Input, Screen, Selection, Session, Transition};
use crate::games::GameKind;
use crate::referee::{Difficulty, Variant};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Item {
    Continue,
    Game(GameKind),
    Custom,
    Friend,
    Lobby,
    Puzzles,
    Analysis,
    Saved,
    Statistics,
    Settings,
    Help,
    Quit,
}

pub(crate) struct Menu {
    /// The selection is an item rather than a row number, because Continue comes and goes.
    pub(crate) selected: Item,
}

impl Menu {
    pub(super) fn new(session: &Session) -> Self {
        Self {
            selected: Self::items(session)[0],
        }
    }

    pub(crate) fn items(session: &Session) -> Vec<Item> {
        let rest = [
            Item::Puzzles,
            Item::Analysis,
            Item::Saved,
            Item::Statistics,
            Item::Settings,
            Item::Help,
            Item::Quit,
        ];
        let with_others = match session.mode {
            AppMode::Home => cfg!(feature = "ssh").then_some(Item::Friend),
            AppMode::Club => Some(Item::Lobby),
            AppMode::Friend => return vec![Item::Quit],
        };
        let resumable = session.latest.is_some().then_some(Item::Continue);
        resumable
            .into_iter()
            .chain(GameKind::all().map(Item::Game))
            .chain([Item::Custom])
            .chain(with_others)
            .chain(rest)
            .collect()
    }

    fn choose(&self, session: &mut Session) -> Transition {
        match self.selected {
            Item::Continue => match session.latest.clone() {
                Some(document) => Play::resume(document, session).begin(),
                None => Transition::Menu,
            },
            Item::Game(game) => Play::from_settings(game, session).begin(),
            Item::Custom => Setup::as_last_time(session).open(),
            Item::Friend => Setup::of_table(String::new(), session).open(),
            Item::Lobby => Screen::Lobby(Default::default()).open(),
            Item::Puzzles => Screen::Puzzles(PuzzleList::default()).open(),
            Item::Analysis => Study::blank(GameKind::Gomoku, session).open(),
            Item::Saved => Screen::Saved(Default::default()).open(),
            Item::Statistics => Screen::Statistics(StatisticsPage::new(session)).open(),
            Item::Settings => Screen::Settings(Default::default()).open(),
            Item::Help => Screen::Help(Default::default()).open(),
            Item::Quit => {
                session.quit();
                Transition::Stay
            }
        }
    }
}

impl Controller for Menu {
    fn show(&mut self, session: &mut Session) {
        if !Self::items(session).contains(&self.selected) {
            *self = Self::new(session);
        }
    }

    fn handle(&mut self, input: Input, session: &mut Session) -> Transition {
        let items = Self::items(session);
        let mut selection = Selection::of(&items, &self.selected);
        let pick = selection.handle(&input, items.len());
        self.selected = items[selection.row()];
        match (pick, self.selected) {
            (Some(Pick::Chosen), _) => return self.choose(session),
            (Some(Pick::Adjusted(step)), Item::Game(game)) => {
                let level = next_in_order(Difficulty::all(), session.level(game), step);
                // Do not wrap round, or one press too many would turn the expert into a beginner.
                if (level > session.level(game)) == (step > 0) {
                    session.set_level(game, level);
                }
            }
            (None, Item::Game(game)) if let Input::Action(Action::Digit(number)) = input => {
                if let Some((_, preset)) = (1..)
                    .zip(Variant::presets(game))
                    .find(|&(key, _)| key == number)
                {
                    return Play::of_variant(preset.variant, session).begin();
                }
            }
            (None, Item::Custom) if input == Input::Action(Action::Digit(1)) => {
                if let Some(last) = session.custom_game.clone() {
                    return Play::custom(&last, session).begin();
                }
            }
            (None, Item::Game(game)) if input == Input::Action(Action::NewGame) => {
                return Setup::new(game, session).open();
            }
            (None, Item::Game(game)) if input == Input::Action(Action::Analyse) => {
                return Study::blank(game, session).open();
            }
            (None, _) if input == Input::Action(Action::Analyse) => {
                return Study::blank(GameKind::Gomoku, session).open();
            }
            _ => {}
        }
        Transition::Stay
    }
}
