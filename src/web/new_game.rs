//! The form that sets a game up, against the computer or for a friend.

use super::{Click, Control};
use crate::app::settings::Field;
use crate::games::GameKind;
use crate::lobby::ClientMessage;
use crate::referee::{BOARD_SIDES, Difficulty};
use crate::store::{Change, Key, Settings};
use crate::text::{Phrase, joined, tr};

pub(super) struct NewGameForm {
    pub(super) game: GameKind,
    pub(super) level: Difficulty,
    pub(super) settings: Settings,
}

impl NewGameForm {
    pub(super) fn new(game: GameKind, level: Difficulty, settings: &Settings) -> Self {
        Self {
            game,
            level,
            settings: settings.clone(),
        }
    }

    /// The same keys as the terminal's form has.
    pub(super) fn keys(&self) -> Vec<&'static Key> {
        let mut keys =
            Vec::from_iter(Field::of_custom_game(self.game, &self.settings).map(|field| field.key));
        keys.dedup();
        keys
    }

    /// The values to offer for `key`, each with its label. The present one is always among them.
    pub(super) fn choices(&self, key: &Key) -> Vec<(String, Phrase)> {
        let mut choices = match key.name {
            "size" => {
                Vec::from_iter(BOARD_SIDES.map(|side| (side.to_string(), joined![side, '×', side])))
            }
            _ => key.choices.clone(),
        };
        for (_, label) in choices.iter_mut().filter(|(value, _)| value == "computer") {
            *label = tr!("table.opponent");
        }
        let value = key.value(&self.settings);
        if choices.iter().all(|(offered, _)| *offered != value) {
            choices.push((value.clone(), Phrase::Verbatim(value)));
        }
        choices
    }

    pub(super) fn click(&mut self, click: &Click) {
        match (click.control, click.value.split_once('=')) {
            (Control::Level, _) => self.level = click.parsed().unwrap_or(self.level),
            (Control::Setting, Some((name, value)))
                if let Some(key) = self.keys().into_iter().find(|key| key.name == name) =>
            {
                Change {
                    key,
                    value: value.to_owned(),
                }
                .apply_to(&mut self.settings);
            }
            _ => {}
        }
    }

    /// The message that starts the game. A room for a friend is called after the `name` of its opener.
    pub(super) fn request(&self, control: Control, name: &str) -> ClientMessage {
        let (options, first) = (
            self.settings.options(self.game),
            self.settings.first(self.game),
        );
        match control {
            Control::PlayFriend => ClientMessage::Open(name.to_owned(), options, first),
            _ => ClientMessage::Challenge(self.level, options, first),
        }
    }
}
