//! Gomoku stones: one character, or a shaded disc of half blocks.

use ratatui::layout::{Position, Rect};
use ratatui::style::Color;

use crate::games::gomoku::Stone;
use crate::ui::canvas::Canvas;
use crate::ui::look::{Glyphs, mix};
use crate::ui::pixels::coverage;

/// The wood left between a stone and the edge of its cell, in pixels.
const CLEARANCE: f32 = 0.6;
/// A stone is an odd number of pixels across, so it sits half a pixel low to be as many high.
pub(super) const SINK: f32 = 0.5;
const EDGE_SHARPNESS: f32 = 1.8;
/// Where the light falls, in radii up and to the left of the centre.
const SHINE_OFFSET: f32 = 0.38;
const BLACK_SHINE: f32 = 0.38;
const WHITE_SHADOW: f32 = 0.16;

pub(super) fn colour(canvas: &Canvas, stone: Stone) -> Color {
    match stone {
        Stone::Black => canvas.theme.black,
        Stone::White => canvas.theme.white,
    }
}

/// Whether White needs a shape of its own. Otherwise both are solid, each in its colour.
fn is_hollow(canvas: &Canvas, stone: Stone) -> bool {
    stone == Stone::White && (canvas.theme.is_colourless() || canvas.look.glyphs == Glyphs::Ascii)
}

pub(super) fn symbol(canvas: &Canvas, stone: Stone) -> &'static str {
    if is_hollow(canvas, stone) {
        "○"
    } else {
        "●"
    }
}

pub(super) fn winning_symbol(canvas: &Canvas, stone: Stone) -> &'static str {
    if is_hollow(canvas, stone) {
        "◇"
    } else {
        "◆"
    }
}

/// The cells that a stone may touch, on a board with `pitch` rows from line to line.
fn footprint(at: Position, pitch: u16) -> Rect {
    let (across, down) = (pitch - 1, pitch / 2);
    Rect::new(
        at.x.saturating_sub(across),
        at.y.saturating_sub(down),
        2 * across + 1,
        2 * down + 1,
    )
}

/// A flat disc.
pub(super) fn disc(canvas: &mut Canvas, at: Position, pitch: u16, colour: Color, opacity: f32) {
    let radius = f32::from(pitch) - CLEARANCE;
    canvas.sprite(footprint(at, pitch), |x, y| {
        (
            colour,
            opacity * coverage(radius - x.hypot(y - SINK), EDGE_SHARPNESS),
        )
    });
}

/// A stone lit from the upper left. `growth` is below 1 while it lands.
pub(super) fn sphere(canvas: &mut Canvas, at: Position, pitch: u16, stone: Stone, growth: f32) {
    let radius = (f32::from(pitch) - CLEARANCE) * (0.6 + 0.4 * growth);
    let (black, white) = (canvas.theme.black, canvas.theme.white);
    let shaded = canvas.look.has_true_colour();
    canvas.sprite(footprint(at, pitch), |x, y| {
        let y = y - SINK;
        let from_shine = (x / radius + SHINE_OFFSET).hypot(y / radius + SHINE_OFFSET);
        let light = if shaded {
            (1.0 - from_shine).max(0.0)
        } else {
            0.5
        };
        let colour = match stone {
            Stone::Black => mix(black, white, BLACK_SHINE * light * light),
            Stone::White => mix(white, black, WHITE_SHADOW * (1.0 - 1.8 * light)),
        };
        (colour, coverage(radius - x.hypot(y), EDGE_SHARPNESS))
    });
}
