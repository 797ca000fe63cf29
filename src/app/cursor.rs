//! Choosing a move on any board: by arrows, digits, the mouse or a typed name.

use super::Input;
use super::keys::Action;
use super::popup::Purpose;
use crate::games::bingo::Card;
use crate::games::{AnyGame, AnyMove, Game, ParseMoveError, Point, Seat, Size, tictactoe};

/// Bingo's numbers have two digits.
const MOST_DIGITS: usize = 2;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Cursor {
    pub(crate) point: Point,
    /// The digits of a Bingo number being typed.
    pub(crate) digits: String,
}

fn grid(position: &AnyGame) -> Size {
    match position {
        AnyGame::Bingo(_) => Card::SIZE,
        AnyGame::TicTacToe(_) => tictactoe::SIZE,
        AnyGame::Gomoku(game) => game.size(),
    }
}

impl Cursor {
    pub(super) fn centred(position: &AnyGame) -> Self {
        Self {
            point: grid(position).centre(),
            digits: String::new(),
        }
    }

    /// Follows the input, and gives the move if it chose one. In Bingo the cursor is on the
    /// card that `seat` holds.
    pub(super) fn handle(
        &mut self,
        input: &Input,
        position: &AnyGame,
        seat: Seat,
    ) -> Option<Result<AnyMove, ParseMoveError>> {
        let digits = std::mem::take(&mut self.digits);
        let chosen = match *input {
            Input::Action(Action::Choose) if digits.is_empty() => Ok(self.target(position, seat)),
            Input::Action(Action::Choose) => position.parse_move(&digits),
            Input::Typed(Purpose::Move, ref text) => position.parse_move(text),
            Input::Move(mv) => Ok(mv),
            Input::Action(action) => {
                self.steer(action, digits, position, seat);
                return None;
            }
            _ => return None,
        };
        Some(chosen.inspect(|&mv| self.aim_at(mv, position, seat)))
    }

    fn steer(&mut self, action: Action, mut digits: String, position: &AnyGame, seat: Seat) {
        match (action, position) {
            (Action::Step(direction), _) => {
                self.point = grid(position)
                    .step(self.point, direction)
                    .unwrap_or(self.point);
            }
            (Action::Digit(square @ 1..), AnyGame::TicTacToe(_)) => {
                self.point = tictactoe::SIZE
                    .points()
                    .nth(usize::from(square - 1))
                    .unwrap_or(self.point);
            }
            (Action::Digit(digit), AnyGame::Bingo(_)) => {
                // A digit too many stays, so that 123 is refused and not called as 12.
                if digits.len() <= MOST_DIGITS {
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
        if let Ok(mv) = position.parse_move(&self.digits) {
            self.aim_at(mv, position, seat);
        }
    }

    fn target(&self, position: &AnyGame, seat: Seat) -> AnyMove {
        match position {
            AnyGame::Bingo(game) => game.card(seat).number_at(self.point).into(),
            _ => self.point.into(),
        }
    }

    fn aim_at(&mut self, mv: AnyMove, position: &AnyGame, seat: Seat) {
        match (mv, position) {
            (AnyMove::Call(number), AnyGame::Bingo(game)) => {
                self.point = game.card(seat).cell_of(number)
            }
            (AnyMove::Place(point), _) if grid(position).contains(point) => self.point = point,
            _ => {}
        }
    }
}
