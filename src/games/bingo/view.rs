//! Bingo as one player sees it. A card that is face down is left out of the view.

use serde::{Deserialize, Serialize};

use super::calls;
use super::card::Card;
use crate::games::number::{Number, NumberSet};
use crate::games::{
    AnyMove, BoardView, BySeat, GameKind, IllegalMove, Outcome, ParseMoveError, Point, Seat, Size,
};
use crate::text::{Phrase, tr};

#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub(crate) struct View {
    pub(crate) cards: BySeat<Option<Card>>,
    /// The full lines that win.
    pub(crate) lines: u8,
    pub(crate) called: NumberSet,
    pub(super) outcome: Option<Outcome>,
}

impl View {
    pub(crate) fn kind(&self) -> GameKind {
        GameKind::Bingo
    }

    pub(crate) fn to_move(&self) -> Seat {
        Seat::after(self.called.len())
    }

    pub(crate) fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    pub(crate) fn legal_moves(&self) -> Vec<Number> {
        calls::legal(self.called, self.outcome)
    }

    pub(crate) fn check(&self, number: Number) -> Result<(), IllegalMove> {
        calls::check(number, self.called, self.outcome)
    }

    pub(crate) fn move_name(&self, number: Number) -> String {
        number.to_string()
    }

    pub(crate) fn parse_move(&self, text: &str) -> Result<Number, ParseMoveError> {
        calls::parse(text)
    }

    /// The card of `seat`, if it is face up.
    pub(crate) fn card(&self, seat: Seat) -> Option<&Card> {
        self.cards[seat].as_ref()
    }
}

impl BoardView for View {
    fn grid(&self) -> Size {
        Card::SIZE
    }

    fn move_at(&self, cell: Point, seat: Seat) -> Option<AnyMove> {
        Some(self.card(seat)?.number_at(cell).into())
    }

    fn cell_of(&self, mv: AnyMove, seat: Seat) -> Option<Point> {
        Some(self.card(seat)?.cell_of(mv.try_into().ok()?))
    }

    fn side_name(&self, seat: Seat) -> Phrase {
        match seat {
            Seat::First => tr!("seat.first_caller"),
            Seat::Second => tr!("seat.second_caller"),
        }
    }

    fn variant(&self) -> Phrase {
        tr!("variant.bingo", count = self.lines)
    }

    fn is_fully_visible(&self) -> bool {
        self.cards.0.iter().all(Option::is_some)
    }
}
