//! The keys of `config.toml`: their names, the values that they take, and how those are written.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;
use std::str::FromStr;

use toml_edit::Value;

use strum::VariantArray;

use crate::games::bingo::LINES_TO_WIN;
use crate::games::gomoku::Rule;
use crate::games::{GameKind, Size};
use crate::referee::Difficulty;
use crate::store::settings::{AUTO, Change, Coordinates, First, GlyphChoice, Guide, Settings};
use crate::text::{Language, Phrase, ToPhrase, fold_to_ascii, tr, verbatim};

/// The words for the values of a setting.
type Words<T> = [(&'static str, T)];

const FIRST: &Words<First> = &[
    ("human", First::Human),
    ("computer", First::Computer),
    ("random", First::Random),
];
const GLYPHS: &Words<GlyphChoice> = &[
    (AUTO, GlyphChoice::Auto),
    ("unicode", GlyphChoice::Unicode),
    ("ascii", GlyphChoice::Ascii),
];
const COORDINATES: &Words<Coordinates> = &[
    ("standard", Coordinates::Standard),
    ("letters", Coordinates::Letters),
];
const SWITCH: &Words<bool> = &[
    ("true", true),
    ("false", false),
    ("yes", true),
    ("no", false),
    ("on", true),
    ("off", false),
    ("1", true),
    ("0", false),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Key {
    Difficulty,
    ThinkMs,
    Threads,
    GameDifficulty(GameKind),
    First(GameKind),
    Lines,
    Hidden,
    Size,
    Rule,
    Language,
    Theme,
    Glyphs,
    Coordinates,
    Animations,
    Guide,
}

impl Key {
    /// In the order of the template.
    pub(super) const ALL: [Self; 19] = [
        Self::Difficulty,
        Self::ThinkMs,
        Self::Threads,
        Self::GameDifficulty(GameKind::Bingo),
        Self::Lines,
        Self::Hidden,
        Self::First(GameKind::Bingo),
        Self::GameDifficulty(GameKind::TicTacToe),
        Self::First(GameKind::TicTacToe),
        Self::GameDifficulty(GameKind::Gomoku),
        Self::Size,
        Self::Rule,
        Self::First(GameKind::Gomoku),
        Self::Language,
        Self::Theme,
        Self::Glyphs,
        Self::Coordinates,
        Self::Animations,
        Self::Guide,
    ];

    /// The key called `name` in `table`. Above the first header, `difficulty` is the common one.
    pub(super) fn find(table: Option<&str>, name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|key| {
            let in_table = table.map_or(*key == Self::Difficulty, |table| table == key.table());
            in_table && key.name() == name
        })
    }

    pub(super) fn is_table(name: &str) -> bool {
        Self::ALL.iter().any(|key| key.table() == name)
    }

    pub(super) fn table(self) -> &'static str {
        self.path().0
    }

    pub(super) fn name(self) -> &'static str {
        self.path().1
    }

    fn path(self) -> (&'static str, &'static str) {
        match self {
            Self::Difficulty => ("ai", "difficulty"),
            Self::ThinkMs => ("ai", "think_ms"),
            Self::Threads => ("ai", "threads"),
            Self::GameDifficulty(game) => (game.into(), "difficulty"),
            Self::First(game) => (game.into(), "first"),
            Self::Lines => ("bingo", "lines"),
            Self::Hidden => ("bingo", "hidden"),
            Self::Size => ("gomoku", "size"),
            Self::Rule => ("gomoku", "rule"),
            Self::Language => ("display", "language"),
            Self::Theme => ("display", "theme"),
            Self::Glyphs => ("display", "glyphs"),
            Self::Coordinates => ("display", "coordinates"),
            Self::Animations => ("display", "animations"),
            Self::Guide => ("coach", "guide"),
        }
    }

    /// Reads a value, quoted or not and in any letter case. `themes` are the known themes.
    pub(super) fn read(self, value: &Value, themes: &[String]) -> Option<Change> {
        let written = scalar_text(value)?;
        let folded: String = written.chars().map(fold_to_ascii).collect();
        let text = folded.trim();
        let is_auto = text.eq_ignore_ascii_case(AUTO);
        Some(match self {
            Self::Difficulty => Change::Difficulty(text.parse::<Difficulty>().ok()?),
            Self::ThinkMs => Change::ThinkMs(number_in(Settings::THINK_MS, text)?),
            Self::Threads if is_auto => Change::Threads(0),
            Self::Threads => Change::Threads(number_in(Settings::THREADS, text)?),
            Self::GameDifficulty(game) => {
                Change::GameDifficulty(game, Some(text.parse::<Difficulty>().ok()?))
            }
            Self::First(game) => Change::First(game, meaning(FIRST, text)?),
            Self::Lines => Change::Lines(number_in(LINES_TO_WIN, text)?),
            Self::Hidden => Change::Hidden(meaning(SWITCH, text)?),
            Self::Size => Change::Size(text.parse().ok().filter(is_playable)?),
            Self::Rule => Change::Rule(text.trim().parse::<Rule>().ok()?),
            Self::Language if is_auto => Change::Language(None),
            Self::Language => Change::Language(Some(Language::from_tag(text)?)),
            Self::Theme => {
                let exact = themes.iter().find(|name| **name == written);
                let similar = || themes.iter().find(|name| name.eq_ignore_ascii_case(text));
                Change::Theme(exact.or_else(similar)?.clone())
            }
            Self::Glyphs => Change::Glyphs(meaning(GLYPHS, text)?),
            Self::Coordinates => Change::Coordinates(meaning(COORDINATES, text)?),
            Self::Animations => Change::Animations(meaning(SWITCH, text)?),
            Self::Guide if is_auto => Change::Guide(Guide::Auto),
            Self::Guide if meaning(SWITCH, text)? => Change::Guide(Guide::On),
            Self::Guide => Change::Guide(Guide::Off),
        })
    }

    /// The values that [`read`](Self::read) takes, for a person.
    pub(super) fn allowed(self, themes: &[String]) -> Phrase {
        match self {
            Self::Difficulty | Self::GameDifficulty(_) => tr!(
                "config.allowed_levels",
                least = Difficulty::BEGINNER.level(),
                most = Difficulty::EXPERT.level(),
                names = listed(&Difficulty::NAMED),
            ),
            Self::ThinkMs => numbers(&Settings::THINK_MS),
            Self::Threads => numbers(&Settings::THREADS),
            Self::Lines => numbers(&LINES_TO_WIN),
            Self::First(_) => listed(FIRST),
            Self::Hidden | Self::Animations => "true, false".to_phrase(),
            Self::Size => tr!(
                "config.allowed_sizes",
                least = Settings::BOARD_SIDES.start(),
                most = Settings::BOARD_SIDES.end(),
            ),
            Self::Rule => quoted(Rule::VARIANTS),
            Self::Language => quoted([AUTO].into_iter().chain(Language::ALL.map(Language::tag))),
            Self::Theme => quoted(themes),
            Self::Glyphs => listed(GLYPHS),
            Self::Coordinates => listed(COORDINATES),
            Self::Guide => format!("\"{AUTO}\", true, false").to_phrase(),
        }
    }

    /// The value as the file writes it; `None` where the key is left out.
    pub(super) fn value(self, settings: &Settings) -> Option<Value> {
        let display = &settings.display;
        Some(match self {
            Self::Difficulty => level_value(settings.difficulty),
            Self::ThinkMs => i64::from(settings.think_ms).into(),
            Self::Threads => (settings.threads as i64).into(),
            Self::GameDifficulty(game) => level_value(settings.own_difficulty(game)?),
            Self::First(game) => word(FIRST, settings.first(game))?,
            Self::Lines => i64::from(settings.bingo.lines).into(),
            Self::Hidden => settings.bingo.hidden.into(),
            Self::Size => match settings.gomoku.size {
                size if size.rows() == size.columns() => i64::from(size.rows()).into(),
                size => size.to_string().into(),
            },
            Self::Rule => settings.gomoku.rule.to_string().into(),
            Self::Language => display.language.map_or(AUTO, Language::tag).into(),
            Self::Theme => display.theme.as_str().into(),
            Self::Glyphs => word(GLYPHS, display.glyphs)?,
            Self::Coordinates => word(COORDINATES, display.coordinates)?,
            Self::Animations => display.animations.into(),
            Self::Guide => match settings.guide {
                Guide::Auto => AUTO.into(),
                guide => (guide == Guide::On).into(),
            },
        })
    }
}

impl From<&Change> for Key {
    fn from(change: &Change) -> Self {
        match *change {
            Change::Difficulty(_) => Self::Difficulty,
            Change::GameDifficulty(game, _) => Self::GameDifficulty(game),
            Change::ThinkMs(_) => Self::ThinkMs,
            Change::Threads(_) => Self::Threads,
            Change::Lines(_) => Self::Lines,
            Change::Hidden(_) => Self::Hidden,
            Change::First(game, _) => Self::First(game),
            Change::Size(_) => Self::Size,
            Change::Rule(_) => Self::Rule,
            Change::Language(_) => Self::Language,
            Change::Theme(_) => Self::Theme,
            Change::Glyphs(_) => Self::Glyphs,
            Change::Coordinates(_) => Self::Coordinates,
            Change::Animations(_) => Self::Animations,
            Change::Guide(_) => Self::Guide,
        }
    }
}

verbatim!(Key);

impl Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.table(), self.name())
    }
}

fn scalar_text(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.value().clone()),
        Value::Integer(number) => Some(number.value().to_string()),
        Value::Float(number) => Some(number.value().to_string()),
        Value::Boolean(switch) => Some(switch.value().to_string()),
        _ => None,
    }
}

fn number_in<T: FromStr + PartialOrd>(range: RangeInclusive<T>, text: &str) -> Option<T> {
    text.parse().ok().filter(|number| range.contains(number))
}

fn is_playable(size: &Size) -> bool {
    let sides = [size.rows(), size.columns()];
    sides
        .iter()
        .all(|side| Settings::BOARD_SIDES.contains(side))
}

fn meaning<T: Copy>(words: &Words<T>, text: &str) -> Option<T> {
    let found = words
        .iter()
        .find(|(word, _)| word.eq_ignore_ascii_case(text));
    found.map(|&(_, meaning)| meaning)
}

fn word<T: PartialEq>(words: &Words<T>, wanted: T) -> Option<Value> {
    let found = words.iter().find(|(_, meaning)| *meaning == wanted);
    found.map(|&(word, _)| word.into())
}

fn level_value(level: Difficulty) -> Value {
    word(&Difficulty::NAMED, level).unwrap_or_else(|| i64::from(level.level()).into())
}

fn numbers(range: &RangeInclusive<impl ToPhrase>) -> Phrase {
    tr!(
        "config.allowed_numbers",
        least = range.start(),
        most = range.end()
    )
}

fn listed<T>(words: &Words<T>) -> Phrase {
    quoted(words.iter().map(|(word, _)| word))
}

fn quoted(words: impl IntoIterator<Item = impl Display>) -> Phrase {
    let words: Vec<_> = words
        .into_iter()
        .map(|word| format!("\"{word}\""))
        .collect();
    Phrase::list(words, ", ")
}
