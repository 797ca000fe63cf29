//! Where the points of a Gomoku board fall on the screen.

use std::ops::Range;

use ratatui::layout::{Position, Rect, Size};

use crate::games::{self, Point};
use crate::ui::look::{Glyphs, Look};

/// The columns that row numbers take at each side.
const LABEL_WIDTH: u16 = 3;

#[derive(Clone)]
pub(super) struct Layout {
    /// Columns and rows from one point to the next.
    pub(super) pitch: Size,
    /// Columns and rows from the board's corner to its first point.
    margin: Size,
    pub(super) size: Size,
    /// The part of the board in view.
    pub(super) rows: Range<u8>,
    pub(super) columns: Range<u8>,
}

impl Layout {
    /// The largest board that fits `room`, or else the part around `focus`.
    pub(super) fn fit(
        board: games::Size,
        room: Size,
        look: &Look,
        bare: bool,
        focus: Point,
    ) -> Self {
        let largest = if look.can_shade() { 4 } else { 2 };
        let whole = (1..=largest)
            .rev()
            .map(|pitch| Self::whole(board, pitch, look, bare));
        let mut fitting = whole
            .filter(|layout| layout.size.width <= room.width && layout.size.height <= room.height);
        fitting
            .next()
            .unwrap_or_else(|| Self::whole(board, 1, look, bare).cropped(room, focus))
    }

    fn whole(board: games::Size, rows_apart: u16, look: &Look, bare: bool) -> Self {
        // A two-column stone needs a third column for the cursor's brackets.
        let least_width = if look.glyphs == Glyphs::Wide { 3 } else { 2 };
        let pitch = Size::new((2 * rows_apart).max(least_width), rows_apart);
        let labels = u16::from(!bare);
        let margin = Size::new(
            rows_apart + 1 + labels * LABEL_WIDTH,
            rows_apart / 2 + labels,
        );
        let size = Size::new(
            span(board.columns(), pitch.width, margin.width),
            span(board.rows(), pitch.height, margin.height),
        );
        Self {
            pitch,
            margin,
            size,
            rows: 0..board.rows(),
            columns: 0..board.columns(),
        }
    }

    /// Gives up the lower margin before any row of points.
    fn cropped(self, room: Size, focus: Point) -> Self {
        let across = room.width.saturating_sub(2 * self.margin.width + 1) / self.pitch.width + 1;
        let columns = window(self.columns.end, across, focus.column);
        let rows = window(
            self.rows.end,
            room.height.saturating_sub(self.margin.height),
            focus.row,
        );
        let width = span(columns.len() as u8, self.pitch.width, self.margin.width);
        let size = Size::new(width.min(room.width), self.size.height.min(room.height));
        Self {
            size,
            rows,
            columns,
            ..self
        }
    }

    pub(super) fn points(&self) -> impl Iterator<Item = Point> {
        self.rows.clone().flat_map(|row| {
            self.columns
                .clone()
                .map(move |column| Point::new(row, column))
        })
    }

    /// The cell of a point in view, on a board drawn in `area`.
    pub(super) fn place(&self, area: Rect, point: Point) -> Position {
        Position::new(
            area.x
                + self.margin.width
                + u16::from(point.column - self.columns.start) * self.pitch.width,
            area.y
                + self.margin.height
                + u16::from(point.row - self.rows.start) * self.pitch.height,
        )
    }

    /// The cells that are nearer to a point's cell than to any other.
    pub(super) fn surroundings(&self, at: Position) -> Rect {
        Rect::new(
            at.x - (self.pitch.width - 1) / 2,
            at.y - self.pitch.height / 2,
            self.pitch.width,
            self.pitch.height | 1,
        )
    }

    pub(super) fn has_grid(&self) -> bool {
        self.pitch.height > 1
    }
}

fn span(points: u8, pitch: u16, margin: u16) -> u16 {
    u16::from(points.saturating_sub(1)) * pitch + 1 + 2 * margin
}

/// At most `visible` of `total` lines, with `focus` near their middle.
fn window(total: u8, visible: u16, focus: u8) -> Range<u8> {
    let visible = visible.min(total.into()) as u8;
    let start = focus.saturating_sub(visible / 2).min(total - visible);
    start..start + visible
}
