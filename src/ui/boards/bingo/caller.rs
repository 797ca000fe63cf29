//! Between the cards: the ball that has just been called, and the calls so far.

use ratatui::layout::Rect;
use ratatui::style::{Color, Style};

use crate::app::Input;
use crate::games::{AnyMove, Seat};
use crate::text::tr;
use crate::ui::block_letters::{LARGE_DIGITS, MIDDLE_DIGITS};
use crate::ui::boards::{Scene, seat_colour};
use crate::ui::canvas::{Canvas, centre, row, split_left, split_top};
use crate::ui::look::mix;
use crate::ui::pixels::pixels_of;

const CALL_WIDTH: u16 = 3;

pub(super) fn draw(canvas: &mut Canvas, area: Rect, scene: &Scene, replay: Option<&[AnyMove]>) {
    let (ball, rest) = split_top(area, area.width.div_ceil(2) | 1);
    match scene.moves.split_last() {
        Some((&latest, earlier)) => {
            let colour = seat_colour(canvas, Seat::after(earlier.len()), scene.home);
            let colour = mix(
                canvas.theme.lit,
                colour,
                canvas.animations().move_progress(),
            );
            draw_ball(canvas, ball, &scene.position.move_name(latest), colour);
        }
        None => draw_ball(canvas, ball, "", canvas.theme.selection),
    }
    let (heading, calls) = split_top(rest, 2 + u16::from(rest.height > 12));
    canvas.text_centred(
        row(heading, heading.height.saturating_sub(1)),
        tr!("sidebar.moves"),
        canvas.theme.muted,
    );
    draw_calls(canvas, calls, scene, replay);
}

pub(crate) fn draw_ball(canvas: &mut Canvas, area: Rect, number: &str, colour: Color) {
    let (font, scale) = match area.width {
        ..17 => (MIDDLE_DIGITS, 1),
        17..27 => (LARGE_DIGITS, 1),
        27..31 => (MIDDLE_DIGITS, 2),
        width => (LARGE_DIGITS, (width + 1) / 16),
    };
    let digits = font.set(number);
    if canvas.look.can_shade() {
        canvas.disc(area, colour);
        return canvas.bitmap_in(pixels_of(area), &digits, scale, canvas.theme.background);
    }
    canvas.framed(area, "", colour, Style::new());
    match canvas.look.has_blocks() {
        true => canvas.bitmap_in(pixels_of(area), &digits, scale, colour),
        false => canvas.text_centred(
            row(area, area.height / 2),
            number,
            Style::from(colour).bold(),
        ),
    }
}

/// Lists the calls in order, each in its caller's colour. The first caller's are also bold.
fn draw_calls(canvas: &mut Canvas, area: Rect, scene: &Scene, replay: Option<&[AnyMove]>) {
    let calls = replay.unwrap_or(scene.moves);
    // With an even number to a row, each caller keeps to their own columns.
    let per_row = (area.width / CALL_WIDTH / 2 * 2).clamp(2, 6);
    let area = centre(area, per_row * CALL_WIDTH + 1, area.height);
    let current_row = scene.moves.len().saturating_sub(1) as u16 / per_row;
    let first = (current_row + 1).saturating_sub(area.height) * per_row;
    for (index, &call) in (0..).zip(calls).skip(first.into()) {
        let line = row(area, (index - first) / per_row);
        let place = split_left(split_left(line, index % per_row * CALL_WIDTH).1, CALL_WIDTH).0;
        let (seat, number) = (Seat::after(index.into()), usize::from(index) + 1);
        let style = Style::from(seat_colour(canvas, seat, scene.home));
        let style = if seat == Seat::First {
            style.bold()
        } else {
            style
        };
        let is_current = number == scene.moves.len() && number < calls.len();
        let pointer = if is_current { "▸" } else { " " };
        canvas.name(
            place,
            format!("{pointer}{:>2}", scene.position.move_name(call)),
            style,
        );
        if replay.is_some() {
            canvas.target(place, Input::Position(number));
        }
    }
}
