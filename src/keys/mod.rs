//! The keys, the actions that they stand for, and the table between the two.

mod action;
mod key;
mod keymap;

pub(crate) use action::{Action, DOWN, LEFT, RIGHT, UP};
pub(crate) use key::Key;
pub(crate) use keymap::{BINDINGS, Binding, Clash, Keymap};
