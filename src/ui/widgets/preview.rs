//! A list with a preview of its selected row: beside it, or below it in a narrow window.

use ratatui::layout::Rect;

use super::list::{self, Line};
use crate::text::{Phrase, ToPhrase};
use crate::ui::canvas::{Canvas, centre, split_bottom, split_left, split_top};

/// What is said of the selected row.
pub(crate) struct Preview {
    pub(crate) title: Phrase,
    pub(crate) caption: Phrase,
}

/// Splits a wide `area` into a list of this width and a preview of limited size.
pub(crate) fn split(area: Rect, list_width: u16) -> (Rect, Rect) {
    const GAP: u16 = 2;
    const MAX_HEIGHT: u16 = 41;
    let height = area.height.min(MAX_HEIGHT);
    let widest_preview = (2 * height + 4).max(48);
    let (list, rest) = split_left(
        centre(area, list_width + GAP + widest_preview, height),
        list_width,
    );
    (list, split_left(rest, GAP).1)
}

impl Preview {
    pub(crate) fn new(title: impl ToPhrase, caption: impl ToPhrase) -> Self {
        Self {
            title: title.to_phrase(),
            caption: caption.to_phrase(),
        }
    }

    /// Draws a list of at least this `width` and the preview, and gives the room for a picture. In a
    /// narrow window that may be none.
    pub(crate) fn draw_with_list(
        &self,
        canvas: &mut Canvas,
        area: Rect,
        width: u16,
        lines: &[Line],
        selected: usize,
    ) -> Rect {
        /// Enough for most captions, so that the list does not change its length with each.
        const USUAL_CAPTION_ROWS: u16 = 3;
        const MIN_PICTURE_ROWS: u16 = 5;
        if !canvas.is_narrow() {
            let (left, right) = split(area, width.max(list::width(canvas, lines)));
            list::draw(
                canvas,
                centre(left, left.width, lines.len() as u16),
                lines,
                selected,
            );
            return self.draw(canvas, right);
        }
        let caption_rows = canvas
            .rows_needed(&self.caption, area.width)
            .max(USUAL_CAPTION_ROWS);
        let (above, rest) = split_top(
            area,
            area.height
                .saturating_sub(caption_rows + 1)
                .min(lines.len() as u16),
        );
        list::draw(canvas, above, lines, selected);
        let picture = canvas.paragraph(split_top(rest, 1).1, &self.caption, canvas.theme.muted);
        let picture = split_top(picture, u16::from(picture.height > MIN_PICTURE_ROWS)).1;
        if picture.height < MIN_PICTURE_ROWS {
            Rect::ZERO
        } else {
            picture
        }
    }

    /// Draws a titled box with the caption at its foot, and gives the room for a picture above that.
    pub(crate) fn draw(&self, canvas: &mut Canvas, area: Rect) -> Rect {
        let inside = canvas.panel(area, &self.title);
        let (picture, foot) = split_bottom(inside, canvas.rows_needed(&self.caption, inside.width));
        canvas.paragraph(foot, &self.caption, canvas.theme.text);
        // Boards bring their own margin, so the picture may reach the frame.
        Rect {
            x: picture.x.saturating_sub(1),
            width: picture.width + 2,
            ..picture
        }
    }
}
