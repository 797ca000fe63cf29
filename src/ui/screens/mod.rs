//! One file for each screen.

mod attempt;
mod collection;
mod help;
mod invitation;
mod lesson;
mod lessons;
mod lobby;
mod menu;
mod party;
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
mod tournament;

use super::canvas::Canvas;
use super::widgets::frame;
use crate::app::{App, Screen, ScreenRef, Session};

pub(super) fn draw(canvas: &mut Canvas, app: &App) {
    let session = app.session();
    match app.front() {
        ScreenRef::Menu(screen) => menu::draw(canvas, screen, session),
        ScreenRef::Game(game) => play::draw(canvas, game, session),
        ScreenRef::Screen(screen) => draw_screen(canvas, screen, session),
    }
    frame::notices(canvas, session);
    if let Some(open) = app.popup() {
        popup::draw(canvas, open, session.mode);
    }
    if let Some(percent) = session.reading_percent() {
        popup::draw_reading(canvas, percent);
    }
}

fn draw_screen(canvas: &mut Canvas, screen: &Screen, session: &Session) {
    match screen {
        Screen::Setup(screen) => setup::draw(canvas, screen, session),
        Screen::Review(screen) => review::draw(canvas, screen, session),
        Screen::Study(screen) => study::draw(canvas, screen, session),
        Screen::Collection(screen) => collection::draw(canvas, screen),
        Screen::Lessons(screen) => lessons::draw(canvas, screen, session),
        Screen::Lesson(screen) => lesson::draw(canvas, screen, session),
        Screen::Puzzles(screen) => puzzles::draw(canvas, screen, session),
        Screen::Puzzle(screen) => puzzle::draw(canvas, screen, session),
        Screen::Saved(screen) => saved::draw(canvas, screen, session),
        Screen::Statistics(screen) => statistics::draw(canvas, screen, session),
        Screen::Settings(screen) => settings::draw(canvas, screen, session),
        Screen::Help(screen) => help::draw(canvas, screen),
        Screen::Lobby(screen) => lobby::draw(canvas, screen, session),
        Screen::Party(screen) => party::draw(canvas, screen, session),
        Screen::Tournament(screen) => tournament::draw(canvas, screen, session),
        Screen::Invitation(screen) => invitation::draw(canvas, screen, session),
    }
}
