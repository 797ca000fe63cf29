//! One number of a card, or the star that has taken its place.

use ratatui::layout::Rect;
use ratatui::style::{Color, Style};

use super::{ShownCard, TileSpacing, strikes};
use crate::app::play::CardEditor;
use crate::games::bingo::{Card, Number, View};
use crate::games::{Point, Seat};
use crate::group::party::FREE;
use crate::ui::block_letters::{LARGE_DIGITS, MIDDLE_DIGITS, SMALL_DIGITS};
use crate::ui::boards::{Note, Scene, seat_colour};
use crate::ui::canvas::{Canvas, centre, row};
use crate::ui::look::mix;
use crate::ui::pixels::pixels_of;

#[rustfmt::skip]
const STARS: [&[&str]; 3] = [
    &["   #   ",
      "  ###  ",
      "#######",
      " ##### ",
      "  ###  ",
      " ## ## ",
      " #   # "],
    &["    #    ",
      "    #    ",
      "   ###   ",
      "#########",
      " ####### ",
      "  #####  ",
      "  #####  ",
      " ### ### ",
      " #     # "],
    &["     #     ",
      "     #     ",
      "    ###    ",
      "    ###    ",
      "###########",
      " ######### ",
      "  #######  ",
      "   #####   ",
      "  #######  ",
      "  ### ###  ",
      " ##     ## "],
];

pub(super) struct Tile {
    number: Option<u8>,
    /// Whether a tile without a number is empty rather than face down.
    is_blank: bool,
    is_starred: bool,
    /// Brackets that show the tile's state on a terminal without colours.
    brackets: Option<[&'static str; 2]>,
    /// Whether the coach points at it.
    has_note: bool,
    ink: Color,
    ground: Color,
    /// The colour of the stroke that runs through it.
    strike: Option<Color>,
    /// Whether it is drawn in reverse video on a terminal without colours.
    stands_out: bool,
}

impl Tile {
    pub(super) fn of(
        canvas: &Canvas,
        view: &View,
        scene: &Scene,
        (seat, cell): (Seat, Point),
        pitch: TileSpacing,
    ) -> Self {
        let (theme, card) = (canvas.theme, view.card(seat));
        let is_chequered = !pitch.is_spaced() && (cell.row + cell.column) % 2 == 1;
        let mut tile = Self {
            number: card.map(|card| card.number_at(cell).get()),
            is_blank: false,
            is_starred: false,
            brackets: None,
            has_note: false,
            ink: theme.text,
            ground: if is_chequered {
                theme.surface
            } else {
                theme.tile
            },
            strike: None,
            stands_out: false,
        };
        let Some((card, number)) = card.map(|card| (card, card.number_at(cell))) else {
            return Self {
                ink: theme.muted,
                ..tile
            };
        };
        if view.called.contains(number) {
            tile.number = scene.revealed.then_some(number.get());
            (tile.is_starred, tile.ink, tile.ground) = (true, theme.star, theme.called);
            if scene.is_last(number) {
                tile.brackets = Some(["(", ")"]);
                tile.ink = theme.lit_text;
                tile.ground = mix(theme.text, theme.lit, canvas.animations().move_progress());
            }
            if scene.is_lit(seat, cell) {
                (tile.brackets, tile.ink, tile.ground) =
                    (Some(["‹", "›"]), theme.background, theme.star);
            }
            let lines = card
                .full_lines(view.called)
                .zip(strikes(card, view, &theme));
            let crossing = lines.filter(|(line, _)| line.contains(number)).last();
            if canvas
                .animations()
                .is_highlighted(usize::from(cell.row + cell.column), 8)
            {
                tile.strike = crossing.map(|(_, strike)| strike.colour);
            }
        } else if let Some(Note::Hint | Note::Step(0)) = scene.note(number) {
            (tile.brackets, tile.ink) = (Some(["»", "«"]), theme.good);
            (tile.has_note, tile.stands_out) = (true, true);
        } else if let Some(Note::Mistake) = scene.note(number) {
            (tile.brackets, tile.ink, tile.has_note) = (Some(["?", "?"]), theme.bad, true);
        } else if seat == view.to_move() && scene.warned.contains(&cell) {
            (tile.brackets, tile.ink, tile.has_note) = (Some(["!", "!"]), theme.warning, true);
        } else if let Some(Note::Label(label)) =
            scene.note(number).filter(|_| seat == view.to_move())
        {
            (tile.brackets, tile.ink, tile.has_note) =
                (Some([" ", label.symbol()]), label.colour(&theme), true);
        }
        if scene.cursor == Some((cell, seat)) {
            (tile.ink, tile.ground) = (theme.background, seat_colour(canvas, seat, scene.home));
            (tile.strike, tile.stands_out) = (None, true);
            tile.brackets = tile.brackets.filter(|_| tile.has_note).or(Some(["[", "]"]));
        }
        tile
    }

    /// A tile of a card that the player is still writing.
    pub(super) fn written(canvas: &Canvas, card_editor: &CardEditor, cell: Point) -> Self {
        let (theme, number) = (canvas.theme, card_editor.draft.number_at(cell));
        let is_cursor = card_editor.cursor == cell;
        let is_lifted = card_editor.swap_from == Some(cell);
        let (ink, ground) = match number {
            _ if is_cursor => (theme.background, theme.home),
            _ if is_lifted => (theme.lit_text, theme.lit),
            Some(_) => (theme.text, theme.tile),
            None => (theme.muted, theme.surface),
        };
        Self {
            number: number.map(Number::get),
            is_blank: true,
            is_starred: false,
            brackets: is_lifted
                .then_some(["‹", "›"])
                .or(is_cursor.then_some(["[", "]"])),
            has_note: is_lifted,
            ink,
            ground,
            strike: None,
            stands_out: is_cursor,
        }
    }

    /// A tile of a card at a party. A marked one keeps its number, since the mark may be a mistake.
    pub(super) fn of_party(
        canvas: &Canvas,
        shown: &ShownCard,
        cell: Point,
        pitch: TileSpacing,
    ) -> Self {
        let (theme, index) = (canvas.theme, Card::SIZE.index(cell));
        let [is_starred, is_lit] =
            [shown.marks, shown.winning].map(|cells| cells >> index & 1 == 1);
        let is_cursor = shown.cursor == Some(cell);
        let (ink, ground) = match () {
            _ if is_cursor => (theme.background, theme.home),
            _ if is_lit
                && canvas
                    .animations()
                    .is_highlighted(usize::from(cell.row + cell.column), 8) =>
            {
                (theme.lit_text, theme.lit)
            }
            _ if is_starred => (theme.star, theme.called),
            _ if !pitch.is_spaced() && index % 2 == 1 => (theme.text, theme.surface),
            _ => (theme.text, theme.tile),
        };
        Self {
            number: Some(shown.card.0[index]).filter(|&number| number != FREE),
            is_blank: false,
            is_starred,
            brackets: is_cursor.then_some(["[", "]"]),
            has_note: false,
            ink,
            ground,
            strike: None,
            stands_out: is_cursor || is_lit,
        }
    }

    /// Draws a tile that has no stroke through it.
    pub(super) fn draw(&self, canvas: &mut Canvas, place: Rect, pitch: TileSpacing) {
        let is_painted = pitch.is_large() && canvas.look.can_shade();
        self.draw_ground(canvas, place, is_painted);
        if is_painted {
            self.draw_as_pixels(canvas, place);
            self.write_notes(canvas, place);
        } else {
            self.draw_as_text(canvas, place);
        }
    }

    /// The square of pixels within `place`. Its side is odd, so that it has a middle pixel.
    fn square(place: Rect) -> Rect {
        Rect {
            height: place.width,
            ..pixels_of(place)
        }
    }

    pub(super) fn draw_ground(&self, canvas: &mut Canvas, place: Rect, is_painted: bool) {
        if is_painted {
            canvas.fill_pixels(Self::square(place), self.ground);
        } else if canvas.look.can_shade() && place.height > 1 {
            // Half a row is left free above and below; at two rows the tiles touch instead.
            let pixels = Rect::new(
                place.x,
                2 * place.y + 1,
                place.width,
                (2 * place.height - 2).max(4),
            );
            canvas.fill_pixels(pixels, self.ground);
        } else {
            canvas.restyle(row(place, place.height / 2), Style::new().bg(self.ground));
        }
    }

    pub(super) fn draw_as_text(&self, canvas: &mut Canvas, place: Rect) {
        let (theme, middle) = (canvas.theme, row(place, place.height / 2));
        let style = match self.strike {
            Some(strike) => theme.highlight(theme.background, strike),
            None if self.stands_out => theme.highlight(self.ink, self.ground),
            None => Style::from(self.ink).bg(self.ground),
        };
        let style = if self.is_starred || self.stands_out {
            style.bold()
        } else {
            style
        };
        let face = match (self.number, self.is_starred) {
            (Some(number), true) => format!("{number}★"),
            (Some(number), false) => format!("{number:>2}"),
            (None, true) => "★".to_owned(),
            (None, false) if self.is_blank => " ·".to_owned(),
            (None, false) => "░".repeat(if place.width == 5 { 3 } else { 2 }),
        };
        // There is no room for a stroke between tiles that touch, so each tile is marked instead.
        let is_tight = place.height < 3;
        if is_tight {
            canvas.restyle(middle, style);
        }
        let brackets = match self.strike {
            Some(_) => is_tight.then_some(["‹", "›"]),
            None => self.brackets,
        };
        let is_crowded = is_tight && self.is_starred && self.number.is_some();
        // The narrowest tile has room for a sign on one side only.
        let bracketed = brackets
            .into_iter()
            .flat_map(|[open, close]| [format!("{open}{face}{close}"), format!("{face}{close}")]);
        let label = bracketed
            .take(1 + usize::from(self.has_note))
            .find(|label| !is_crowded && canvas.width(label) <= place.width)
            .unwrap_or(face);
        canvas.put(
            centre(middle, canvas.width(&label), 1).x,
            middle.y,
            &label,
            style,
        );
    }

    pub(super) fn draw_as_pixels(&self, canvas: &mut Canvas, place: Rect) {
        let square = Self::square(place);
        let (font, star) = match square.width {
            ..11 => (SMALL_DIGITS, STARS[0]),
            11 | 13 => (MIDDLE_DIGITS, STARS[1]),
            _ => (LARGE_DIGITS, STARS[2]),
        };
        match self.number {
            _ if self.is_starred => canvas.bitmap_in(square, star, 1, self.ink),
            Some(number) => canvas.bitmap_in(square, &font.set(&number.to_string()), 1, self.ink),
            None if self.is_blank => {}
            None => canvas.bitmap_in(
                square,
                &["  #  ", " # # ", "# # #", " # # ", "  #  "],
                1,
                canvas.theme.border,
            ),
        }
    }

    /// Writes the characters that a painted tile still needs.
    pub(super) fn write_notes(&self, canvas: &mut Canvas, place: Rect) {
        let style = Style::from(self.ink).bg(self.ground);
        if let Some(number) = self.number.filter(|_| self.is_starred) {
            canvas.put(
                place.x + 2 * u16::from(place.width > 12),
                place.y,
                &number.to_string(),
                style,
            );
        }
        if let Some([open, close]) = self.brackets.filter(|_| self.has_note) {
            let middle = place.y + (place.height - 1) / 2;
            canvas.put(place.x, middle, open, style.bold());
            canvas.put(place.right() - 1, middle, close, style.bold());
        }
    }
}
