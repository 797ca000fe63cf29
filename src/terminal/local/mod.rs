//! The terminal that this process runs in. Its modes, standard streams, signals and the panic
//! hook are process-wide, so nothing outside this folder touches them.

mod closing;
#[cfg(any(windows, test))]
mod console;
mod mode;
#[cfg(unix)]
pub(super) mod signals;
#[cfg(unix)]
mod stdin;
mod stdout;

use std::io::{self, Write};
use std::sync::mpsc::Receiver;

pub(crate) use closing::keep_window_open;
pub(super) use mode::Guard;
use ratatui::layout::Size;
use stdout::Stdout;

use super::event_loop::{EventLoop, Stop};
use super::pictures::GraphicsProbe;
use super::screen::Screen;
use super::{Message, Sender, Window, capabilities};
use crate::app::{App, Effect};
use crate::runtime::Runtime;
use crate::text::WORD_END;
use crate::ui::{Themes, View};

/// Runs the app until it quits, on the terminal that a [`Guard`] has taken.
pub(super) fn run(
    (app, first_effects): (App, Vec<Effect>),
    themes: Themes,
    runtime: Runtime,
    (sender, messages): (Sender, Receiver<Message>),
) -> io::Result<()> {
    let variable = |name: &str| std::env::var(name).ok();
    let capabilities = capabilities::detect(variable);
    // A Windows console would report the answers as keys.
    if cfg!(unix) {
        let glyphs = app.session().settings.display.glyphs;
        Stdout.write_all(capabilities::queries(capabilities, glyphs).as_bytes())?;
    }
    #[cfg(unix)]
    stdin::start(sender);
    #[cfg(windows)]
    console::start(sender);

    let window = window()?;
    let may_ask = cfg!(unix) && capabilities::can_probe_graphics(capabilities, variable);
    let terminal = (
        Screen::new(Stdout, window.cells),
        GraphicsProbe::new(may_ask, window),
    );
    let view = View::new(capabilities, themes);
    let mut event_loop = EventLoop::new((app, first_effects), view, terminal, runtime);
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

/// Prints text after the screen has been restored. Errors are ignored, as the terminal may be gone.
pub(super) fn print(text: &str) {
    let _ = writeln!(io::stderr(), "{}", text.replace(WORD_END, ""));
}

fn window() -> io::Result<Window> {
    let pixels = crossterm::terminal::window_size().map(|size| Size::new(size.width, size.height));
    Ok(Window {
        cells: crossterm::terminal::size()?.into(),
        pixels: pixels.unwrap_or_default(),
    })
}
