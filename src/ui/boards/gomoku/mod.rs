//! The Gomoku board: a picture where the terminal shows them, or else the best that its characters
//! allow.

mod blocks;
mod characters;
mod layout;
pub(in crate::ui) mod marks;
pub(in crate::ui) mod picture;
mod symbols;

use layout::Layout;
pub(super) use picture::{sketch, sketch_size, sketch_stone};
use ratatui::layout::{Rect, Size};
use ratatui::style::Color;
pub(super) use symbols::symbol;

use super::{BoardRole, Scene};
use crate::games::gomoku::{Gomoku, Stone};
use crate::games::{self, Point};
use crate::store::Coordinates;
use crate::ui::canvas::Canvas;
use crate::ui::look::{Theme, mix};

/// Star points are this many lines in from the edges.
const STAR_INSET: u8 = 3;
const MIN_STARRED_SIDE: u8 = 11;

pub(super) fn measure(canvas: &Canvas, game: &Gomoku, scene: &Scene, room: Size) -> Size {
    match picture_fit(canvas, game, scene, room) {
        Some((cells, _)) => cells,
        None => Layout::fit(game.size(), room, &canvas.look, scene).size,
    }
}

pub(super) fn draw(canvas: &mut Canvas, area: Rect, game: &Gomoku, scene: &Scene) {
    match picture_fit(canvas, game, scene, area.as_size()) {
        Some((_, cell)) => picture::draw(canvas, area, cell, game, scene),
        None => characters::draw(canvas, area, game, scene),
    }
}

/// The size in cells of a picture that fits `room`, and the size of a cell in pixels.
fn picture_fit(canvas: &Canvas, game: &Gomoku, scene: &Scene, room: Size) -> Option<(Size, Size)> {
    let cell = canvas
        .look
        .picture_cell
        .filter(|_| scene.role == BoardRole::Main)?;
    Some((picture::measure(game, room, cell)?, cell))
}

pub(crate) fn colour(theme: &Theme, stone: Stone) -> Color {
    match stone {
        Stone::Black => theme.black,
        Stone::White => theme.white,
    }
}

/// The colour of the square in which the next stone must be placed.
fn zone_colour(theme: &Theme) -> Color {
    mix(theme.wood, theme.white, 0.42)
}

fn is_star_point(board: games::Size, point: Point) -> bool {
    let is_inset = |at: u8, side: u8| {
        side >= MIN_STARRED_SIDE && (at == STAR_INSET || at == side - 1 - STAR_INSET)
    };
    let has_centre = board.rows() % 2 == 1 && board.columns() % 2 == 1;
    has_centre && point == board.centre()
        || is_inset(point.row, board.rows()) && is_inset(point.column, board.columns())
}

fn row_label(board: games::Size, row: u8, coordinates: Coordinates) -> String {
    match coordinates {
        Coordinates::Standard => (board.rows() - row).to_string(),
        Coordinates::Letters => char::from(b'A' + row).to_string(),
    }
}

fn column_label(column: u8) -> String {
    char::from(b'a' + column).to_string()
}
