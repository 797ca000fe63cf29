//! The rules of the three games, behind one [`Game`] trait and one [`History`].
//!
//! Nothing here touches the disk, the clock or the terminal. A game is its setup plus its
//! moves, and moves enter only through [`Game::play`], so no illegal position can be built.

mod any;
mod any_move;
pub mod bingo;
mod foul;
mod game;
pub mod gomoku;
mod grid;
mod history;
mod illegal;
mod kind;
mod notation;
mod number;
mod profile;
mod seat;
mod serde_via;
mod setup_error;
pub mod tictactoe;

pub(crate) use any::{AnyGame, AnyView};
pub(crate) use any_move::AnyMove;
pub use game::Game;
pub(crate) use grid::Direction;
pub use grid::{Point, Size};
pub use history::History;
pub use illegal::IllegalMove;
pub use kind::GameKind;
pub use notation::ParseMoveError;
pub(crate) use profile::{BoardView, Digits, Visibility};
pub(crate) use seat::BySeat;
pub use seat::{Outcome, Seat};
pub(crate) use serde_via::serde_via;
pub use setup_error::SetupError;
