//! The rules of the three games, behind one [`Game`] trait and one [`History`].
//!
//! Nothing here touches the disk, the clock or the terminal. A game is its setup plus its
//! moves, and moves enter only through [`Game::play`], so no illegal position can be built.

mod any;
pub mod bingo;
mod error;
mod game;
pub mod gomoku;
mod grid;
mod history;
mod kind;
mod seat;
pub mod tictactoe;

pub(crate) use any::{AnyGame, AnyMove};
pub use error::{IllegalMove, ParseMoveError, SetupError};
pub use game::Game;
pub(crate) use grid::Direction;
pub use grid::{Point, Size};
pub(crate) use history::ConcessionReason;
pub use history::History;
pub use kind::GameKind;
pub(crate) use seat::BySeat;
pub use seat::{Outcome, Seat};
