//! The last custom game, so that it can be started again.

use std::fs;

use serde::{Deserialize, Serialize};

use super::variant::VariantKeys;
use super::{Store, StoreError, files};
use crate::formats::as_text::Text;
use crate::games::GameKind;
use crate::referee::{First, GameOptions, Participant, TimeControl};
use crate::text::printable_name;

const FILE: &str = "custom.toml";
const FORMAT: u32 = 1;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct CustomGame {
    pub(crate) options: GameOptions,
    pub(crate) first: First,
    /// Who plays each side, with the home side first.
    pub(crate) sides: [Participant; 2],
    pub(crate) names: [String; 2],
}

#[derive(Deserialize, Serialize)]
struct File {
    format: u32,
    game: Text<GameKind>,
    clock: Text<TimeControl>,
    first: First,
    sides: [Text<Participant>; 2],
    names: [String; 2],
    #[serde(flatten)]
    variant: VariantKeys,
}

impl Store {
    /// The last custom game. An unreadable file is ignored, since no work is lost with it.
    pub(crate) fn custom_game(&self) -> Option<CustomGame> {
        let text = fs::read_to_string(self.folder().ok()?.join(FILE)).ok()?;
        let file = toml::from_str::<File>(&text)
            .ok()
            .filter(|file| file.format == FORMAT)?;
        Some(CustomGame {
            options: GameOptions {
                variant: file.variant.of(file.game.0),
                clock: file.clock.0,
            },
            first: file.first,
            sides: file.sides.map(|side| side.0),
            names: file.names.map(|name| printable_name(&name)),
        })
    }

    pub(crate) fn save_custom_game(&self, custom: CustomGame) -> Result<(), StoreError> {
        let file = File {
            format: FORMAT,
            game: Text(custom.options.variant.game()),
            clock: Text(custom.options.clock),
            first: custom.first,
            sides: custom.sides.map(Text),
            names: custom.names,
            variant: custom.options.variant.into(),
        };
        let _lock = self.lock()?;
        let text = toml::to_string(&file).expect("TOML has a form for every field");
        files::write_atomically(&self.folder()?.join(FILE), text)
    }
}
