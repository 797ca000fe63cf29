//! The two Bingo cards, side by side.

mod caller;
mod card;
mod draft;
mod party;
mod picture;
mod tile;

pub(crate) use caller::draw_ball;
pub(crate) use draft::draw as draw_card_editor;
pub(crate) use party::ShownCard;
pub(crate) use picture::sketch_star;
pub(super) use picture::{sketch, sketch_size};
use ratatui::layout::{Rect, Size};
use ratatui::style::Color;

use super::{Scene, seat_colour};
use crate::coach::calls_to_win;
use crate::games::bingo::{Card, NumberSet, View};
use crate::games::{AnyMove, AnyView, Point, Seat};
use crate::ui::block_letters::CAPITALS;
use crate::ui::canvas::{Canvas, centre, split_left, split_top};
use crate::ui::look::Theme;
use crate::ui::pixels::pixels_of;

const WORD: &str = "BINGO";
const BETWEEN_CARDS: u16 = 2;
/// The smallest and largest gap between the cards when the latest call is shown there.
const CALLER_WIDTH: (u16, u16) = (15, 33);

/// The distance from one tile to the next, in columns and rows.
#[derive(Clone, Copy)]
struct TileSpacing(u16, u16);

impl TileSpacing {
    #[rustfmt::skip]
    const MAX_FIRST: [Self; 11] = [
        Self(18, 9), Self(16, 8), Self(14, 7), Self(12, 6), Self(10, 5),
        Self(8, 3), Self(6, 3), Self(4, 2), Self(3, 2), Self(4, 1), Self(3, 1),
    ];

    fn largest(fits: impl Fn(Self) -> bool) -> Self {
        let [larger @ .., smallest] = Self::MAX_FIRST;
        larger
            .into_iter()
            .find(|&pitch| fits(pitch))
            .unwrap_or(smallest)
    }

    /// Whether tiles stand apart.
    fn is_spaced(self) -> bool {
        self.1 >= 3
    }

    /// Whether a tile has room for block digits.
    fn is_large(self) -> bool {
        self.1 >= 5
    }

    fn card(self) -> Size {
        let Self(columns, rows) = self;
        Size::new(
            5 * columns + 2 - u16::from(self.is_spaced()),
            5 * rows + 2 + u16::from(rows == 2),
        )
    }

    /// The place of `cell` on a card that fills `card`.
    fn tile(self, card: Rect, cell: Point) -> Rect {
        let Self(columns, rows) = self;
        let (x, y) = (u16::from(cell.column) * columns, u16::from(cell.row) * rows);
        Rect::new(
            card.x + 1 + x,
            card.y + 1 + y,
            columns - u16::from(self.is_spaced()),
            rows,
        )
    }

    /// The rows below a card, for the letters of BINGO.
    fn band(self) -> u16 {
        match self.1 {
            5.. => 6,
            3.. => 3,
            _ => 1,
        }
    }
}

fn pair(pitch: TileSpacing, between: u16) -> Size {
    Size::new(2 * pitch.card().width + between, pitch.card().height)
}

fn fitting(room: Size) -> TileSpacing {
    TileSpacing::largest(|pitch| {
        let size = pair(pitch, BETWEEN_CARDS);
        size.width <= room.width && size.height <= room.height
    })
}

pub(super) fn measure(room: Size) -> Size {
    pair(fitting(room), BETWEEN_CARDS)
}

pub(super) fn draw(canvas: &mut Canvas, area: Rect, view: &View, scene: &Scene) {
    draw_pair(canvas, area, fitting(area.as_size()), view, scene);
}

/// Draws a card at each side of `area`, and gives their places.
fn draw_pair(
    canvas: &mut Canvas,
    area: Rect,
    pitch: TileSpacing,
    view: &View,
    scene: &Scene,
) -> [(Seat, Rect); 2] {
    let size = pitch.card();
    let right = area
        .right()
        .saturating_sub(size.width)
        .max(area.x + size.width);
    [(scene.home, area.x), (scene.home.other(), right)].map(|(seat, x)| {
        let place = Rect::new(x, area.y, size.width, size.height);
        card::draw(canvas, place, pitch, view, scene, seat);
        (seat, place)
    })
}

/// Draws a Bingo game over all of `room`: the cards, the latest call between them where there is
/// room, and a band below. Returns the band, or `None` if the game is not Bingo.
///
/// The band shows the players' progress. Once the game is over it has the `result_rows` instead, and
/// the player can step through `calls`.
pub(crate) fn draw_bingo_game(
    canvas: &mut Canvas,
    room: Rect,
    scene: &Scene,
    calls: &[AnyMove],
    result_rows: Option<u16>,
) -> Option<Rect> {
    let AnyView::Bingo(view) = scene.position else {
        return None;
    };
    let (narrowest, widest) = if canvas.is_narrow() {
        (BETWEEN_CARDS, BETWEEN_CARDS)
    } else {
        CALLER_WIDTH
    };
    let band_rows = |pitch: TileSpacing| result_rows.unwrap_or(0).max(pitch.band());
    let pitch = TileSpacing::largest(|pitch| {
        let size = pair(pitch, narrowest);
        size.width <= room.width && size.height + band_rows(pitch) <= room.height
    });
    let card = pitch.card();
    // An odd width gives the ball a middle column.
    let between = (room.width.saturating_sub(2 * card.width + 1) | 1)
        .clamp(narrowest, widest.min(3 * pitch.0 + 5).max(narrowest));
    let (cards, band) = split_top(
        centre(room, room.width, card.height + band_rows(pitch)),
        card.height,
    );
    let cards = centre(cards, pair(pitch, between).width, card.height);
    for (seat, place) in draw_pair(canvas, cards, pitch, view, scene) {
        let letters = Rect {
            x: place.x + 1,
            width: place.width - 2,
            ..band
        };
        if result_rows.is_none() {
            draw_progress(
                canvas,
                letters,
                pitch,
                letters_lit(view, seat),
                seat_colour(canvas, seat, scene.home),
            );
        }
    }
    if !canvas.is_narrow() {
        let middle = split_left(split_left(cards, card.width + 1).1, between - 2).0;
        caller::draw(canvas, middle, scene, result_rows.map(|_| calls));
    }
    Some(band)
}

/// How many letters of BINGO are lit: one for each line in a game to five lines, and otherwise more
/// as fewer calls are needed.
fn letters_lit(view: &View, seat: Seat) -> usize {
    let Some((card, needed)) = view.card(seat).zip(calls_to_win(view, seat)) else {
        return 0;
    };
    if usize::from(view.lines) == WORD.len() {
        return card.full_lines(view.called).count();
    }
    let mut fresh = view.clone();
    fresh.called = Default::default();
    let at_first = calls_to_win(&fresh, seat).unwrap_or(needed).max(1);
    WORD.len() * at_first.saturating_sub(needed) / at_first
}

/// A letter under each column.
fn draw_progress(canvas: &mut Canvas, area: Rect, pitch: TileSpacing, lit: usize, colour: Color) {
    let theme = canvas.theme;
    for (index, letter) in (0..).zip(WORD.chars().map(String::from)) {
        let place = Rect {
            x: area.x + index * pitch.0,
            width: pitch.0 - 1,
            ..area
        };
        let is_lit = usize::from(index) < lit;
        if canvas.look.can_shade() && pitch.is_spaced() {
            let (rows, scale) = (CAPITALS.set(&letter), if pitch.0 > 10 { 2 } else { 1 });
            let pixels = pixels_of(place);
            let below_frame = Rect {
                y: pixels.y + 1,
                height: scale * CAPITALS.height(),
                ..pixels
            };
            canvas.bitmap_in(
                below_frame,
                &rows,
                scale,
                if is_lit { colour } else { theme.selection },
            );
        } else if is_lit {
            canvas.text_centred(
                place,
                letter,
                theme.highlight(theme.background, colour).bold(),
            );
        } else {
            canvas.text_centred(place, "·", theme.muted);
        }
    }
}

/// A full line, by the cells at its ends.
struct Strike {
    ends: [Point; 2],
    colour: Color,
}

/// Lines that cross have different colours.
fn strikes(card: &Card, view: &View, theme: &Theme) -> Vec<Strike> {
    let strike = |line: NumberSet| {
        let mut cells = Card::SIZE
            .points()
            .filter(|&cell| line.contains(card.number_at(cell)));
        let (first, last) = (cells.next()?, cells.last()?);
        let colour = match (first.row == last.row, first.column == last.column) {
            (true, _) => theme.good,
            (_, true) => theme.guest,
            _ => theme.home,
        };
        Some(Strike {
            ends: [first, last],
            colour,
        })
    };
    card.full_lines(view.called).filter_map(strike).collect()
}
