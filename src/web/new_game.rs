//! The form that sets a game up: against the computer, for a friend, or for a tournament.

use super::{Click, Control};
use crate::app::settings::Field;
use crate::games::GameKind;
use crate::group::tournament::Rules;
use crate::lobby::ClientMessage;
use crate::referee::{BOARD_SIDES, Difficulty};
use crate::store::{Change, Key, Settings};
use crate::text::{Phrase, joined, printable_name, tr};

pub(super) struct NewGameForm {
    pub(super) game: GameKind,
    pub(super) level: Difficulty,
    pub(super) settings: Settings,
    /// The name and the rules of a tournament, if the form makes one.
    pub(super) tournament: Option<(String, Rules)>,
}

impl NewGameForm {
    pub(super) fn new(game: GameKind, level: Difficulty, settings: &Settings) -> Self {
        Self {
            game,
            level,
            settings: settings.clone(),
            tournament: None,
        }
    }

    pub(super) fn of_tournament(name: String, settings: &Settings) -> Self {
        let game = GameKind::Gomoku;
        Self {
            tournament: Some((name, Rules::usual(settings.options(game)))),
            ..Self::new(game, Difficulty::BEGINNER, settings)
        }
    }

    /// The same keys as the terminal's form has.
    pub(super) fn keys(&self) -> Vec<&'static Key> {
        let mut keys =
            Vec::from_iter(Field::of_custom_game(self.game, &self.settings).map(|field| field.key));
        keys.dedup();
        // In a tournament the pairing decides who moves first.
        keys.retain(|key| key.name != "first" || self.tournament.is_none());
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
            (Control::Game, _) if self.tournament.is_some() => {
                self.game = click.parsed().unwrap_or(self.game)
            }
            (Control::TournamentName, _) if let Some((name, _)) = &mut self.tournament => {
                *name = printable_name(&click.value)
            }
            (Control::GroupSetting, _) if let Some((_, rules)) = &mut self.tournament => {
                *rules = click.chosen(rules.settings()).unwrap_or(*rules)
            }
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
            _ if let Some((name, rules)) = &self.tournament => {
                ClientMessage::OpenTournament(name.clone(), Rules { options, ..*rules })
            }
            Control::PlayFriend => ClientMessage::Open(name.to_owned(), options, first),
            _ => ClientMessage::Challenge(self.level, options, first),
        }
    }
}
