//! What a board is asked to show.

use crate::app::play::player_names;
use crate::games::{AnyMove, AnyView, BySeat, Point, Seat};
use crate::referee::Record;
use crate::text::Phrase;

/// A position and everything that is marked on it.
pub(in crate::ui) struct Scene<'a> {
    pub(in crate::ui) position: &'a AnyView,
    /// The side drawn in the home colour, and at the left in Bingo.
    pub(in crate::ui) home: Seat,
    /// With the seat whose cursor it is. A board with a cursor takes clicks.
    pub(in crate::ui) cursor: Option<(Point, Seat)>,
    pub(in crate::ui) last: Option<AnyMove>,
    pub(in crate::ui) hint: Option<AnyMove>,
    pub(in crate::ui) mistake: Option<AnyMove>,
    pub(in crate::ui) warned: Vec<Point>,
    /// Moves that might follow, drawn with their numbers.
    pub(in crate::ui) line: &'a [AnyMove],
    /// The titles of the Bingo cards.
    pub(in crate::ui) names: BySeat<Phrase>,
    /// Shows the numbers under the stars.
    pub(in crate::ui) revealed: bool,
    /// Leaves out the coordinates.
    pub(in crate::ui) bare: bool,
}

/// What a place is marked with, besides its stone or star.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Note {
    Mistake,
    /// The move at this place in the line, from 0.
    Step(usize),
    Hint,
    Warning,
}

impl<'a> Scene<'a> {
    pub(in crate::ui) fn of(position: &'a AnyView) -> Self {
        Self {
            position,
            home: Seat::First,
            cursor: None,
            last: None,
            hint: None,
            mistake: None,
            warned: Vec::new(),
            line: &[],
            names: BySeat::default(),
            revealed: position.outcome().is_some(),
            bare: false,
        }
    }

    /// `position`, which `record` reaches after `moves` moves.
    pub(in crate::ui) fn within(
        record: &Record,
        home: Seat,
        position: &'a AnyView,
        moves: usize,
    ) -> Self {
        Self {
            home,
            last: record.moves()[..moves].last().copied(),
            names: BySeat(player_names(record, home).0.map(|name| name.full)),
            revealed: record.is_over(),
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
        ];
        notes.into_iter().flatten().next()
    }

    pub(super) fn is_last(&self, mv: impl Into<AnyMove>) -> bool {
        self.last == Some(mv.into())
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

/// The seat of a stored game's only person, or else the first.
pub(in crate::ui) fn home_of(record: &Record) -> Seat {
    record
        .sole_person()
        .map_or(Seat::First, |person| record.seat_of(person))
}
