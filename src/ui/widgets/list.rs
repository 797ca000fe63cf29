//! Lists of things to choose or change: menus, forms and popups.

use std::ops::Range;

use ratatui::layout::Rect;
use ratatui::style::Style;

use crate::app::Input;
use crate::text::{Phrase, ToPhrase};
use crate::ui::canvas::{Canvas, row, split_left};

/// The columns before a label, for the pointer.
pub(crate) const INDENT: u16 = 3;
/// The columns that the arrows add on each side of a value.
const ARROW: u16 = 2;

pub(crate) enum Line {
    Gap,
    Heading(Phrase),
    Entry(Entry),
}

pub(crate) struct Entry {
    label: Phrase,
    value: Phrase,
    adjustable: bool,
}

impl Line {
    pub(crate) fn plain(label: Phrase) -> Self {
        Self::noted(label, "")
    }

    /// An entry with a note beside it.
    pub(crate) fn noted(label: Phrase, note: impl ToPhrase) -> Self {
        Self::Entry(Entry {
            label,
            value: note.to_phrase(),
            adjustable: false,
        })
    }

    /// An entry whose value the left and right arrows change.
    pub(crate) fn adjustable(label: Phrase, value: impl ToPhrase) -> Self {
        Self::Entry(Entry {
            label,
            value: value.to_phrase(),
            adjustable: true,
        })
    }
}

fn entries(lines: &[Line]) -> impl Iterator<Item = &Entry> {
    lines.iter().filter_map(|line| match line {
        Line::Entry(entry) => Some(entry),
        _ => None,
    })
}

/// Where values start: past the longest label.
fn value_column(canvas: &Canvas, lines: &[Line]) -> u16 {
    INDENT
        + entries(lines)
            .map(|entry| canvas.width(&entry.label) + 1)
            .max()
            .unwrap_or(0)
}

/// The columns that the list needs.
pub(crate) fn width(canvas: &Canvas, lines: &[Line]) -> u16 {
    let values = value_column(canvas, lines);
    let widths = entries(lines).map(|entry| match canvas.width(&entry.value) {
        0 => values,
        value if entry.adjustable => values + value + 2 * ARROW,
        note => values + ARROW + note,
    });
    widths.max().unwrap_or(0)
}

/// The rows of the page that holds `current`. Lists scroll by whole pages, so that rows do not move
/// under the mouse.
pub(crate) fn page(total: usize, current: usize, height: u16) -> Range<usize> {
    let rows = usize::from(height).max(1);
    let start = (current / rows * rows).min(total.saturating_sub(rows));
    start..total.min(start + rows)
}

/// Draws arrows at the right of `area` where more rows follow. Clicking one selects the next row.
pub(crate) fn draw_scroll_marks(
    canvas: &mut Canvas,
    area: Rect,
    above: Option<usize>,
    below: Option<usize>,
) {
    for (next, y, mark) in [
        (above, area.y, "▲"),
        (below, area.bottom().saturating_sub(1), "▼"),
    ] {
        if let Some(row) = next {
            canvas.put(area.right(), y, mark, canvas.theme.muted);
            canvas.target(Rect::new(area.right(), y, 1, 1), Input::Adjust(row, 0));
        }
    }
}

/// Draws the background and pointer of a row that can be clicked, and gives the room after them.
pub(crate) fn entry_row(canvas: &mut Canvas, area: Rect, index: usize, is_selected: bool) -> Rect {
    canvas.target(area, Input::Row(index));
    if is_selected && !area.is_empty() {
        canvas.restyle(
            area,
            canvas
                .theme
                .highlight(canvas.theme.text, canvas.theme.selection),
        );
        canvas.put(area.x + 1, area.y, "▸", canvas.theme.accent);
    }
    split_left(area, INDENT).1
}

/// Draws a list. `selected` counts entries only.
pub(crate) fn draw(canvas: &mut Canvas, area: Rect, lines: &[Line], selected: usize) {
    let entries_before = |line: usize| entries(&lines[..line]).count();
    let current = (0..lines.len())
        .rfind(|&line| entries_before(line) <= selected)
        .unwrap_or(0);
    let shown = page(lines.len(), current, area.height);
    let values = value_column(canvas, lines);
    for (y, line) in (0..).zip(shown.clone()) {
        match &lines[line] {
            Line::Gap => {}
            Line::Heading(heading) => {
                canvas.text(
                    split_left(row(area, y), 1).1,
                    heading,
                    canvas.theme.heading(),
                );
            }
            Line::Entry(entry) => {
                let index = entries_before(line);
                draw_entry(canvas, row(area, y), entry, values, index, selected);
            }
        }
    }
    let below = Some(entries_before(shown.end)).filter(|_| shown.end < lines.len());
    draw_scroll_marks(
        canvas,
        area,
        entries_before(shown.start).checked_sub(1),
        below,
    );
}

fn draw_entry(
    canvas: &mut Canvas,
    area: Rect,
    entry: &Entry,
    values: u16,
    index: usize,
    selected: usize,
) {
    let (theme, is_selected) = (canvas.theme, index == selected);
    let room = entry_row(canvas, area, index, is_selected);
    let plain = Style::new();
    let style = if is_selected { plain.bold() } else { plain };
    canvas.text(room, &entry.label, style);
    // In a narrow list the value moves left, and a note that would reach the label is left out.
    let needed = canvas.width(&entry.value) + ARROW * (1 + u16::from(entry.adjustable));
    let start = values.min(area.width.saturating_sub(needed));
    let label_end = INDENT + canvas.width(&entry.label);
    if start + ARROW <= label_end && !entry.adjustable {
        return;
    }
    let room = split_left(area, start.max(label_end * u16::from(entry.adjustable))).1;
    let is_live = is_selected && entry.adjustable;
    let after = canvas.text(
        split_left(room, ARROW).1,
        &entry.value,
        if is_live { theme.accent } else { theme.muted },
    );
    if is_live {
        canvas.text(room, "‹", theme.accent);
        canvas.text(after, " ›", theme.accent);
    }
    if entry.adjustable {
        let (back, on) = split_left(room, ARROW);
        canvas.target(back, Input::Adjust(index, -1));
        canvas.target(
            split_left(on, canvas.width(&entry.value) + ARROW).0,
            Input::Adjust(index, 1),
        );
    }
}
