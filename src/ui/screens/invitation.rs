//! The page that a host holds up to a friend: the QR code, the link and the `ssh` line.

use ratatui::layout::Rect;

use crate::app::invitation::InvitationPage;
use crate::app::{Invitation, Session};
use crate::keys::Action;
use crate::text::{ToPhrase, tr};
use crate::ui::canvas::{Canvas, centre, split_left, split_top};
use crate::ui::widgets::frame;
use crate::ui::widgets::key_bar::{self, KeyHint};
use crate::ui::widgets::qr::QrCode;

/// The longest link and the longest `ssh` line fit in this.
const TEXT_WIDTH: u16 = 40;
const TEXT_HEIGHT: u16 = 19;
const GAP: u16 = 2;

pub(super) fn draw(canvas: &mut Canvas, page: &InvitationPage, session: &Session) {
    let Some(invitation) = &session.invitation else {
        return;
    };
    let (whole, address) = (canvas.area(), invitation.addresses[page.selection.row()]);
    let code = QrCode::of(&invitation.link(address), canvas)
        .filter(|code| code.size(1).height <= whole.height && code.size(1).width <= whole.width);
    let is_beside = code.as_ref().is_some_and(|code| {
        code.size(1).width + GAP + TEXT_WIDTH <= whole.width
            && code.size(1).height + 2 <= whole.height
    });
    if let Some(code) = code.as_ref().filter(|_| page.shows_code && !is_beside) {
        let area = split_top(whole, (whole.height - 1).max(code.size(1).height)).0;
        key_bar::draw(
            canvas,
            [KeyHint::new(Action::Focus, tr!("friend.key_link"))],
        );
        return code.draw(canvas, area, 1);
    }

    frame::title(canvas, tr!("friend.title"), "");
    frame::statuses(
        canvas,
        page.is_first
            .then_some((tr!("friend.awaiting"), canvas.theme.accent)),
    );
    let body = frame::body(canvas);
    let text = match code.as_ref().filter(|_| is_beside) {
        Some(code) => {
            let room = Rect {
                height: whole.height - 2,
                ..body
            };
            let scale =
                code.largest_scale(room.width.saturating_sub(GAP + TEXT_WIDTH), room.height - 2);
            let size = code.size(scale);
            let (left, right) = split_left(
                centre(body, size.width + GAP + TEXT_WIDTH, body.height),
                size.width,
            );
            code.draw(
                canvas,
                Rect {
                    height: left.height.max(size.height),
                    ..left
                },
                scale,
            );
            split_left(right, GAP).1
        }
        None => body,
    };
    draw_text(
        canvas,
        centre(text, TEXT_WIDTH, TEXT_HEIGHT),
        page,
        invitation,
        is_beside,
        session,
    );
    let hints = [
        (code.is_some() && !is_beside).then(|| KeyHint::new(Action::Focus, tr!("friend.key_code"))),
        Some(KeyHint::new(Action::Choose, tr!("friend.key_copy"))),
        Some(KeyHint::new(Action::Copy, tr!("friend.key_copy_ssh"))),
        (invitation.addresses.len() > 1).then(|| KeyHint::sideways(tr!("friend.key_address"))),
        Some(match page.is_first {
            true => KeyHint::new(Action::Back, tr!("friend.key_cancel")),
            false => KeyHint::back(),
        }),
    ];
    key_bar::draw(canvas, hints);
}

fn draw_text(
    canvas: &mut Canvas,
    area: Rect,
    page: &InvitationPage,
    invitation: &Invitation,
    has_code: bool,
    session: &Session,
) {
    let (theme, address) = (canvas.theme, invitation.addresses[page.selection.row()]);
    let below_gap = |area| split_top(area, 1).1;
    let rest = canvas.paragraph(
        area,
        if has_code {
            tr!("friend.scan")
        } else {
            tr!("friend.open")
        },
        theme.text,
    );
    // Neither line has a frame, so that selecting it with the mouse copies nothing else.
    let rest = canvas.paragraph(rest, invitation.link(address), theme.heading());
    let rest = canvas.paragraph(below_gap(rest), tr!("friend.send"), theme.text);
    let mut rest = canvas.paragraph(rest, invitation.command(address), theme.heading());
    let is_overdue = page.is_first && page.time_to_advice(session.now).is_none();
    let (advice, colour) = match address.is_loopback() {
        true => (tr!("friend.about_here"), theme.muted),
        false if is_overdue => (tr!("friend.nobody_came"), theme.warning),
        false => (tr!("friend.about_network"), theme.muted),
    };
    let fingerprint = tr!("friend.fingerprint", fingerprint = invitation.fingerprint);
    if rest.height
        > canvas.rows_needed(&fingerprint, rest.width) + canvas.rows_needed(&advice, rest.width) + 2
    {
        rest = canvas.paragraph(rest, fingerprint, theme.muted);
    }
    let rest = canvas.paragraph(below_gap(rest), advice, colour);
    if invitation.addresses.len() > 1 {
        let labels = Vec::from_iter(
            invitation
                .addresses
                .iter()
                .map(|it| it.to_string().to_phrase()),
        );
        frame::tabs(
            canvas,
            split_top(rest, u16::from(rest.height > 1)).1,
            &labels,
            page.selection.row(),
        );
    }
}
