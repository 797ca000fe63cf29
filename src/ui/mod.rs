//! Draws the app. Nothing here changes it.

mod animation;
mod block_letters;
mod boards;
mod canvas;
mod drawing;
mod look;
mod picture;
mod pixels;
mod poster;
pub(crate) mod printed_cards;
mod screens;
pub(crate) mod sprites;
mod view;
mod widgets;

use std::time::Instant;

use canvas::Canvas;
pub(crate) use drawing::{Drawing, Fonts, png};
#[cfg(test)]
pub(crate) use look::contrast;
pub(crate) use look::{Capabilities, ColourDepth, Themes};
pub(crate) use picture::Picture;
pub(crate) use poster::poster;
use ratatui::buffer::Buffer;
use ratatui::layout::Size;
pub(crate) use view::View;
pub(crate) use {
    boards::{Mark, Role, Scene, Sign},
    widgets::{labels, qr::QrCode},
};

use crate::app::App;
use crate::text::tr;

/// The least room in which every screen can be used.
const SMALLEST: Size = Size::new(40, 20);

/// Draws the app into `buffer`. A board that is a picture is returned instead of drawn.
pub(crate) fn draw(
    app: &App,
    view: &mut View,
    buffer: &mut Buffer,
    now: Instant,
) -> Option<Picture> {
    let look = view.begin_frame(app, now);
    let mut canvas = Canvas::new(buffer, view, look, app.session());
    canvas.subject = app.subject();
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
    let picture = canvas.picture;
    look.finish(buffer, view.animations.fade_in());
    view.has_picture = picture.is_some();
    picture
}
