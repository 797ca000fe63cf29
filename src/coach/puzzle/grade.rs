//! The groups that the puzzles are listed in.

use std::ops::RangeInclusive;

use strum::VariantArray;

use crate::text::{Phrase, tr};

/// A puzzle's number follows this order, so new grades go at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, VariantArray)]
pub(crate) enum Grade {
    FirstSteps,
    Combinations,
    Attacks,
    DeepLines,
    Masterpieces,
    WarmUp,
    Blocks,
    Foresight,
}

/// The puzzles of one file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display, strum::EnumString)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum PuzzleSet {
    #[default]
    Wins,
    WarmUps,
    Defences,
}

impl Grade {
    pub(crate) const EASIEST_FIRST: [Self; 8] = [
        Self::WarmUp,
        Self::FirstSteps,
        Self::Blocks,
        Self::Combinations,
        Self::Foresight,
        Self::Attacks,
        Self::DeepLines,
        Self::Masterpieces,
    ];

    pub(super) fn set(self) -> PuzzleSet {
        match self {
            Self::WarmUp => PuzzleSet::WarmUps,
            Self::Blocks | Self::Foresight => PuzzleSet::Defences,
            _ => PuzzleSet::Wins,
        }
    }

    /// How many moves the winner makes: the solver, or in a defence the opponent if left alone.
    pub(super) fn winning_moves(self) -> RangeInclusive<usize> {
        match self {
            Self::WarmUp => 1..=2,
            Self::FirstSteps | Self::Blocks => 2..=2,
            Self::Combinations => 3..=3,
            Self::Foresight => 3..=4,
            Self::Attacks => 4..=4,
            Self::DeepLines => 5..=6,
            Self::Masterpieces => 7..=10,
        }
    }

    pub(crate) fn label(self) -> Phrase {
        match self {
            Self::WarmUp => tr!("puzzle_grade.warm_up"),
            Self::FirstSteps => tr!("puzzle_grade.first_steps"),
            Self::Blocks => tr!("puzzle_grade.blocks"),
            Self::Combinations => tr!("puzzle_grade.combinations"),
            Self::Foresight => tr!("puzzle_grade.foresight"),
            Self::Attacks => tr!("puzzle_grade.attacks"),
            Self::DeepLines => tr!("puzzle_grade.deep_lines"),
            Self::Masterpieces => tr!("puzzle_grade.masterpieces"),
        }
    }
}

impl PuzzleSet {
    pub(super) fn grades(self) -> impl Iterator<Item = Grade> {
        Grade::VARIANTS
            .iter()
            .copied()
            .filter(move |grade| grade.set() == self)
    }

    /// Enough stones to hide the answer, and few enough to take in at a glance.
    pub(super) fn stones(self) -> RangeInclusive<usize> {
        match self {
            Self::Wins => 10..=40,
            Self::WarmUps => 6..=9,
            Self::Defences => 7..=30,
        }
    }

    /// What follows the moves on each line of the set's file.
    pub(crate) fn layout(self) -> &'static str {
        match self {
            Self::Wins | Self::WarmUps => "then the line that wins from it",
            Self::Defences => "the opponent's threat, and every defence",
        }
    }
}
