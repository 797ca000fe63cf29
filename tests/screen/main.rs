//! The real binary in a pty, seen through a terminal emulator.

#![cfg(unix)]

mod benchmarks;
mod coach;
mod faults;
mod games;
mod keeping;
mod large_files;
#[cfg(feature = "ssh")]
mod online;
mod openings;
mod pastes;
mod pictures;
mod same_game;
#[cfg(target_os = "linux")]
mod side_by_side;
mod signals;
mod study;
mod terminal;
mod terminals;
