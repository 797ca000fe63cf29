//! How files store a variant: as the `config.toml` keys that differ from their defaults.

use serde::{Deserialize, Serialize};

use crate::formats::as_text::Text;
use crate::games::gomoku::Rule;
use crate::games::{GameKind, Size};
use crate::referee::{Cards, OpeningRule, Variant};

#[derive(Default, Deserialize, Serialize)]
pub(super) struct VariantKeys {
    #[serde(skip_serializing_if = "Option::is_none")]
    lines: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    hidden: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cards: Option<Text<Cards>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    size: Option<Text<Size>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rule: Option<Text<Rule>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    opening_rule: Option<Text<OpeningRule>>,
}

impl From<Variant> for VariantKeys {
    fn from(variant: Variant) -> Self {
        let none = Self::default();
        match variant {
            _ if variant == Variant::usual(variant.game()) => none,
            Variant::Bingo {
                lines,
                hidden,
                cards,
            } => Self {
                lines: Some(lines),
                hidden: Some(hidden),
                cards: Some(Text(cards)),
                ..none
            },
            Variant::TicTacToe => none,
            Variant::Gomoku {
                size,
                rule,
                opening,
            } => Self {
                size: Some(Text(size)),
                rule: Some(Text(rule)),
                opening_rule: Some(Text(opening)),
                ..none
            },
        }
    }
}

impl VariantKeys {
    pub(super) fn of(&self, game: GameKind) -> Variant {
        match Variant::usual(game) {
            Variant::Bingo {
                lines,
                hidden,
                cards,
            } => Variant::Bingo {
                lines: self.lines.unwrap_or(lines),
                hidden: self.hidden.unwrap_or(hidden),
                cards: self.cards.map_or(cards, |cards| cards.0),
            },
            Variant::TicTacToe => Variant::TicTacToe,
            Variant::Gomoku {
                size,
                rule,
                opening,
            } => Variant::Gomoku {
                size: self.size.map_or(size, |size| size.0),
                rule: self.rule.map_or(rule, |rule| rule.0),
                opening: self.opening_rule.map_or(opening, |opening| opening.0),
            },
        }
    }
}
