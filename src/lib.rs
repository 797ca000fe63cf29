//! Bingo, Tic-Tac-Toe and Gomoku in the terminal.
//!
//! The library offers two things: the rules, in [`games`], and the program itself, in [`run`].
//!
//! ```
//! use inarow::games::gomoku::Gomoku;
//! use inarow::games::{Game, History, Outcome, Seat};
//!
//! let mut history = History::new(Gomoku::default());
//! for name in ["h8", "a1", "i8", "a2", "j8", "a3", "k8", "a4", "l8"] {
//!     let point = history.position().parse_move(name)?;
//!     history.play(point)?;
//! }
//! assert_eq!(history.outcome(), Some(Outcome::Win(Seat::First)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// The lobby and its screens are always built, but only the server leads to them.
#![cfg_attr(not(feature = "ssh"), allow(dead_code, unused_imports))]

mod ai;
mod app;
mod arena;
mod classroom;
mod cli;
mod coach;
mod document;
mod explorer;
mod formats;
pub mod games;
mod group;
mod keys;
mod lobby;
mod players;
mod referee;
mod runtime;
#[cfg(feature = "ssh")]
mod server;
mod store;
mod terminal;
#[cfg(test)]
mod testing;
mod text;
mod ui;
#[cfg(feature = "ssh")]
mod web;

/// Runs the program on this process's arguments and returns its exit status.
#[must_use]
pub fn run() -> std::process::ExitCode {
    cli::run()
}
