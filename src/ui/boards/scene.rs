//! What a board is asked to show.

use ratatui::style::Color;

use crate::games::{AnyMove, AnyView, BySeat, Point, Seat};
use crate::referee::GameView;
use crate::text::Phrase;
use crate::ui::look::{Look, Theme};
use crate::ui::widgets::clock::Dial;

/// A position and everything that is marked on it.
pub(in crate::ui) struct Scene<'a> {
    pub(in crate::ui) position: &'a AnyView,
    /// The side drawn in the home colour, and at the left in Bingo.
    pub(in crate::ui) home: Seat,
    /// With the seat whose cursor it is. A board with a cursor takes clicks.
    pub(in crate::ui) cursor: Option<(Point, Seat)>,
    /// The moves that led to the position.
    pub(in crate::ui) moves: &'a [AnyMove],
    pub(in crate::ui) hint: Option<AnyMove>,
    pub(in crate::ui) mistake: Option<AnyMove>,
    pub(in crate::ui) warned: Vec<Point>,
    /// Of two for one move, the first shows.
    pub(in crate::ui) labels: Vec<(AnyMove, Label)>,
    /// Moves that might follow, drawn with their numbers.
    pub(in crate::ui) line: &'a [AnyMove],
    /// The next stone must stand no further than this from the centre.
    pub(in crate::ui) zone: Option<u8>,
    /// The fifth stones that Black offers.
    pub(in crate::ui) offers: Vec<Point>,
    pub(in crate::ui) dials: Option<BySeat<Dial>>,
    /// The titles of the Bingo cards.
    pub(in crate::ui) names: BySeat<Phrase>,
    /// Shows the numbers under the stars.
    pub(in crate::ui) revealed: bool,
    pub(in crate::ui) showing: Showing,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::ui) enum Showing {
    /// A small illustration, without coordinates.
    Bare,
    Preview,
    /// What the screen is about.
    InFull,
}

/// What the analysis board says of a move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::ui) enum Label {
    /// Among the engine's best, from 0.
    Candidate(usize),
    Wins,
    Draws,
    Loses,
    /// It is one of the variations.
    Branch,
}

impl Label {
    pub(in crate::ui) fn symbol(self) -> &'static str {
        match self {
            Self::Candidate(rank) => ["A", "B", "C"].get(rank).unwrap_or(&"?"),
            Self::Wins => "✓",
            Self::Draws => "=",
            Self::Loses => "×",
            Self::Branch => "•",
        }
    }

    pub(in crate::ui) fn colour(self, theme: &Theme) -> Color {
        match self {
            Self::Candidate(_) | Self::Branch => theme.accent,
            Self::Wins => theme.good,
            Self::Draws => theme.warning,
            Self::Loses => theme.bad,
        }
    }
}

/// What a place is marked with, besides its stone or star.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Note {
    Mistake,
    /// The move at this place in the line, from 0.
    Step(usize),
    Hint,
    Warning,
    Label(Label),
}

impl<'a> Scene<'a> {
    pub(in crate::ui) fn of(position: &'a AnyView) -> Self {
        Self {
            position,
            home: Seat::First,
            cursor: None,
            moves: &[],
            hint: None,
            mistake: None,
            warned: Vec::new(),
            labels: Vec::new(),
            line: &[],
            zone: None,
            offers: Vec::new(),
            dials: None,
            names: BySeat::default(),
            revealed: position.outcome().is_some(),
            showing: Showing::InFull,
        }
    }

    pub(in crate::ui) fn shown(self, showing: Showing) -> Self {
        Self { showing, ..self }
    }

    /// The `position` that `game` reaches after so many `moves`.
    pub(in crate::ui) fn within(game: &'a GameView, position: &'a AnyView, moves: usize) -> Self {
        Self {
            home: game.home,
            moves: &game.moves[..moves],
            names: BySeat::from_fn(|seat| game.name_in(seat).full),
            revealed: game.is_over(),
            ..Self::of(position)
        }
    }

    pub(super) fn note(&self, mv: impl Into<AnyMove>) -> Option<Note> {
        let mv = mv.into();
        let is_warned = matches!(mv, AnyMove::Place(point) if self.warned.contains(&point));
        let step = self
            .line
            .iter()
            .position(|&step| step == mv)
            .map(Note::Step);
        let notes = [
            step,
            (self.mistake == Some(mv)).then_some(Note::Mistake),
            (self.hint == Some(mv)).then_some(Note::Hint),
            is_warned.then_some(Note::Warning),
            self.labels
                .iter()
                .find(|label| label.0 == mv)
                .map(|label| Note::Label(label.1)),
        ];
        notes.into_iter().flatten().next()
    }

    pub(super) fn is_last(&self, mv: impl Into<AnyMove>) -> bool {
        self.moves.last() == Some(&mv.into())
    }

    /// The place of `mv` in the game, from 1, if the board is to show it.
    pub(super) fn number(&self, mv: impl Into<AnyMove>, look: &Look) -> Option<usize> {
        // A line has numbers of its own.
        let is_numbered = look.numbers && self.showing == Showing::InFull && self.line.is_empty();
        let mv = mv.into();
        let mut played = self.moves.iter().filter(|_| is_numbered);
        Some(played.position(|&played| played == mv)? + 1)
    }

    pub(super) fn is_bare(&self) -> bool {
        self.showing == Showing::Bare
    }

    /// Who plays the move at this place in the line.
    pub(super) fn mover_of(&self, step: usize) -> Seat {
        let first = self.position.to_move();
        if step.is_multiple_of(2) {
            first
        } else {
            first.other()
        }
    }
}
