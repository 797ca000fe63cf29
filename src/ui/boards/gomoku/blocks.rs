//! Solid round stones from block characters. The cursor, the last move and the five each colour the
//! wood around their point.

use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Modifier, Style};

use super::marks::{Mark, Role, Sign, two_digits};
use super::{Layout, colour};
use crate::games::gomoku::Stone;
use crate::ui::canvas::Canvas;
use crate::ui::look::{Theme, mix};
use crate::ui::pixels::Edge;

/// The opacity of the preview stone under the cursor.
const GHOST_OPACITY: f32 = 0.4;
/// A style that removes the horizontal grid line from a cell.
const OFF_THE_GRID: Style =
    Style::new().remove_modifier(Modifier::UNDERLINED.union(Modifier::CROSSED_OUT));

pub(super) fn draw(
    canvas: &mut Canvas,
    layout: &Layout,
    marks: &[(Position, Mark)],
    cursor: Option<(Position, Stone)>,
) {
    let theme = canvas.theme;
    for &(at, mark) in marks {
        if let Some(ground) =
            background_of(&theme, mark, layout, canvas.animations().move_progress())
        {
            shade(canvas, at, layout, ground);
        }
    }
    if let Some((at, stone)) = cursor {
        let ground = mix(theme.cursor, theme.white, 0.68);
        shade(canvas, at, layout, ground);
        // Only large stones get a preview. A faint single character would look like a real stone.
        if layout.pitch.height > 1 && marks.iter().all(|&(marked, _)| marked != at) {
            let opacity = if stone == Stone::White {
                2.0 * GHOST_OPACITY
            } else {
                GHOST_OPACITY
            };
            draw_stone(
                canvas,
                at,
                layout,
                mix(ground, colour(&theme, stone), opacity),
            );
        }
    }
    for &(at, mark) in marks {
        match mark {
            Mark::Sign(sign) => draw_sign(canvas, at, layout, sign),
            Mark::Stone {
                stone,
                role,
                number,
            } => {
                draw_stone(canvas, at, layout, colour(&theme, stone));
                let is_cursor = cursor.is_some_and(|(cursor, _)| cursor == at);
                draw_face(canvas, at, layout, (stone, role, number), is_cursor);
            }
        }
    }
}

fn background_of(theme: &Theme, mark: Mark, layout: &Layout, move_progress: f32) -> Option<Color> {
    match mark {
        Mark::Sign(sign) if sign.is_recommendation() && layout.pitch.height < 3 => Some(theme.glow),
        Mark::Stone {
            role: Role::Winning | Role::Lit,
            stone: Stone::Black,
            ..
        } => Some(theme.glow),
        Mark::Stone {
            role: Role::Winning | Role::Lit,
            stone: Stone::White,
            ..
        } => Some(theme.alert),
        // The last move gets a dot, which only a large stone has room for.
        Mark::Stone {
            role: Role::Last,
            number,
            ..
        } if layout.pitch.height < 3 || number.is_some() => Some(mix(
            theme.glow,
            mix(theme.wood, theme.alert, 0.45),
            move_progress,
        )),
        Mark::Sign(_) | Mark::Stone { .. } => None,
    }
}

/// Colours the wood in a square with the point at its middle.
fn shade(canvas: &mut Canvas, at: Position, layout: &Layout, ground: Color) {
    let mut square = layout.area_around(at);
    if !layout.is_between_cells {
        // The column between two points belongs half to each.
        square.width -= 1;
        for y in square.y..square.bottom() {
            for (x, own_half) in [(square.x - 1, "▐"), (square.right(), "▌")] {
                if let Some(cell) = canvas.cell(x, y) {
                    let other_half = if "▐▌".contains(cell.symbol()) && cell.symbol() != own_half
                    {
                        cell.fg
                    } else {
                        cell.bg
                    };
                    cell.set_symbol(own_half).set_fg(ground).set_bg(other_half);
                }
            }
        }
    }
    canvas.restyle(square, Style::new().bg(ground));
}

fn draw_stone(canvas: &mut Canvas, at: Position, layout: &Layout, colour: Color) {
    let (square, ink) = (layout.area_around(at), OFF_THE_GRID.fg(colour));
    match layout.pitch.height {
        1 => {
            let stone = if layout.is_between_cells {
                "⬤ "
            } else {
                "●"
            };
            canvas.put(at.x, at.y, stone, ink);
        }
        2 => {
            for (y, edge, [left, right]) in [
                (at.y, Edge::Lower, ["▗", "▖"]),
                (at.y + 1, Edge::Upper, ["▝", "▘"]),
            ] {
                canvas.put(square.x, y, left, ink);
                canvas.eighths(at.x, y, 6, edge, colour);
                canvas.eighths(at.x + 1, y, 6, edge, colour);
                canvas.put(square.right() - 1, y, right, ink);
            }
        }
        _ => canvas.disc(
            Rect {
                width: square.width - 1,
                ..square
            },
            colour,
        ),
    }
}

/// Draws a stone's move number, or the symbol of its role.
fn draw_face(
    canvas: &mut Canvas,
    at: Position,
    layout: &Layout,
    (stone, role, number): (Stone, Role, Option<usize>),
    is_cursor: bool,
) {
    let theme = canvas.theme;
    let (own, other) = (colour(&theme, stone), colour(&theme, stone.other()));
    let accent = if stone == Stone::Black {
        theme.glow
    } else {
        theme.alert
    };
    let stands_out = matches!(role, Role::Last | Role::Winning | Role::Lit);
    let style = OFF_THE_GRID
        .fg(if stands_out { accent } else { other })
        .bg(own);
    let style = if stands_out { style.bold() } else { style };
    match (layout.pitch.height, number) {
        (1, Some(number)) => {
            // Neighbouring stones get different shades, or their numbers would run together.
            let ground = mix(own, other, if at.x % 4 < 2 { 0.0 } else { 0.16 });
            let style = if is_cursor {
                style.fg(theme.white).bg(theme.cursor)
            } else {
                style.bg(ground)
            };
            let style = if stands_out {
                style.underlined()
            } else {
                style
            };
            canvas.put(at.x, at.y, &format!("{:<2}", two_digits(number)), style);
        }
        (2, Some(number)) => {
            canvas.put(at.x, at.y, &format!("{:>2}", two_digits(number)), style);
        }
        (1 | 2, None) => {}
        (_, Some(number)) => {
            _ = canvas.put(
                at.x - u16::from(number > 9),
                at.y,
                &number.to_string(),
                style,
            )
        }
        (_, None) if role == Role::Winning => _ = canvas.put(at.x, at.y, "★", style),
        (_, None) if role == Role::Last => _ = canvas.put(at.x, at.y, "●", style),
        (_, None) => {}
    }
}

fn draw_sign(canvas: &mut Canvas, at: Position, layout: &Layout, sign: Sign) {
    let theme = canvas.theme;
    let style = OFF_THE_GRID.fg(sign.ink(&theme)).bold();
    match layout.pitch.height {
        1 => _ = canvas.put(at.x, at.y, sign.symbol(), style),
        // No cell is in the middle, so a sign is made of several.
        2 => {
            let marked = format!("╭{} ╮", sign.symbol());
            let [upper, lower] = match sign {
                Sign::Hint => ["╭──╮", "╰──╯"],
                Sign::Foul => [" ╲╱ ", " ╱╲ "],
                Sign::Branch(_) => [" ╭╮ ", " ╰╯ "],
                Sign::Mistake | Sign::Warning | Sign::Candidate(_) | Sign::Named(..) => {
                    [&marked, "╰──╯"]
                }
            };
            canvas.put(at.x - 1, at.y, upper, style);
            canvas.put(at.x - 1, at.y + 1, lower, style);
        }
        _ => {
            if sign.is_recommendation() {
                draw_stone(canvas, at, layout, theme.glow);
            }
            canvas.put(at.x - 1, at.y, &format!(" {} ", sign.symbol()), style);
        }
    }
}
