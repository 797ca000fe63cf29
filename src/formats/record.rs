//! A game with everything that a file says about it.

use crate::ai::Opponent;
use crate::games::{AnyGame, BySeat, History};

/// Who sat in a seat. A file can name no command, so all outside players look alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Participant {
    Human,
    Computer(Opponent),
    External,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Record {
    pub(crate) history: History<AnyGame>,
    pub(crate) players: BySeat<Participant>,
    /// Already safe to print; empty where a player has none.
    pub(crate) names: BySeat<String>,
    /// Tells this game from all others, so that saving it again finds its own file.
    pub(crate) id: Option<String>,
    /// When the game began, as in `2026-03-14T09:26:53+07:00`.
    pub(crate) started: Option<String>,
    /// Undo or hints were used.
    pub(crate) assisted: bool,
}

impl Record {
    pub(crate) fn new(history: History<AnyGame>, players: BySeat<Participant>) -> Self {
        Self {
            history,
            players,
            names: BySeat::default(),
            id: None,
            started: None,
            assisted: false,
        }
    }
}
