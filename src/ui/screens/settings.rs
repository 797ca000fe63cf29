//! The settings, beside a preview that follows every change.

use crate::app::Session;
use crate::app::settings::{Field, SettingsForm};
use crate::games::GameKind;
use crate::keys::Action;
use crate::store::Settings;
use crate::text::wrap::elide;
use crate::text::{Phrase, ToPhrase, printable, tr};
use crate::ui::boards;
use crate::ui::canvas::Canvas;
use crate::ui::look::Glyphs;
use crate::ui::widgets::frame;
use crate::ui::widgets::key_bar::{self, KeyHint};
use crate::ui::widgets::list::Line;
use crate::ui::widgets::preview::Preview;

const LIST_WIDTH: u16 = 35;
const MAX_VALUE: usize = 14;

pub(super) fn draw(canvas: &mut Canvas, form: &SettingsForm, session: &Session) {
    frame::title(canvas, Action::Settings.label(), "");
    let mut lines = Vec::new();
    for section in Field::offered(session).chunk_by(|&a, &b| heading(a) == heading(b)) {
        lines.extend([Line::Gap, Line::Heading(heading(section[0]))]);
        lines.extend(section.iter().map(|&field| {
            let line = if field.key.is_free_text() {
                Line::noted
            } else {
                Line::adjustable
            };
            line(field.label(), value(canvas, field, &session.settings))
        }));
    }
    let (body, field) = (frame::body(canvas), form.field(session));
    let preview = Preview::new(field.label(), field.about(canvas.keys));
    let picture =
        preview.draw_with_list(canvas, body, LIST_WIDTH, &lines[1..], form.selection.row());
    let game = field.key.game().unwrap_or(GameKind::Gomoku);
    boards::draw_opening(canvas, picture, &session.settings.new_game(game, 0), true);

    let change = KeyHint::sideways(tr!("keys.change"));
    key_bar::draw(canvas, [KeyHint::choose_row(), change, KeyHint::back()]);
}

fn heading(field: Field) -> Phrase {
    match field.key.game() {
        Some(game) => game.label(),
        None if field.key.name == "language" => field.label(),
        None if field.key.table == "display" => tr!("setting.display"),
        None if field.key.table == "online" => tr!("menu.friends"),
        None if field.key.table == "player" => tr!("seat.you"),
        None => tr!("seat.computer"),
    }
}

/// The setting's value, as far as the list and the terminal can show it.
pub(super) fn value(canvas: &Canvas, field: Field, settings: &Settings) -> Phrase {
    let needs_tag = field.key.name == "language" && canvas.look.glyphs == Glyphs::Ascii;
    match field.value(settings) {
        Phrase::Verbatim(_) if needs_tag => field.key.value(settings).to_phrase(),
        Phrase::Verbatim(text) => elide(&printable(&text), MAX_VALUE).to_phrase(),
        translated => translated,
    }
}
