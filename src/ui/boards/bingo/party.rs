//! One card at a party: a player's own, or a winner's.

use ratatui::layout::{Margin, Rect, Size};
use ratatui::style::{Color, Style};

use super::tile::Tile;
use super::{TileSpacing, WORD};
use crate::app::Input;
use crate::games::Point;
use crate::games::bingo::Card;
use crate::group::party::{Cells, FREE, PartyCard};
use crate::ui::canvas::{Canvas, centre, row};

pub(crate) struct ShownCard<'a> {
    pub(crate) owner: &'a str,
    pub(crate) card: PartyCard,
    pub(crate) marks: Cells,
    /// The cells that make the pattern with which the card has won.
    pub(crate) winning: Cells,
    pub(crate) cursor: Option<Point>,
    pub(crate) colour: Color,
}

fn fitting(room: Size) -> TileSpacing {
    TileSpacing::largest(|pitch| {
        pitch.card().width <= room.width && pitch.card().height <= room.height
    })
}

impl ShownCard<'_> {
    /// The size of the largest card that fits in `room`.
    pub(crate) fn size(room: Size) -> Size {
        fitting(room).card()
    }

    /// Draws the card in the middle of `room`, with its owner's name at its foot.
    pub(crate) fn draw(&self, canvas: &mut Canvas, room: Rect) {
        let (pitch, style) = (fitting(room.as_size()), Style::from(self.colour).bold());
        let area = centre(room, pitch.card().width, pitch.card().height);
        canvas.framed(area, "", self.colour, style);
        let (foot, name) = (
            row(area, area.height.saturating_sub(1)).inner(Margin::new(1, 0)),
            format!(" {} ", self.owner),
        );
        canvas.name(centre(foot, canvas.width(&name), 1), name, style);
        for cell in Card::SIZE.points() {
            let place = pitch.tile(area, cell);
            Tile::of_party(canvas, self, cell, pitch).draw(canvas, place, pitch);
            if self.cursor.is_some() {
                canvas.target(place, Input::Move(cell.into()));
            }
            // Only a 75-ball card has a letter for each column.
            if cell.row == 0 && self.card.0.contains(&FREE) {
                canvas.put(
                    centre(place, 3, 1).x,
                    area.y,
                    &format!(" {} ", &WORD[usize::from(cell.column)..][..1]),
                    style,
                );
            }
        }
    }
}
