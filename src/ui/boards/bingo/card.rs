//! One card: its frame, its tiles, and a stroke through each full line.

use ratatui::layout::{Margin, Rect};
use ratatui::style::{Color, Style};

use super::tile::Tile;
use super::{Strike, TileSpacing, strikes};
use crate::app::Input;
use crate::games::Seat;
use crate::games::bingo::{Card, View};
use crate::text::joined;
use crate::ui::boards::{Scene, seat_colour};
use crate::ui::canvas::{Canvas, centre, row};
use crate::ui::pixels::pixels_of;
use crate::ui::widgets::labels;

pub(super) fn draw(
    canvas: &mut Canvas,
    area: Rect,
    pitch: TileSpacing,
    view: &View,
    scene: &Scene,
    seat: Seat,
) {
    draw_frame(canvas, area, pitch, view, scene, seat);
    let card = view.card(seat);
    let place = |cell| pitch.tile(area, cell);
    let tile = |cell| {
        (
            place(cell),
            Tile::of(canvas, view, scene, (seat, cell), pitch),
        )
    };
    let tiles: Vec<_> = Card::SIZE.points().map(tile).collect();
    let is_painted = pitch.is_large() && canvas.look.can_shade();
    for (place, tile) in &tiles {
        tile.draw_ground(canvas, *place, is_painted);
        if is_painted {
            tile.draw_as_pixels(canvas, *place);
        }
    }
    if let Some(card) = card.filter(|_| pitch.is_spaced()) {
        for Strike { ends, colour } in strikes(card, view, &canvas.theme) {
            match canvas.look.can_shade() {
                true => paint_strike(canvas, ends.map(place), is_painted, colour),
                false => write_strike(canvas, ends.map(place), colour.into()),
            }
        }
    }
    for (cell, (place, tile)) in Card::SIZE.points().zip(&tiles) {
        match is_painted {
            true => tile.write_notes(canvas, *place),
            false => tile.draw_as_text(canvas, *place),
        }
        if let Some(card) = card.filter(|_| scene.cursor.is_some()) {
            canvas.target(*place, Input::Move(card.number_at(cell).into()));
        }
    }
}

fn draw_frame(
    canvas: &mut Canvas,
    card: Rect,
    pitch: TileSpacing,
    view: &View,
    scene: &Scene,
    seat: Seat,
) {
    let colour = seat_colour(canvas, seat, scene.home);
    let name = &scene.names[seat];
    let has_turn =
        !scene.revealed && canvas.width(name) > 0 && !scene.is_bare() && view.to_move() == seat;
    let (title, border) = match has_turn {
        true => (joined!["▸ ", name], colour),
        false => (name.clone(), canvas.theme.border),
    };
    canvas.framed(card, &title, border, Style::from(colour).bold());
    if let Some(clock_displays) = &scene.clock_displays {
        clock_displays[seat].draw(canvas, row(card, 0).inner(Margin::new(1, 0)));
    }
    if !pitch.is_spaced() || scene.is_bare() {
        return;
    }
    let progress = labels::card_progress(view, seat, scene.revealed);
    let foot = row(card, card.height - 1).inner(Margin::new(1, 0));
    canvas.text_right(foot, joined![' ', progress, ' '], canvas.theme.muted);
}

/// Paints the stroke through a full line, from the outer edge of one end tile to that of the other.
fn paint_strike(canvas: &mut Canvas, [first, last]: [Rect; 2], is_painted: bool, colour: Color) {
    // A written tile is a row of text, and the stroke must cover both halves of that.
    let is_diagonal = first.x != last.x && first.y != last.y;
    let (width, height) = if is_painted {
        (1 + u16::from(is_diagonal), 1)
    } else {
        (1, 2)
    };
    let overshoot = if is_painted {
        first.width as i16 / 2
    } else {
        1
    };
    let brush = |tile| centre(pixels_of(tile), width, height);
    canvas.strike([first, last].map(brush), overshoot, colour);
}

/// Draws the stroke in characters, from the middle of one end tile to that of the other.
fn write_strike(canvas: &mut Canvas, [first, last]: [Rect; 2], style: Style) {
    let across = i32::from(last.x) - i32::from(first.x);
    let down = i32::from(last.y - first.y);
    let (symbol, steps) = match (across.signum(), down) {
        (_, 0) => ("━", across),
        (0, _) => ("┃", down),
        (1, _) => ("╲", down),
        _ => ("╱", down),
    };
    for step in 0..=(steps as f32 * canvas.animations().strike_progress()) as i32 {
        let x = i32::from(first.x + first.width / 2) + across * step / steps;
        let y = i32::from(first.y + first.height / 2) + down * step / steps;
        canvas.put(x as u16, y as u16, symbol, style.bold().not_reversed());
    }
}
