//! Confetti that falls through the empty parts of the screen.

use ratatui::layout::Rect;

use crate::ui::Picture;
use crate::ui::canvas::Canvas;
use crate::ui::motion::scatter;

/// The cells for each piece.
const SPARSENESS: u32 = 14;
const MOST_PIECES: u32 = 700;

pub(in crate::ui) fn draw(canvas: &mut Canvas, area: Rect) {
    let (theme, fallen) = (canvas.theme, canvas.motion().confetti());
    if fallen >= 1.0 {
        return;
    }
    let colours = [
        theme.accent,
        theme.guest,
        theme.home,
        theme.good,
        theme.warning,
    ];
    for piece in 0..(area.area() / SPARSENESS).min(MOST_PIECES) as u16 {
        let luck = |salt: u16| scatter(3 * piece + salt);
        // Each starts above the area, and is past it by the end.
        let down = fallen * (1.8 + luck(0)) - 0.8 * luck(1);
        let across = luck(2) + 0.015 * (9.0 * down + f32::from(piece)).sin();
        if ![down, across]
            .iter()
            .all(|share| (0.0..1.0).contains(share))
        {
            continue;
        }
        let x = area.x + (across * f32::from(area.width)) as u16;
        let y = area.y + (down * f32::from(area.height)) as u16;
        // A blank after a wide character is part of it, and one among words would be missed.
        let is_empty = |x: u16| {
            canvas.cell(x, y).is_some_and(|cell| {
                cell.symbol() == " " && cell.bg == theme.background && !Picture::shows_in(cell)
            })
        };
        if [x.saturating_sub(1), x, x + 1].into_iter().all(is_empty) {
            let index = usize::from(piece);
            canvas.put(
                x,
                y,
                ["•", "★", "+", "◆"][index % 4],
                colours[index % colours.len()],
            );
        }
    }
}
