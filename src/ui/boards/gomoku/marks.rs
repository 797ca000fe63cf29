//! What stands on the points of a Gomoku board, however it is drawn.

use ratatui::style::Color;

use super::colour;
use crate::games::gomoku::{Gomoku, Stone};
use crate::games::{Game, Point, Seat};
use crate::ui::animation::Animations;
use crate::ui::boards::{Label, Note, Scene};
use crate::ui::look::{Look, Theme};

#[derive(Clone, Copy)]
pub(crate) enum Mark {
    Stone {
        stone: Stone,
        role: Role,
        number: Option<usize>,
    },
    Sign(Sign),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Plain,
    Last,
    Winning,
    /// A stone of a line that the coach is talking about.
    Lit,
    /// A stone of a suggested line, which has not been played.
    Suggested,
}

/// What an empty point may show.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Sign {
    Hint,
    Mistake,
    Foul,
    Warning,
    /// Among the engine's best, from 0.
    Candidate(usize),
    /// A variation continues with a stone of this colour here.
    Branch(Stone),
    /// Likewise, with a library's letter.
    Named(Stone, &'static str),
}

impl Sign {
    pub(super) fn symbol(self) -> &'static str {
        match self {
            Self::Hint => "◎",
            Self::Mistake => "?",
            Self::Foul => "×",
            Self::Warning => "!",
            Self::Candidate(rank) => Label::Candidate(rank).symbol(),
            Self::Branch(_) => Label::Branch.symbol(),
            Self::Named(_, letter) => letter,
        }
    }

    /// Whether the sign recommends its point, and so is highlighted.
    pub(super) fn is_recommendation(self) -> bool {
        matches!(self, Self::Hint | Self::Candidate(_))
    }

    pub(super) fn ink(self, theme: &Theme) -> Color {
        match self {
            Self::Hint | Self::Candidate(_) => theme.ink,
            Self::Branch(stone) | Self::Named(stone, _) => colour(theme, stone),
            Self::Mistake | Self::Foul | Self::Warning => theme.alert,
        }
    }
}

/// Every point that shows something.
pub(in crate::ui) fn marks(
    game: &Gomoku,
    scene: &Scene,
    look: &Look,
    animations: &Animations,
) -> Vec<(Point, Mark)> {
    let winning = game.winning_rows().concat();
    let shows_fouls = game.stone_to_move() == Stone::Black && game.outcome().is_none();
    let role = |point: Point| match winning.iter().position(|&won| won == point) {
        Some(member) if animations.is_highlighted(member, winning.len()) => Role::Winning,
        _ if Seat::BOTH.into_iter().any(|seat| scene.is_lit(seat, point)) => Role::Lit,
        _ if scene.is_last(point) => Role::Last,
        _ => Role::Plain,
    };
    let mark = |point: Point| {
        Some(match (game.stone_at(point), scene.note(point)) {
            (Some(stone), _) => Mark::Stone {
                stone,
                role: role(point),
                number: scene.number(point, look),
            },
            (None, Some(Note::Step(step))) => Mark::Stone {
                stone: game.stone_of(scene.mover_of(step)),
                role: Role::Suggested,
                number: Some(step + 1),
            },
            (None, note)
                if note != Some(Note::Hint)
                    && let Some(at) = scene.offers.iter().position(|&offer| offer == point) =>
            {
                Mark::Stone {
                    stone: Stone::Black,
                    role: Role::Suggested,
                    number: Some(at + 1),
                }
            }
            (None, Some(Note::Mistake)) => Mark::Sign(Sign::Mistake),
            (None, Some(Note::Hint)) => Mark::Sign(Sign::Hint),
            (None, _) if shows_fouls && game.foul_at(point).is_some() => Mark::Sign(Sign::Foul),
            (None, Some(Note::Warning)) => Mark::Sign(Sign::Warning),
            (None, Some(Note::Label(Label::Candidate(rank)))) => Mark::Sign(Sign::Candidate(rank)),
            (None, Some(Note::Label(Label::Named(letter)))) => {
                Mark::Sign(Sign::Named(game.stone_to_move(), letter))
            }
            (None, Some(Note::Label(_))) => Mark::Sign(Sign::Branch(game.stone_to_move())),
            (None, None) => return None,
        })
    };
    let points = game.size().points();
    points
        .filter_map(|point| Some((point, mark(point)?)))
        .collect()
}

/// A move's number where only two digits fit. As in printed diagrams, it starts again after 99.
pub(super) fn two_digits(number: usize) -> String {
    match number {
        ..100 => number.to_string(),
        _ => format!("{:02}", number % 100),
    }
}
