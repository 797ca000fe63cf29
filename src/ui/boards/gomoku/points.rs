//! What stands on the points of a Gomoku board: stones, notes and the cursor.

use ratatui::layout::{Position, Rect};
use ratatui::style::{Modifier, Style};

use super::layout::Layout;
use crate::games::gomoku::{Gomoku, Stone};
use crate::games::{Game, Point};
use crate::ui::boards::{Note, Scene, corners, stones};
use crate::ui::canvas::Canvas;
use crate::ui::look::mix;

/// How solid the stone under the cursor is, before it is played.
const GHOST_OPACITY: f32 = 0.35;

/// What one point shows.
enum Occupant {
    Stone(Stone),
    Last(Stone),
    Winning(Stone),
    /// A move of the line, with its number.
    Numbered(Stone, usize),
    /// A sign on an empty point.
    Sign(&'static str),
    Hint,
}

pub(super) fn draw(canvas: &mut Canvas, area: Rect, layout: &Layout, game: &Gomoku, scene: &Scene) {
    let winning = game.winning_points();
    let shows_fouls = game.stone_to_move() == Stone::Black && game.outcome().is_none();
    let occupant = |point: Point| {
        let member = winning.iter().position(|&won| won == point);
        Some(match (game.stone_at(point), scene.note(point)) {
            (Some(stone), _)
                if member.is_some_and(|member| canvas.motion().has_lit(member, winning.len())) =>
            {
                Occupant::Winning(stone)
            }
            (Some(stone), _) if scene.is_last(point) => Occupant::Last(stone),
            (Some(stone), _) => Occupant::Stone(stone),
            (None, Some(Note::Step(step))) => {
                Occupant::Numbered(game.stone_of(scene.mover_of(step)), step + 1)
            }
            (None, Some(Note::Mistake)) => Occupant::Sign("?"),
            (None, Some(Note::Hint)) => Occupant::Hint,
            (None, _) if shows_fouls && game.foul_at(point).is_some() => Occupant::Sign("×"),
            (None, Some(Note::Warning)) => Occupant::Sign("!"),
            (None, None) => return None,
        })
    };
    let occupied: Vec<_> = layout
        .points()
        .filter_map(|point| Some((layout.place(area, point), occupant(point)?)))
        .collect();
    let is_painted = layout.has_grid() && canvas.look.can_shade();
    for (at, occupant) in &occupied {
        if is_painted {
            paint(canvas, *at, layout, occupant)
        } else {
            write(canvas, *at, layout, occupant)
        }
    }
    if let Some((point, seat)) = scene
        .cursor
        .filter(|&(point, _)| layout.points().any(|shown| shown == point))
    {
        let at = layout.place(area, point);
        let is_free = occupied.iter().all(|(taken, _)| *taken != at);
        if is_painted && is_free {
            stones::disc(
                canvas,
                at,
                layout.pitch.height,
                stones::colour(canvas, game.stone_of(seat)),
                GHOST_OPACITY,
            );
        }
        draw_cursor(canvas, at, layout);
    }
}

/// A point's stone, and the wood on both sides of it.
fn cell_around(at: Position, pitch: u16) -> Rect {
    Rect::new(at.x - pitch, at.y - pitch / 2, 2 * pitch + 1, pitch | 1)
}

/// Draws a point in half blocks.
fn paint(canvas: &mut Canvas, at: Position, layout: &Layout, occupant: &Occupant) {
    let (theme, pitch) = (canvas.theme, layout.pitch.height);
    let (stone, label) = match *occupant {
        Occupant::Stone(stone) => (stone, String::new()),
        Occupant::Last(stone) => (stone, "•".to_owned()),
        Occupant::Winning(stone) => {
            canvas.sprite(cell_around(at, pitch), |x, y| {
                (
                    theme.glow,
                    f32::from(pitch) + 1.0 - x.hypot(y - stones::SINK),
                )
            });
            (stone, "★".to_owned())
        }
        Occupant::Numbered(stone, number) => (stone, number.to_string()),
        Occupant::Hint => {
            stones::disc(canvas, at, pitch, theme.glow, 1.0);
            return write(canvas, at, layout, occupant);
        }
        Occupant::Sign(_) => return write(canvas, at, layout, occupant),
    };
    let growth = if matches!(occupant, Occupant::Last(_)) {
        canvas.motion().landing()
    } else {
        1.0
    };
    stones::sphere(canvas, at, pitch, stone, growth);
    let ink = match (occupant, stone) {
        (Occupant::Numbered(..), _) => stones::colour(canvas, stone.other()),
        (_, Stone::Black) => theme.glow,
        (_, Stone::White) => theme.alert,
    };
    put_ending_at(
        canvas,
        at,
        &label,
        Style::new()
            .fg(ink)
            .bg(stones::colour(canvas, stone))
            .bold(),
    );
}

/// Draws a point as one character.
fn write(canvas: &mut Canvas, at: Position, layout: &Layout, occupant: &Occupant) {
    let theme = canvas.theme;
    let of = |stone| Style::from(stones::colour(canvas, stone));
    let (text, style) = match *occupant {
        Occupant::Stone(stone) => (stones::symbol(canvas, stone).to_owned(), of(stone)),
        Occupant::Last(stone) => {
            let flash = mix(theme.glow, theme.wood, canvas.motion().landing());
            (
                stones::symbol(canvas, stone).to_owned(),
                of(stone).bg(flash),
            )
        }
        Occupant::Winning(stone) => {
            let ground = if stone == Stone::Black {
                theme.glow
            } else {
                theme.alert
            };
            (
                stones::winning_symbol(canvas, stone).to_owned(),
                theme.highlight(stones::colour(canvas, stone), ground),
            )
        }
        Occupant::Numbered(Stone::Black, number) => (
            number.to_string(),
            theme.highlight(theme.white, theme.black),
        ),
        Occupant::Numbered(Stone::White, number) => (
            number.to_string(),
            Style::new().fg(theme.black).bg(theme.white),
        ),
        Occupant::Sign(sign) => (sign.to_owned(), Style::from(theme.alert)),
        Occupant::Hint => ("◎".to_owned(), theme.highlight(theme.ink, theme.glow)),
    };
    if layout.has_grid() {
        // The grid keeps its distance, so that a lone character stands out.
        canvas.put(at.x - 1, at.y, "   ", Style::new().not_dim());
    }
    put_ending_at(canvas, at, &text, style.bold().not_dim());
    if matches!(occupant, Occupant::Last(_)) {
        bracket(canvas, at, ["(", ")"], Style::from(theme.alert));
    }
}

/// A second digit goes to the left of the point.
fn put_ending_at(canvas: &mut Canvas, at: Position, text: &str, style: Style) {
    let overhang = text.chars().count().saturating_sub(1) as u16;
    canvas.put(at.x - overhang, at.y, text, style);
}

fn bracket(canvas: &mut Canvas, at: Position, [open, close]: [&str; 2], style: Style) -> Rect {
    let right = at.x + canvas.width("●");
    canvas.put(at.x - 1, at.y, open, style.not_dim());
    canvas.put(right, at.y, close, style.not_dim());
    Rect::new(at.x - 1, at.y, right + 2 - at.x, 1)
}

fn draw_cursor(canvas: &mut Canvas, at: Position, layout: &Layout) {
    let theme = canvas.theme;
    if layout.has_grid() && canvas.look.can_shade() {
        let pitch = layout.pitch.height;
        let cell = cell_around(at, pitch);
        // Corners alone would be lost in a crowd of stones.
        for y in cell.y..cell.bottom() {
            canvas.put(cell.x, y, "┃", theme.cursor);
            canvas.put(cell.right() - 1, y, "┃", theme.cursor);
        }
        return corners(canvas, cell, theme.cursor);
    }
    let place = bracket(canvas, at, ["[", "]"], Style::from(theme.cursor).bold());
    if theme.is_colourless() {
        // Reversing the point itself would turn a black stone into a white one.
        for x in [place.x, place.right() - 1] {
            canvas.restyle(Rect::new(x, at.y, 1, 1), Modifier::REVERSED);
        }
    } else {
        canvas.restyle(place, Style::new().bg(mix(theme.wood, theme.glow, 0.45)));
    }
}
