//! Pictures in half blocks: each cell holds two square pixels, one above the other.

use ratatui::layout::{Position, Rect};
use ratatui::style::Color;

use super::canvas::Canvas;
use super::look::mix;

const UPPER: &str = "▀";
const LOWER: &str = "▄";
const FULL: &str = "█";

/// A fainter pixel is not worth the grid line that it would erase.
const FAINTEST: f32 = 0.15;

/// How much of a pixel a shape covers, given how far inside its edge the pixel's centre lies.
pub(super) fn coverage(depth: f32, sharpness: f32) -> f32 {
    (depth * sharpness + 0.5).clamp(0.0, 1.0)
}

impl Canvas<'_> {
    /// Lays `colour` over one pixel. `y` counts half rows.
    pub(super) fn pixel(&mut self, x: u16, y: u16, colour: Color, opacity: f32) {
        let (shades, has_blocks) = (self.look.can_shade(), self.look.has_blocks());
        let opacity = if shades { opacity } else { opacity.round() };
        let is_upper = y.is_multiple_of(2);
        let Some(cell) = self.cell(x, y / 2).filter(|_| opacity > FAINTEST) else {
            return;
        };
        if shades {
            let mut halves = [
                if cell.symbol() == UPPER {
                    cell.fg
                } else {
                    cell.bg
                },
                cell.bg,
            ];
            let half = &mut halves[usize::from(!is_upper)];
            *half = mix(*half, colour, opacity);
            cell.set_symbol(if halves[0] == halves[1] { " " } else { UPPER })
                .set_fg(halves[0])
                .set_bg(halves[1]);
        } else {
            let symbol = match (cell.symbol(), is_upper) {
                _ if !has_blocks => FULL,
                (FULL, _) | (LOWER, true) | (UPPER, false) => FULL,
                (_, true) => UPPER,
                (_, false) => LOWER,
            };
            cell.set_symbol(symbol).set_fg(colour);
        }
    }

    /// Paints `area` with a colour and an opacity for each pixel's offset from its middle.
    pub(super) fn sprite(&mut self, area: Rect, shade: impl Fn(f32, f32) -> (Color, f32)) {
        let has_blocks = self.look.has_blocks();
        for x in 0..area.width {
            for y in 0..2 * area.height {
                // Without half blocks a cell is one tall pixel, sampled at its middle.
                let down = if has_blocks {
                    f32::from(y) + 0.5
                } else {
                    f32::from(y | 1)
                };
                let (colour, opacity) = shade(
                    f32::from(x) + 0.5 - f32::from(area.width) / 2.0,
                    down - f32::from(area.height),
                );
                self.pixel(area.x + x, 2 * area.y + y, colour, opacity);
            }
        }
    }

    /// Paints rows of `#` from a corner given in pixels, each `#` as a square of `scale` pixels.
    pub(super) fn bitmap(
        &mut self,
        corner: Position,
        rows: &[&str],
        scale: u16,
        colour: impl Fn(u16) -> Color,
    ) {
        for (row, dots) in (0..).zip(rows) {
            for (column, _) in (0..).zip(dots.bytes()).filter(|&(_, dot)| dot == b'#') {
                for dot in Rect::new(column * scale, row * scale, scale, scale).positions() {
                    self.pixel(corner.x + dot.x, corner.y + dot.y, colour(column), 1.0);
                }
            }
        }
    }
}
