//! Where on the screen a picture is shown.

use ratatui::buffer::{Cell, CellDiffOption};
use ratatui::layout::{Rect, Size};

use super::canvas::Canvas;
use super::drawing::Drawing;

pub(crate) struct Picture {
    pub(crate) area: Rect,
    /// The size of one terminal cell, in pixels.
    pub(crate) cell: Size,
    pub(crate) drawing: Drawing,
}

impl Picture {
    /// Whether the picture is visible in `cell`. A popup may have been drawn over it.
    pub(crate) fn shows_in(cell: &Cell) -> bool {
        cell.diff_option == CellDiffOption::Skip
    }

    pub(crate) fn pixel_area_of(&self, cells: Rect) -> Rect {
        let Size { width, height } = self.cell;
        Rect::new(
            cells.x.saturating_sub(self.area.x) * width,
            cells.y.saturating_sub(self.area.y) * height,
            cells.width * width,
            cells.height * height,
        )
    }

    /// The cells that hold any of `pixels`.
    pub(crate) fn cells_of(&self, pixels: Rect) -> Rect {
        let Size { width, height } = self.cell;
        let (left, top) = (pixels.x / width, pixels.y / height);
        Rect::new(
            self.area.x + left,
            self.area.y + top,
            pixels.right().div_ceil(width) - left,
            pixels.bottom().div_ceil(height) - top,
        )
    }
}

impl Canvas<'_> {
    /// Sets the picture of this frame. There is at most one.
    pub(super) fn show(&mut self, picture: Picture) {
        for at in picture.area.positions() {
            if let Some(cell) = self.cell(at.x, at.y) {
                cell.set_diff_option(CellDiffOption::Skip);
            }
        }
        self.picture = Some(picture);
    }
}
