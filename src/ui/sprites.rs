//! The boards, pieces and faces as separate pictures, from which the web page is put together.

use std::sync::LazyLock;

use ratatui::layout::{Rect, Size};
use ratatui::style::Color;

use super::Themes;
use super::animation::Animations;
use super::boards::gomoku::{marks, picture};
use super::boards::{self, Mark, Scene, Sign};
use super::drawing::{Drawing, Fonts, middle_of, png};
use super::look::Look;
use super::widgets::face;
use crate::games::gomoku::{self, Gomoku, Rule, Stone};
use crate::games::tictactoe::{self, TicTacToe};
use crate::games::{self, AnyGame, GameKind, Point, Seat, Visibility};
use crate::referee::Difficulty;
use crate::store::Settings;

/// The distance between two lines of a Gomoku board, and the side of a piece, in pixels.
const PITCH: u16 = 40;

/// The two themes that a device chooses between.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Scheme {
    Light,
    Dark,
}

impl Scheme {
    fn look(self) -> Look {
        static LOOKS: LazyLock<[Look; 2]> = LazyLock::new(|| {
            [Scheme::Light, Scheme::Dark].map(|scheme| {
                let mut display = Settings::default().display;
                display.theme = scheme.to_string();
                let mut look = Look::for_export(&display, &Themes::built_in());
                look.numbers = false;
                look
            })
        });
        LOOKS[self as usize]
    }

    /// Each colour of the theme by its key, as in `#14161f`.
    pub(crate) fn colours(self) -> impl Iterator<Item = (&'static str, String)> {
        self.look()
            .theme
            .colours()
            .into_iter()
            .map(|(key, colour)| (key, colour.to_string()))
    }

    /// Every stone, mark and sign, by name.
    pub(crate) fn pieces(self) -> Vec<(String, Drawing)> {
        let (theme, size) = (self.look().theme, Size::new(PITCH, PITCH));
        let (centre, pitch) = (middle_of(size.into()), f32::from(PITCH));
        let mut pieces = Vec::new();
        let mut add = |name: String, sketch: &dyn Fn(&mut Drawing)| {
            let mut drawing = Drawing::new(size, Color::Reset);
            sketch(&mut drawing);
            pieces.push((name, drawing));
        };
        let radius = pitch * picture::STONE_RADIUS;
        for (name, stone) in [("black", Stone::Black), ("white", Stone::White)] {
            add(format!("{name}-stone"), &|drawing| {
                picture::sketch_stone(drawing, centre, radius, stone, &theme)
            });
        }
        for (name, sign) in [
            ("hint", Sign::Hint),
            ("foul", Sign::Foul),
            ("warning", Sign::Warning),
        ] {
            add(format!("{name}-sign"), &|drawing| {
                picture::sketch_sign(drawing, centre, radius, sign, &theme)
            });
        }
        for (name, mark) in [("x", tictactoe::Mark::X), ("o", tictactoe::Mark::O)] {
            let position = AnyGame::from(TicTacToe::new(mark)).view(Visibility::Everything);
            for (side, home) in [("home", Seat::First), ("guest", Seat::Second)] {
                let scene = Scene {
                    home,
                    ..Scene::of(&position)
                };
                add(format!("{name}-{side}"), &|drawing| {
                    boards::sketch_badge(
                        drawing,
                        (centre, pitch * 0.34),
                        &scene,
                        Seat::First,
                        &theme,
                    )
                });
            }
        }
        pieces
    }

    /// An empty Gomoku board. Its outer lines are 1.1 pitches from the edge.
    pub(crate) fn gomoku_board(self, size: games::Size) -> Drawing {
        let side = |lines: u8| {
            PITCH * u16::from(lines - 1) + (2.0 * picture::MARGIN * f32::from(PITCH)).round() as u16
        };
        let game = Gomoku::new(gomoku::Setup::new(size, Rule::Freestyle));
        self.board(
            game.into(),
            Size::new(side(size.columns()), side(size.rows())),
        )
    }

    /// An empty Tic-Tac-Toe board. Its squares are 0.15 of their side from the edge.
    pub(crate) fn tictactoe_board(self) -> Drawing {
        self.board(
            TicTacToe::new(tictactoe::Mark::X).into(),
            Size::new(330, 330),
        )
    }

    fn board(self, game: AnyGame, size: Size) -> Drawing {
        let (mut drawing, position) = (
            Drawing::new(size, Color::Reset),
            game.view(Visibility::Everything),
        );
        boards::sketch(
            &mut drawing,
            size.into(),
            &Scene::of(&position),
            &self.look(),
        );
        drawing
    }
}

/// An opponent's face as a PNG, with one pixel for each of its own.
pub(crate) fn face(level: Difficulty) -> Vec<u8> {
    let mut drawing = Drawing::new(Size::new(face::WIDTH, 2 * face::HEIGHT), Color::Reset);
    for (x, y, colour) in face::pixels_of(level) {
        drawing.block(Rect::new(x, y, 1, 1), 0.0, colour);
    }
    let pixels = drawing.render(drawing.size.into(), &Fonts::built_in());
    png(
        &pixels.expect("a face is not empty"),
        ::png::Compression::Fast,
    )
}

/// What stands on each point of a Gomoku board that shows something.
pub(crate) fn gomoku_marks(game: &Gomoku, scene: &Scene) -> Vec<(Point, Mark)> {
    marks::marks(game, scene, &Scheme::Light.look(), &Animations::default())
}

/// A game that has just been won.
pub(crate) fn sample(game: GameKind) -> games::AnyView {
    boards::won_sample(game)
}
