//! One file for each screen.

mod collection;
mod help;
mod invitation;
mod lobby;
mod menu;
mod play;
mod popup;
mod puzzle;
mod puzzles;
mod review;
mod saved;
mod settings;
mod setup;
mod statistics;
mod study;

use ratatui::layout::Rect;

use super::canvas::{Canvas, centre, split_bottom, split_left};
use super::widgets::list::{self, Line};
use crate::app::{App, Screen, ScreenRef, Session};
use crate::text::ToPhrase;

pub(super) fn draw(canvas: &mut Canvas, app: &App) {
    let session = app.session();
    match app.front() {
        ScreenRef::Menu(screen) => menu::draw(canvas, screen, session),
        ScreenRef::Game(game) => play::draw(canvas, game, session),
        ScreenRef::Screen(screen) => draw_screen(canvas, screen, session),
    }
    if let Some(open) = app.popup() {
        popup::draw(canvas, open, session.mode);
    }
}

fn draw_screen(canvas: &mut Canvas, screen: &Screen, session: &Session) {
    match screen {
        Screen::Setup(screen) => setup::draw(canvas, screen, session),
        Screen::Review(screen) => review::draw(canvas, screen, session),
        Screen::Study(screen) => study::draw(canvas, screen, session),
        Screen::Collection(screen) => collection::draw(canvas, screen, session),
        Screen::Puzzles(screen) => puzzles::draw(canvas, screen, session),
        Screen::Puzzle(screen) => puzzle::draw(canvas, screen, session),
        Screen::Saved(screen) => saved::draw(canvas, screen, session),
        Screen::Statistics(screen) => statistics::draw(canvas, screen, session),
        Screen::Settings(screen) => settings::draw(canvas, screen, session),
        Screen::Help(screen) => help::draw(canvas, screen, session),
        Screen::Lobby(screen) => lobby::draw(canvas, screen, session),
        Screen::Invitation(screen) => invitation::draw(canvas, screen, session),
    }
}

/// Splits `area` into a list of this width and a preview of limited size.
fn list_and_preview(area: Rect, list_width: u16) -> (Rect, Rect) {
    const GAP: u16 = 2;
    const MAX_HEIGHT: u16 = 41;
    let height = area.height.min(MAX_HEIGHT);
    let widest_preview = (2 * height + 4).max(48);
    let (list, rest) = split_left(
        centre(area, list_width + GAP + widest_preview, height),
        list_width,
    );
    (list, split_left(rest, GAP).1)
}

/// Draws a list of at least this width, and gives the room for its preview.
fn draw_list(canvas: &mut Canvas, area: Rect, width: u16, lines: &[Line], selected: usize) -> Rect {
    let (left, preview) = list_and_preview(area, width.max(list::width(canvas, lines)));
    list::draw(
        canvas,
        centre(left, left.width, lines.len() as u16),
        lines,
        selected,
    );
    preview
}

/// Draws a titled box with `caption` at its foot, and gives the room for a picture above that.
fn preview_panel(
    canvas: &mut Canvas,
    area: Rect,
    title: impl ToPhrase,
    caption: impl ToPhrase,
) -> Rect {
    let inside = canvas.panel(area, title);
    let (picture, foot) = split_bottom(inside, canvas.rows_needed(&caption, inside.width));
    canvas.paragraph(foot, caption, canvas.theme.text);
    // Boards bring their own margin, so the picture may reach the frame.
    Rect {
        x: picture.x.saturating_sub(1),
        width: picture.width + 2,
        ..picture
    }
}
