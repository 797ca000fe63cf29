//! A card that is being written, and beside it the next number.

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::TileSpacing;
use super::caller::draw_ball;
use super::tile::Tile;
use crate::app::Input;
use crate::app::play::CardEditor;
use crate::games::bingo::Card;
use crate::text::Phrase;
use crate::ui::canvas::{Canvas, centre, split_left, split_top};

const GAP: u16 = 4;
const COLUMN_WIDTH: u16 = 31;
const BALL_WIDTH: u16 = 13;

/// Draws the card and the next number, and returns the room below that for instructions. A narrow
/// window has only the card.
pub(crate) fn draw(
    canvas: &mut Canvas,
    room: Rect,
    card_editor: &CardEditor,
    owner: &Phrase,
) -> Rect {
    let theme = canvas.theme;
    let beside = if canvas.is_narrow() {
        0
    } else {
        GAP + COLUMN_WIDTH
    };
    let pitch = TileSpacing::largest(|pitch| {
        pitch.card().width + beside <= room.width && pitch.card().height <= room.height
    });
    let size = pitch.card();
    let both = centre(room, size.width + beside, size.height.max(17));
    let (left, right) = split_left(both, size.width);
    let card = centre(left, size.width, size.height);
    canvas.framed(card, owner, theme.home, Style::from(theme.home).bold());
    for cell in Card::SIZE.points() {
        let place = pitch.tile(card, cell);
        Tile::written(canvas, card_editor, cell).draw(canvas, place, pitch);
        canvas.target(place, Input::Move(cell.into()));
    }
    let (top, words) = split_top(split_left(right, GAP).1, BALL_WIDTH.div_ceil(2) + 1);
    if let Some(next) = card_editor.draft.next_number().filter(|_| beside > 0) {
        draw_ball(
            canvas,
            centre(top, BALL_WIDTH, top.height - 1),
            &next.to_string(),
            theme.home,
        );
    }
    words
}
