//! Choosing the players and the board.

use std::mem::discriminant;

use super::settings;
use crate::app::setup::{Mode, Row, Setup};
use crate::app::{AppMode, Session};
use crate::keys::Action;
use crate::referee::First;
use crate::text::wrap::elide;
use crate::text::{Phrase, tr};
use crate::ui::boards;
use crate::ui::canvas::Canvas;
use crate::ui::widgets::key_bar::{self, KeyHint};
use crate::ui::widgets::list::Line;
use crate::ui::widgets::preview::Preview;
use crate::ui::widgets::{frame, labels};

const LIST_WIDTH: u16 = 36;
const MAX_NAME: usize = 16;

pub(super) fn draw(canvas: &mut Canvas, setup: &Setup, session: &Session) {
    match (setup.mode, session.mode) {
        (Mode::Table, AppMode::Home) => frame::title(canvas, tr!("friend.title"), ""),
        (Mode::TwoPeople, _) if setup.is_short => {
            frame::title(canvas, tr!("menu.same_keyboard"), "")
        }
        (Mode::Table, _) => frame::title(canvas, tr!("lobby.new_table"), &setup.room),
        (Mode::Tournament, _) => frame::title(canvas, tr!("contest.new"), ""),
        _ => frame::title(canvas, tr!("setup.title"), ""),
    };
    let rows = setup.rows();
    let about = match rows[setup.selection.row()] {
        Row::Setting(field) => field.about(canvas.keys),
        Row::Name(_) => tr!("setup.about_name"),
        Row::TournamentName => tr!("contest.about_name"),
        Row::Tournament(at) => setup.tournament.settings().swap_remove(at).about,
        Row::More => tr!("setup.about_more"),
        _ => Phrase::default(),
    };
    // A narrow window has room for one caption only.
    let goal = &labels::goal(setup.game, setup.settings.variant(setup.game).rule());
    let caption = if canvas.is_narrow() && about != Phrase::default() {
        &about
    } else {
        goal
    };
    if !canvas.is_narrow() {
        frame::status(canvas, &about, canvas.theme.muted);
    }
    let is_roomy = !canvas.is_narrow() && 2 * rows.len() <= usize::from(frame::body(canvas).height);
    let mut lines = Vec::new();
    for (at, &row) in rows.iter().enumerate() {
        let starts_group = at > 0
            && discriminant(&row) != discriminant(&rows[at - 1])
            && matches!(row, Row::Mode | Row::Setting(_) | Row::Start);
        let starts_group = if setup.mode == Mode::Tournament {
            matches!(row, Row::Game | Row::Start)
        } else {
            starts_group
        };
        lines.extend((is_roomy || starts_group).then_some(Line::Gap));
        lines.push(line(canvas, setup, row));
    }
    let body = frame::body(canvas);
    let picture = Preview::new(setup.game.label(), caption).draw_with_list(
        canvas,
        body,
        LIST_WIDTH,
        &lines,
        setup.selection.row(),
    );
    boards::draw_opening(
        canvas,
        picture,
        &setup.settings.new_game(setup.game, 0),
        true,
    );

    let start = KeyHint::new(
        Action::Choose,
        match rows[setup.selection.row()] {
            Row::Name(_) | Row::TournamentName => tr!("keys.rename"),
            _ if setup.mode == Mode::Tournament => tr!("keys.open"),
            Row::More => tr!("keys.open"),
            _ => tr!("keys.play"),
        },
    );
    let (choose, change) = (KeyHint::choose_row(), KeyHint::sideways(tr!("keys.change")));
    key_bar::draw(canvas, [choose, start, change, KeyHint::back()]);
}

fn line(canvas: &Canvas, setup: &Setup, row: Row) -> Line {
    let side = |number: u8| match setup.mode {
        Mode::Watch => tr!("seat.computer_number", number = number),
        Mode::Table if number == 1 => tr!("seat.you"),
        Mode::Table => tr!("table.opponent"),
        _ => tr!("seat.player_number", number = number),
    };
    let (label, value) = match row {
        Row::More => return Line::plain(tr!("setup.more")),
        Row::Start if setup.mode == Mode::Tournament => return Line::plain(tr!("contest.open")),
        Row::Start => return Line::plain(tr!("setup.start")),
        Row::TournamentName => {
            return Line::noted(tr!("contest.name"), elide(&setup.room, MAX_NAME));
        }
        Row::Tournament(at) => {
            let setting = setup.tournament.settings().swap_remove(at);
            (setting.label.clone(), setting.value())
        }
        Row::Name(at) => {
            return Line::noted(side(at as u8 + 1), elide(&setup.names[at], MAX_NAME));
        }
        Row::Game => (tr!("setup.game"), setup.game.label()),
        Row::Mode => (tr!("sidebar.players"), mode_label(setup.mode)),
        Row::HomeLevel => (side(1), setup.home_level.numbered_name()),
        Row::GuestLevel if setup.mode == Mode::Watch => {
            (side(2), setup.guest_level.numbered_name())
        }
        Row::GuestLevel => (tr!("setting.difficulty"), setup.guest_level.numbered_name()),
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
        Mode::TwoPeople | Mode::Table | Mode::Tournament => tr!("setup.two_people"),
        Mode::Watch => tr!("setup.watch"),
    }
}
