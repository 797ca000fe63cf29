//! Pictures in half blocks: each cell holds two square pixels, one above the other.

use ratatui::layout::{Position, Rect};
use ratatui::style::Color;

use super::canvas::{Canvas, centre};
use super::look::mix;

const UPPER: &str = "▀";
const LOWER: &str = "▄";
const FULL: &str = "█";

pub(super) const EIGHTHS: [&str; 9] = [" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", FULL];
/// A cell is half as wide as it is high.
const EIGHTHS_IN_A_COLUMN: f32 = 4.0;

#[derive(Clone, Copy)]
pub(super) enum Edge {
    Upper,
    Lower,
}

/// The pixels of these cells.
pub(super) fn pixels_of(cells: Rect) -> Rect {
    Rect::new(cells.x, 2 * cells.y, cells.width, 2 * cells.height)
}

/// A pixel with less opacity than this is skipped, so that it does not erase a grid line.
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
            // Not `UPPER`: in some fonts it falls short of the top, and leaves a seam.
            let lower = if cell.symbol() == LOWER {
                cell.fg
            } else {
                cell.bg
            };
            let mut halves = [cell.bg, lower];
            let half = &mut halves[usize::from(!is_upper)];
            *half = mix(*half, colour, opacity);
            cell.set_symbol(if halves[0] == halves[1] { " " } else { LOWER })
                .set_bg(halves[0])
                .set_fg(halves[1]);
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
        rows: &[impl AsRef<str>],
        scale: u16,
        colour: impl Fn(u16) -> Color,
    ) {
        for (row, dots) in (0..).zip(rows) {
            for (column, _) in (0..)
                .zip(dots.as_ref().bytes())
                .filter(|&(_, dot)| dot == b'#')
            {
                let dot = Rect::new(
                    corner.x + column * scale,
                    corner.y + row * scale,
                    scale,
                    scale,
                );
                self.fill_pixels(dot, colour(column));
            }
        }
    }

    /// Paints a bitmap in the middle of `pixels`.
    pub(super) fn bitmap_in(
        &mut self,
        pixels: Rect,
        rows: &[impl AsRef<str>],
        scale: u16,
        colour: Color,
    ) {
        let width = rows.first().map_or(0, |row| row.as_ref().len()) as u16;
        let place = centre(pixels, width * scale, rows.len() as u16 * scale);
        self.bitmap(place.as_position(), rows, scale, |_| colour);
    }

    pub(super) fn fill_pixels(&mut self, pixels: Rect, colour: Color) {
        for dot in pixels.positions() {
            self.pixel(dot.x, dot.y, colour, 1.0);
        }
    }

    /// Paints a line through two places and `overshoot` pixels beyond, as far as it is animated.
    pub(super) fn strike(&mut self, [first, last]: [Rect; 2], overshoot: i16, colour: Color) {
        let beyond =
            |own: u16, other: u16| own.saturating_add_signed(overshoot * own.cmp(&other) as i16);
        let start = Position::new(beyond(first.x, last.x), beyond(first.y, last.y));
        let end = Position::new(beyond(last.x, first.x), beyond(last.y, first.y));
        let steps = start.x.abs_diff(end.x).max(start.y.abs_diff(end.y)).max(1);
        for step in 0..=(f32::from(steps) * self.animations().strike_progress()) as u16 {
            let along = |from: u16, to: u16| {
                let gone = (f32::from(to) - f32::from(from)) * f32::from(step) / f32::from(steps);
                (f32::from(from) + gone).round() as u16
            };
            let (x, y) = (along(start.x, end.x), along(start.y, end.y));
            self.fill_pixels(Rect { x, y, ..first }, colour);
        }
    }

    /// Paints a solid disc in `area` with eighth blocks. The height must be odd.
    pub(super) fn disc(&mut self, area: Rect, colour: Color) {
        let (radius, middle) = (f32::from(area.width) / 2.0, area.y + area.height / 2);
        for column in 0..area.width {
            let across = f32::from(column) + 0.5 - radius;
            let reach =
                ((radius * radius - across * across).sqrt() * EIGHTHS_IN_A_COLUMN).round() as u16;
            self.eighths(area.x + column, middle, 8, Edge::Lower, colour);
            for rows in 1..=area.height / 2 {
                let eighths = (reach + 4).saturating_sub(8 * rows);
                self.eighths(area.x + column, middle - rows, eighths, Edge::Lower, colour);
                self.eighths(area.x + column, middle + rows, eighths, Edge::Upper, colour);
            }
        }
    }

    /// Colours some eighths of a cell, from one edge. The rest keeps the cell's background.
    pub(super) fn eighths(&mut self, x: u16, y: u16, eighths: u16, edge: Edge, colour: Color) {
        let Some(cell) = self.cell(x, y).filter(|_| eighths > 0) else {
            return;
        };
        let (eighths, ground) = (usize::from(eighths), cell.bg);
        cell.reset();
        match edge {
            // A full cell uses the background colour, as some fonts leave gaps around a block.
            _ if eighths >= 8 => cell.set_bg(colour),
            Edge::Lower => cell
                .set_symbol(EIGHTHS[eighths])
                .set_fg(colour)
                .set_bg(ground),
            Edge::Upper => cell
                .set_symbol(EIGHTHS[8 - eighths])
                .set_fg(ground)
                .set_bg(colour),
        };
    }
}
