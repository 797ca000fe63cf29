//! What covers the board while the clocks are stopped.

use crate::app::Session;
use crate::app::play::Play;
use crate::keys::Action;
use crate::text::tr;
use crate::ui::boards::Scene;
use crate::ui::canvas::{Canvas, centre, row, split_top};
use crate::ui::widgets::frame;
use crate::ui::widgets::key_bar::{self, KeyHint};
use crate::ui::widgets::sidebar;

pub(super) fn draw(canvas: &mut Canvas, play: &Play, scene: &Scene, session: &Session) {
    let area = centre(frame::body(canvas), 38, 6);
    canvas.text_centred(row(area, 0), tr!("play.paused"), canvas.theme.heading());
    sidebar::players(canvas, split_top(area, 2).1, &play.view, scene);
    if let Some(news) = play.captions(session).news {
        frame::status(canvas, news, canvas.theme.accent);
        return key_bar::draw(canvas, [KeyHint::menu()]);
    }
    frame::status(canvas, tr!("clock.stopped"), canvas.theme.text);
    let hints = [
        KeyHint::new(Action::Choose, tr!("keys.go_on")),
        KeyHint::new(Action::Save, tr!("keys.save")),
        KeyHint::menu(),
    ];
    key_bar::draw(canvas, hints);
}
