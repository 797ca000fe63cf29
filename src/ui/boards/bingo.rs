//! The two Bingo cards, side by side.

use std::f32::consts::TAU;

use ratatui::layout::{Margin, Position, Rect, Size};
use ratatui::style::{Color, Style};

use super::{Note, Scene, seat_colour};
use crate::app::Input;
use crate::coach::calls_to_win;
use crate::games::bingo::{Card, Number, View};
use crate::games::{Point, Seat};
use crate::text::{joined, tr};
use crate::ui::canvas::{Canvas, centre, row};
use crate::ui::look::mix;
use crate::ui::pixels::coverage;

/// Columns and rows from tile to tile, largest first.
const PITCHES: [Size; 7] = [
    Size::new(19, 9),
    Size::new(15, 7),
    Size::new(11, 5),
    Size::new(7, 3),
    Size::new(4, 2),
    Size::new(4, 1),
    Size::new(3, 1),
];
/// From this pitch on, tiles stand apart; from the next, their numbers are painted.
const SPACED_HEIGHT: u16 = 3;
const PAINTED_HEIGHT: u16 = 7;
const BETWEEN_CARDS: u16 = 2;

/// The digits 0 to 9, four columns to each.
const DIGITS: [&str; 5] = [
    "### .#. ### ### #.# ### ### ### ### ### ",
    "#.# ##. ..# ..# #.# #.. #.. ..# #.# #.# ",
    "#.# .#. ### .## ### ### ### ..# ### ### ",
    "#.# .#. #.. ..# ..# ..# #.# ..# #.# ..# ",
    "### ### ### ### ..# ### ### ..# ### ### ",
];

fn card_size(pitch: Size) -> Size {
    let padding = u16::from(pitch.height >= SPACED_HEIGHT);
    Size::new(
        5 * pitch.width + padding + 2,
        5 * pitch.height + 2 + u16::from(pitch.height == 2),
    )
}

fn pair_size(pitch: Size) -> Size {
    Size::new(
        2 * card_size(pitch).width + BETWEEN_CARDS,
        card_size(pitch).height,
    )
}

fn pitch(room: Size) -> Size {
    let fits = |&pitch: &Size| {
        pair_size(pitch).width <= room.width && pair_size(pitch).height <= room.height
    };
    PITCHES
        .into_iter()
        .find(fits)
        .unwrap_or(PITCHES[PITCHES.len() - 1])
}

pub(super) fn measure(room: Size) -> Size {
    pair_size(pitch(room))
}

pub(super) fn draw(canvas: &mut Canvas, area: Rect, view: &View, scene: &Scene) {
    let pitch = pitch(area.as_size());
    let size = card_size(pitch);
    for (place, seat) in (0..).zip([scene.home, scene.home.other()]) {
        let card = Rect::new(
            area.x + place * (size.width + BETWEEN_CARDS),
            area.y,
            size.width,
            size.height,
        );
        draw_frame(canvas, card, pitch, view, scene, seat);
        draw_tiles(canvas, card, pitch, view, scene, seat);
    }
}

fn draw_frame(
    canvas: &mut Canvas,
    card: Rect,
    pitch: Size,
    view: &View,
    scene: &Scene,
    seat: Seat,
) {
    let colour = seat_colour(canvas, seat, scene.home);
    let has_turn = !scene.revealed
        && canvas.width(&scene.names[seat]) > 0
        && !scene.bare
        && view.to_move() == seat;
    let title = if has_turn {
        joined!["▸ ", scene.names[seat]]
    } else {
        scene.names[seat].clone()
    };
    canvas.framed(
        card,
        &title,
        if has_turn {
            colour
        } else {
            canvas.theme.border
        },
        Style::from(colour).bold(),
    );
    if pitch.height < SPACED_HEIGHT || scene.bare {
        return;
    }
    let full = view
        .card(seat)
        .map_or(0, |card| card.full_lines(view.called).count());
    let lines = view.lines;
    let progress = match calls_to_win(view, seat) {
        None => tr!("bingo.face_down"),
        Some(0) => tr!("bingo.bingo"),
        Some(count) if lines == 1 => tr!("bingo.more_for_a_line", count = count),
        Some(count) => tr!(
            "bingo.more_to_win",
            full = full,
            lines = lines,
            count = count
        ),
    };
    canvas.text_right(
        row(card, card.height - 1).inner(Margin::new(1, 0)),
        joined![' ', progress, ' '],
        canvas.theme.muted,
    );
}

/// How one tile looks.
struct Tile {
    number: Option<Number>,
    is_starred: bool,
    brackets: Option<[&'static str; 2]>,
    ink: Color,
    ground: Color,
    /// Reversed where there are no colours.
    stands_out: bool,
}

fn draw_tiles(
    canvas: &mut Canvas,
    area: Rect,
    pitch: Size,
    view: &View,
    scene: &Scene,
    seat: Seat,
) {
    let card = view.card(seat);
    let gap = u16::from(pitch.height >= SPACED_HEIGHT);
    for cell in Card::SIZE.points() {
        let x = area.x + 1 + gap + u16::from(cell.column) * pitch.width;
        let place = Rect::new(
            x,
            area.y + 1 + u16::from(cell.row) * pitch.height,
            pitch.width - gap,
            pitch.height,
        );
        let mut tile = style_tile(canvas, view, scene, card, cell);
        if scene.cursor == Some((cell, seat)) && card.is_some() {
            tile = Tile {
                brackets: Some(["[", "]"]),
                ink: canvas.theme.background,
                ground: seat_colour(canvas, seat, scene.home),
                stands_out: true,
                ..tile
            };
        } else if gap == 0 && (cell.row + cell.column) % 2 == 1 && tile.ground == canvas.theme.tile
        {
            tile.ground = canvas.theme.surface;
        }
        draw_tile(canvas, place, &tile);
        if let Some(card) = card.filter(|_| scene.cursor.is_some()) {
            canvas.target(place, Input::Move(card.number_at(cell).into()));
        }
    }
}

fn style_tile(
    canvas: &Canvas,
    view: &View,
    scene: &Scene,
    card: Option<&Card>,
    cell: Point,
) -> Tile {
    let theme = canvas.theme;
    let plain = Tile {
        number: card.map(|card| card.number_at(cell)),
        is_starred: false,
        brackets: None,
        ink: theme.text,
        ground: theme.tile,
        stands_out: false,
    };
    let Some((card, number)) = card.zip(plain.number) else {
        return Tile {
            ink: theme.muted,
            ..plain
        };
    };
    if !view.called.contains(number) {
        return match scene.note(number) {
            Some(Note::Hint | Note::Step(0)) => Tile {
                brackets: Some(["»", "«"]),
                ink: theme.good,
                stands_out: true,
                ..plain
            },
            Some(Note::Mistake) => Tile {
                brackets: Some(["?", "?"]),
                ink: theme.bad,
                ..plain
            },
            _ => plain,
        };
    }
    let called = Tile {
        number: scene.revealed.then_some(number),
        is_starred: true,
        ink: theme.star,
        ground: theme.called,
        ..plain
    };
    let is_in_line = card
        .full_lines(view.called)
        .any(|line| line.contains(number));
    if is_in_line
        && canvas
            .motion()
            .has_lit(usize::from(cell.row + cell.column), 8)
    {
        Tile {
            brackets: Some(["‹", "›"]),
            ink: theme.lit_text,
            ground: theme.lit,
            stands_out: true,
            ..called
        }
    } else if scene.is_last(number) {
        let flash = mix(
            mix(theme.lit, theme.called, 0.4),
            theme.called,
            canvas.motion().landing(),
        );
        Tile {
            brackets: Some(["(", ")"]),
            ground: flash,
            ..called
        }
    } else {
        called
    }
}

fn draw_tile(canvas: &mut Canvas, place: Rect, tile: &Tile) {
    let middle = row(place, place.height / 2);
    if canvas.look.can_shade() && place.height > 1 {
        // Half a row is left free above and below; at two rows the tiles touch instead.
        let (top, rows) = (2 * place.y + 1, (2 * place.height - 2).max(4));
        for dot in Rect::new(place.x, top, place.width, rows).positions() {
            canvas.pixel(dot.x, dot.y, tile.ground, 1.0);
        }
    }
    let style = if tile.stands_out {
        canvas.theme.highlight(tile.ink, tile.ground)
    } else {
        Style::from(tile.ink).bg(tile.ground)
    };
    let style = if tile.is_starred || tile.stands_out {
        style.bold()
    } else {
        style
    };
    canvas.restyle(middle, style);
    if place.height >= PAINTED_HEIGHT && canvas.look.can_shade() {
        return paint_face(canvas, place, tile);
    }
    let face = match (tile.number, tile.is_starred) {
        (Some(number), true) => format!("{number}★"),
        (Some(number), false) => format!("{number:>2}"),
        (None, true) => "★".to_owned(),
        (None, false) => "░░".to_owned(),
    };
    // In a narrow tile, a number and its star leave no room for brackets.
    let is_crowded = tile.is_starred && tile.number.is_some() && place.height < SPACED_HEIGHT;
    let brackets = tile.brackets.filter(|_| !is_crowded);
    let bracketed = brackets.map(|[open, close]| format!("{open}{face}{close}"));
    let label = bracketed
        .filter(|label| canvas.width(label) <= place.width)
        .unwrap_or(face);
    canvas.put(
        centre(middle, canvas.width(&label), 1).x,
        middle.y,
        &label,
        style,
    );
}

/// A large number or star, for the largest windows.
fn paint_face(canvas: &mut Canvas, place: Rect, tile: &Tile) {
    let middle = row(place, place.height / 2);
    let style = Style::from(tile.ink).bg(tile.ground).bold();
    match tile.number {
        Some(number) => {
            let digits: Vec<usize> = number
                .to_string()
                .bytes()
                .map(|digit| usize::from(digit - b'0'))
                .collect();
            let left = centre(place, 4 * digits.len() as u16 - 1, 1).x;
            for (x, digit) in (left..).step_by(4).zip(digits) {
                let rows = DIGITS.map(|row| &row[4 * digit..4 * digit + 3]);
                canvas.bitmap(Position::new(x, 2 * middle.y - 2), &rows, 1, |_| tile.ink);
            }
        }
        None if tile.is_starred => {
            let radius = f32::from(place.height) * 0.72;
            canvas.sprite(place, |x, y| {
                (tile.ink, coverage(depth_in_star(x, y - 0.5, radius), 1.5))
            });
        }
        None => canvas.text_centred(middle, "░░░░", style),
    }
    if tile.is_starred {
        canvas.put(place.right() - 2, place.y + 1, "★", style);
    }
    if let Some([open, close]) = tile.brackets {
        canvas.put(place.x, middle.y, open, style);
        canvas.put(place.right() - 1, middle.y, close, style);
    }
}

/// How far inside a five-pointed star a point lies. The star is whatever is on the inner side
/// of at least four of its five strokes.
fn depth_in_star(x: f32, y: f32, radius: f32) -> f32 {
    const STROKE_DISTANCE: f32 = 0.36;
    let mut depths: [f32; 5] = std::array::from_fn(|stroke| {
        let (sine, cosine) = (stroke as f32 * TAU / 5.0).sin_cos();
        radius * STROKE_DISTANCE - (x * sine - y * cosine)
    });
    depths.sort_by(f32::total_cmp);
    depths[1].min(radius - x.hypot(y))
}
