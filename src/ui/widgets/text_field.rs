//! A line of text that is being typed, scrolled so that its caret is in view.

use ratatui::layout::Rect;
use ratatui::style::{Color, Style};
use unicode_segmentation::UnicodeSegmentation;

use crate::app::TextField;
use crate::text::printable;
use crate::ui::canvas::Canvas;

/// Room for a wide letter under the caret.
const CARET_WIDTH: u16 = 2;

pub(crate) fn draw(canvas: &mut Canvas, area: Rect, field: &TextField, colour: Color) {
    let (before, after) = field.halves();
    let (before, after) = (printable(before), printable(after));
    let mut room = area.width.saturating_sub(CARET_WIDTH);
    let fitting = before
        .grapheme_indices(true)
        .rev()
        .map_while(|(start, letter)| {
            room = room.checked_sub(canvas.width(letter))?;
            Some(start)
        });
    let start = fitting.last().unwrap_or(before.len());
    let rest = canvas.name(area, &before[start..], colour);
    match after.graphemes(true).next() {
        Some(letter) => {
            let rest = canvas.name(rest, letter, Style::from(colour).reversed());
            canvas.name(rest, &after[letter.len()..], colour)
        }
        None => canvas.name(rest, "_", canvas.theme.heading()),
    };
}
