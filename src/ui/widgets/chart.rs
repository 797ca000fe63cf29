//! A column chart of values from 0 to 1, with a row of marks beneath.

use ratatui::layout::Rect;
use ratatui::style::{Color, Style};

use crate::app::Input;
use crate::ui::canvas::{Canvas, split_bottom};

const EIGHTHS: [&str; 9] = [" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"];

pub(in crate::ui) struct Column {
    /// `None` while it is unknown.
    pub(in crate::ui) value: Option<f32>,
    pub(in crate::ui) colour: Color,
    pub(in crate::ui) mark: Option<Mark>,
    pub(in crate::ui) on_click: Option<Input>,
}

#[derive(Clone, Copy)]
pub(in crate::ui) struct Mark {
    pub(in crate::ui) symbol: &'static str,
    pub(in crate::ui) colour: Color,
    /// Where columns must share a place, the one with the weightiest mark shows.
    pub(in crate::ui) weight: u8,
}

/// Stretches or squeezes the columns to the width of `area`.
pub(in crate::ui) fn draw(canvas: &mut Canvas, area: Rect, columns: &[Column]) {
    let (plot, marks) = split_bottom(area, 1);
    let index_at = |x: u16| usize::from(x) * columns.len() / usize::from(area.width);
    for x in (0..area.width).filter(|_| !columns.is_empty()) {
        let sharing = &columns[index_at(x)..index_at(x + 1).max(index_at(x) + 1)];
        let Some(column) = sharing
            .iter()
            .max_by_key(|column| column.mark.map(|mark| mark.weight))
        else {
            continue;
        };
        draw_bar(
            canvas,
            Rect {
                x: plot.x + x,
                width: 1,
                ..plot
            },
            column,
        );
        let is_first_place = x == 0 || index_at(x - 1) != index_at(x);
        if let Some(mark) = column.mark.filter(|_| is_first_place) {
            canvas.put(
                marks.x + x,
                marks.y,
                mark.symbol,
                Style::from(mark.colour).bold(),
            );
        }
        canvas.target(
            Rect {
                x: area.x + x,
                width: 1,
                ..area
            },
            column.on_click.clone(),
        );
    }
}

fn draw_bar(canvas: &mut Canvas, bar: Rect, column: &Column) {
    // A known value of 0 keeps a sliver, to tell it from an unknown one.
    let height = column.value.map_or(0, |value| {
        ((value * f32::from(8 * bar.height)).round() as u16).max(1)
    });
    for from_bottom in 0..bar.height {
        let y = bar.bottom() - 1 - from_bottom;
        match height.saturating_sub(8 * from_bottom).min(8) {
            0 if from_bottom == bar.height / 2 => canvas.put(bar.x, y, "·", canvas.theme.border),
            eighths => canvas.put(bar.x, y, EIGHTHS[usize::from(eighths)], column.colour),
        };
    }
}
