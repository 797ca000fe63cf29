//! The real binary in a pty, seen through a terminal emulator.

#![cfg(unix)]

mod benchmarks;
mod coach;
mod faults;
mod games;
mod keeping;
mod pastes;
mod same_game;
mod signals;
mod terminal;
mod terminals;
