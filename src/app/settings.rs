//! The settings screen: each change takes effect, and is written, at once.

use strum::VariantArray;

use super::keys::Action;
use super::selection::{Pick, cycle, next_in_order};
use super::{Controller, Input, Next, Selection, Session};
use crate::games::bingo::LINES_TO_WIN;
use crate::games::gomoku::Rule;
use crate::games::{GameKind, Size};
use crate::referee::Difficulty;
use crate::store::{Change, Coordinates, First, GlyphChoice, Guide, Settings};
use crate::text::Language;

const THINK_MS_STEPS: [u32; 10] = [100, 200, 500, 1000, 1500, 2000, 3000, 5000, 10_000, 30_000];
const THREAD_STEPS: [usize; 8] = [0, 1, 2, 3, 4, 6, 8, 16];

/// One setting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Field {
    Difficulty,
    ThinkTime,
    Threads,
    Guide,
    Language,
    Theme,
    Glyphs,
    Coordinates,
    Animations,
    GameDifficulty(GameKind),
    First(GameKind),
    Lines,
    Hidden,
    Size,
    Columns,
    Rule,
}

impl Field {
    pub(crate) const ALL: [Self; 20] = [
        Self::Difficulty,
        Self::ThinkTime,
        Self::Threads,
        Self::Guide,
        Self::Language,
        Self::Theme,
        Self::Glyphs,
        Self::Coordinates,
        Self::Animations,
        Self::GameDifficulty(GameKind::Bingo),
        Self::First(GameKind::Bingo),
        Self::Lines,
        Self::Hidden,
        Self::GameDifficulty(GameKind::TicTacToe),
        Self::First(GameKind::TicTacToe),
        Self::GameDifficulty(GameKind::Gomoku),
        Self::First(GameKind::Gomoku),
        Self::Size,
        Self::Columns,
        Self::Rule,
    ];

    /// The game that the setting belongs to, if only one.
    pub(crate) fn game(self) -> Option<GameKind> {
        match self {
            Self::GameDifficulty(game) | Self::First(game) => Some(game),
            Self::Lines | Self::Hidden => Some(GameKind::Bingo),
            Self::Size | Self::Columns | Self::Rule => Some(GameKind::Gomoku),
            _ => None,
        }
    }

    /// The change that takes the setting one value on, or back.
    pub(super) fn stepped(self, step: isize, settings: &Settings, themes: &[String]) -> Change {
        let display = &settings.display;
        let size = settings.gomoku.size;
        let side = |length| next_in_order(Settings::BOARD_SIDES, length, step);
        let resized = |rows: u8, columns: u8| {
            Change::Size(Size::new(rows.into(), columns.into()).unwrap_or(size))
        };
        match self {
            Self::Difficulty => {
                Change::Difficulty(next_in_order(Difficulty::all(), settings.difficulty, step))
            }
            Self::ThinkTime => {
                Change::ThinkMs(next_in_order(THINK_MS_STEPS, settings.think_ms, step))
            }
            Self::Threads => Change::Threads(next_in_order(THREAD_STEPS, settings.threads, step)),
            Self::Guide => Change::Guide(cycle(
                &[Guide::Auto, Guide::On, Guide::Off],
                &settings.guide,
                step,
            )),
            Self::Language => {
                Change::Language(cycle(&or_none(Language::ALL), &display.language, step))
            }
            Self::Theme => {
                let names: Vec<String> = std::iter::once("auto".to_owned())
                    .chain(themes.to_vec())
                    .collect();
                Change::Theme(cycle(&names, &display.theme, step))
            }
            Self::Glyphs => {
                let choices = [GlyphChoice::Auto, GlyphChoice::Unicode, GlyphChoice::Ascii];
                Change::Glyphs(cycle(&choices, &display.glyphs, step))
            }
            Self::Coordinates => {
                let choices = [Coordinates::Standard, Coordinates::Letters];
                Change::Coordinates(cycle(&choices, &display.coordinates, step))
            }
            Self::Animations => Change::Animations(!display.animations),
            Self::GameDifficulty(game) => Change::GameDifficulty(
                game,
                cycle(
                    &or_none(Difficulty::all()),
                    &settings.own_difficulty(game),
                    step,
                ),
            ),
            Self::First(game) => Change::First(
                game,
                cycle(
                    &[First::Human, First::Computer, First::Random],
                    &settings.first(game),
                    step,
                ),
            ),
            Self::Lines => Change::Lines(next_in_order(LINES_TO_WIN, settings.bingo.lines, step)),
            Self::Hidden => Change::Hidden(!settings.bingo.hidden),
            Self::Size => resized(side(size.rows()), side(size.rows())),
            Self::Columns => resized(size.rows(), side(size.columns())),
            Self::Rule => Change::Rule(cycle(Rule::VARIANTS, &settings.gomoku.rule, step)),
        }
    }
}

fn or_none<T>(values: impl IntoIterator<Item = T>) -> Vec<Option<T>> {
    std::iter::once(None)
        .chain(values.into_iter().map(Some))
        .collect()
}

#[derive(Default)]
pub(crate) struct SettingsForm {
    pub(crate) selection: Selection,
}

impl SettingsForm {
    pub(crate) fn field(&self) -> Field {
        Field::ALL[self.selection.row()]
    }
}

impl Controller for SettingsForm {
    fn handle(&mut self, input: Input, session: &mut Session) -> Next {
        let before = self.selection;
        let step = match self.selection.handle(&input, Field::ALL.len()) {
            Some(Pick::Adjusted(step)) => step,
            // A first click only selects, so that the mouse can read about a setting unharmed.
            Some(Pick::Chosen) if self.selection == before => 1,
            _ if input == Input::Action(Action::Back) => return Next::Back,
            _ => return Next::Stay,
        };
        session.change_setting(
            self.field()
                .stepped(step, &session.settings, &session.themes),
        );
        Next::Stay
    }
}
