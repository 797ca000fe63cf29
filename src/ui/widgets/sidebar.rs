//! The column beside a board: its place on the screen, the players and the moves.

use ratatui::layout::{Rect, Size};
use ratatui::style::{Color, Style};

use super::clock::ClockDisplay;
use super::frame;
use super::list::{self, Line};
use crate::app::Input;
use crate::games::{BySeat, Seat};
use crate::referee::GameView;
use crate::referee::Severity;
use crate::text::{Phrase, tr};
use crate::ui::boards::{self, Scene};
use crate::ui::canvas::{Canvas, centre, row, split_bottom, split_left, split_top};

const GAP: u16 = 2;
const MAX_WIDTH: u16 = 38;
const MIN_HEIGHT: u16 = 20;
const PLAYERS_HEIGHT: u16 = 4;

/// Draws the board, and gives the column beside it. The two are centred together. In a narrow window
/// it gives `rows_below` rows below the board instead.
pub(crate) fn draw_board_and_split(canvas: &mut Canvas, scene: &Scene, rows_below: u16) -> Rect {
    let body = frame::body(canvas);
    if canvas.is_narrow() {
        let board = boards::measure(canvas, scene, split_bottom(body, rows_below).0.as_size());
        let (above, below) = split_top(
            centre(body, body.width, board.height + rows_below),
            board.height,
        );
        boards::draw(canvas, above, scene);
        return below;
    }
    let least = if body.width < 78 { 24 } else { 30 };
    let board = boards::measure(
        canvas,
        scene,
        Size::new(body.width - least - GAP, body.height),
    );
    let width = body
        .width
        .saturating_sub(board.width + 3 * GAP)
        .clamp(least, MAX_WIDTH);
    let both = centre(
        body,
        board.width + GAP + width,
        board.height.max(MIN_HEIGHT),
    );
    let (left, rest) = split_left(both, board.width);
    boards::draw(canvas, left, scene);
    split_left(rest, GAP).1
}

/// Draws who plays what, with a pointer at whoever is to act, and gives the room below.
pub(crate) fn players(canvas: &mut Canvas, area: Rect, view: &GameView, scene: &Scene) -> Rect {
    let (panel, rest) = split_top(area, PLAYERS_HEIGHT);
    let inside = canvas.panel(panel, tr!("sidebar.players"));
    for (index, seat) in (0..).zip(Seat::BOTH) {
        player(
            canvas,
            row(inside, index),
            view,
            seat,
            scene.clock_displays.as_ref(),
        );
    }
    rest
}

/// Draws one player on one row: their stone or mark, their name and their clock.
pub(crate) fn player(
    canvas: &mut Canvas,
    area: Rect,
    view: &GameView,
    seat: Seat,
    clocks: Option<&BySeat<ClockDisplay>>,
) {
    let has_turn = !view.is_over() && view.seats[view.to_act] == seat;
    let line = canvas.text(
        area,
        if has_turn { "▸ " } else { "  " },
        canvas.theme.accent,
    );
    let mut line = match view.has_sides {
        true => boards::badge(canvas, line, &view.position, seat, view.home),
        false => canvas.text(line, " ?  ", canvas.theme.muted),
    };
    if let Some(clocks) = clocks {
        line = clocks[seat].draw(canvas, line);
    }
    let name = view.name_in(seat);
    let name = if canvas.width(&name.full) > line.width {
        name.short
    } else {
        name.full
    };
    let style = Style::from(boards::seat_colour(canvas, seat, view.home));
    canvas.name(line, name, if has_turn { style.bold() } else { style });
}

/// Draws what can be done next at the top of `area`, for the arrows and Enter to choose from, and
/// gives the room below. They get a frame in this `colour` where there is room.
pub(crate) fn choices(
    canvas: &mut Canvas,
    area: Rect,
    labels: Vec<Phrase>,
    selected: usize,
    colour: Color,
) -> Rect {
    let (has_frame, rows) = (
        !canvas.is_narrow() && !labels.is_empty(),
        labels.len() as u16,
    );
    let (own, below) = split_top(area, rows + 2 * u16::from(has_frame));
    let inside = if has_frame {
        canvas.framed(own, "", colour, Style::new())
    } else {
        own
    };
    list::draw(
        canvas,
        inside,
        &Vec::from_iter(labels.into_iter().map(Line::plain)),
        selected,
    );
    below
}

pub(crate) fn severity_colour(canvas: &Canvas, severity: Severity) -> Color {
    match severity {
        Severity::Mistake => canvas.theme.warning,
        Severity::Blunder => canvas.theme.bad,
    }
}

/// The moves of a game, two to a row.
pub(crate) struct MoveList<'a> {
    pub(crate) view: &'a GameView,
    /// The number of the move that is being looked at, where the player can step through.
    pub(crate) current: Option<usize>,
    pub(crate) severity: &'a dyn Fn(usize) -> Option<Severity>,
}

impl MoveList<'_> {
    pub(crate) fn draw(&self, canvas: &mut Canvas, area: Rect) {
        if area.height < 3 {
            return;
        }
        let inside = canvas.panel(area, tr!("sidebar.moves"));
        let rows = self.view.moves.len().div_ceil(2);
        let height = usize::from(inside.height);
        let current_row = self
            .current
            .unwrap_or(self.view.moves.len())
            .saturating_sub(1)
            / 2;
        let first_row = current_row
            .saturating_sub(height / 2)
            .min(rows.saturating_sub(height));
        for index in 2 * first_row..self.view.moves.len().min(2 * (first_row + height)) {
            let line = row(inside, (index / 2 - first_row) as u16);
            let (left, right) = split_left(line, inside.width / 2);
            self.draw_move(canvas, [left, right][index % 2], index);
        }
    }

    fn draw_move(&self, canvas: &mut Canvas, place: Rect, index: usize) {
        let (view, seat) = (self.view, Seat::after(index));
        let (theme, number) = (canvas.theme, index + 1);
        let is_current = self.current == Some(number);
        if is_current {
            canvas.restyle(place, theme.highlight(theme.text, theme.selection).bold());
        }
        let pointer = if is_current { "▸" } else { " " };
        let rest = canvas.name(place, format!("{pointer}{number:>2} "), theme.muted);
        let label = boards::move_label(canvas, &view.position, view.moves[index]);
        let rest = canvas.name(rest, &label, boards::seat_colour(canvas, seat, view.home));
        if let Some(severity) = (self.severity)(index) {
            canvas.name(
                rest,
                format!(" {severity}"),
                Style::from(severity_colour(canvas, severity)).bold(),
            );
        }
        if self.current.is_some() {
            canvas.target(place, Input::Position(number));
        }
    }
}
