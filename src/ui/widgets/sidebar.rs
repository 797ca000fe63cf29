//! The column beside a board: its place on the screen, the players and the moves.

use ratatui::layout::{Rect, Size};
use ratatui::style::{Color, Style};

use super::frame;
use super::list::{self, Line};
use crate::app::Input;
use crate::app::keys::Action;
use crate::document::Severity;
use crate::games::Seat;
use crate::referee::GameView;
use crate::text::tr;
use crate::ui::boards::{self, Scene};
use crate::ui::canvas::{Canvas, centre, row, split_left, split_top};

const GAP: u16 = 2;
const MAX_WIDTH: u16 = 38;
const MIN_HEIGHT: u16 = 17;
const PLAYERS_HEIGHT: u16 = 4;

/// Draws the board, and gives the column beside it. The two are centred together.
pub(crate) fn draw_board_and_split(canvas: &mut Canvas, scene: &Scene) -> Rect {
    let body = frame::body(canvas);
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
    let home = view.home;
    let turn = (!view.is_over()).then_some(view.seats[view.to_act]);
    let (panel, rest) = split_top(area, PLAYERS_HEIGHT);
    let inside = canvas.panel(panel, tr!("sidebar.players"));
    for (index, seat) in (0..).zip(Seat::BOTH) {
        let has_turn = turn == Some(seat);
        let line = canvas.text(
            row(inside, index),
            if has_turn { "▸ " } else { "  " },
            canvas.theme.accent,
        );
        let mut line = match view.has_sides {
            true => boards::badge(canvas, line, &view.position, seat, home),
            false => canvas.text(line, " ?  ", canvas.theme.muted),
        };
        if let Some(clock_displays) = &scene.clock_displays {
            line = clock_displays[seat].draw(canvas, line);
        }
        let name = view.name_in(seat);
        let is_crowded = canvas.width(&name.full) > line.width && scene.clock_displays.is_some();
        let name = if is_crowded { name.short } else { name.full };
        let style = Style::from(boards::seat_colour(canvas, seat, home));
        canvas.name(line, name, if has_turn { style.bold() } else { style });
    }
    rest
}

/// Draws what can be done next, for the arrows and Enter to choose from.
pub(crate) fn choices(canvas: &mut Canvas, area: Rect, actions: &[Action], selected: usize) {
    let line = |&action: &Action| match action {
        Action::NewGame => Line::plain(tr!("play.play_again")),
        _ => Line::plain(action.label()),
    };
    let lines = Vec::from_iter(actions.iter().map(line));
    list::draw(canvas, area, &lines, selected);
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
