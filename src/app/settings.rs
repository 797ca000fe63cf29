//! The settings screen: each change takes effect, and is written, at once.

use super::popup::{Prompt, Purpose};
use super::selection::{Pick, cycle, next_in_order};
use super::{AppMode, Controller, Input, Selection, Session, Transition};
use crate::games::GameKind;
use crate::keys::{Action, Keymap};
use crate::referee::{BOARD_SIDES, TimeControl};
use crate::store::{Change, KEYS, Key, Settings};
use crate::text::{Phrase, ToPhrase, joined, printable_name, tr};

/// One row of the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Field {
    pub(crate) key: &'static Key,
    part: Part,
}

/// Which part of its key's value a row changes. A board's size takes two rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Part {
    Whole,
    BothSides,
    Columns,
}

impl Field {
    /// Every row: the language and the other shared settings first, and then each game's, starting with its difficulty.
    pub(crate) fn all() -> Vec<Self> {
        let mut keys: Vec<&Key> = KEYS.iter().collect();
        let is_about_opponent = |key: &Key| matches!(key.name, "difficulty" | "first");
        keys.sort_by_key(|key| {
            (
                key.name != "language",
                key.game(),
                key.table,
                !is_about_opponent(key),
            )
        });
        let rows_of = |key: &'static Key| {
            let parts: &[Part] = match (key.table, key.name) {
                ("gomoku", "size") => &[Part::BothSides, Part::Columns],
                _ => &[Part::Whole],
            };
            parts.iter().map(move |&part| Self { key, part })
        };
        keys.into_iter().flat_map(rows_of).collect()
    }

    /// The rows that this user may change. A guest cannot set the engine's resources or their name.
    pub(crate) fn offered(session: &Session) -> Vec<Self> {
        let is_for_owners = |field: &Self| {
            matches!(
                field.key.name,
                "think_ms" | "threads" | "pictures" | "name" | "network"
            )
        };
        let mut fields = Self::all();
        fields.retain(|field| session.mode == AppMode::Home || !is_for_owners(field));
        fields
    }

    /// The rows of the custom game form, without the level or a board that an opening fixes.
    pub(crate) fn of_custom_game(
        game: GameKind,
        settings: &Settings,
    ) -> impl Iterator<Item = Self> + use<> {
        let has_own_board = settings.options(game).opening().board().is_some();
        let is_on_board = |field: &Self| matches!(field.key.name, "size" | "rule");
        let mut fields = Self::all();
        fields.retain(|field| {
            field.key.game() == Some(game)
                && field.key.name != "difficulty"
                && !(has_own_board && is_on_board(field))
        });
        fields.sort_by_key(is_on_board);
        fields.into_iter()
    }

    pub(crate) fn label(self) -> Phrase {
        match self.part {
            Part::Whole | Part::BothSides => self.key.label.clone(),
            Part::Columns => tr!("setting.columns"),
        }
    }

    pub(crate) fn about(self, keys: &Keymap) -> Phrase {
        match self.part {
            Part::Whole | Part::BothSides => self
                .key
                .about
                .clone()
                .with("key", keys.caption(Action::Numbers)),
            Part::Columns => tr!("about.columns"),
        }
    }

    pub(crate) fn value(self, settings: &Settings) -> Phrase {
        let (size, value) = (settings.gomoku.size, self.key.value(settings));
        let chosen = self.key.choices.iter().find(|(choice, _)| *choice == value);
        match (self.part, chosen) {
            (Part::BothSides, _) => joined![size.rows(), '×', size.columns()],
            (Part::Columns, _) => size.columns().to_phrase(),
            (Part::Whole, Some((_, label))) => label.clone(),
            (Part::Whole, None) if self.key.name == "think_ms" => tr!(
                "value.seconds",
                seconds = f64::from(settings.ai.think_ms) / 1000.0
            ),
            (Part::Whole, None)
                if let ("clock", Ok(clock)) = (self.key.name, value.parse::<TimeControl>()) =>
            {
                clock.label()
            }
            (Part::Whole, None) => value.to_phrase(),
        }
    }

    /// The change that moves the setting `step` values forwards or back.
    pub(super) fn stepped(self, step: isize, settings: &Settings, themes: &[String]) -> Change {
        let key = self.key;
        let size = settings.gomoku.size;
        let next = |side| next_in_order(BOARD_SIDES, side, step);
        let value = match self.part {
            Part::Whole => next_value(key.offered(themes), &key.value(settings), step),
            Part::BothSides => next(size.rows()).to_string(),
            Part::Columns if next(size.columns()) == size.rows() => size.rows().to_string(),
            Part::Columns => format!("{}x{}", size.rows(), next(size.columns())),
        };
        Change { key, value }
    }
}

fn next_value(mut offered: Vec<String>, current: &String, step: isize) -> String {
    // The file may hold a number that lies between two of those offered.
    if !offered.contains(current) {
        offered.push(current.clone());
        if offered.iter().all(|value| value.parse::<u32>().is_ok()) {
            offered.sort_by_key(|value| value.parse::<u32>().ok());
        }
    }
    cycle(&offered, current, step)
}

#[derive(Default)]
pub(crate) struct SettingsForm {
    pub(crate) selection: Selection,
}

impl SettingsForm {
    pub(crate) fn field(&self, session: &Session) -> Field {
        Field::offered(session)[self.selection.row()]
    }
}

impl Controller for SettingsForm {
    fn handle(&mut self, input: Input, session: &mut Session) -> Transition {
        let before = self.selection;
        let pick = self.selection.handle(&input, Field::offered(session).len());
        let key = self.field(session).key;
        let step = match pick {
            Some(Pick::Chosen) if key.is_free_text() => {
                return Prompt::show(Purpose::Name, key.value(&session.settings));
            }
            Some(_) if key.is_free_text() => return Transition::Stay,
            None if let Input::Typed(Purpose::Name, name) = &input => {
                session.change_setting(Change {
                    key,
                    value: printable_name(name),
                });
                return Transition::Stay;
            }
            Some(Pick::Adjusted(step)) => step,
            // The first click only selects, so that a setting can be read without changing it.
            Some(Pick::Chosen) if self.selection == before => 1,
            _ if input == Input::Action(Action::Back) => return Transition::Back,
            _ => return Transition::Stay,
        };
        session.change_setting(self.field(session).stepped(
            step,
            &session.settings,
            &session.themes,
        ));
        Transition::Stay
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_step_from_a_value_that_is_not_offered_goes_to_its_neighbour() {
        let mut settings = Settings::default();
        settings.ai.think_ms = 1234;
        settings.gomoku.size = "10x11".parse().unwrap();
        let neighbours = |name| {
            let rows = Field::all().into_iter().filter(|row| row.key.name == name);
            let both_ways =
                |row: Field| [-1, 1].map(|step| row.stepped(step, &settings, &[]).value);
            rows.flat_map(both_ways).collect::<Vec<_>>()
        };
        assert_eq!(neighbours("think_ms"), ["1000", "1500"]);
        assert_eq!(neighbours("size"), ["9", "11", "10", "10x12"]);
    }
}
