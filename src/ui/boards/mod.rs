//! The three boards. Each grows to the room it is given and draws a [`Scene`].

mod bingo;
mod gomoku;
pub(super) mod samples;
mod stones;
mod tictactoe;

use ratatui::layout::{Rect, Size};
use ratatui::style::{Color, Style};

use super::canvas::{Canvas, centre};
use crate::app::play::{face_up, seat_names};
use crate::formats::{Participant, Record};
use crate::games::{AnyGame, AnyMove, BySeat, Game, Point, Seat};
use crate::store::Coordinates;
use crate::text::Phrase;

/// A position and everything that is marked on it.
pub(super) struct Scene<'a> {
    pub(super) position: &'a AnyGame,
    /// The side drawn in the home colour, and at the left in Bingo.
    pub(super) home: Seat,
    /// With the seat whose cursor it is. A board with a cursor takes clicks.
    pub(super) cursor: Option<(Point, Seat)>,
    pub(super) last: Option<AnyMove>,
    pub(super) hint: Option<AnyMove>,
    pub(super) mistake: Option<AnyMove>,
    pub(super) warned: Vec<Point>,
    /// Moves that might follow, drawn with their numbers.
    pub(super) line: &'a [AnyMove],
    /// Titles and secrecy of the Bingo cards.
    pub(super) names: BySeat<Phrase>,
    pub(super) face_up: BySeat<bool>,
    /// Shows the numbers under the stars.
    pub(super) revealed: bool,
    /// Leaves out the coordinates.
    pub(super) bare: bool,
}

/// What a place is marked with, besides its stone or star.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Note {
    Mistake,
    /// The move at this place in the line, from 0.
    Step(usize),
    Hint,
    Warning,
}

impl<'a> Scene<'a> {
    pub(super) fn of(position: &'a AnyGame) -> Self {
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
            face_up: BySeat::new(true, true),
            revealed: position.outcome().is_some(),
            bare: false,
        }
    }

    /// `position`, which `record` reaches after `moves` moves.
    pub(super) fn within(record: &Record, home: Seat, position: &'a AnyGame, moves: usize) -> Self {
        Self {
            home,
            last: record.history.moves()[..moves].last().copied(),
            names: BySeat(seat_names(record, home).0.map(|name| name.full)),
            face_up: face_up(record),
            revealed: record.history.outcome().is_some(),
            ..Self::of(position)
        }
    }

    /// A stored game as it stands.
    pub(super) fn preview(record: &'a Record) -> Self {
        let history = &record.history;
        Self {
            bare: true,
            ..Self::within(
                record,
                home_of(record),
                history.position(),
                history.moves().len(),
            )
        }
    }

    fn note(&self, mv: impl Into<AnyMove>) -> Option<Note> {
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

    fn is_last(&self, mv: impl Into<AnyMove>) -> bool {
        self.last == Some(mv.into())
    }

    /// Who plays the move at this place in the line.
    fn mover_of(&self, step: usize) -> Seat {
        let first = self.position.to_move();
        if step.is_multiple_of(2) {
            first
        } else {
            first.other()
        }
    }
}

/// The seat of a stored game's only person, or else the first.
pub(super) fn home_of(record: &Record) -> Seat {
    Seat::BOTH
        .into_iter()
        .find(|&seat| record.players[seat] == Participant::Human)
        .unwrap_or(Seat::First)
}

/// How much of `room` the board would take.
pub(super) fn measure(canvas: &Canvas, scene: &Scene, room: Size) -> Size {
    match scene.position {
        AnyGame::Bingo(_) => bingo::measure(room),
        AnyGame::TicTacToe(_) => tictactoe::measure(scene, room),
        AnyGame::Gomoku(game) => gomoku::measure(canvas, game, scene, room),
    }
}

/// Draws the board as large as it can be, in the middle of `room`.
pub(super) fn draw(canvas: &mut Canvas, room: Rect, scene: &Scene) {
    let size = measure(canvas, scene, room.as_size());
    let area = centre(room, size.width, size.height);
    match scene.position {
        AnyGame::Bingo(game) => bingo::draw(canvas, area, game, scene),
        AnyGame::TicTacToe(game) => tictactoe::draw(canvas, area, game, scene),
        AnyGame::Gomoku(game) => gomoku::draw(canvas, area, game, scene),
    }
}

/// Draws what `seat` plays with at the left of `area`, and gives the rest.
pub(super) fn badge(
    canvas: &mut Canvas,
    area: Rect,
    position: &AnyGame,
    seat: Seat,
    home: Seat,
) -> Rect {
    let (symbol, style) = match position {
        AnyGame::Gomoku(game) => {
            let stone = game.stone_of(seat);
            (
                stones::symbol(canvas, stone).to_owned(),
                Style::new()
                    .fg(stones::colour(canvas, stone))
                    .bg(canvas.theme.wood),
            )
        }
        AnyGame::TicTacToe(game) => (
            game.mark_of(seat).to_string(),
            Style::from(seat_colour(canvas, seat, home)).bold(),
        ),
        AnyGame::Bingo(_) => ("★".to_owned(), Style::from(seat_colour(canvas, seat, home))),
    };
    let rest = canvas.text(area, format!(" {symbol} "), style);
    canvas.text(rest, " ", Style::new())
}

pub(super) fn seat_colour(canvas: &Canvas, seat: Seat, home: Seat) -> Color {
    if seat == home {
        canvas.theme.home
    } else {
        canvas.theme.guest
    }
}

/// A move by the coordinates that the board shows.
pub(super) fn move_label(canvas: &Canvas, position: &AnyGame, mv: AnyMove) -> String {
    match (position, mv, canvas.look.coordinates) {
        (AnyGame::Gomoku(_), AnyMove::Place(point), Coordinates::Letters) => {
            format!(
                "{} {}",
                char::from(b'A' + point.row),
                char::from(b'a' + point.column)
            )
        }
        _ => position.move_name(mv),
    }
}

/// Marks the four corners of `area`: the cursor of the large boards.
fn corners(canvas: &mut Canvas, area: Rect, colour: Color) {
    let (right, bottom) = (
        area.right().saturating_sub(1),
        area.bottom().saturating_sub(1),
    );
    for (x, y, corner) in [
        (area.x, area.y, "┏"),
        (right, area.y, "┓"),
        (area.x, bottom, "┗"),
        (right, bottom, "┛"),
    ] {
        canvas.put(x, y, corner, Style::from(colour).bold());
    }
}
