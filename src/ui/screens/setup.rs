//! Choosing the players and the board.

use super::{draw_list, preview_panel, settings};
use crate::app::Session;
use crate::app::keys::Action;
use crate::app::setup::{Mode, Row, Setup};
use crate::store::First;
use crate::text::{Phrase, tr};
use crate::ui::boards;
use crate::ui::canvas::Canvas;
use crate::ui::widgets::frame::{self, KeyHint};
use crate::ui::widgets::list::Line;

const LIST_WIDTH: u16 = 36;

pub(super) fn draw(canvas: &mut Canvas, setup: &Setup, session: &Session) {
    frame::title(canvas, tr!("setup.title"), "");
    let rows = setup.rows();
    let mut lines: Vec<Line> = rows
        .iter()
        .flat_map(|&row| [Line::Gap, line(canvas, setup, row)])
        .collect();
    lines.push(Line::Gap);
    let preview = draw_list(
        canvas,
        frame::body(canvas),
        LIST_WIDTH,
        &lines,
        setup.selection.row(),
    );

    let picture = preview_panel(
        canvas,
        preview,
        setup.game.label(),
        &setup.game.profile().goal,
    );
    boards::draw_opening(
        canvas,
        picture,
        &setup.settings.new_game(setup.game, 0),
        true,
    );

    let about = match rows[setup.selection.row()] {
        Row::Setting(field) => field.about(),
        _ => Phrase::default(),
    };
    frame::status(canvas, session, &about, canvas.theme.muted);
    let start = KeyHint::new(Action::Choose, tr!("keys.play"));
    frame::keys(
        canvas,
        [
            KeyHint::choose_row(),
            KeyHint::sideways(tr!("keys.change")),
            start,
            KeyHint::back(),
        ],
    );
}

fn line(canvas: &Canvas, setup: &Setup, row: Row) -> Line {
    let side = |number: u8| match setup.mode {
        Mode::Watch => tr!("seat.computer_number", number = number),
        _ => tr!("seat.player_number", number = number),
    };
    let (label, value) = match row {
        Row::Start => return Line::plain(tr!("setup.start")),
        Row::Game => (tr!("setup.game"), setup.game.label()),
        Row::Mode => (tr!("sidebar.players"), mode_label(setup.mode)),
        Row::HomeLevel => (side(1), setup.home_level.label()),
        Row::GuestLevel if setup.mode == Mode::Watch => (side(2), setup.guest_level.label()),
        Row::GuestLevel => (tr!("setting.difficulty"), setup.guest_level.label()),
        Row::Setting(field) => {
            let names_a_side = field.key.name == "first" && setup.mode != Mode::AgainstComputer;
            let value = match setup.settings.first(setup.game) {
                First::Human if names_a_side => side(1),
                First::Computer if names_a_side => side(2),
                _ => settings::value(canvas, field, &setup.settings),
            };
            (field.label(), value)
        }
    };
    Line::adjustable(label, value)
}

fn mode_label(mode: Mode) -> Phrase {
    match mode {
        Mode::AgainstComputer => tr!("setup.against_computer"),
        Mode::TwoPeople => tr!("setup.two_people"),
        Mode::Watch => tr!("setup.watch"),
    }
}
