//! The Gomoku board in characters: wood, grid and coordinates.

use ratatui::layout::{Position, Rect};
use ratatui::style::{Modifier, Style};

use super::layout::Labels;
use super::marks::marks;
use super::{Layout, blocks, column_label, is_star_point, row_label, symbols, zone_colour};
use crate::app::Input;
use crate::games::gomoku::Gomoku;
use crate::games::{self, Point};
use crate::keys::{DOWN, LEFT, RIGHT, UP};
use crate::ui::boards::Scene;
use crate::ui::canvas::Canvas;

pub(super) fn draw(canvas: &mut Canvas, area: Rect, game: &Gomoku, scene: &Scene) {
    let (board, place) = (game.size(), area.as_size());
    let layout = &Layout::fit(board, place, &canvas.look, scene);
    canvas.fill(area, canvas.theme.wood);
    for point in layout.points() {
        let at = layout.place(area, point);
        let is_allowed = scene
            .zone
            .map(|reach| point.distance(board.centre()) <= reach);
        match (is_allowed, canvas.look.can_shade()) {
            (Some(false), false) => _ = canvas.put(at.x, at.y, "·", canvas.theme.grid),
            _ => draw_lines(canvas, at, layout, board, point),
        }
        if is_allowed == Some(true) && canvas.look.can_shade() {
            canvas.restyle(
                layout.area_around(at),
                Style::new().bg(zone_colour(&canvas.theme)),
            );
        }
        if scene.cursor.is_some() {
            canvas.target(layout.area_around(at), Input::Move(point.into()));
        }
    }
    if layout.labels != Labels::None {
        draw_coordinates(canvas, area, layout, board, scene);
        draw_scroll_arrows(canvas, area, layout, board);
    }

    let place = |point| layout.shows(point).then(|| layout.place(area, point));
    let marks = marks(game, scene, &canvas.look, canvas.animations()).into_iter();
    let marks: Vec<_> = marks
        .filter_map(|(point, mark)| Some((place(point)?, mark)))
        .collect();
    let cursor = scene
        .cursor
        .and_then(|(point, seat)| Some((place(point)?, game.stone_of(seat))));
    match canvas.look.can_shade() {
        true => blocks::draw(canvas, layout, &marks, cursor),
        false => symbols::draw(canvas, layout, &marks, cursor.map(|(at, _)| at)),
    }
}

/// A point's crossing, and the lines from it to the right and down.
fn draw_lines(
    canvas: &mut Canvas,
    at: Position,
    layout: &Layout,
    board: games::Size,
    point: Point,
) {
    const CROSSINGS: [[&str; 3]; 3] = [["┌", "┬", "┐"], ["├", "┼", "┤"], ["└", "┴", "┘"]];
    let (theme, pitch) = (canvas.theme, layout.pitch);
    let faint = if theme.is_colourless() {
        Style::new().dim()
    } else {
        Style::from(theme.grid)
    };
    let is_star = is_star_point(board, point);
    let goes_right = point.column + 1 < board.columns();
    let goes_down = point.row + 1 < board.rows();
    if pitch.height == 1 && !canvas.look.can_shade() {
        // Draw no lines between the points, since the cursor's brackets go there.
        canvas.put(at.x, at.y, if is_star { "+" } else { "·" }, faint);
    } else if layout.is_between_cells {
        // No common character has a line along two edges, so the horizontal line is a text
        // attribute.
        let level = if pitch.height == 1 {
            Modifier::CROSSED_OUT
        } else {
            Modifier::UNDERLINED
        };
        // The lines run along the right of a point's cell, and also its bottom if a point has two
        // rows.
        let is_tall = pitch.height > 1;
        let first = at.x + u16::from(point.column == 0 && is_tall);
        let end = at.x
            + if goes_right {
                pitch.width + 1
            } else {
                1 + u16::from(!is_tall)
            };
        canvas.restyle(
            Rect::new(first, at.y, end - first, 1),
            faint.add_modifier(level),
        );
        let top = at.y + u16::from(point.row == 0 && is_tall);
        for y in top..at.y + if goes_down { pitch.height } else { 1 } {
            canvas.put(at.x, y, "▕", faint);
        }
        if is_star {
            canvas.restyle(Rect::new(at.x, at.y, 2, pitch.height), theme.ink);
        }
    } else {
        let third = |at: u8, goes_on: bool| if at == 0 { 0 } else { 2 - usize::from(goes_on) };
        match is_star {
            true => canvas.put(at.x, at.y, "╋", faint.fg(theme.ink)),
            false => canvas.put(
                at.x,
                at.y,
                CROSSINGS[third(point.row, goes_down)][third(point.column, goes_right)],
                faint,
            ),
        };
        for x in (at.x + 1..at.x + pitch.width).filter(|_| goes_right) {
            canvas.put(x, at.y, "─", faint);
        }
        for y in (at.y + 1..at.y + pitch.height).filter(|_| goes_down) {
            canvas.put(at.x, y, "│", faint);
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
    let (theme, is_around) = (canvas.theme, layout.labels == Labels::Around);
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
        let label = row_label(board, row, canvas.look.coordinates);
        let style = style(cursor.is_some_and(|cursor| cursor.row == row));
        canvas.put(area.x + 3 - label.len() as u16, lowest, &label, style);
        if is_around {
            canvas.put(area.right().saturating_sub(3), lowest, &label, style);
        }
    }
    for column in layout.columns.clone() {
        let x = layout.place(area, Point::new(layout.rows.start, column)).x;
        let style = style(cursor.is_some_and(|cursor| cursor.column == column));
        canvas.put(x, area.y, &column_label(column), style);
        if is_around && lowest + 1 < area.bottom() {
            canvas.put(x, area.bottom() - 1, &column_label(column), style);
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
