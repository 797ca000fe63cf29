//! The two cards as a picture.

use std::f32::consts::TAU;

use ratatui::layout::{Margin, Rect, Size};
use ratatui::style::Color;

use super::{Strike, WORD, strikes};
use crate::games::bingo::{Card, View};
use crate::games::{AnyMove, Point, Seat};
use crate::ui::boards::Scene;
use crate::ui::drawing::{Drawing, Xy, middle_of, tint, xy};
use crate::ui::look::Theme;

/// The width of both cards and the gap between them, in tiles.
const TILES_ACROSS: u16 = 11;

pub(crate) fn sketch_size(width: u16) -> Size {
    let pitch = width / TILES_ACROSS;
    Size::new(TILES_ACROSS * pitch, 6 * pitch)
}

pub(crate) fn sketch(
    drawing: &mut Drawing,
    pixels: Rect,
    view: &View,
    scene: &Scene,
    theme: &Theme,
) {
    let pitch = pixels.width / TILES_ACROSS;
    for (x, seat) in [(0, scene.home), (6 * pitch, scene.home.other())] {
        let card = Rect::new(pixels.x + x, pixels.y, 5 * pitch, 6 * pitch);
        sketch_card(drawing, card, view, scene, seat, theme);
    }
}

fn sketch_card(
    drawing: &mut Drawing,
    area: Rect,
    view: &View,
    scene: &Scene,
    seat: Seat,
    theme: &Theme,
) {
    let (pitch, colour) = (area.width / 5, theme.side(seat == scene.home));
    let (unit, gap) = (f32::from(pitch), Margin::new(pitch / 24, pitch / 24));
    let square = |row: u16, column: u16| {
        Rect::new(area.x + column * pitch, area.y + row * pitch, pitch, pitch).inner(gap)
    };
    drawing.block(square(0, 0).union(square(0, 4)), unit / 6.0, colour);
    for (column, letter) in (0..).zip(WORD.chars()) {
        drawing.label(
            letter,
            middle_of(square(0, column)),
            unit * 0.62,
            theme.background,
        );
    }

    let place = |cell: Point| square(u16::from(cell.row) + 1, cell.column.into());
    let Some(card) = view.card(seat) else {
        for cell in Card::SIZE.points() {
            drawing.block(place(cell), unit / 6.0, theme.tile);
            drawing.label('?', middle_of(place(cell)), unit * 0.4, theme.border);
        }
        return;
    };
    let order = |cell| {
        scene
            .moves
            .iter()
            .position(|&call| call == AnyMove::from(card.number_at(cell)))
    };
    for cell in Card::SIZE.points() {
        let colour = order(cell).map_or(theme.tile, |_| theme.called);
        drawing.block(place(cell), unit / 6.0, colour);
    }
    for Strike { ends, colour } in strikes(card, view, theme) {
        drawing.line(
            &ends.map(|end| middle_of(place(end))),
            unit * 0.56,
            tint(colour, 0.4),
        );
    }
    for cell in Card::SIZE.points() {
        let at = middle_of(place(cell));
        drawing.label(card.number_at(cell), at, unit * 0.42, theme.text);
        if let Some(index) = order(cell) {
            sketch_star(
                drawing,
                at + xy(unit * 0.3, -unit * 0.3),
                unit * 0.12,
                theme.star,
            );
            drawing.label(
                index + 1,
                at + xy(-unit * 0.3, -unit * 0.31),
                unit * 0.16,
                theme.muted,
            );
        }
    }
}

pub(crate) fn sketch_star(drawing: &mut Drawing, centre: Xy, radius: f32, colour: Color) {
    let corner = |index: usize| {
        let reach = radius * [1.0, 0.44][index % 2];
        let (sine, cosine) = (index as f32 * TAU / 10.0).sin_cos();
        centre + xy(reach * sine, -reach * cosine)
    };
    drawing.polygon(&std::array::from_fn::<_, 10, _>(corner), colour);
}
