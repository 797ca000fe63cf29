//! What is fixed before the first move: the board, the rule and any set-up stones.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantArray};

use crate::games::{Point, SetupError, Size};
use crate::text::{Phrase, tr};

/// A stone's colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumString, Deserialize, Serialize)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Stone {
    /// Moves first on an empty board.
    Black,
    /// Moves second on an empty board.
    White,
}

impl Stone {
    pub(crate) const BOTH: [Self; 2] = [Self::Black, Self::White];

    /// The opposite colour.
    pub fn other(self) -> Self {
        match self {
            Self::Black => Self::White,
            Self::White => Self::Black,
        }
    }

    pub(crate) fn label(self) -> Phrase {
        match self {
            Self::Black => tr!("stone.black"),
            Self::White => tr!("stone.white"),
        }
    }
}

/// Which rows win, and which points are forbidden. It displays and parses as files name it.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    Display,
    EnumString,
    VariantArray,
    Deserialize,
    Serialize,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Rule {
    /// Five or more in a row win.
    #[default]
    Freestyle,
    /// Exactly five in a row win.
    Standard,
    /// Black needs exactly five and may commit no [`Foul`](super::Foul); White needs five or more.
    Renju,
    /// Exactly five in a row win, unless the opponent has a stone at both ends.
    Caro,
}

impl Rule {
    /// Whether an unbroken row of `length` stones is of a length that can win for `stone`.
    pub(super) fn is_winning_length(self, stone: Stone, length: usize) -> bool {
        match (self, stone) {
            (Self::Freestyle, _) | (Self::Renju, Stone::White) => length >= super::FIVE,
            (Self::Standard | Self::Caro, _) | (Self::Renju, Stone::Black) => length == super::FIVE,
        }
    }

    /// What the rule adds to "five in a row wins".
    pub(crate) fn explanation(self) -> Phrase {
        match self {
            Self::Freestyle => tr!("rule.about_freestyle"),
            Self::Standard => tr!("rule.about_standard"),
            Self::Renju => tr!("rule.about_renju"),
            Self::Caro => tr!("rule.about_caro"),
        }
    }

    pub(crate) fn label(self) -> Phrase {
        match self {
            Self::Freestyle => tr!("rule.freestyle"),
            Self::Standard => tr!("rule.standard"),
            Self::Renju => tr!("rule.renju"),
            Self::Caro => tr!("rule.caro"),
        }
    }
}

/// The board, the rule and any set-up stones. The default is an empty freestyle 15x15.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize, Serialize)]
pub struct Setup {
    size: Size,
    rule: Rule,
    black: Vec<Point>,
    white: Vec<Point>,
    first: Stone,
}

impl Setup {
    pub(crate) const DEFAULT_SIZE: Size = Size::square(15);

    /// An empty board with Black to move.
    pub fn new(size: Size, rule: Rule) -> Self {
        Self {
            size,
            rule,
            black: Vec::new(),
            white: Vec::new(),
            first: Stone::Black,
        }
    }

    /// The same board with these stones on it, and `first` to move.
    pub fn with_stones(
        self,
        black: &[Point],
        white: &[Point],
        first: Stone,
    ) -> Result<Self, SetupError> {
        let mut taken = HashSet::new();
        for &point in black.iter().chain(white) {
            if !self.size.contains(point) {
                return Err(SetupError::StoneOffBoard);
            }
            if !taken.insert(point) {
                return Err(SetupError::StoneRepeated(self.size.point_name(point)));
            }
        }
        Ok(Self {
            black: black.to_vec(),
            white: white.to_vec(),
            first,
            ..self
        })
    }

    /// The position in a diagram of the program's own, where `X` is Black and `O` White.
    pub(crate) fn of_diagram(rows: &[&str], rule: Rule, first: Stone) -> Result<Self, SetupError> {
        let size = Size::new(rows.len(), rows.first().map_or(0, |row| row.len()))?;
        let [black, white] = ['X', 'O'].map(|sign| Point::marked_in(rows, sign));
        Self::new(size, rule).with_stones(&black, &white, first)
    }

    /// The board's size.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The rule in force.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// The set-up stones of one colour.
    pub(crate) fn stones(&self, stone: Stone) -> &[Point] {
        match stone {
            Stone::Black => &self.black,
            Stone::White => &self.white,
        }
    }

    /// The colour that makes the first move.
    pub(crate) fn first(&self) -> Stone {
        self.first
    }
}

impl Default for Setup {
    fn default() -> Self {
        Self::new(Self::DEFAULT_SIZE, Rule::default())
    }
}
