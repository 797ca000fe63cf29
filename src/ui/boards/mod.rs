//! The three boards. Each grows to the room it is given and draws a [`Scene`]. All that differs on
//! the screen between the games is chosen here.

mod bingo;
pub(super) mod gomoku;
pub(super) mod samples;
mod scene;
mod tictactoe;

use ratatui::layout::{Rect, Size};
use ratatui::style::{Color, Style};

pub(super) use bingo::{ShownCard, draw_ball, draw_bingo_game, draw_card_editor, sketch_star};
pub(super) use gomoku::colour as stone_colour;
pub(crate) use gomoku::marks::{Mark, Role, Sign};
use scene::Note;
pub(crate) use scene::{BoardRole, Label, Scene, start_of_line};

use super::animation::Animations;
use super::canvas::{Canvas, centre};
use super::drawing::{Drawing, Xy};
use super::look::{Look, Theme};
use crate::formats::lettered;
use crate::games::{AnyGame, AnyMove, AnyView, GameKind, Seat, Visibility};
use crate::referee::GameView;
use crate::store::Coordinates;
use crate::text::tr;

/// How much of `room` the board would take.
pub(super) fn measure(canvas: &Canvas, scene: &Scene, room: Size) -> Size {
    match scene.position {
        AnyView::Bingo(_) => bingo::measure(room),
        AnyView::TicTacToe(_) => tictactoe::measure(scene, room),
        AnyView::Gomoku(game) => gomoku::measure(canvas, game, scene, room),
    }
}

/// Draws the board as large as it can be, in the middle of `room`.
pub(super) fn draw(canvas: &mut Canvas, room: Rect, scene: &Scene) {
    if room.is_empty() {
        return;
    }
    let size = measure(canvas, scene, room.as_size());
    let area = centre(room, size.width, size.height);
    match scene.position {
        AnyView::Bingo(game) => bingo::draw(canvas, area, game, scene),
        AnyView::TicTacToe(game) => tictactoe::draw(canvas, area, game, scene),
        AnyView::Gomoku(game) => gomoku::draw(canvas, area, game, scene),
    }
}

/// Adds the board to `drawing`, in the middle of `pixels`.
pub(super) fn sketch(drawing: &mut Drawing, pixels: Rect, scene: &Scene, look: &Look) {
    match scene.position {
        AnyView::Bingo(game) => bingo::sketch(drawing, pixels, game, scene, &look.theme),
        AnyView::TicTacToe(game) => tictactoe::sketch(drawing, pixels, game, scene, look),
        AnyView::Gomoku(game) => {
            gomoku::sketch(drawing, pixels, game, scene, look, &Animations::default())
        }
    }
}

/// The size in pixels that [`sketch`] needs for a board of this `width`.
pub(super) fn sketch_size(position: &AnyView, width: u16) -> Size {
    match position {
        AnyView::Bingo(_) => bingo::sketch_size(width),
        AnyView::TicTacToe(_) => Size::new(width * 3 / 4, width * 3 / 4),
        AnyView::Gomoku(game) => gomoku::sketch_size(game, Size::new(width, width)),
    }
}

/// Adds the stone, mark or star of `seat` to `drawing`.
pub(super) fn sketch_badge(
    drawing: &mut Drawing,
    (centre, radius): (Xy, f32),
    scene: &Scene,
    seat: Seat,
    theme: &Theme,
) {
    let colour = theme.side(seat == scene.home);
    match scene.position {
        AnyView::Bingo(_) => sketch_star(drawing, centre, radius, colour),
        AnyView::TicTacToe(game) => {
            tictactoe::sketch_mark(drawing, centre, radius * 0.8, game.mark_of(seat), colour)
        }
        AnyView::Gomoku(game) => {
            drawing.disc(centre, radius * 1.25, theme.wood);
            gomoku::sketch_stone(drawing, centre, radius, game.stone_of(seat), theme)
        }
    }
}

/// Draws the stone, mark or star of `seat` at the left of `area`, and returns the rest.
pub(super) fn badge(
    canvas: &mut Canvas,
    area: Rect,
    position: &AnyView,
    seat: Seat,
    home: Seat,
) -> Rect {
    let (symbol, style) = match position {
        AnyView::Gomoku(game) => {
            let stone = game.stone_of(seat);
            (
                gomoku::symbol(&canvas.look, stone).to_owned(),
                Style::new()
                    .fg(gomoku::colour(&canvas.theme, stone))
                    .bg(canvas.theme.wood),
            )
        }
        AnyView::TicTacToe(game) => (
            game.mark_of(seat).to_string(),
            Style::from(seat_colour(canvas, seat, home)).bold(),
        ),
        AnyView::Bingo(_) => ("★".to_owned(), Style::from(seat_colour(canvas, seat, home))),
    };
    let rest = canvas.text(area, format!(" {symbol} "), style);
    canvas.text(rest, " ", Style::new())
}

pub(super) fn seat_colour(canvas: &Canvas, seat: Seat, home: Seat) -> Color {
    canvas.theme.side(seat == home)
}

/// The name of a move in the coordinates that the board is showing.
pub(super) fn move_label(canvas: &Canvas, position: &AnyView, mv: AnyMove) -> String {
    match (position.as_gomoku(), mv, canvas.look.coordinates) {
        (Some(_), AnyMove::Place(point), Coordinates::Letters) => lettered::point_name(point),
        (_, AnyMove::Pass, _) => canvas.translate(tr!("play.pass")),
        _ => position.move_name(mv),
    }
}

pub(super) fn draw_preview(canvas: &mut Canvas, area: Rect, game: &GameView) {
    let scene = Scene::within(game, &game.position, game.moves.len());
    draw(canvas, area, &scene.shown(BoardRole::Bare));
}

/// Draws a sample position, a few moves into a game that starts like `start`.
pub(super) fn draw_opening(canvas: &mut Canvas, area: Rect, start: &AnyGame, whole_board: bool) {
    let position = match start {
        AnyGame::Bingo(game) => samples::bingo_opening(game.setup().hidden()),
        AnyGame::TicTacToe(_) => samples::tictactoe_opening(),
        AnyGame::Gomoku(game) if whole_board => samples::gomoku_opening(game.size()),
        AnyGame::Gomoku(_) => samples::gomoku_won(),
    };
    let view = position.view(Visibility::Own(Seat::First));
    let role = match whole_board {
        true => BoardRole::Preview,
        false => BoardRole::Bare,
    };
    draw(canvas, area, &Scene::of(&view).shown(role));
}

/// A game that has just been won, for its help page.
pub(super) fn won_sample(game: GameKind) -> AnyView {
    let position = match game {
        GameKind::Bingo => samples::bingo_won(),
        GameKind::TicTacToe => samples::tictactoe_won(),
        GameKind::Gomoku => samples::gomoku_won(),
    };
    position.view(Visibility::Everything)
}

/// Marks the four corners of `area`: the cursor of the large boards.
fn corners(canvas: &mut Canvas, area: Rect, colour: Color) {
    let right = area.right().saturating_sub(1);
    let bottom = area.bottom().saturating_sub(1);
    for (x, y, corner) in [
        (area.x, area.y, "┏"),
        (right, area.y, "┓"),
        (area.x, bottom, "┗"),
        (right, bottom, "┛"),
    ] {
        canvas.put(x, y, corner, Style::from(colour).bold());
    }
}
