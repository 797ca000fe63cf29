//! A column chart of values from 0 to 1, with a row of marks beneath.

use ratatui::layout::Rect;
use ratatui::style::{Color, Style};

use crate::app::Input;
use crate::ui::canvas::{Canvas, split_bottom};
use crate::ui::pixels::EIGHTHS;

pub(crate) struct Column {
    /// The column's height from 0 to 1, or `None` while it is unknown.
    pub(crate) value: Option<f32>,
    pub(crate) colour: Color,
    pub(crate) mark: Option<Mark>,
    pub(crate) on_click: Option<Input>,
}

#[derive(Clone, Copy)]
pub(crate) struct Mark {
    pub(crate) symbol: &'static str,
    pub(crate) colour: Color,
    /// When several columns share one place, the mark with the highest weight is shown.
    pub(crate) weight: u8,
}

/// Stretches or squeezes the columns to the width of `area`.
pub(crate) fn draw(canvas: &mut Canvas, area: Rect, columns: &[Column]) {
    let (plot, marks) = split_bottom(area, 1);
    let index_at = |x: u16| usize::from(x) * columns.len() / usize::from(area.width);
    let mut marked = Vec::new();
    for x in (0..area.width).filter(|_| !columns.is_empty()) {
        let sharing = &columns[index_at(x)..index_at(x + 1).max(index_at(x) + 1)];
        let Some(column) = sharing
            .iter()
            .max_by_key(|column| column.mark.map(|mark| mark.weight))
        else {
            continue;
        };
        let whole = Rect::new(area.x + x, area.y, 1, area.height);
        draw_bar(canvas, whole.intersection(plot), column);
        let is_first_place = x == 0 || index_at(x - 1) != index_at(x);
        marked.extend(column.mark.filter(|_| is_first_place).map(|mark| (x, mark)));
        canvas.target(whole, column.on_click.clone());
    }
    for (x, mark) in without_touching_marks(marked) {
        canvas.put(
            marks.x + x,
            marks.y,
            mark.symbol,
            Style::from(mark.colour).bold(),
        );
    }
}

/// Where two `?` would touch and read as `??`, drops the one of lower weight.
fn without_touching_marks(mut marks: Vec<(u16, Mark)>) -> Vec<(u16, Mark)> {
    marks.sort_by_key(|(_, mark)| std::cmp::Reverse(mark.weight));
    let mut kept: Vec<(u16, Mark)> = Vec::new();
    for (x, mark) in marks {
        let touches = |(at, other): &(u16, Mark)| {
            at.abs_diff(x) == 1 && [mark.symbol, other.symbol] == ["?"; 2]
        };
        if !kept.iter().any(touches) {
            kept.push((x, mark));
        }
    }
    kept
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
            8 if canvas.look.can_shade() => {
                canvas.put(bar.x, y, " ", Style::new().bg(column.colour))
            }
            eighths => canvas.put(bar.x, y, EIGHTHS[usize::from(eighths)], column.colour),
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_slips_never_read_as_a_blunder() {
        let mark = |x, symbol, weight| {
            (
                x,
                Mark {
                    symbol,
                    colour: Color::Reset,
                    weight,
                },
            )
        };
        let marks = vec![
            mark(0, "?", 1),
            mark(1, "?", 2),
            mark(3, "?", 1),
            mark(4, "▲", 3),
        ];
        let mut places: Vec<u16> = without_touching_marks(marks)
            .into_iter()
            .map(|(x, _)| x)
            .collect();
        places.sort();
        assert_eq!(places, [1, 3, 4]);
    }
}
