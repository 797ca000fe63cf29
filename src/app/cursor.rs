//! Choosing a move on any board: by arrows, digits, the mouse or a typed name.

use super::Input;
use super::popup::Purpose;
use crate::games::{AnyMove, AnyView, BoardView, Digits, ParseMoveError, Point, Seat};
use crate::keys::Action;

/// Bingo's numbers have two digits.
const MAX_DIGITS: usize = 2;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Cursor {
    pub(crate) point: Point,
    /// The digits of a Bingo number being typed.
    pub(crate) digits: String,
}

impl Cursor {
    pub(super) fn centred(view: &AnyView) -> Self {
        Self {
            point: view.grid().centre(),
            digits: String::new(),
        }
    }

    /// Moves to the nearest place where the side to move may play, other than `avoided`.
    pub(super) fn move_to_free_place(&mut self, view: &AnyView, avoided: Option<AnyMove>) {
        let free = view
            .legal_moves()
            .into_iter()
            .filter(|&mv| Some(mv) != avoided);
        let cells = free.filter_map(|mv| view.cell_of(mv, view.to_move()));
        let distance = |cell: &Point| {
            cell.row.abs_diff(self.point.row) + cell.column.abs_diff(self.point.column)
        };
        self.point = cells.min_by_key(distance).unwrap_or(self.point);
    }

    /// Returns a move if the input chose one. In Bingo the cursor is on `seat`'s card.
    pub(super) fn handle(
        &mut self,
        input: &Input,
        view: &AnyView,
        seat: Seat,
    ) -> Option<Result<AnyMove, ParseMoveError>> {
        let digits = std::mem::take(&mut self.digits);
        let chosen = match *input {
            Input::Action(Action::Choose) if digits.is_empty() => {
                Ok(view.move_at(self.point, seat)?)
            }
            Input::Action(Action::Choose) => view.parse_move(&digits),
            Input::Typed(Purpose::Move, ref text) => view.parse_move(text),
            Input::Move(mv) => Ok(mv),
            Input::Aim(mv) => {
                self.aim_at(mv, view, seat);
                return None;
            }
            Input::Action(action) => {
                self.move_by_arrow(action, digits, view, seat);
                return None;
            }
            _ => return None,
        };
        Some(chosen.inspect(|&mv| self.aim_at(mv, view, seat)))
    }

    fn move_by_arrow(&mut self, action: Action, mut digits: String, view: &AnyView, seat: Seat) {
        match (action, view.kind().profile().digits) {
            (Action::Step(direction), _) => {
                self.point = view
                    .grid()
                    .step(self.point, direction)
                    .unwrap_or(self.point);
            }
            (Action::Digit(square @ 1..), Digits::PickCell) => {
                self.point = view
                    .grid()
                    .points()
                    .nth(usize::from(square - 1))
                    .unwrap_or(self.point);
            }
            (Action::Digit(digit), Digits::SpellMove) => {
                // Keep one digit too many, so that 123 is refused rather than called as 12.
                if digits.len() <= MAX_DIGITS {
                    digits.push(char::from(b'0' + digit));
                }
                self.digits = digits;
            }
            (Action::Erase, _) => {
                digits.pop();
                self.digits = digits;
            }
            _ => {}
        }
        if let Ok(mv) = view.parse_move(&self.digits) {
            self.aim_at(mv, view, seat);
        }
    }

    fn aim_at(&mut self, mv: AnyMove, view: &AnyView, seat: Seat) {
        self.point = view.cell_of(mv, seat).unwrap_or(self.point);
    }
}
