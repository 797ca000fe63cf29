//! Where the points of a Gomoku board fall among the screen's cells.

use std::ops::Range;

use ratatui::layout::{Position, Rect, Size};

use crate::games::{self, Point};
use crate::ui::boards::Scene;
use crate::ui::look::{Glyphs, Look};

/// The columns that row numbers take at each side.
const LABEL_WIDTH: u16 = 3;

/// Which edges have coordinates.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Labels {
    None,
    TopAndLeft,
    Around,
}

pub(super) struct Layout {
    /// Columns and rows from one point to the next.
    pub(super) pitch: Size,
    /// Whether the grid lines run between cells. They do when a stone's width or height is even,
    /// because its centre then lies between two cells.
    pub(super) is_between_cells: bool,
    pub(super) labels: Labels,
    /// Columns and rows from the board's corner to its first point.
    margin: Size,
    pub(super) size: Size,
    /// The part of the board in view.
    pub(super) rows: Range<u8>,
    pub(super) columns: Range<u8>,
}

impl Layout {
    /// The largest layout that fits `room`. If none does, it shows the part around the cursor.
    pub(super) fn fit(board: games::Size, room: Size, look: &Look, scene: &Scene) -> Self {
        let pitches: &[u16] = if look.can_shade() {
            &[5, 3, 2, 1]
        } else {
            &[2, 1]
        };
        let [ample, scant] = match scene.is_bare() {
            true => [Labels::None; 2],
            false => [Labels::Around, Labels::TopAndLeft],
        };
        let choices = pitches
            .iter()
            .map(|&pitch| (pitch, ample))
            .chain([(1, scant)]);
        choices
            .map(|(pitch, labels)| Self::whole(board, pitch, look, labels))
            .find(|layout| layout.size.width <= room.width && layout.size.height <= room.height)
            .unwrap_or_else(|| {
                Self::whole(board, 1, look, ample).cropped(room, focus(board, scene))
            })
    }

    fn whole(board: games::Size, rows_apart: u16, look: &Look, labels: Labels) -> Self {
        // A two-column stone needs a third column for the cursor's brackets.
        let least_width = if look.glyphs == Glyphs::Wide { 3 } else { 2 };
        let pitch = Size::new((2 * rows_apart).max(least_width), rows_apart);
        let is_between_cells =
            look.can_shade() && (rows_apart == 2 || rows_apart == 1 && look.large_circles);
        let (left, above) = match is_between_cells {
            true => (rows_apart, 0),
            false => (rows_apart + 1, rows_apart / 2),
        };
        let (right, below) = (rows_apart + 1, rows_apart / 2);
        let near = u16::from(labels != Labels::None);
        let far = u16::from(labels == Labels::Around);
        let margin = Size::new(left + near * LABEL_WIDTH, above + near);
        let size = Size::new(
            margin.width
                + cells_for_points(board.columns(), pitch.width)
                + right
                + far * LABEL_WIDTH,
            margin.height + cells_for_points(board.rows(), pitch.height) + below + far,
        );
        Self {
            pitch,
            is_between_cells,
            labels,
            margin,
            size,
            rows: 0..board.rows(),
            columns: 0..board.columns(),
        }
    }

    /// Cuts the layout to `room`. The bottom margin is dropped before any row of points.
    fn cropped(self, room: Size, focus: Point) -> Self {
        let margins = self.size.width - cells_for_points(self.columns.end, self.pitch.width);
        let across = room.width.saturating_sub(margins + 1) / self.pitch.width + 1;
        let columns = visible_lines(self.columns.end, across, focus.column);
        let rows = visible_lines(
            self.rows.end,
            room.height.saturating_sub(self.margin.height),
            focus.row,
        );
        let width = margins + cells_for_points(columns.len() as u8, self.pitch.width);
        let size = Size::new(width.min(room.width), self.size.height.min(room.height));
        Self {
            size,
            rows,
            columns,
            ..self
        }
    }

    pub(super) fn shows(&self, point: Point) -> bool {
        self.rows.contains(&point.row) && self.columns.contains(&point.column)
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
    pub(super) fn area_around(&self, at: Position) -> Rect {
        Rect::new(
            at.x - (self.pitch.width - 1) / 2,
            at.y - (self.pitch.height - 1) / 2,
            self.pitch.width,
            self.pitch.height,
        )
    }
}

fn focus(board: games::Size, scene: &Scene) -> Point {
    let marked = scene
        .line
        .first()
        .or(scene.mistake.as_ref())
        .or(scene.moves.last());
    let marked = marked.and_then(|&mv| Point::try_from(mv).ok());
    let cursor = scene.cursor.map(|(point, _)| point);
    cursor.or(marked).unwrap_or(board.centre())
}

/// The cells from the first of some points to the last.
fn cells_for_points(points: u8, pitch: u16) -> u16 {
    u16::from(points.saturating_sub(1)) * pitch + 1
}

/// At most `visible` of `total` lines, with `focus` near their middle.
fn visible_lines(total: u8, visible: u16, focus: u8) -> Range<u8> {
    let visible = visible.min(total.into()) as u8;
    let start = focus.saturating_sub(visible / 2).min(total - visible);
    start..start + visible
}
