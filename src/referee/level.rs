//! The names of the built-in opponents. The `ai` module decides how they play.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::games::GameKind;
use crate::text::{AUTO, Phrase, tr};

/// A level from 1 to 10. It displays as files write it: by name where it has one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Deserialize, Serialize)]
pub(crate) struct Difficulty(u8);

impl Difficulty {
    pub(crate) const BEGINNER: Self = Self(1);
    pub(crate) const EASY: Self = Self(3);
    pub(crate) const MEDIUM: Self = Self(5);
    pub(crate) const HARD: Self = Self(7);
    pub(crate) const EXPERT: Self = Self(10);

    pub(crate) const NAMED: [(&str, Self); 5] = [
        ("beginner", Self::BEGINNER),
        ("easy", Self::EASY),
        ("medium", Self::MEDIUM),
        ("hard", Self::HARD),
        ("expert", Self::EXPERT),
    ];

    pub(crate) fn new(level: u8) -> Option<Self> {
        (Self::BEGINNER.0..=Self::EXPERT.0)
            .contains(&level)
            .then_some(Self(level))
    }

    pub(crate) fn all() -> impl DoubleEndedIterator<Item = Self> {
        (Self::BEGINNER.0..=Self::EXPERT.0).map(Self)
    }

    pub(crate) fn level(self) -> u8 {
        self.0
    }

    pub(crate) fn label(self) -> Phrase {
        match self {
            Self::BEGINNER => tr!("level.beginner"),
            Self::EASY => tr!("level.easy"),
            Self::MEDIUM => tr!("level.medium"),
            Self::HARD => tr!("level.hard"),
            Self::EXPERT => tr!("level.expert"),
            Self(level) => tr!("level.numbered", level = level),
        }
    }
}

/// The text is not the name of a level or a built-in player.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct UnknownPlayer;

impl FromStr for Difficulty {
    type Err = UnknownPlayer;

    /// Reads a number or a name, in any letter case.
    fn from_str(text: &str) -> Result<Self, UnknownPlayer> {
        let text = text.trim();
        let named = Self::NAMED
            .iter()
            .find(|(name, _)| name.eq_ignore_ascii_case(text));
        named
            .map(|&(_, level)| level)
            .or_else(|| Self::new(text.parse().ok()?))
            .ok_or(UnknownPlayer)
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match Self::NAMED.iter().find(|(_, level)| level == self) {
            Some((name, _)) => f.pad(name),
            None => self.0.fmt(f),
        }
    }
}

/// A level, or `None` for the one that follows the player's results. It displays and parses as a
/// level, or as `auto`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct DifficultyChoice(pub(crate) Option<Difficulty>);

impl FromStr for DifficultyChoice {
    type Err = UnknownPlayer;

    fn from_str(text: &str) -> Result<Self, UnknownPlayer> {
        match text.trim().eq_ignore_ascii_case(AUTO) {
            true => Ok(Self(None)),
            false => Ok(Self(Some(text.parse()?))),
        }
    }
}

impl fmt::Display for DifficultyChoice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Some(level) => level.fmt(f),
            None => f.pad(AUTO),
        }
    }
}

/// A player that the program has built in. It displays as files and the command line write it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, Serialize)]
pub(crate) enum Opponent {
    Level(Difficulty),
    /// Plays a random legal move.
    Random,
    /// Bingo only: calls the number that best advances its own card.
    Greedy,
}

impl Opponent {
    pub(crate) fn plays(self, game: GameKind) -> bool {
        self != Self::Greedy || game == GameKind::Bingo
    }

    pub(crate) fn label(self) -> Phrase {
        match self {
            Self::Level(level) => level.label(),
            Self::Random => tr!("level.random"),
            Self::Greedy => tr!("level.greedy"),
        }
    }
}

impl FromStr for Opponent {
    type Err = UnknownPlayer;

    fn from_str(text: &str) -> Result<Self, UnknownPlayer> {
        match text.trim().to_ascii_lowercase().as_str() {
            "random" => Ok(Self::Random),
            "greedy" => Ok(Self::Greedy),
            level => level.parse().map(Self::Level),
        }
    }
}

impl fmt::Display for Opponent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Level(level) => level.fmt(f),
            Self::Random => f.pad("random"),
            Self::Greedy => f.pad("greedy"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn levels_read_by_name_or_number_and_write_by_name() {
        for text in ["Hard", "7", " HARD "] {
            assert_eq!(text.parse::<Difficulty>().unwrap().to_string(), "hard");
        }
        assert_eq!("4".parse::<Difficulty>().unwrap().to_string(), "4");
        for text in ["0", "11", "harder", ""] {
            assert_eq!(text.parse::<Difficulty>(), Err(UnknownPlayer));
        }
    }
}
