//! Stones as single characters, with brackets for the cursor and the last move. It is for terminals
//! and themes without enough colours, so every mark has a shape of its own.

use ratatui::layout::{Position, Rect};
use ratatui::style::{Modifier, Style};

use super::marks::{Mark, Role, two_digits};
use super::{Layout, colour};
use crate::games::gomoku::Stone;
use crate::ui::canvas::Canvas;
use crate::ui::look::{Glyphs, Look, mix};

/// Whether `stone` is drawn as a ring. That is for White when colours cannot tell the two apart.
fn is_hollow(look: &Look, stone: Stone) -> bool {
    stone == Stone::White && (look.theme.is_colourless() || look.glyphs == Glyphs::Ascii)
}

pub(crate) fn symbol(look: &Look, stone: Stone) -> &'static str {
    if is_hollow(look, stone) { "○" } else { "●" }
}

pub(super) fn draw(
    canvas: &mut Canvas,
    layout: &Layout,
    marks: &[(Position, Mark)],
    cursor: Option<Position>,
) {
    for &(at, mark) in marks {
        if layout.pitch.height > 1 {
            // Clear the grid on both sides, so that a single character stands out.
            canvas.put(at.x - 1, at.y, "   ", Style::new().not_dim());
        }
        let (text, style) = face(&canvas.look, mark);
        // A second digit goes to the left of the point.
        let overhang = text.chars().count() as u16 - 1;
        canvas.put(at.x - overhang, at.y, &text, style.bold().not_dim());
        if let Mark::Stone {
            role: Role::Last,
            number: None,
            ..
        } = mark
        {
            bracket(canvas, at, ["(", ")"], Style::from(canvas.theme.alert));
        }
    }
    if let Some(at) = cursor {
        draw_cursor(canvas, at);
    }
}

fn face(look: &Look, mark: Mark) -> (String, Style) {
    let theme = look.theme;
    match mark {
        Mark::Sign(sign) if sign.is_recommendation() => {
            (sign.symbol().into(), theme.highlight(theme.ink, theme.glow))
        }
        Mark::Sign(sign) => (sign.symbol().into(), sign.ink(&theme).into()),
        Mark::Stone {
            stone,
            role,
            number: Some(number),
        } => {
            let style = match stone {
                Stone::Black => theme.highlight(theme.white, theme.black),
                Stone::White => Style::new().fg(theme.black).bg(theme.white),
            };
            let stands_out = matches!(role, Role::Last | Role::Winning);
            let style = if stands_out {
                style.underlined()
            } else {
                style
            };
            (two_digits(number), style)
        }
        Mark::Stone {
            stone,
            role: Role::Winning | Role::Lit,
            ..
        } => {
            let ground = if stone == Stone::Black {
                theme.glow
            } else {
                theme.alert
            };
            let symbol = if is_hollow(look, stone) { "◇" } else { "◆" };
            (
                symbol.into(),
                theme.highlight(colour(&theme, stone), ground),
            )
        }
        Mark::Stone { stone, .. } => (symbol(look, stone).into(), colour(&theme, stone).into()),
    }
}

fn bracket(canvas: &mut Canvas, at: Position, [open, close]: [&str; 2], style: Style) -> Rect {
    let right = at.x + canvas.width("●");
    let style = style.not_dim().not_reversed().bg(canvas.theme.wood);
    canvas.put(at.x - 1, at.y, open, style);
    canvas.put(right, at.y, close, style);
    Rect::new(at.x - 1, at.y, right + 2 - at.x, 1)
}

fn draw_cursor(canvas: &mut Canvas, at: Position) {
    let theme = canvas.theme;
    let is_on_wood = canvas
        .cell(at.x, at.y)
        .is_some_and(|cell| cell.bg == theme.wood);
    let place = bracket(canvas, at, ["[", "]"], Style::from(theme.cursor).bold());
    if theme.is_colourless() {
        // Reversing the point itself would turn a black stone into a white one.
        for x in [place.x, place.right() - 1] {
            canvas.restyle(Rect::new(x, at.y, 1, 1), Modifier::REVERSED);
        }
    } else if is_on_wood {
        canvas.restyle(place, Style::new().bg(mix(theme.wood, theme.glow, 0.45)));
    }
}
