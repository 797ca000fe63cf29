//! A game as a picture to share: the players, the board with its moves numbered, and the result.

use ratatui::layout::{Rect, Size};

use super::Themes;
use super::boards::{self, Scene};
use super::drawing::{Drawing, xy};
use super::look::Look;
use super::widgets::labels;
use crate::games::{BoardView, Seat};
use crate::referee::Record;
use crate::store::Settings;
use crate::text::wrap::elide;
use crate::text::{Phrase, ToPhrase, joined};

// The width of the picture, in pixels.
const WIDTH: u16 = 1200;
const MARGIN: u16 = 50;
const HEAD: u16 = 130;
const FOOT: u16 = 130;
/// Names are cut to this many columns. A longer one would be shrunk until it was unreadable.
const MAX_NAME: usize = 40;

/// Draws a game for sharing. A card that is still hidden stays face down.
pub(crate) fn poster(record: &Record, settings: &Settings, themes: &Themes) -> Drawing {
    let look = Look::for_export(&settings.display, themes);
    let (theme, language) = (look.theme, settings.language());
    let words = |text: &Phrase| record.kind().words(text).in_language(language).into_owned();
    let mut game = record.preview();
    game.home = Seat::First;
    let for_others = game.clone().for_others();
    let scene = Scene::within(&game, &game.position, game.moves.len());
    let position = &game.position;
    let board = boards::sketch_size(position, WIDTH - 2 * MARGIN);
    let mut drawing = Drawing::new(
        Size::new(WIDTH, HEAD + board.height + FOOT),
        theme.background,
    );
    let place = Rect::new((WIDTH - board.width) / 2, HEAD, board.width, board.height);
    boards::sketch(&mut drawing, place, &scene, &look);

    let width = f32::from(WIDTH);
    for (seat, x) in [(Seat::First, width * 0.25), (Seat::Second, width * 0.75)] {
        let at = xy(x + 26.0, f32::from(HEAD) * 0.55);
        let colour = theme.side(seat == scene.home);
        let name = elide(&words(&for_others.name_in(seat).full), MAX_NAME);
        let taken = drawing.caption(&name, at, 38.0, width * 0.38, colour);
        let centre = at - xy(taken / 2.0 + 42.0, 0.0);
        boards::sketch_badge(&mut drawing, (centre, 20.0), &scene, seat, &theme);
    }
    let verdict = [labels::verdict(&for_others)].into_iter();
    let verdict = Phrase::list(verdict.chain(labels::how_it_ended(&for_others)), " ");
    let variant = position.variant();
    let game = match words(&variant).is_empty() {
        true => record.kind().label(),
        false => joined![record.kind().label(), " · ", variant],
    };
    for (text, below, size, colour) in [
        (verdict, 50.0, 32.0, theme.text),
        (game, 94.0, 24.0, theme.muted),
    ] {
        let at = xy(width / 2.0, f32::from(place.bottom()) + below);
        drawing.caption(&words(&text), at, size, width * 0.92, colour);
    }
    drawing
}
