//! A game with everything that a file says about it.

use std::fmt;

use crate::games::{AnyGame, BySeat, GameKind, History, Seat};
use crate::referee::Opponent;
use crate::text::printable;

/// Who sat in a seat. A file can name no command, so all outside players look alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Participant {
    Human,
    Computer(Opponent),
    External,
}

impl Participant {
    /// Reads what [`Display`](fmt::Display) writes. A command is noted as such, and forgotten.
    pub(super) fn parse(text: &str, game: GameKind) -> Option<Self> {
        let text = text.trim().to_ascii_lowercase();
        match text.split_inclusive(':').next()? {
            "human" => Some(Self::Human),
            "external" | "agent:" | "engine:" => Some(Self::External),
            _ => text
                .parse::<Opponent>()
                .ok()
                .filter(|opponent| opponent.plays(game))
                .map(Self::Computer),
        }
    }
}

impl fmt::Display for Participant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Human => f.pad("human"),
            Self::Computer(opponent) => opponent.fmt(f),
            Self::External => f.pad("external"),
        }
    }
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

    /// The player's name, or else what kind of player it is, as files write that.
    pub(crate) fn name_or_kind(&self, seat: Seat) -> String {
        match self.names[seat].as_str() {
            "" => self.players[seat].to_string(),
            name => name.to_owned(),
        }
    }
}

/// A name from a file, made safe to print and short enough to show.
pub(super) fn clean_name(name: &str) -> String {
    const LONGEST: usize = 100;
    printable(&name.trim().chars().take(LONGEST).collect::<String>())
}
