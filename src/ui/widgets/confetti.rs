//! Confetti that falls through the empty parts of the screen.

use ratatui::layout::Rect;

use crate::ui::Picture;
use crate::ui::animation::fixed_random;
use crate::ui::canvas::Canvas;

/// There is one piece for this many cells.
const SPARSENESS: u32 = 14;
const MAX_PIECES: u32 = 700;

pub(crate) fn draw(canvas: &mut Canvas, area: Rect) {
    let (theme, fallen) = (canvas.theme, canvas.animations().confetti());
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
    for piece in 0..(area.area() / SPARSENESS).min(MAX_PIECES) as u16 {
        let luck = |salt: u16| fixed_random(3 * piece + salt);
        // Each piece starts above the area, and has left it when the animation ends.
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
        // Confetti avoids single blanks, which may separate words or be part of a wide character.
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
