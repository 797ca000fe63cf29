//! A party. The host's screen is made to be read from across a room.

mod calls;
mod gathering;
mod players;
mod round;

use ratatui::layout::Rect;

use crate::app::party::{CHECK_CARD, CLAIM, MARK_FOR_ME, NEXT_STEP, PartyScreen, Row, SHOW_CODE};
use crate::app::play::CardEditor;
use crate::app::{AppMode, Session};
use crate::group::party::Stage;
use crate::keys::Action;
use crate::text::{Phrase, ToPhrase, tr};
use crate::ui::boards;
use crate::ui::canvas::{Canvas, split_bottom};
use crate::ui::widgets::key_bar::{self, KeyHint};
use crate::ui::widgets::qr::QrCode;
use crate::ui::widgets::{confetti, frame};

pub(super) fn draw(canvas: &mut Canvas, party: &PartyScreen, session: &Session) {
    let (view, link) = (&party.view, party.link(session));
    if let Some(link) = link.as_ref().filter(|_| party.shows_code) {
        return draw_code(canvas, link, party, session);
    }
    let (theme, hall) = (canvas.theme, &*view.hall);
    frame::title(canvas, tr!("party.title"), hall.subtitle());
    let colour = match hall.stage {
        Stage::Won => theme.good,
        _ if view.is_own_turn() => theme.home,
        _ => theme.accent,
    };
    frame::statuses(
        canvas,
        [
            (view.headline(), colour),
            (advice(canvas, party, link.as_deref(), session), theme.muted),
        ],
    );
    let body = frame::body(canvas);
    match hall.stage {
        Stage::Writing if view.is_writing() => {
            let words =
                boards::draw_card_editor(canvas, body, &party.card_editor, &tr!("web.your_card"));
            if !canvas.is_narrow() {
                let [shuffle, swap] = [CardEditor::SHUFFLE, CardEditor::SWAP]
                    .map(|action| canvas.keys.caption(action));
                canvas.paragraph(
                    words,
                    tr!("card.how", shuffle = shuffle, swap = swap),
                    theme.text,
                );
            }
        }
        Stage::Gathering => gathering::draw(canvas, body, party, session),
        Stage::Writing | Stage::Ended => players::draw_alone(canvas, body, view),
        Stage::Calling | Stage::Won => round::draw(canvas, body, party, link.as_deref()),
    }
    confetti::draw(canvas, body);
    key_bar::draw(canvas, key_hints(party, link.is_some()));
}

/// The line under the headline.
fn advice(canvas: &Canvas, party: &PartyScreen, link: Option<&str>, session: &Session) -> Phrase {
    let view = &party.view;
    match (
        party.rows().into_iter().nth(party.selection.row()),
        &session.return_name,
        link,
    ) {
        _ if view.hall.stage == Stage::Ended || canvas.is_narrow() => {
            view.hall.champions().unwrap_or_default()
        }
        (Some(Row::Setting(setting)), ..) => setting.about,
        (Some(_), ..) => Phrase::default(),
        _ if view.is_writing() => party
            .card_editor
            .draft
            .next_number()
            .map_or(tr!("card.full"), |number| tr!("card.next", number = number)),
        (_, Some(name), _) if view.hand.is_some() => tr!("table.way_back", name = name),
        (.., Some(link)) if view.is_host || session.mode == AppMode::Club => {
            tr!("party.join_at", link = link)
        }
        _ => Phrase::default(),
    }
}

fn key_hints(party: &PartyScreen, has_link: bool) -> Vec<KeyHint> {
    let view = &party.view;
    let (has_form, is_playing) = (!party.rows().is_empty(), party.is_playing());
    let is_enter_taken = has_form || is_playing || view.is_writing();
    let own: Vec<KeyHint> = match () {
        _ if view.hall.stage == Stage::Ended => return vec![KeyHint::back()],
        _ if has_form => vec![KeyHint::choose_row(), KeyHint::sideways(tr!("keys.change"))],
        _ if view.is_writing() => vec![
            KeyHint::new(Action::Choose, tr!("keys.write")),
            KeyHint::new(CardEditor::SHUFFLE, tr!("keys.shuffle")),
        ],
        _ if view.may_claim() => vec![
            KeyHint::new(CLAIM, tr!("party.bingo")),
            KeyHint::new(Action::Choose, tr!("party.key_mark")),
        ],
        _ if is_playing => vec![
            KeyHint::new(Action::Choose, tr!("party.key_call")),
            KeyHint::move_cursor(),
        ],
        _ if view.may_join() && !view.is_host => {
            vec![KeyHint::new(Action::Choose, party.join_label())]
        }
        _ => Vec::new(),
    };
    let next = view.next_step().map(|offer| {
        KeyHint::new(
            if is_enter_taken {
                NEXT_STEP
            } else {
                Action::Choose
            },
            offer.label,
        )
    });
    let others = [
        view.may_check_cards()
            .then(|| KeyHint::new(CHECK_CARD, tr!("party.key_check"))),
        view.may_claim()
            .then(|| KeyHint::new(MARK_FOR_ME, tr!("party.key_automatic"))),
        has_link.then(|| KeyHint::new(SHOW_CODE, tr!("friend.key_code"))),
        Some(KeyHint::menu()),
    ];
    next.into_iter()
        .chain(own)
        .chain(others.into_iter().flatten())
        .collect()
}

/// The QR code as large as it can be, with the link below it if there is room.
fn draw_code(canvas: &mut Canvas, link: &str, party: &PartyScreen, session: &Session) {
    let addresses = session
        .invitation
        .as_ref()
        .map_or(&[][..], |it| &it.addresses);
    let hints = [
        (addresses.len() > 1).then(|| KeyHint::sideways(tr!("friend.key_address"))),
        Some(KeyHint::new(Action::Copy, tr!("friend.key_copy"))),
        Some(KeyHint::back()),
    ];
    key_bar::draw(canvas, hints);
    let area = split_bottom(canvas.area(), 1).0;
    let code = fitting_code(canvas, link, area);
    let advice = addresses.get(party.address.row()).map(|address| {
        if address.is_loopback() {
            tr!("friend.about_here")
        } else {
            tr!("friend.nobody_came")
        }
    });
    let spare = area.height - code.as_ref().map_or(0, |code| code.size(1).height);
    let mut lines = Vec::from_iter([link.to_phrase()].into_iter().chain(advice));
    let rows = |canvas: &Canvas, lines: &[Phrase]| {
        lines
            .iter()
            .map(|line| canvas.rows_needed(line, area.width))
            .sum::<u16>()
    };
    while rows(canvas, &lines) > spare {
        lines.pop();
    }
    let (room, mut rest) = split_bottom(area, rows(canvas, &lines));
    if let Some(code) = code {
        code.draw(canvas, room, code.largest_scale(room.width, room.height));
    }
    for (line, style) in lines
        .iter()
        .zip([canvas.theme.heading(), canvas.theme.muted.into()])
    {
        rest = canvas.paragraph_centred(rest, line, style);
    }
}

fn fitting_code(canvas: &Canvas, link: &str, room: Rect) -> Option<QrCode> {
    QrCode::of(link, canvas)
        .filter(|code| code.size(1).width <= room.width && code.size(1).height <= room.height)
}
