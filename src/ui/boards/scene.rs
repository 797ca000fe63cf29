//! What a board is asked to show.

use ratatui::style::Color;

use crate::coach::{Highlight, Hint, Warning};
use crate::games::{AnyMove, AnyView, BySeat, Point, Seat};
use crate::referee::{GameView, Phase};
use crate::text::Phrase;
use crate::ui::look::{Look, Theme};
use crate::ui::widgets::clock::ClockDisplay;

/// A position and everything that is marked on it.
pub(crate) struct Scene<'a> {
    pub(crate) position: &'a AnyView,
    /// The side drawn in the home colour, and at the left in Bingo.
    pub(crate) home: Seat,
    /// The cursor, and the seat that it belongs to. A board takes clicks only if it has one.
    pub(crate) cursor: Option<(Point, Seat)>,
    /// The moves that led to the position.
    pub(crate) moves: &'a [AnyMove],
    pub(crate) hint: Option<AnyMove>,
    pub(crate) mistake: Option<AnyMove>,
    pub(crate) warned: Vec<Point>,
    /// The lines that the coach is talking about.
    pub(crate) highlights: Vec<Highlight>,
    /// Labels for moves. If a move has two, the first is shown.
    pub(crate) labels: Vec<(AnyMove, Label)>,
    /// Moves that might follow, drawn with their numbers.
    pub(crate) line: &'a [AnyMove],
    /// The side that plays the first of them.
    pub(crate) line_starter: Seat,
    /// The next stone must stand no further than this from the centre.
    pub(crate) zone: Option<u8>,
    /// The fifth stones that Black offers.
    pub(crate) offers: Vec<Point>,
    pub(crate) clock_displays: Option<BySeat<ClockDisplay>>,
    /// The titles of the Bingo cards.
    pub(crate) names: BySeat<Phrase>,
    /// Whether called Bingo numbers are shown under their stars.
    pub(crate) revealed: bool,
    pub(crate) role: BoardRole,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum BoardRole {
    /// A small illustration, without coordinates.
    Bare,
    Preview,
    /// The main board of the screen.
    Main,
}

/// What the analysis board says of a move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Label {
    /// One of the engine's best moves, with its rank from 0.
    Candidate(usize),
    Wins,
    Draws,
    Loses,
    /// It is one of the variations.
    Branch,
    /// It is a variation that a library labels with this letter.
    Named(&'static str),
}

impl Label {
    /// The label for a letter or a digit. Other characters may not fit on a point.
    pub(crate) fn of_letter(letter: char) -> Option<Self> {
        const LETTERS: &str = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
        LETTERS.matches(letter).next().map(Self::Named)
    }

    pub(crate) fn symbol(self) -> &'static str {
        match self {
            Self::Candidate(rank) => ["A", "B", "C"].get(rank).unwrap_or(&"?"),
            Self::Wins => "✓",
            Self::Draws => "=",
            Self::Loses => "×",
            Self::Branch => "•",
            Self::Named(letter) => letter,
        }
    }

    pub(crate) fn colour(self, theme: &Theme) -> Color {
        match self {
            Self::Candidate(_) | Self::Branch | Self::Named(_) => theme.accent,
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
    pub(crate) fn of(position: &'a AnyView) -> Self {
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
            line_starter: position.to_move(),
            highlights: Vec::new(),
            zone: None,
            offers: Vec::new(),
            clock_displays: None,
            names: BySeat::default(),
            revealed: position.outcome().is_some(),
            role: BoardRole::Main,
        }
    }

    pub(crate) fn shown(self, role: BoardRole) -> Self {
        Self { role, ..self }
    }

    /// The `position` that `game` reaches after so many `moves`.
    pub(crate) fn within(game: &'a GameView, position: &'a AnyView, moves: usize) -> Self {
        Self {
            home: game.home,
            moves: &game.moves[..moves],
            names: BySeat::from_fn(|seat| game.name_in(seat).full),
            revealed: game.is_over(),
            ..Self::of(position)
        }
    }

    /// Adds what the player who is to act in `game` needs to see: the opening's limits, and any advice.
    pub(crate) fn advised(
        self,
        game: &GameView,
        hint: Option<Hint>,
        warning: Option<&Warning>,
    ) -> Self {
        let phase = if game.is_over() {
            &Phase::Move
        } else {
            &game.phase
        };
        let highlights = hint.map(|hint| hint.highlights(self.position));
        Self {
            zone: match *phase {
                Phase::PlaceWithin(reach) => Some(reach),
                _ => None,
            },
            offers: phase.offers().to_vec(),
            hint: hint.map(|hint| hint.mv),
            warned: warning.iter().flat_map(|it| it.points.clone()).collect(),
            highlights: highlights
                .or(warning.map(|it| it.highlights(self.position)))
                .unwrap_or_default(),
            ..self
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

    /// Whether `cell` is lit. In Bingo, `seat` says whose card it is on.
    pub(crate) fn is_lit(&self, seat: Seat, cell: Point) -> bool {
        self.highlights
            .iter()
            .any(|lit| lit.seat == seat && lit.cells.contains(&cell))
    }

    pub(crate) fn is_last(&self, mv: impl Into<AnyMove>) -> bool {
        self.moves.last() == Some(&mv.into())
    }

    /// The move number to print on the stone of `mv`, if numbers are shown.
    pub(super) fn number(&self, mv: impl Into<AnyMove>, look: &Look) -> Option<usize> {
        // While a suggested line is shown with its own numbers, the game's are hidden.
        let is_numbered = look.numbers && self.role == BoardRole::Main && self.line.is_empty();
        let mv = mv.into();
        let mut played = self.moves.iter().filter(|_| is_numbered);
        Some(played.position(|&played| played == mv)? + 1)
    }

    pub(super) fn is_bare(&self) -> bool {
        self.role == BoardRole::Bare
    }

    /// The seat that plays move `step` of the suggested line.
    pub(super) fn mover_of(&self, step: usize) -> Seat {
        let first = self.line_starter;
        if step.is_multiple_of(2) {
            first
        } else {
            first.other()
        }
    }
}

/// As much of a winning line as can be shown without hiding the position.
pub(crate) fn start_of_line(line: &[AnyMove]) -> &[AnyMove] {
    const MAX_MOVES: usize = 7;
    &line[..line.len().min(MAX_MOVES)]
}
