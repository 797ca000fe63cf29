//! Writing one's own Bingo card before the game.

use crate::app::keys::Action;
use crate::app::{Input, Session};
use crate::games::bingo::{Card, CardDraft};
use crate::games::{AnyMove, Point};
use crate::text::tr;

pub(crate) struct Filling {
    pub(crate) sheet: CardDraft,
    pub(crate) cursor: Point,
    /// The cell that is to change places with another.
    pub(crate) lifted: Option<Point>,
    earlier: Vec<CardDraft>,
}

impl Default for Filling {
    fn default() -> Self {
        Self {
            sheet: CardDraft::default(),
            cursor: Card::SIZE.centre(),
            lifted: None,
            earlier: Vec::new(),
        }
    }
}

impl Filling {
    /// The keys that have nothing else to do here.
    pub(crate) const SWAP: Action = Action::SetUp;
    pub(crate) const SHUFFLE: Action = Action::Redo;

    /// Gives the card once it is full and the player has said so.
    pub(super) fn handle(&mut self, input: &Input, session: &mut Session) -> Option<Card> {
        let before = self.sheet;
        match *input {
            Input::Action(Action::Step(direction)) => {
                self.cursor = Card::SIZE
                    .step(self.cursor, direction)
                    .unwrap_or(self.cursor)
            }
            Input::Action(Action::Undo | Action::Erase) => {
                self.lifted = None;
                self.sheet = self.earlier.pop().unwrap_or(before);
                return None;
            }
            Input::Action(Self::SHUFFLE) => self.sheet.shuffle_the_rest(&mut session.random),
            Input::Action(Self::SWAP) => self.swap(),
            Input::Action(Action::Choose) if self.lifted.is_some() => self.swap(),
            Input::Action(Action::Choose) if before.card().is_some() => return before.card(),
            Input::Action(Action::Choose) if before.number_at(self.cursor).is_some() => {
                session.warn(tr!("card.taken"))
            }
            Input::Action(Action::Choose) => self.sheet.write(self.cursor),
            Input::Move(AnyMove::Place(cell)) if Card::SIZE.contains(cell) => {
                self.cursor = cell;
                match self.lifted.is_none() && before.number_at(cell).is_none() {
                    true => self.sheet.write(cell),
                    false => self.swap(),
                }
            }
            _ => {}
        }
        self.earlier
            .extend((self.sheet != before).then_some(before));
        None
    }

    fn swap(&mut self) {
        match self.lifted.take() {
            Some(other) => self.sheet.swap(other, self.cursor),
            None => self.lifted = Some(self.cursor),
        }
    }
}
