//! The Tic-Tac-Toe board as a picture.

use ratatui::layout::Rect;
use ratatui::style::Color;

use crate::games::Point;
use crate::games::tictactoe::{Mark, SIZE, TicTacToe};
use crate::ui::boards::Scene;
use crate::ui::drawing::{Drawing, Xy, middle_of, xy};
use crate::ui::look::Look;

pub(crate) fn sketch(
    drawing: &mut Drawing,
    pixels: Rect,
    game: &TicTacToe,
    scene: &Scene,
    look: &Look,
) {
    let (theme, pitch) = (look.theme, f32::from(pixels.width) / 3.3);
    // Converts an offset in squares from the middle one into pixels.
    let at = |right: f32, down: f32| middle_of(pixels) + xy(right * pitch, down * pitch);
    let square = |point: Point| at(f32::from(point.column) - 1.0, f32::from(point.row) - 1.0);
    for rule in [-0.5, 0.5] {
        drawing.line(
            &[at(rule, -1.45), at(rule, 1.45)],
            pitch * 0.025,
            theme.border,
        );
        drawing.line(
            &[at(-1.45, rule), at(1.45, rule)],
            pitch * 0.025,
            theme.border,
        );
    }
    for (offset, (letter, number)) in [(-1.0, ('a', 3)), (0.0, ('b', 2)), (1.0, ('c', 1))] {
        drawing.label(letter, at(offset, 1.57), pitch * 0.11, theme.muted);
        drawing.label(number, at(-1.57, offset), pitch * 0.11, theme.muted);
    }
    for point in SIZE.points() {
        if let Some(seat) = game.owner(point) {
            let (mark, colour) = (game.mark_of(seat), theme.side(seat == scene.home));
            sketch_mark(drawing, square(point), pitch * 0.27, mark, colour);
        }
        if let Some(number) = scene.number(point, look) {
            drawing.label(
                number,
                square(point) + xy(0.0, pitch * 0.4),
                pitch * 0.12,
                theme.text,
            );
        }
    }
    for [first, _, last] in game.winning_lines() {
        let ends = [first, last].map(square);
        drawing.strike(ends, 1.0, pitch * 0.05, theme.star, theme.background);
    }
}

pub(crate) fn sketch_mark(
    drawing: &mut Drawing,
    centre: Xy,
    radius: f32,
    mark: Mark,
    colour: Color,
) {
    match mark {
        Mark::O => drawing.ring(centre, radius, radius * 0.33, colour),
        Mark::X => drawing.cross(centre, radius * 0.88, radius * 0.33, colour),
    }
}
