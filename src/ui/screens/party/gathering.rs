//! Before a round: the invitation, the host's form, and who has joined.

use ratatui::layout::Rect;

use super::{calls, fitting_code, players};
use crate::app::Session;
use crate::app::party::{PartyScreen, Row};
use crate::text::{Phrase, tr};
use crate::ui::canvas::{Canvas, centre, split_left, split_top};
use crate::ui::widgets::list::{self, Line};

const TEXT_WIDTH: u16 = 39;
const WIDEST_TEXT: u16 = 64;
const GAP: u16 = 2;
/// From this height on, there is room for the word BINGO above the text.
const ROOMY_HEIGHT: u16 = 34;

pub(super) fn draw(canvas: &mut Canvas, body: Rect, party: &PartyScreen, session: &Session) {
    let (theme, view, link) = (canvas.theme, &party.view, party.link(session));
    let room = split_left(body, body.width.saturating_sub(TEXT_WIDTH + GAP)).0;
    let code = link
        .as_ref()
        .and_then(|link| fitting_code(canvas, link, room));
    let mut text = centre(body, WIDEST_TEXT, body.height);
    if let Some(code) = &code {
        let scale = code.largest_scale(room.width, room.height);
        let width = code.size(scale).width;
        let (left, right) = split_left(
            centre(body, width + scale * GAP + WIDEST_TEXT, body.height),
            width,
        );
        code.draw(canvas, left, scale);
        text = split_left(right, GAP.max(right.width.saturating_sub(WIDEST_TEXT))).1;
    }
    let is_roomy = text.height >= ROOMY_HEIGHT;
    if is_roomy || !view.is_host {
        let banner;
        (banner, text) = split_top(text, if is_roomy { 9 } else { 5 });
        calls::draw_banner(canvas, banner);
    }
    let below_gap = |area: Rect| split_top(area, 1).1;
    if let Some(link) = &link {
        text = canvas.paragraph(
            text,
            if code.is_some() {
                tr!("party.scan")
            } else {
                tr!("party.open")
            },
            theme.text,
        );
        text = canvas.paragraph(text, link, theme.heading());
    }
    if let Some(invitation) = &session.invitation {
        text = canvas.paragraph(
            text,
            invitation.command(invitation.addresses[party.address.row()]),
            theme.muted,
        );
    } else if view.is_host {
        text = canvas.paragraph(text, tr!("party.in_lobby", name = view.name), theme.muted);
    }
    let rows = party.rows().into_iter().map(|row| line(row, party));
    let lines = Vec::from_iter(
        rows.flat_map(|line| is_roomy.then_some(Line::Gap).into_iter().chain([line])),
    );
    let rest = if view.is_host {
        let (form, rest) = split_top(below_gap(text), lines.len() as u16);
        list::draw(canvas, form, &lines, party.selection.row());
        rest
    } else {
        let advice = if view.may_join() {
            Phrase::default()
        } else {
            tr!("party.wait_for_host")
        };
        canvas.paragraph(
            below_gap(text),
            Phrase::list([view.hall.rules.about(), advice], " "),
            theme.text,
        )
    };
    players::draw_names(canvas, below_gap(rest), view);
}

fn line(row: Row, party: &PartyScreen) -> Line {
    match row {
        Row::Setting(setting) => Line::adjustable(setting.label.clone(), setting.value()),
        Row::Join => Line::plain(party.join_label()),
        Row::AddComputer => Line::plain(tr!("party.add_computer")),
        Row::Start => Line::plain(tr!("setup.start")),
    }
}
