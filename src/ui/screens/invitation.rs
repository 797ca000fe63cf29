//! The page with the `ssh` command to send to a friend.

use crate::app::Session;
use crate::app::invitation::InvitationPage;
use crate::keys::Action;
use crate::text::{ToPhrase, tr};
use crate::ui::canvas::{Canvas, centre, split_top};
use crate::ui::widgets::frame;
use crate::ui::widgets::key_bar::{self, KeyHint};

const WIDTH: u16 = 64;
const HEIGHT: u16 = 16;

pub(super) fn draw(canvas: &mut Canvas, page: &InvitationPage, session: &Session) {
    let Some(invitation) = &session.invitation else {
        return;
    };
    frame::title(canvas, tr!("friend.title"), "");
    let (theme, address) = (canvas.theme, invitation.addresses[page.selection.row()]);
    frame::statuses(
        canvas,
        page.is_first
            .then_some((tr!("friend.awaiting"), theme.accent)),
    );
    let area = centre(frame::body(canvas), WIDTH, HEIGHT);
    let rest = canvas.paragraph(area, tr!("friend.send"), theme.text);
    // The command has no frame, so that selecting it with the mouse copies nothing else.
    let (band, rest) = split_top(split_top(rest, 1).1, 3);
    canvas.fill(band, theme.surface);
    let command = invitation.command(address);
    let rows = canvas.rows_needed(&command, band.width);
    canvas.paragraph_centred(centre(band, band.width, rows), command, theme.heading());

    let has_several = invitation.addresses.len() > 1;
    if has_several {
        let addresses = invitation.addresses.iter();
        let labels = Vec::from_iter(addresses.map(|it| it.ip().to_string().to_phrase()));
        frame::tabs(canvas, rest, &labels, page.selection.row());
    }
    let rest = split_top(rest, 1 + u16::from(has_several)).1;
    let rest = canvas.paragraph(rest, tr!("friend.fingerprint"), theme.muted);
    let rest = canvas.paragraph(rest, &invitation.fingerprint, theme.text);
    let reach = match address.ip().is_loopback() {
        true => tr!("friend.about_here"),
        false => tr!("friend.about_network"),
    };
    if rest.height > canvas.rows_needed(&reach, rest.width) {
        canvas.paragraph(split_top(rest, 1).1, reach, theme.muted);
    }

    let hints = [
        Some(KeyHint::new(Action::Choose, tr!("friend.key_copy"))),
        has_several.then(|| KeyHint::sideways(tr!("friend.key_address"))),
        Some(match page.is_first {
            true => KeyHint::new(Action::Back, tr!("friend.key_cancel")),
            false => KeyHint::back(),
        }),
    ];
    key_bar::draw(canvas, hints);
}
