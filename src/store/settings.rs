//! Everything that a player can set, with its default.

use std::ops::RangeInclusive;
use std::time::Duration;

use crate::ai::Budget;
use crate::games::bingo::{self, Bingo};
use crate::games::gomoku::{self, Gomoku, Rule};
use crate::games::tictactoe::{Mark, TicTacToe};
use crate::games::{AnyGame, GameKind, Size};
use crate::referee::Difficulty;
use crate::text::Language;

/// The value that leaves a choice to the program.
pub(super) const AUTO: &str = "auto";

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Settings {
    /// For each game that sets none of its own.
    pub(crate) difficulty: Difficulty,
    pub(crate) think_ms: u32,
    /// 0 leaves the choice to the engine.
    pub(crate) threads: usize,
    pub(crate) bingo: BingoSettings,
    pub(crate) tictactoe: TicTacToeSettings,
    pub(crate) gomoku: GomokuSettings,
    pub(crate) display: DisplaySettings,
    pub(crate) guide: Guide,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct BingoSettings {
    pub(crate) difficulty: Option<Difficulty>,
    pub(crate) lines: u8,
    pub(crate) hidden: bool,
    pub(crate) first: First,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct TicTacToeSettings {
    pub(crate) difficulty: Option<Difficulty>,
    pub(crate) first: First,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct GomokuSettings {
    pub(crate) difficulty: Option<Difficulty>,
    pub(crate) size: Size,
    pub(crate) rule: Rule,
    pub(crate) first: First,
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
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum First {
    Human,
    Computer,
    Random,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum GlyphChoice {
    Auto,
    Unicode,
    Ascii,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Coordinates {
    /// `h8`.
    Standard,
    /// Rows `A..` from the top, columns `a..` from the left.
    Letters,
}

/// Whether the coach warns of threats.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Guide {
    /// On at levels 1 to 3.
    Auto,
    On,
    Off,
}

/// A new value for one setting.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Change {
    Difficulty(Difficulty),
    GameDifficulty(GameKind, Option<Difficulty>),
    ThinkMs(u32),
    Threads(usize),
    Lines(u8),
    Hidden(bool),
    First(GameKind, First),
    Size(Size),
    Rule(Rule),
    Language(Option<Language>),
    Theme(String),
    Glyphs(GlyphChoice),
    Coordinates(Coordinates),
    Animations(bool),
    Guide(Guide),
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
            bingo: BingoSettings {
                difficulty: None,
                lines: 1,
                hidden: false,
                first: First::Human,
            },
            tictactoe: TicTacToeSettings {
                difficulty: None,
                first: First::Random,
            },
            gomoku: GomokuSettings {
                difficulty: None,
                size: gomoku::Setup::DEFAULT_SIZE,
                rule: Rule::default(),
                first: First::Human,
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

    pub(crate) fn difficulty(&self, game: GameKind) -> Difficulty {
        self.own_difficulty(game).unwrap_or(self.difficulty)
    }

    /// The difficulty that the game's own table sets.
    pub(crate) fn own_difficulty(&self, game: GameKind) -> Option<Difficulty> {
        match game {
            GameKind::Bingo => self.bingo.difficulty,
            GameKind::TicTacToe => self.tictactoe.difficulty,
            GameKind::Gomoku => self.gomoku.difficulty,
        }
    }

    pub(crate) fn first(&self, game: GameKind) -> First {
        match game {
            GameKind::Bingo => self.bingo.first,
            GameKind::TicTacToe => self.tictactoe.first,
            GameKind::Gomoku => self.gomoku.first,
        }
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

    pub(crate) fn apply(&mut self, change: &Change) {
        match change.clone() {
            Change::Difficulty(level) => self.difficulty = level,
            Change::GameDifficulty(game, level) => match game {
                GameKind::Bingo => self.bingo.difficulty = level,
                GameKind::TicTacToe => self.tictactoe.difficulty = level,
                GameKind::Gomoku => self.gomoku.difficulty = level,
            },
            Change::ThinkMs(think_ms) => self.think_ms = think_ms,
            Change::Threads(threads) => self.threads = threads,
            Change::Lines(lines) => self.bingo.lines = lines,
            Change::Hidden(hidden) => self.bingo.hidden = hidden,
            Change::First(game, first) => match game {
                GameKind::Bingo => self.bingo.first = first,
                GameKind::TicTacToe => self.tictactoe.first = first,
                GameKind::Gomoku => self.gomoku.first = first,
            },
            Change::Size(size) => self.gomoku.size = size,
            Change::Rule(rule) => self.gomoku.rule = rule,
            Change::Language(language) => self.display.language = language,
            Change::Theme(theme) => self.display.theme = theme,
            Change::Glyphs(glyphs) => self.display.glyphs = glyphs,
            Change::Coordinates(coordinates) => self.display.coordinates = coordinates,
            Change::Animations(animations) => self.display.animations = animations,
            Change::Guide(guide) => self.guide = guide,
        }
    }
}

impl Guide {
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
        let changes = [
            self.difficulty.map(Change::Difficulty),
            self.think_ms.map(Change::ThinkMs),
            self.threads.map(Change::Threads),
            self.size.map(Change::Size),
            self.rule.map(Change::Rule),
            self.lines.map(Change::Lines),
            self.hidden.map(Change::Hidden),
            self.language.map(Some).map(Change::Language),
        ];
        for change in changes.iter().flatten() {
            settings.apply(change);
        }
        if self.difficulty.is_some() {
            for game in GameKind::all() {
                settings.apply(&Change::GameDifficulty(game, None));
            }
        }
    }
}
