//! The settings of a game: its board, rule, opening, clock and cards.

use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;

use strum::{Display, EnumString};

use super::{OpeningRule, TimeControl};
use crate::games::bingo::{self, Bingo, LINES_TO_WIN};
use crate::games::gomoku::{FIVE, Gomoku, Rule, Setup};
use crate::games::tictactoe::{Mark, TicTacToe};
use crate::games::{AnyGame, GameKind, Seat, Size};
use crate::text::{Phrase, joined, tr};

/// The sides that a new Gomoku board may have. A smaller board has no room for five in a row.
pub(crate) const BOARD_SIDES: RangeInclusive<u8> = FIVE as u8..=Size::MAX_SIDE;

/// All that is chosen before a game begins, except for its players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub(crate) struct GameOptions {
    pub(crate) variant: Variant,
    pub(crate) clock: TimeControl,
}

impl GameOptions {
    pub(crate) fn opening(self) -> OpeningRule {
        self.regulations().opening
    }

    pub(crate) fn regulations(self) -> Regulations {
        let (opening, cards) = match self.variant {
            Variant::Bingo { cards, .. } => (OpeningRule::None, cards),
            Variant::TicTacToe => (OpeningRule::None, Cards::Dealt),
            Variant::Gomoku { opening, .. } => (opening, Cards::Dealt),
        };
        Regulations {
            clock: self.clock,
            opening,
            cards,
        }
    }
}

/// The part of [`GameOptions`] that the referee enforces, and that a position does not know.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Regulations {
    pub(crate) clock: TimeControl,
    pub(crate) opening: OpeningRule,
    pub(crate) cards: Cards,
}

/// Where a person's Bingo card comes from. A program's is always dealt.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, Deserialize, Serialize,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub(crate) enum Cards {
    #[default]
    Dealt,
    Own,
}

/// A game with its rule and size. The statistics count each variant separately.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub(crate) enum Variant {
    Bingo {
        lines: u8,
        hidden: bool,
        cards: Cards,
    },
    TicTacToe,
    Gomoku {
        size: Size,
        rule: Rule,
        opening: OpeningRule,
    },
}

/// A variant that the menu offers by name.
pub(crate) struct Preset {
    pub(crate) name: Phrase,
    pub(crate) about: Phrase,
    pub(crate) variant: Variant,
}

impl Variant {
    pub(crate) fn of(position: &AnyGame, regulations: Regulations) -> Self {
        match position {
            AnyGame::Bingo(game) => Self::Bingo {
                lines: game.setup().lines(),
                hidden: game.setup().hidden(),
                cards: regulations.cards,
            },
            AnyGame::TicTacToe(_) => Self::TicTacToe,
            AnyGame::Gomoku(game) => Self::Gomoku {
                size: game.size(),
                rule: game.rule(),
                opening: regulations.opening,
            },
        }
    }

    /// The starting position. Only Bingo's cards depend on `seed`. In Tic-Tac-Toe, `home` plays X.
    pub(crate) fn start(self, seed: u64, home: Seat) -> AnyGame {
        match self {
            Self::Bingo { lines, hidden, .. } => {
                let setup = bingo::Setup::deal(seed)
                    .with_hidden(hidden)
                    .with_lines(lines);
                Bingo::new(setup.expect("lines are checked where they are read")).into()
            }
            Self::TicTacToe if home == Seat::First => TicTacToe::new(Mark::X).into(),
            Self::TicTacToe => TicTacToe::new(Mark::O).into(),
            Self::Gomoku {
                size,
                rule,
                opening,
            } => Gomoku::new(opening.board().unwrap_or(Setup::new(size, rule))).into(),
        }
    }

    /// Whether a new game may be started in this variant. A file or a client may name any.
    pub(crate) fn is_playable(self) -> bool {
        match self {
            Self::Bingo { lines, .. } => LINES_TO_WIN.contains(&lines),
            Self::TicTacToe => true,
            Self::Gomoku { size, .. } => BOARD_SIDES.contains(&size.rows().min(size.columns())),
        }
    }

    /// The variant that is played unless another is chosen.
    pub(crate) fn usual(game: GameKind) -> Self {
        match game {
            GameKind::Bingo => Self::Bingo {
                lines: 1,
                hidden: false,
                cards: Cards::Dealt,
            },
            GameKind::TicTacToe => Self::TicTacToe,
            GameKind::Gomoku => Self::gomoku(Rule::Freestyle, OpeningRule::None),
        }
    }

    fn gomoku(rule: Rule, opening: OpeningRule) -> Self {
        Self::Gomoku {
            size: Setup::DEFAULT_SIZE,
            rule,
            opening,
        }
    }

    pub(crate) fn presets(game: GameKind) -> Vec<Preset> {
        let preset = |name, about, variant| Preset {
            name,
            about,
            variant,
        };
        let schoolyard = Self::Bingo {
            lines: 3,
            hidden: true,
            cards: Cards::Own,
        };
        match game {
            GameKind::Bingo => vec![
                preset(
                    tr!("preset.classic"),
                    tr!("preset.about_classic"),
                    Self::usual(game),
                ),
                preset(
                    tr!("preset.schoolyard"),
                    tr!("preset.about_schoolyard"),
                    schoolyard,
                ),
            ],
            GameKind::TicTacToe => Vec::new(),
            GameKind::Gomoku => vec![
                preset(
                    tr!("preset.casual"),
                    tr!("preset.about_casual"),
                    Self::usual(game),
                ),
                preset(
                    tr!("opening.swap2"),
                    tr!("preset.about_swap2"),
                    Self::gomoku(Rule::Standard, OpeningRule::Swap2),
                ),
                preset(
                    tr!("preset.renju"),
                    tr!("preset.about_renju"),
                    Self::gomoku(Rule::Renju, OpeningRule::Taraguchi10),
                ),
                preset(
                    Rule::Caro.label(),
                    tr!("preset.about_caro"),
                    Self::gomoku(Rule::Caro, OpeningRule::None),
                ),
            ],
        }
    }

    pub(crate) fn game(self) -> GameKind {
        match self {
            Self::Bingo { .. } => GameKind::Bingo,
            Self::TicTacToe => GameKind::TicTacToe,
            Self::Gomoku { .. } => GameKind::Gomoku,
        }
    }

    /// The rule, if the game is Gomoku.
    pub(crate) fn rule(self) -> Option<Rule> {
        match self {
            Self::Gomoku { rule, .. } => Some(rule),
            Self::Bingo { .. } | Self::TicTacToe => None,
        }
    }

    pub(crate) fn has_secrets(self) -> bool {
        matches!(self, Self::Bingo { hidden: true, .. })
    }

    pub(crate) fn label(self) -> Phrase {
        let parts = match self {
            Self::Bingo {
                lines,
                hidden,
                cards,
            } => vec![
                Some(tr!("variant.bingo", count = lines)),
                hidden.then_some(tr!("variant.hidden")),
                (cards == Cards::Own).then_some(tr!("variant.own_cards")),
            ],
            Self::TicTacToe => Vec::new(),
            Self::Gomoku {
                size,
                rule,
                opening,
            } => vec![
                Some(joined![rule.label(), ' ', size.rows(), '×', size.columns()]),
                (opening != OpeningRule::None).then(|| opening.label()),
            ],
        };
        Phrase::list(parts.into_iter().flatten(), " · ")
    }
}
