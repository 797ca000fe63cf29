//! Writing one's own Bingo card before the game.

use crate::ai::Random;
use crate::app::Input;
use crate::games::bingo::{Card, CardDraft};
use crate::games::{AnyMove, Point};
use crate::keys::Action;

pub(crate) struct CardEditor {
    pub(crate) draft: CardDraft,
    pub(crate) cursor: Point,
    /// The cell that has been picked up, to be swapped with another.
    pub(crate) swap_from: Option<Point>,
    earlier: Vec<CardDraft>,
}

impl Default for CardEditor {
    fn default() -> Self {
        Self {
            draft: CardDraft::default(),
            cursor: Card::SIZE.centre(),
            swap_from: None,
            earlier: Vec::new(),
        }
    }
}

impl CardEditor {
    /// These actions reuse keys that have no other use while a card is written.
    pub(crate) const SWAP: Action = Action::SetUp;
    pub(crate) const SHUFFLE: Action = Action::Redo;

    pub(crate) fn with(draft: CardDraft) -> Self {
        Self {
            draft,
            ..Self::default()
        }
    }

    /// Handles an input. Returns the card once it is full and the player has confirmed it.
    pub(crate) fn handle(&mut self, input: &Input, random: &mut Random) -> Option<Card> {
        let before = self.draft;
        match *input {
            Input::Action(Action::Step(direction)) => {
                self.cursor = Card::SIZE
                    .step(self.cursor, direction)
                    .unwrap_or(self.cursor)
            }
            Input::Action(Action::Undo | Action::Erase) => {
                self.swap_from = None;
                self.draft = self.earlier.pop().unwrap_or(before);
                return None;
            }
            Input::Action(Self::SHUFFLE) => self.draft.shuffle_the_rest(random),
            Input::Action(Self::SWAP) => self.swap(),
            Input::Action(Action::Choose) if self.swap_from.is_some() => self.swap(),
            Input::Action(Action::Choose) if before.card().is_some() => return before.card(),
            Input::Action(Action::Choose) if self.is_cursor_blocked() => {}
            Input::Action(Action::Choose) => self.draft.write(self.cursor),
            Input::Move(AnyMove::Place(cell)) if Card::SIZE.contains(cell) => {
                self.cursor = cell;
                match self.swap_from.is_none() && before.number_at(cell).is_none() {
                    true => self.draft.write(cell),
                    false => self.swap(),
                }
            }
            _ => {}
        }
        self.earlier
            .extend((self.draft != before).then_some(before));
        None
    }

    /// Whether Enter can do nothing, because a number stands under the cursor.
    pub(super) fn is_cursor_blocked(&self) -> bool {
        self.swap_from.is_none()
            && self.draft.card().is_none()
            && self.draft.number_at(self.cursor).is_some()
    }

    fn swap(&mut self) {
        match self.swap_from.take() {
            Some(other) => self.draft.swap(other, self.cursor),
            None => self.swap_from = Some(self.cursor),
        }
    }
}
