//! Everything that a player can set, with its default, in the shape of `config.toml`.

use std::ops::RangeInclusive;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::CustomGame;
use crate::ai::Budget;
use crate::formats::as_text::{self, Text};
use crate::games::gomoku::{self, Rule};
use crate::games::{AnyGame, GameKind, Seat, Size};
use crate::keys::Keymap;
use crate::referee::{
    BOARD_SIDES, Cards, Difficulty, DifficultyChoice, First, GameOptions, OpeningRule, TimeControl,
    Variant,
};
use crate::text::{AUTO, Language, LanguageChoice, printable_name};

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub(crate) struct Settings {
    pub(crate) ai: AiSettings,
    pub(crate) bingo: BingoSettings,
    tictactoe: GameSettings,
    pub(crate) gomoku: GomokuSettings,
    pub(crate) display: DisplaySettings,
    pub(crate) coach: CoachSettings,
    pub(crate) player: PlayerSettings,
    pub(crate) online: OnlineSettings,
    #[serde(skip)]
    pub(crate) keys: Keymap,
    /// The difficulty comes from the command line, and so holds for this run only.
    #[serde(skip)]
    pub(crate) has_difficulty_flag: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
pub(crate) struct PlayerSettings {
    /// The player's name, safe to print. It is empty if none is set.
    #[serde(default, deserialize_with = "name")]
    pub(crate) name: String,
}

fn name<'de, D: serde::Deserializer<'de>>(from: D) -> Result<String, D::Error> {
    Ok(printable_name(&String::deserialize(from)?))
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub(crate) struct AiSettings {
    /// The level for each game that does not set its own.
    #[serde(with = "as_text")]
    pub(crate) difficulty: DifficultyChoice,
    #[serde(with = "as_text")]
    pub(crate) think_ms: u32,
    /// How many threads the engine uses. With 0 it chooses by itself.
    #[serde(with = "as_text")]
    pub(crate) threads: usize,
}

/// The settings that every game has.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
struct GameSettings {
    difficulty: Option<Text<DifficultyChoice>>,
    first: First,
    #[serde(with = "as_text")]
    clock: TimeControl,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub(crate) struct BingoSettings {
    #[serde(flatten)]
    common: GameSettings,
    #[serde(with = "as_text")]
    pub(crate) lines: u8,
    #[serde(with = "as_text")]
    pub(crate) hidden: bool,
    #[serde(with = "as_text")]
    cards: Cards,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub(crate) struct GomokuSettings {
    #[serde(flatten)]
    common: GameSettings,
    #[serde(
        deserialize_with = "as_text::deserialize",
        serialize_with = "short_size"
    )]
    pub(crate) size: Size,
    #[serde(with = "as_text")]
    pub(crate) rule: Rule,
    #[serde(with = "as_text")]
    opening_rule: OpeningRule,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub(crate) struct DisplaySettings {
    #[serde(with = "as_text")]
    pub(crate) language: LanguageChoice,
    /// `auto`, or a theme's name.
    pub(crate) theme: String,
    pub(crate) glyphs: GlyphChoice,
    pub(crate) pictures: PictureChoice,
    pub(crate) coordinates: Coordinates,
    /// Whether stones show their move numbers.
    #[serde(with = "as_text")]
    pub(crate) numbers: bool,
    #[serde(with = "as_text")]
    pub(crate) animations: bool,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub(crate) struct CoachSettings {
    pub(crate) guide: Guide,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub(crate) struct OnlineSettings {
    /// Whether an invitation can be used from other machines.
    #[serde(with = "as_text")]
    pub(crate) network: bool,
}

/// A square board is written as one number.
fn short_size<S: serde::Serializer>(size: &Size, to: S) -> Result<S::Ok, S::Error> {
    match size.rows() == size.columns() {
        true => to.collect_str(&size.rows()),
        false => to.collect_str(size),
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum GlyphChoice {
    Auto,
    Unicode,
    Ascii,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum PictureChoice {
    #[serde(alias = "true")]
    Auto,
    #[serde(alias = "false")]
    Off,
    Kitty,
    Sixel,
    Iterm2,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Coordinates {
    /// Points are named like `h8`.
    Standard,
    /// Rows `A..` from the top, columns `a..` from the left.
    Letters,
}

/// Whether the coach warns of threats.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Guide {
    /// Warn only at levels 1 to 3.
    Auto,
    #[serde(rename = "true")]
    On,
    #[serde(rename = "false")]
    Off,
}

/// Settings from the command line, which override those of the file.
#[derive(Clone, Debug, Default)]
pub(crate) struct Overrides {
    pub(crate) difficulty: Option<DifficultyChoice>,
    pub(crate) think_ms: Option<u32>,
    pub(crate) threads: Option<usize>,
    pub(crate) size: Option<Size>,
    pub(crate) rule: Option<Rule>,
    pub(crate) lines: Option<u8>,
    pub(crate) hidden: Option<bool>,
    pub(crate) clock: Option<TimeControl>,
    pub(crate) opening_rule: Option<OpeningRule>,
    pub(crate) language: Option<Language>,
}

impl Default for Settings {
    fn default() -> Self {
        let opened_by = |first| GameSettings {
            difficulty: None,
            first,
            clock: TimeControl::None,
        };
        Self {
            ai: AiSettings {
                difficulty: DifficultyChoice(None),
                think_ms: 1500,
                threads: 0,
            },
            bingo: BingoSettings {
                common: opened_by(First::Human),
                lines: 1,
                hidden: false,
                cards: Cards::Dealt,
            },
            tictactoe: opened_by(First::Random),
            gomoku: GomokuSettings {
                common: opened_by(First::Human),
                size: gomoku::Setup::DEFAULT_SIZE,
                rule: Rule::default(),
                opening_rule: OpeningRule::None,
            },
            display: DisplaySettings {
                language: LanguageChoice(None),
                theme: AUTO.to_owned(),
                glyphs: GlyphChoice::Auto,
                pictures: PictureChoice::Auto,
                coordinates: Coordinates::Standard,
                numbers: false,
                animations: true,
            },
            coach: CoachSettings { guide: Guide::Auto },
            player: PlayerSettings::default(),
            online: OnlineSettings { network: true },
            keys: Keymap::default(),
            has_difficulty_flag: false,
        }
    }
}

impl Settings {
    /// The allowed thinking times: up to an hour.
    pub(crate) const THINK_MS: RangeInclusive<u32> = 1..=3_600_000;
    pub(crate) const THREADS: RangeInclusive<usize> = 0..=256;

    pub(crate) fn offers_size(size: &Size) -> bool {
        BOARD_SIDES.contains(&size.rows().min(size.columns()))
    }

    pub(super) fn is_in_range(&self) -> bool {
        Self::THINK_MS.contains(&self.ai.think_ms)
            && Self::THREADS.contains(&self.ai.threads)
            && self.variant(GameKind::Bingo).is_playable()
            && Self::offers_size(&self.gomoku.size)
    }

    pub(crate) fn difficulty(&self, game: GameKind) -> DifficultyChoice {
        let own = self.of(game).difficulty;
        own.map_or(self.ai.difficulty, |Text(level)| level)
    }

    pub(crate) fn first(&self, game: GameKind) -> First {
        self.of(game).first
    }

    pub(crate) fn options(&self, game: GameKind) -> GameOptions {
        GameOptions {
            variant: self.variant(game),
            clock: self.of(game).clock,
        }
    }

    pub(crate) fn variant(&self, game: GameKind) -> Variant {
        let Self { bingo, gomoku, .. } = self;
        let board = gomoku.opening_rule.board();
        match game {
            GameKind::Bingo => Variant::Bingo {
                lines: bingo.lines,
                hidden: bingo.hidden,
                cards: bingo.cards,
            },
            GameKind::TicTacToe => Variant::TicTacToe,
            GameKind::Gomoku => Variant::Gomoku {
                size: board.as_ref().map_or(gomoku.size, gomoku::Setup::size),
                rule: board.as_ref().map_or(gomoku.rule, gomoku::Setup::rule),
                opening: gomoku.opening_rule,
            },
        }
    }

    /// A copy of the settings that plays `variant`. A variant that is out of range is ignored.
    pub(crate) fn playing(&self, variant: Variant) -> Self {
        let mut changed = self.clone();
        let Self { bingo, gomoku, .. } = &mut changed;
        match variant {
            Variant::Bingo {
                lines,
                hidden,
                cards,
            } => (bingo.lines, bingo.hidden, bingo.cards) = (lines, hidden, cards),
            Variant::TicTacToe => {}
            Variant::Gomoku {
                size,
                rule,
                opening,
            } => (gomoku.size, gomoku.rule, gomoku.opening_rule) = (size, rule, opening),
        }
        if changed.is_in_range() {
            changed
        } else {
            self.clone()
        }
    }

    /// A copy of the settings with all the options of a custom game.
    pub(crate) fn playing_custom(&self, custom: &CustomGame) -> Self {
        let GameOptions { variant, clock } = custom.options;
        let mut changed = self.playing(variant);
        let own = changed.of_mut(variant.game());
        (own.clock, own.first) = (clock, custom.first);
        changed
    }

    fn of(&self, game: GameKind) -> &GameSettings {
        match game {
            GameKind::Bingo => &self.bingo.common,
            GameKind::TicTacToe => &self.tictactoe,
            GameKind::Gomoku => &self.gomoku.common,
        }
    }

    fn of_mut(&mut self, game: GameKind) -> &mut GameSettings {
        match game {
            GameKind::Bingo => &mut self.bingo.common,
            GameKind::TicTacToe => &mut self.tictactoe,
            GameKind::Gomoku => &mut self.gomoku.common,
        }
    }

    pub(crate) fn budget(&self) -> Budget {
        Budget::new(
            Duration::from_millis(self.ai.think_ms.into()),
            self.ai.threads,
        )
    }

    pub(crate) fn language(&self) -> Language {
        self.display.language.0.unwrap_or_else(Language::of_system)
    }

    /// The starting position. Only Bingo's deal depends on `seed`.
    pub(crate) fn new_game(&self, game: GameKind, seed: u64) -> AnyGame {
        self.variant(game).start(seed, Seat::First)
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
    /// Whether the flags ask for a board or rule that `opening` cannot be played on.
    pub(crate) fn conflict_with(&self, opening: OpeningRule) -> bool {
        opening.board().is_some_and(|board| {
            self.size.is_some_and(|size| size != board.size())
                || self.rule.is_some_and(|rule| rule != board.rule())
        })
    }

    pub(super) fn apply_to(&self, settings: &mut Settings) {
        fn set<T>(setting: &mut T, flag: Option<T>) {
            if let Some(value) = flag {
                *setting = value;
            }
        }
        set(&mut settings.ai.difficulty, self.difficulty);
        settings.has_difficulty_flag = self.difficulty.is_some();
        for game in GameKind::all().filter(|_| self.difficulty.is_some()) {
            settings.of_mut(game).difficulty = None;
        }
        for game in GameKind::all() {
            set(&mut settings.of_mut(game).clock, self.clock);
        }
        // A board from the flags wins over an opening rule that needs another board.
        if self.conflict_with(settings.gomoku.opening_rule) {
            settings.gomoku.opening_rule = OpeningRule::None;
        }
        set(&mut settings.gomoku.opening_rule, self.opening_rule);
        set(&mut settings.ai.think_ms, self.think_ms);
        set(&mut settings.ai.threads, self.threads);
        set(&mut settings.gomoku.size, self.size);
        set(&mut settings.gomoku.rule, self.rule);
        set(&mut settings.bingo.lines, self.lines);
        set(&mut settings.bingo.hidden, self.hidden);
        set(&mut settings.display.language.0, self.language.map(Some));
    }
}
