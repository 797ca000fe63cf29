//! The two players of a match.

use std::fmt;
use std::ops::{Index, IndexMut};
use std::str::FromStr;

use rand::Rng;
use serde::{Deserialize, Serialize};

use super::level::{Opponent, UnknownPlayer};
use crate::games::{GameKind, Seat};

/// One of the two players of a match, named by who acts first.
///
/// A player is neither a colour nor a side of the board. An opening rule may exchange those, so
/// only [`Record::seat_of`](super::Record::seat_of) knows which a player holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, Serialize)]
pub(crate) enum Player {
    Opener,
    Responder,
}

impl Player {
    pub(crate) const BOTH: [Self; 2] = [Self::Opener, Self::Responder];

    /// The side of the board that this player holds when the game begins.
    pub(crate) fn first_seat(self) -> Seat {
        match self {
            Self::Opener => Seat::First,
            Self::Responder => Seat::Second,
        }
    }

    pub(crate) fn other(self) -> Self {
        match self {
            Self::Opener => Self::Responder,
            Self::Responder => Self::Opener,
        }
    }
}

/// Who opens a game. `Human` stands for the home side and `Computer` for the other, whoever plays them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum First {
    Human,
    Computer,
    Random,
}

impl First {
    /// Which player the home side is in the next game. `random` decides if the setting is random.
    pub(crate) fn home_player(self, random: &mut impl Rng) -> Player {
        match self {
            Self::Human => Player::Opener,
            Self::Computer => Player::Responder,
            Self::Random => Player::BOTH[(random.next_u64() % 2) as usize],
        }
    }
}

/// One value for each player, the opener's first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
pub(crate) struct ByPlayer<T>(pub(crate) [T; 2]);

impl<T> ByPlayer<T> {
    pub(crate) fn from_fn(value_for: impl FnMut(Player) -> T) -> Self {
        Self(Player::BOTH.map(value_for))
    }

    pub(crate) fn map<U>(&self, convert: impl FnMut(&T) -> U) -> ByPlayer<U> {
        ByPlayer(self.0.each_ref().map(convert))
    }
}

impl<T> Index<Player> for ByPlayer<T> {
    type Output = T;

    fn index(&self, player: Player) -> &T {
        &self.0[player as usize]
    }
}

impl<T> IndexMut<Player> for ByPlayer<T> {
    fn index_mut(&mut self, player: Player) -> &mut T {
        &mut self.0[player as usize]
    }
}

/// What kind of player somebody is. It holds no command line, so a saved game can never make us run
/// a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, Serialize)]
pub(crate) enum Participant {
    Human,
    Computer(Opponent),
    External,
}

impl Participant {
    pub(crate) fn plays(self, game: GameKind) -> bool {
        match self {
            Self::Human | Self::External => true,
            Self::Computer(opponent) => opponent.plays(game),
        }
    }
}

impl FromStr for Participant {
    type Err = UnknownPlayer;

    /// Any command is read as an outside player. The command itself is dropped.
    fn from_str(text: &str) -> Result<Self, UnknownPlayer> {
        let text = text.trim().to_ascii_lowercase();
        match text.split_inclusive(':').next() {
            Some("human") => Ok(Self::Human),
            Some("external" | "agent:" | "engine:") => Ok(Self::External),
            _ => text.parse().map(Self::Computer),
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
