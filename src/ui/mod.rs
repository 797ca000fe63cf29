//! Draws the app. Nothing here changes it.

mod boards;
mod canvas;
mod look;
mod motion;
mod pixels;
mod screens;
mod view;
mod widgets;
mod wrap;

use std::time::Instant;

use canvas::Canvas;
#[cfg(test)]
pub(crate) use look::contrast;
pub(crate) use look::{Capabilities, ColourDepth, Themes};
use ratatui::buffer::Buffer;
use ratatui::layout::Size;
pub(crate) use view::View;

use crate::app::App;
use crate::text::tr;

/// The least room in which every screen can be used.
const SMALLEST: Size = Size::new(60, 20);

pub(crate) fn draw(app: &App, view: &mut View, buffer: &mut Buffer, now: Instant) {
    let look = view.begin_frame(app, now);
    let mut canvas = Canvas::new(buffer, view, look, app.session().language());
    let area = canvas.area();
    canvas.fill(area, look.theme.background);
    if area.width < SMALLEST.width || area.height < SMALLEST.height {
        let text = tr!(
            "frame.too_small",
            columns = SMALLEST.width,
            rows = SMALLEST.height
        );
        let rows = canvas.rows_needed(&text, area.width);
        canvas.paragraph(
            canvas::centre(area, area.width, rows),
            &text,
            look.theme.text,
        );
    } else {
        screens::draw(&mut canvas, app);
    }
    look.finish(buffer, view.motion.arrival());
}
