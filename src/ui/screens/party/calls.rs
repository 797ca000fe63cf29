//! The ball that has just been called, the board of all calls, and the word BINGO.

use ratatui::layout::Rect;
use ratatui::style::{Color, Style};

use crate::group::party::{COLUMN_NUMBERS, Hall};
use crate::ui::block_letters::{CAPITALS, SMALL_DIGITS};
use crate::ui::boards::draw_ball;
use crate::ui::canvas::{Canvas, centre, row, split_left};
use crate::ui::look::mix;
use crate::ui::pixels::pixels_of;

const WORD: [&str; 5] = ["B", "I", "N", "G", "O"];
/// A place on the board that is this wide has room for block digits.
const BLOCK_WIDTH: u16 = 9;
const BLOCK_HEIGHT: u16 = 4;

/// Each letter of BINGO has its colour, and so do its balls.
pub(super) fn colour(canvas: &Canvas, letter: usize) -> Color {
    let theme = canvas.theme;
    [theme.home, theme.bad, theme.accent, theme.good, theme.guest][letter % WORD.len()]
}

pub(super) fn draw_banner(canvas: &mut Canvas, area: Rect) {
    /// A letter is five pixels square, and has a blank column after it.
    const PITCH: u16 = 6;
    let scale = (area.width / (5 * PITCH)).min(2 * area.height / 7).max(1);
    let (pitch, has_blocks) = (scale * PITCH, canvas.look.has_blocks());
    let mut rest = centre(area, 5 * pitch, area.height);
    for (at, letter) in WORD.into_iter().enumerate() {
        let (place, colour);
        ((place, rest), colour) = (split_left(rest, pitch), self::colour(canvas, at));
        match has_blocks {
            true => canvas.bitmap_in(pixels_of(place), &CAPITALS.set(letter), scale, colour),
            false => canvas.text_centred(
                row(place, place.height / 2),
                letter,
                Style::from(colour).bold(),
            ),
        }
    }
}

/// The latest call, as large as `room` allows.
pub(super) fn draw_latest(canvas: &mut Canvas, room: Rect, hall: &Hall) {
    /// A ball this wide has room for a block letter above its number.
    const LETTERED_WIDTH: u16 = 41;
    let rows = room.height.min(room.width.div_ceil(2)).saturating_sub(1) | 1;
    let area = centre(room, 2 * rows - 1, rows);
    let Some(&number) = hall.calls.last() else {
        return draw_ball(canvas, area, "", canvas.theme.selection);
    };
    let letter = hall.rules.column_of(number);
    let (ink, ground) = (
        canvas.theme.background,
        mix(
            canvas.theme.text,
            colour(canvas, letter),
            canvas.animations().move_progress(),
        ),
    );
    draw_ball(canvas, area, &number.to_string(), ground);
    if hall.rules.has_caller() && canvas.look.can_shade() && area.width >= LETTERED_WIDTH {
        let top = Rect {
            height: area.height / 4 + 1,
            ..area
        };
        canvas.bitmap_in(pixels_of(top), &CAPITALS.set(WORD[letter]), 1, ink);
    }
}

/// The rows that the board takes when it lies across `width` columns, and has at most `height` rows.
pub(super) fn flat_height(hall: &Hall, width: u16, height: u16) -> u16 {
    let (columns, rows) = flat_grid(hall);
    let is_large = width >= columns * BLOCK_WIDTH && height >= rows * BLOCK_HEIGHT;
    rows * if is_large {
        BLOCK_HEIGHT
    } else {
        (height / rows).clamp(1, 2)
    }
}

fn flat_grid(hall: &Hall) -> (u16, u16) {
    if hall.rules.has_caller() {
        (1 + u16::from(COLUMN_NUMBERS), 5)
    } else {
        (13, 2)
    }
}

/// The board of all numbers. It has a row for each letter if it `is_flat`, and otherwise a column.
pub(super) fn draw_board(canvas: &mut Canvas, room: Rect, hall: &Hall, is_flat: bool) {
    let has_caller = hall.rules.has_caller();
    let (columns, rows) = match flat_grid(hall) {
        grid if is_flat => grid,
        (columns, rows) if has_caller => (rows, columns),
        _ => (5, 5),
    };
    let (width, height) = (
        (room.width / columns).clamp(2, BLOCK_WIDTH + 1),
        (room.height / rows).clamp(1, BLOCK_HEIGHT),
    );
    let height = if width >= BLOCK_WIDTH {
        height
    } else {
        height.min(2)
    };
    let area = centre(room, columns * width, rows * height);
    for (x, y) in (0..rows).flat_map(|y| (0..columns).map(move |x| (x, y))) {
        let place =
            Rect::new(area.x + x * width, area.y + y * height, width, height).intersection(room);
        let (letter, along) = if is_flat { (y, x) } else { (x, y) };
        let number = if has_caller {
            letter * u16::from(COLUMN_NUMBERS) + along
        } else {
            y * columns + x + 1
        } as u8;
        match () {
            _ if has_caller && along == 0 => draw_place(
                canvas,
                place,
                WORD[usize::from(letter)],
                colour(canvas, letter.into()),
                None,
            ),
            _ if number > hall.rules.highest_number() => {}
            _ if !hall.calls.contains(&number) => {
                draw_place(canvas, place, &number.to_string(), canvas.theme.muted, None)
            }
            _ => {
                let ground = if hall.calls.last() == Some(&number) {
                    canvas.theme.text
                } else {
                    colour(canvas, hall.rules.column_of(number))
                };
                draw_place(
                    canvas,
                    place,
                    &number.to_string(),
                    canvas.theme.background,
                    Some(ground),
                );
            }
        }
    }
}

fn draw_place(canvas: &mut Canvas, place: Rect, text: &str, ink: Color, ground: Option<Color>) {
    if place.width >= BLOCK_WIDTH && place.height >= BLOCK_HEIGHT && canvas.look.can_shade() {
        let pixels = Rect {
            width: BLOCK_WIDTH,
            height: 2 * BLOCK_HEIGHT - 1,
            ..pixels_of(place)
        };
        let font = if WORD.contains(&text) {
            CAPITALS
        } else {
            SMALL_DIGITS
        };
        ground
            .into_iter()
            .for_each(|ground| canvas.fill_pixels(pixels, ground));
        // Block digits are so heavy that those which have not been called must be fainter than text.
        let ink = if ink == canvas.theme.muted {
            canvas.theme.selection
        } else {
            ink
        };
        return canvas.bitmap_in(pixels, &font.set(text), 1, ink);
    }
    let style = ground.map_or(ink.into(), |ground| {
        canvas.theme.highlight(ink, ground).bold()
    });
    let padding = if place.width >= 4 { " " } else { "" };
    let text = format!("{padding}{text:>2}{padding}");
    canvas.name(centre(place, canvas.width(&text), 1), text, style);
}
