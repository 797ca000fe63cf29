//! The Gomoku board: wood, grid and coordinates.

mod layout;
mod points;

use layout::Layout;
use ratatui::layout::{Rect, Size};
use ratatui::style::Style;

use super::Scene;
use crate::app::Input;
use crate::app::keys::{DOWN, LEFT, RIGHT, UP};
use crate::games::gomoku::Gomoku;
use crate::games::{self, AnyMove, Point};
use crate::store::Coordinates;
use crate::ui::canvas::Canvas;

/// Star points stand this far in from the edges, on boards of at least that side.
const STAR_INSET: u8 = 3;
const SMALLEST_STARRED_SIDE: u8 = 11;

fn layout(canvas: &Canvas, game: &Gomoku, scene: &Scene, room: Size) -> Layout {
    let marked = scene
        .line
        .first()
        .copied()
        .or(scene.last)
        .and_then(|mv| Point::try_from(mv).ok());
    let focus = scene
        .cursor
        .map(|(point, _)| point)
        .or(marked)
        .unwrap_or(game.size().centre());
    Layout::fit(game.size(), room, &canvas.look, scene.bare, focus)
}

pub(super) fn measure(canvas: &Canvas, game: &Gomoku, scene: &Scene, room: Size) -> Size {
    layout(canvas, game, scene, room).size
}

pub(super) fn draw(canvas: &mut Canvas, area: Rect, game: &Gomoku, scene: &Scene) {
    let layout = layout(canvas, game, scene, area.as_size());
    canvas.fill(area, canvas.theme.wood);
    for point in layout.points() {
        draw_empty_point(canvas, area, &layout, game.size(), point);
        if scene.cursor.is_some() {
            canvas.target(
                layout.surroundings(layout.place(area, point)),
                Input::Move(AnyMove::Place(point)),
            );
        }
    }
    if !scene.bare {
        draw_coordinates(canvas, area, &layout, game.size(), scene);
        draw_scroll_arrows(canvas, area, &layout, game.size());
    }
    points::draw(canvas, area, &layout, game, scene);
}

fn is_star_point(board: games::Size, point: Point) -> bool {
    let is_inset = |at: u8, side: u8| {
        side >= SMALLEST_STARRED_SIDE && (at == STAR_INSET || at == side - 1 - STAR_INSET)
    };
    let has_centre = board.rows() % 2 == 1 && board.columns() % 2 == 1;
    has_centre && point == board.centre()
        || is_inset(point.row, board.rows()) && is_inset(point.column, board.columns())
}

fn draw_empty_point(
    canvas: &mut Canvas,
    area: Rect,
    layout: &Layout,
    board: games::Size,
    point: Point,
) {
    const CROSSINGS: [[&str; 3]; 3] = [["┌", "┬", "┐"], ["├", "┼", "┤"], ["└", "┴", "┘"]];
    let at = layout.place(area, point);
    let faint = if canvas.theme.is_colourless() {
        Style::new().dim()
    } else {
        Style::from(canvas.theme.grid)
    };
    let is_star = is_star_point(board, point);
    if !layout.has_grid() {
        canvas.put(at.x, at.y, if is_star { "+" } else { "·" }, faint);
        return;
    }
    let third = |at: u8, side: u8| {
        if at == 0 {
            0
        } else {
            1 + usize::from(at + 1 == side)
        }
    };
    let crossing = CROSSINGS[third(point.row, board.rows())][third(point.column, board.columns())];
    let (symbol, style) = if is_star {
        ("╋", faint.fg(canvas.theme.ink))
    } else {
        (crossing, faint)
    };
    canvas.put(at.x, at.y, symbol, style);
    if point.column + 1 < board.columns() {
        canvas.put(
            at.x + 1,
            at.y,
            &"─".repeat(usize::from(layout.pitch.width - 1)),
            faint,
        );
    }
    if point.row + 1 < board.rows() {
        for below in 1..layout.pitch.height {
            canvas.put(at.x, at.y + below, "│", faint);
        }
    }
}

fn draw_coordinates(
    canvas: &mut Canvas,
    area: Rect,
    layout: &Layout,
    board: games::Size,
    scene: &Scene,
) {
    let theme = canvas.theme;
    let cursor = scene.cursor.map(|(point, _)| point);
    let style = |is_current: bool| {
        if is_current {
            Style::from(theme.cursor).bold().underlined()
        } else {
            Style::from(theme.ink)
        }
    };
    let mut lowest = area.y;
    for row in layout.rows.clone() {
        lowest = layout.place(area, Point::new(row, layout.columns.start)).y;
        let label = match canvas.look.coordinates {
            Coordinates::Standard => (board.rows() - row).to_string(),
            Coordinates::Letters => char::from(b'A' + row).to_string(),
        };
        let style = style(cursor.is_some_and(|cursor| cursor.row == row));
        canvas.put(area.x + 3 - label.len() as u16, lowest, &label, style);
        canvas.put(area.right().saturating_sub(3), lowest, &label, style);
    }
    for column in layout.columns.clone() {
        let x = layout.place(area, Point::new(layout.rows.start, column)).x;
        let (label, style) = (
            char::from(b'a' + column).to_string(),
            style(cursor.is_some_and(|cursor| cursor.column == column)),
        );
        canvas.put(x, area.y, &label, style);
        if lowest + 1 < area.bottom() {
            canvas.put(x, area.bottom() - 1, &label, style);
        }
    }
}

/// Shows where the board goes on beyond the window, and lets the mouse follow it there.
fn draw_scroll_arrows(canvas: &mut Canvas, area: Rect, layout: &Layout, board: games::Size) {
    let right = area.right().saturating_sub(3);
    for (goes_on, x, arrow, action) in [
        (layout.columns.start > 0, area.x + 1, "◂", LEFT),
        (layout.rows.start > 0, area.x + 2, "▲", UP),
        (layout.rows.end < board.rows(), right, "▼", DOWN),
        (layout.columns.end < board.columns(), right + 1, "▸", RIGHT),
    ] {
        if goes_on {
            canvas.put(x, area.y, arrow, canvas.theme.ink);
            canvas.target(Rect::new(x, area.y, 1, 1), Input::Action(action));
        }
    }
}
