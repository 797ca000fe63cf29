//! What the menu remembers: its selected row, and the level that was chosen for each game.

use std::collections::BTreeMap;
use std::fs;

use serde::{Deserialize, Serialize};

use super::{Settings, Store, StoreError, files};
use crate::coach::{AutoLevel, Statistics};
use crate::formats::as_text;
use crate::games::GameKind;
use crate::referee::{Difficulty, DifficultyChoice};

const FILE: &str = "menu.toml";
const FORMAT: u32 = 1;

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(default)]
pub(crate) struct MenuState {
    format: u32,
    pub(crate) selected: String,
    /// By the name of the game.
    levels: BTreeMap<String, ChosenLevel>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
pub(crate) struct ChosenLevel {
    #[serde(with = "as_text")]
    pub(crate) level: Difficulty,
    /// What `config.toml` said at the time. Once it says something else, it was changed last.
    #[serde(with = "as_text")]
    pub(crate) configured: DifficultyChoice,
    /// How many results the game had. Under `auto`, only the later ones move the level.
    pub(crate) after_games: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum MenuChange {
    Selected(String),
    Level(GameKind, Option<ChosenLevel>),
}

impl MenuState {
    /// The level that a new game is played against.
    pub(crate) fn level(
        &self,
        game: GameKind,
        settings: &Settings,
        statistics: &Statistics,
    ) -> Difficulty {
        let chosen = self.levels.get(&game.to_string());
        let level = chosen.map(|chosen| chosen.level);
        if let DifficultyChoice(Some(fixed)) = settings.difficulty(game) {
            return level.unwrap_or(fixed);
        }
        let results = statistics
            .results_of(game)
            .skip(chosen.map_or(0, |chosen| chosen.after_games));
        AutoLevel::level_after(level, results)
    }

    pub(crate) fn apply(&mut self, change: MenuChange) {
        match change {
            MenuChange::Selected(row) => self.selected = row,
            MenuChange::Level(game, Some(chosen)) => {
                _ = self.levels.insert(game.to_string(), chosen)
            }
            MenuChange::Level(game, None) => _ = self.levels.remove(&game.to_string()),
        }
    }
}

impl Store {
    /// The menu as it was left, without the levels that a flag or a later edit of the config overrides.
    pub(crate) fn menu_state(&self, settings: &Settings) -> MenuState {
        let mut state = self.read_menu();
        if settings.has_difficulty_flag {
            state.levels.clear();
        }
        for game in GameKind::all() {
            let chosen = state.levels.get(&game.to_string());
            if chosen.is_some_and(|chosen| chosen.configured != settings.difficulty(game)) {
                state.apply(MenuChange::Level(game, None));
                // If this fails, the level is found to be outdated again at the next start.
                self.change_menu(MenuChange::Level(game, None)).ok();
            }
        }
        state
    }

    /// Changes only one thing in the file, since another running copy may have changed the rest.
    pub(crate) fn change_menu(&self, change: MenuChange) -> Result<(), StoreError> {
        let _lock = self.lock()?;
        let mut state = MenuState {
            format: FORMAT,
            ..self.read_menu()
        };
        state.apply(change);
        let text = toml::to_string(&state).expect("TOML has a form for every field");
        files::write_atomically(&self.folder()?.join(FILE), text)
    }

    /// An unreadable file is ignored, since no work is lost with it.
    fn read_menu(&self) -> MenuState {
        let text = self
            .folder()
            .ok()
            .and_then(|folder| fs::read_to_string(folder.join(FILE)).ok());
        let state = text.and_then(|text| toml::from_str::<MenuState>(&text).ok());
        state
            .filter(|state| state.format == FORMAT)
            .unwrap_or_default()
    }
}
