//! The Tic-Tac-Toe board, with marks as large as the window allows.

mod picture;

use std::f32::consts::FRAC_1_SQRT_2;

pub(super) use picture::{sketch, sketch_mark};
use ratatui::layout::{Margin, Rect, Size};
use ratatui::style::{Color, Style};

use super::{Note, Scene, corners, seat_colour};
use crate::app::Input;
use crate::games::tictactoe::{Mark, SIZE, TicTacToe};
use crate::games::{Point, Seat};
use crate::ui::canvas::{Canvas, centre};
use crate::ui::pixels::coverage;

const MAX_HEIGHT_SQUARE: u16 = 15;
/// In a square with fewer rows than this, a mark is just a letter.
const LOWEST_PAINTED_SQUARE: u16 = 3;
const LOWEST_SOFT_SQUARE: u16 = 7;
const LABELS: Size = Size::new(3, 1);

fn labels(scene: &Scene) -> Size {
    if scene.is_bare() { Size::ZERO } else { LABELS }
}

/// The size of one square. Its height is odd, so that it has a middle row.
fn square_size(scene: &Scene, room: Size) -> Size {
    let squares = (1..=MAX_HEIGHT_SQUARE)
        .rev()
        .step_by(2)
        .map(|height| Size::new(2 * height + 1, height));
    let mut fitting = squares.filter(|&square| {
        let board = board_size(scene, square);
        board.width <= room.width && board.height <= room.height
    });
    fitting.next().unwrap_or(Size::new(3, 1))
}

fn board_size(scene: &Scene, square: Size) -> Size {
    Size::new(
        3 * square.width + 2 + labels(scene).width,
        3 * square.height + 2 + labels(scene).height,
    )
}

pub(super) fn measure(scene: &Scene, room: Size) -> Size {
    board_size(scene, square_size(scene, room))
}

pub(super) fn draw(canvas: &mut Canvas, area: Rect, game: &TicTacToe, scene: &Scene) {
    let size = square_size(scene, area.as_size());
    let winning: Vec<Point> = game.winning_lines().flatten().collect();
    let square_of = |point: Point| {
        let x = area.x + labels(scene).width + u16::from(point.column) * (size.width + 1);
        let y = area.y + u16::from(point.row) * (size.height + 1);
        Rect::new(x, y, size.width, size.height)
    };
    let is_struck = canvas.look.can_shade() && size.height > LOWEST_PAINTED_SQUARE;
    for point in SIZE.points() {
        let square = square_of(point);
        draw_grid_lines(canvas, square, point, scene);
        let member = winning.iter().position(|&won| won == point);
        let is_lit = member
            .is_some_and(|member| canvas.animations().is_highlighted(member, winning.len()))
            || game
                .owner(point)
                .is_some_and(|seat| scene.is_lit(seat, point));
        let has_cursor = scene.cursor.is_some_and(|(cursor, _)| cursor == point);
        if is_lit || has_cursor {
            let theme = canvas.theme;
            canvas.fill(square, if is_lit { theme.called } else { theme.surface });
        }
        match game.owner(point) {
            Some(seat) => draw_owned(canvas, square, game, scene, point, seat),
            None => draw_empty(canvas, square, game, scene, point),
        }
        if is_lit && !is_struck {
            canvas.put(
                square.x,
                square.y,
                "★",
                Style::from(canvas.theme.star).bg(canvas.theme.called),
            );
        }
        if has_cursor {
            corners(canvas, square, canvas.theme.accent);
        }
        if scene.cursor.is_some() {
            canvas.target(square, Input::Move(point.into()));
        }
    }
    for [first, _, last] in game.winning_lines().filter(|_| is_struck) {
        strike(canvas, [first, last].map(square_of));
    }
}

/// A stroke through the marks of two squares, and a little beyond.
fn strike(canvas: &mut Canvas, [first, last]: [Rect; 2]) {
    let thickness = (first.height / 4).max(1);
    let brush = |square: Rect| {
        let inset = square.height - thickness / 2;
        Rect::new(square.x + inset, 2 * square.y + inset, thickness, thickness)
    };
    canvas.strike(
        [first, last].map(brush),
        first.height as i16 - 2,
        canvas.theme.star,
    );
}

/// The lines to the right of a square and below it, and its coordinates.
fn draw_grid_lines(canvas: &mut Canvas, square: Rect, point: Point, scene: &Scene) {
    let (border, muted) = (canvas.theme.border, canvas.theme.muted);
    let (has_right, has_below) = (point.column < 2, point.row < 2);
    for y in (square.y..square.bottom()).filter(|_| has_right) {
        canvas.put(square.right(), y, "│", border);
    }
    if has_below {
        let line = "─".repeat(square.width.into()) + if has_right { "┼" } else { "" };
        canvas.put(square.x, square.bottom(), &line, border);
    }
    let name = SIZE.point_name(point);
    let (letter, number) = name.split_at(1);
    if !scene.is_bare() && !has_below {
        canvas.put(square.x + square.width / 2, square.bottom(), letter, muted);
    }
    if !scene.is_bare() && point.column == 0 {
        canvas.put(square.x - 2, square.y + square.height / 2, number, muted);
    }
}

fn draw_owned(
    canvas: &mut Canvas,
    square: Rect,
    game: &TicTacToe,
    scene: &Scene,
    point: Point,
    seat: Seat,
) {
    let colour = seat_colour(canvas, seat, scene.home);
    let growth = if scene.is_last(point) {
        canvas.animations().move_progress()
    } else {
        1.0
    };
    draw_mark(canvas, square, game.mark_of(seat), colour, growth);
    if let Some(number) = scene.number(point, &canvas.look) {
        canvas.put(
            square.right() - 1,
            square.y,
            &number.to_string(),
            canvas.theme.text,
        );
    }
    if scene.is_last(point) && square.height > LOWEST_PAINTED_SQUARE {
        canvas.put(square.right() - 2, square.bottom() - 1, "•", colour);
    }
}

fn draw_empty(canvas: &mut Canvas, square: Rect, game: &TicTacToe, scene: &Scene, point: Point) {
    let theme = canvas.theme;
    let (text, colour) = match scene.note(point) {
        Some(Note::Step(step)) => {
            let seat = scene.mover_of(step);
            (
                format!("{}: {}", step + 1, game.mark_of(seat)),
                seat_colour(canvas, seat, scene.home),
            )
        }
        Some(Note::Mistake) => ("?".to_owned(), theme.bad),
        Some(Note::Hint) => ("◎".to_owned(), theme.good),
        Some(Note::Warning) => ("!".to_owned(), theme.warning),
        Some(Note::Label(label)) => (label.symbol().to_owned(), label.colour(&theme)),
        None => return,
    };
    canvas.name(
        centre(square, canvas.width(&text), 1),
        &text,
        Style::from(colour).bold(),
    );
}

/// Draws an X or an O. `growth` rises to 1 while the mark is animated.
fn draw_mark(canvas: &mut Canvas, square: Rect, mark: Mark, colour: Color, growth: f32) {
    if square.height < LOWEST_PAINTED_SQUARE {
        return canvas.text_centred(square, mark.to_string(), Style::from(colour).bold());
    }
    let height = f32::from(square.height);
    let radius = height * 0.62 * (0.6 + 0.4 * growth);
    let half_stroke = height * 0.1 + 0.12;
    // A small mark has too few pixels to spare any for a soft edge.
    let sharpness = if square.height < LOWEST_SOFT_SQUARE {
        f32::MAX
    } else {
        1.6
    };
    // Strokes cross on the middle of a pixel, or they would blur over two.
    let sink = if canvas.look.has_blocks() { 0.5 } else { 0.0 };
    canvas.sprite(square.inner(Margin::new(1, 0)), |x, y| {
        let from_stroke = match mark {
            Mark::O => (x.hypot(y - sink) - radius).abs(),
            Mark::X => {
                let (across, down) = (x.abs(), (y - sink).abs());
                let beyond_tip = ((across + down) * FRAC_1_SQRT_2 - radius * 1.3).max(0.0);
                ((across - down) * FRAC_1_SQRT_2).hypot(beyond_tip)
            }
        };
        (colour, coverage(half_stroke - from_stroke, sharpness))
    });
}
