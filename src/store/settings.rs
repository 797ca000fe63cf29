//! Everything that a player can set, with its default.

use std::ops::RangeInclusive;
use std::time::Duration;

use strum::{Display, EnumString, VariantArray};

use crate::ai::Budget;
use crate::games::bingo::{self, Bingo};
use crate::games::gomoku::{self, Gomoku, Rule};
use crate::games::tictactoe::{Mark, TicTacToe};
use crate::games::{AnyGame, GameKind, Size};
use crate::referee::Difficulty;
use crate::text::{Language, Phrase, ToPhrase, tr};

/// The value that leaves a choice to the program.
pub(super) const AUTO: &str = "auto";

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Settings {
    /// For each game that sets none of its own.
    pub(crate) difficulty: Difficulty,
    pub(crate) think_ms: u32,
    /// 0 leaves the choice to the engine.
    pub(crate) threads: usize,
    games: [GameSettings; GameKind::VARIANTS.len()],
    pub(crate) bingo: BingoSettings,
    pub(crate) gomoku: GomokuSettings,
    pub(crate) display: DisplaySettings,
    pub(crate) guide: Guide,
}

/// What every game has one of.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct GameSettings {
    pub(super) difficulty: Option<Difficulty>,
    pub(super) first: First,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct BingoSettings {
    pub(crate) lines: u8,
    pub(crate) hidden: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct GomokuSettings {
    pub(crate) size: Size,
    pub(crate) rule: Rule,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct DisplaySettings {
    /// `None` follows the system.
    pub(crate) language: Option<Language>,
    /// `auto`, or a theme's name.
    pub(crate) theme: String,
    pub(crate) glyphs: GlyphChoice,
    pub(crate) coordinates: Coordinates,
    pub(crate) animations: bool,
}

/// Who makes the first move against the computer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantArray)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub(crate) enum First {
    Human,
    Computer,
    Random,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantArray)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub(crate) enum GlyphChoice {
    Auto,
    Unicode,
    Ascii,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantArray)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub(crate) enum Coordinates {
    /// `h8`.
    Standard,
    /// Rows `A..` from the top, columns `a..` from the left.
    Letters,
}

/// Whether the coach warns of threats.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantArray)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub(crate) enum Guide {
    /// On at levels 1 to 3.
    Auto,
    #[strum(to_string = "true", serialize = "yes", serialize = "on")]
    #[strum(serialize = "1")]
    On,
    #[strum(to_string = "false", serialize = "no", serialize = "off")]
    #[strum(serialize = "0")]
    Off,
}

/// What the command line's flags say. They beat the file.
#[derive(Clone, Debug, Default)]
pub(crate) struct Overrides {
    pub(crate) difficulty: Option<Difficulty>,
    pub(crate) think_ms: Option<u32>,
    pub(crate) threads: Option<usize>,
    pub(crate) size: Option<Size>,
    pub(crate) rule: Option<Rule>,
    pub(crate) lines: Option<u8>,
    pub(crate) hidden: Option<bool>,
    pub(crate) language: Option<Language>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            difficulty: Difficulty::MEDIUM,
            think_ms: 1500,
            threads: 0,
            games: std::array::from_fn(|index| GameSettings::of(GameKind::VARIANTS[index])),
            bingo: BingoSettings {
                lines: 1,
                hidden: false,
            },
            gomoku: GomokuSettings {
                size: gomoku::Setup::DEFAULT_SIZE,
                rule: Rule::default(),
            },
            display: DisplaySettings {
                language: None,
                theme: AUTO.to_owned(),
                glyphs: GlyphChoice::Auto,
                coordinates: Coordinates::Standard,
                animations: true,
            },
            guide: Guide::Auto,
        }
    }
}

impl Settings {
    /// Up to an hour.
    pub(crate) const THINK_MS: RangeInclusive<u32> = 1..=3_600_000;
    pub(crate) const THREADS: RangeInclusive<usize> = 0..=256;
    /// A smaller board has no room for five in a row.
    pub(crate) const BOARD_SIDES: RangeInclusive<u8> = gomoku::FIVE as u8..=Size::MAX_SIDE;

    pub(crate) fn offers_size(size: &Size) -> bool {
        Self::BOARD_SIDES.contains(&size.rows().min(size.columns()))
    }

    pub(crate) fn difficulty(&self, game: GameKind) -> Difficulty {
        let own = self.games[game as usize].difficulty;
        own.unwrap_or(self.difficulty)
    }

    pub(crate) fn first(&self, game: GameKind) -> First {
        self.games[game as usize].first
    }

    pub(super) fn game_mut(&mut self, game: GameKind) -> &mut GameSettings {
        &mut self.games[game as usize]
    }

    pub(crate) fn budget(&self) -> Budget {
        Budget::new(Duration::from_millis(self.think_ms.into()), self.threads)
    }

    pub(crate) fn language(&self) -> Language {
        self.display.language.unwrap_or_else(Language::of_system)
    }

    /// The starting position. Only Bingo's deal depends on `seed`.
    pub(crate) fn new_game(&self, game: GameKind, seed: u64) -> AnyGame {
        match game {
            GameKind::Bingo => {
                let deal = bingo::Setup::deal(seed).with_hidden(self.bingo.hidden);
                let setup = deal.with_lines(self.bingo.lines);
                Bingo::new(setup.expect("lines are checked where they are read")).into()
            }
            GameKind::TicTacToe => TicTacToe::new(Mark::X).into(),
            GameKind::Gomoku => {
                Gomoku::new(gomoku::Setup::new(self.gomoku.size, self.gomoku.rule)).into()
            }
        }
    }
}

impl GameSettings {
    fn of(game: GameKind) -> Self {
        let first = match game {
            GameKind::Bingo | GameKind::Gomoku => First::Human,
            GameKind::TicTacToe => First::Random,
        };
        Self {
            difficulty: None,
            first,
        }
    }
}

impl First {
    pub(super) fn label(self) -> Phrase {
        match self {
            Self::Human => tr!("seat.you"),
            Self::Computer => tr!("seat.computer"),
            Self::Random => tr!("value.by_lot"),
        }
    }
}

impl GlyphChoice {
    pub(super) fn label(self) -> Phrase {
        match self {
            Self::Auto => tr!("value.auto"),
            Self::Unicode => "Unicode".to_phrase(),
            Self::Ascii => "ASCII".to_phrase(),
        }
    }
}

impl Coordinates {
    pub(super) fn label(self) -> Phrase {
        match self {
            Self::Standard => "h8".to_phrase(),
            Self::Letters => "H h".to_phrase(),
        }
    }
}

impl Guide {
    pub(super) fn label(self) -> Phrase {
        match self {
            Self::Auto => tr!("value.low_levels"),
            Self::On => tr!("value.on"),
            Self::Off => tr!("value.off"),
        }
    }

    /// Whether to warn a person who plays against `level`.
    pub(crate) fn is_on_at(self, level: Difficulty) -> bool {
        match self {
            Self::Auto => level <= Difficulty::EASY,
            Self::On => true,
            Self::Off => false,
        }
    }
}

impl Overrides {
    pub(super) fn apply_to(&self, settings: &mut Settings) {
        fn set<T>(setting: &mut T, flag: Option<T>) {
            if let Some(value) = flag {
                *setting = value;
            }
        }
        set(&mut settings.difficulty, self.difficulty);
        for game in &mut settings.games {
            set(&mut game.difficulty, self.difficulty.map(|_| None));
        }
        set(&mut settings.think_ms, self.think_ms);
        set(&mut settings.threads, self.threads);
        set(&mut settings.gomoku.size, self.size);
        set(&mut settings.gomoku.rule, self.rule);
        set(&mut settings.bingo.lines, self.lines);
        set(&mut settings.bingo.hidden, self.hidden);
        set(&mut settings.display.language, self.language.map(Some));
    }
}
