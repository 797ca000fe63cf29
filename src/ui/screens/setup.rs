//! Choosing the players and the board.

use std::mem::discriminant;

use super::{draw_list, preview_panel, settings};
use crate::app::keys::Action;
use crate::app::setup::{Mode, Row, Setup};
use crate::app::{AppMode, Session};
use crate::referee::First;
use crate::text::wrap::elide;
use crate::text::{Phrase, tr};
use crate::ui::boards;
use crate::ui::canvas::Canvas;
use crate::ui::widgets::frame::{self, KeyHint};
use crate::ui::widgets::list::Line;

const LIST_WIDTH: u16 = 36;
const MAX_NAME: usize = 16;

pub(super) fn draw(canvas: &mut Canvas, setup: &Setup, session: &Session) {
    match (setup.mode, session.mode) {
        (Mode::Table, AppMode::Home) => frame::title(canvas, tr!("friend.title"), ""),
        (Mode::Table, _) => frame::title(canvas, tr!("lobby.new_table"), &setup.room),
        _ => frame::title(canvas, tr!("setup.title"), ""),
    };
    let rows = setup.rows();
    let is_roomy = 2 * rows.len() <= usize::from(frame::body(canvas).height);
    let mut lines = Vec::new();
    for (at, &row) in rows.iter().enumerate() {
        let starts_group = at > 0
            && discriminant(&row) != discriminant(&rows[at - 1])
            && matches!(row, Row::Mode | Row::Setting(_) | Row::Start);
        lines.extend((is_roomy || starts_group).then_some(Line::Gap));
        lines.push(line(canvas, setup, row));
    }
    let body = frame::body(canvas);
    let preview = draw_list(canvas, body, LIST_WIDTH, &lines, setup.selection.row());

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
        Row::Name(_) => tr!("setup.about_name"),
        _ => Phrase::default(),
    };
    frame::status(canvas, session, &about, canvas.theme.muted);
    let is_on_name = matches!(rows[setup.selection.row()], Row::Name(_));
    let start = match is_on_name {
        true => KeyHint::new(Action::Choose, tr!("keys.rename")),
        false => KeyHint::new(Action::Choose, tr!("keys.play")),
    };
    let (choose, change) = (KeyHint::choose_row(), KeyHint::sideways(tr!("keys.change")));
    frame::keys(canvas, [choose, change, start, KeyHint::back()]);
}

fn line(canvas: &Canvas, setup: &Setup, row: Row) -> Line {
    let side = |number: u8| match setup.mode {
        Mode::Watch => tr!("seat.computer_number", number = number),
        Mode::Table if number == 1 => tr!("seat.you"),
        Mode::Table => tr!("table.opponent"),
        _ => tr!("seat.player_number", number = number),
    };
    let (label, value) = match row {
        Row::Start => return Line::plain(tr!("setup.start")),
        Row::Name(at) => {
            return Line::noted(side(at as u8 + 1), elide(&setup.names[at], MAX_NAME));
        }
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
        Mode::TwoPeople | Mode::Table => tr!("setup.two_people"),
        Mode::Watch => tr!("setup.watch"),
    }
}
