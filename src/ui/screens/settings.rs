//! The settings, beside a preview that follows every change.

use super::{draw_list, preview_panel};
use crate::app::Session;
use crate::app::keys::Action;
use crate::app::settings::{Field, SettingsForm};
use crate::games::GameKind;
use crate::text::{Phrase, tr};
use crate::ui::boards::samples;
use crate::ui::canvas::Canvas;
use crate::ui::widgets::frame::{self, KeyHint};
use crate::ui::widgets::labels;
use crate::ui::widgets::list::Line;

const LIST_WIDTH: u16 = 35;

pub(super) fn draw(canvas: &mut Canvas, form: &SettingsForm, session: &Session) {
    frame::title(canvas, Action::Settings.label(), "");
    let mut lines = Vec::new();
    for field in Field::ALL {
        if let Some(heading) = heading_before(field) {
            lines.extend([Line::Gap, Line::Heading(heading)]);
        }
        lines.push(Line::adjustable(
            labels::field(field).0,
            labels::value(canvas, field, &session.settings),
        ));
    }
    let preview = draw_list(
        canvas,
        frame::body(canvas),
        LIST_WIDTH,
        &lines,
        form.selection.row(),
    );

    let (name, about) = labels::field(form.field());
    let picture = preview_panel(canvas, preview, &name, &about);
    let game = form.field().game().unwrap_or(GameKind::Gomoku);
    samples::draw_opening(canvas, picture, &session.settings.new_game(game, 0), true);

    frame::status(canvas, session, "", canvas.theme.text);
    frame::keys(
        canvas,
        [
            KeyHint::choose_row(),
            KeyHint::sideways(tr!("keys.change")),
            KeyHint::back(),
        ],
    );
}

fn heading_before(field: Field) -> Option<Phrase> {
    match field {
        Field::Difficulty => Some(tr!("seat.computer")),
        Field::Language => Some(tr!("setting.display")),
        Field::GameDifficulty(game) => Some(game.label()),
        _ => None,
    }
}
