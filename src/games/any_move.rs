//! A move in any of the games.

use serde::{Deserialize, Serialize};

use super::number::Number;
use super::{IllegalMove, Point};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, Serialize)]
pub(crate) enum AnyMove {
    Call(Number),
    Place(Point),
    /// Gomoku only: the player places no stone, and the opponent moves.
    Pass,
}

impl AnyMove {
    /// A pass, as files write it.
    pub(crate) const PASS_NAME: &str = "pass";
}

impl From<Number> for AnyMove {
    fn from(number: Number) -> Self {
        Self::Call(number)
    }
}

impl From<Point> for AnyMove {
    fn from(point: Point) -> Self {
        Self::Place(point)
    }
}

impl TryFrom<AnyMove> for Number {
    type Error = IllegalMove;

    fn try_from(mv: AnyMove) -> Result<Self, IllegalMove> {
        match mv {
            AnyMove::Call(number) => Ok(number),
            AnyMove::Place(_) | AnyMove::Pass => Err(IllegalMove::WrongGame),
        }
    }
}

impl TryFrom<AnyMove> for Point {
    type Error = IllegalMove;

    fn try_from(mv: AnyMove) -> Result<Self, IllegalMove> {
        match mv {
            AnyMove::Place(point) => Ok(point),
            AnyMove::Call(_) | AnyMove::Pass => Err(IllegalMove::WrongGame),
        }
    }
}
