//! The terminal that this process runs in. Its modes, standard streams, signals and the panic
//! hook are process-wide, so nothing outside this folder touches them.

#[cfg(windows)]
mod console;
mod mode;
#[cfg(unix)]
pub(super) mod signals;
#[cfg(unix)]
mod stdin;
mod stdout;

use std::io::{self, Write};
use std::sync::mpsc::Receiver;

pub(super) use mode::Guard;
use ratatui::layout::Size;
use stdout::Stdout;

use super::disk::Disk;
use super::event_loop::{EventLoop, Stop};
use super::screen::Screen;
use super::{Message, Sender, capabilities};
use crate::app::{App, Effect};
use crate::text::WORD_END;
use crate::ui::{Themes, View};

/// Runs the app until it quits, on the terminal that a [`Guard`] has taken.
pub(super) fn run(
    (app, first_effects): (App, Vec<Effect>),
    themes: Themes,
    disk: &Disk,
    (sender, messages): (Sender, Receiver<Message>),
) -> io::Result<()> {
    let capabilities = capabilities::detect(|name| std::env::var(name).ok());
    // A Windows console would report the answers as keys.
    if cfg!(unix) {
        let glyphs = app.session().settings.display.glyphs;
        Stdout.write_all(capabilities::questions(capabilities, glyphs).as_bytes())?;
    }
    #[cfg(unix)]
    stdin::start(sender.clone());
    #[cfg(windows)]
    console::start(sender.clone());

    let (view, screen) = (
        View::new(capabilities, themes),
        Screen::new(Stdout, size()?),
    );
    let mut event_loop = EventLoop::new((app, first_effects), view, screen, disk, sender);
    loop {
        match event_loop.run(&messages)? {
            Stop::Quit => return Ok(()),
            Stop::Suspend => {
                #[cfg(unix)]
                mode::leave_during(signals::suspend)?;
            }
            // The shell has put its own modes back.
            #[cfg(unix)]
            Stop::Continued => mode::leave_during(|| ())?,
        }
    }
}

/// Leaves text for the player to read afterwards. If the terminal is gone, there is nobody to tell.
pub(super) fn print(text: &str) {
    let _ = writeln!(io::stderr(), "{}", text.replace(WORD_END, ""));
}

fn size() -> io::Result<Size> {
    crossterm::terminal::size().map(Size::from)
}
