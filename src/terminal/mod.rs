//! Speaks to terminals: bytes become events for the app, and its frames become bytes.
//!
//! Input, signals and the runtime's threads all report through one channel. So the event loop sleeps
//! until something happens, and no key waits for slow work.

mod capabilities;
mod decoder;
mod event_loop;
mod export;
pub(crate) mod guest;
mod input;
mod local;
mod pictures;
mod screen;
#[cfg(test)]
mod tests;

use std::sync::{Arc, mpsc};

use chrono::{Local, NaiveDate};
pub(crate) use export::export;
pub(crate) use local::keep_window_open;
use ratatui::layout::Size;

use crate::app::{App, Environment, Event, Launch, Start};
use crate::runtime::{
    Delivery, Disk, FLUSH_TIMEOUT, Host, Mailbox, Pool, Runtime, StoreWorker, finish_writes,
};
use crate::store::user_themes;
use crate::text::{Language, Phrase, ToPhrase, tr};
use crate::ui::Themes;

/// What other threads send to the event loop.
enum Message {
    App(Event),
    /// A column and a row, counted from 0.
    Click(u16, u16),
    Hover(u16, u16),
    Resized(Window),
    Focused,
    Reply(pictures::Reply),
    LightBackground(bool),
    WideSymbols(bool),
    Suspend,
    /// The program was stopped, and the terminal may be in any state.
    #[cfg(unix)]
    Continued,
    /// A signal asked for the end, the terminal closed, or a thread panicked.
    Terminate,
}

impl From<Delivery> for Message {
    fn from(delivery: Delivery) -> Self {
        match delivery {
            Delivery::Event(event) => Self::App(event),
            Delivery::Close => Self::Terminate,
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Window {
    cells: Size,
    /// The window's size in pixels, or zero if the system does not know it.
    pixels: Size,
}

impl Window {
    /// The pixels of one cell.
    fn cell(self) -> Option<Size> {
        let width = self.pixels.width.checked_div(self.cells.width)?;
        let height = self.pixels.height.checked_div(self.cells.height)?;
        (width > 0 && height > 0).then_some(Size::new(width, height))
    }
}

impl From<Size> for Window {
    fn from(cells: Size) -> Self {
        Self {
            cells,
            pixels: Size::ZERO,
        }
    }
}

type Sender = mpsc::Sender<Message>;

/// Runs the full-screen program until it is quit. With a `host`, a friend can be invited.
pub(crate) fn run(launch: Launch, host: Option<Host>) -> Result<(), Phrase> {
    let Launch {
        store,
        config,
        seed,
        start,
        mut notes,
    } = launch;
    let themes = Themes::with(user_themes(), &mut notes);
    let latest = store.latest_autosave().unwrap_or_else(|error| {
        if matches!(start, Start::Menu) {
            notes.push(error.to_phrase());
        }
        None
    });
    let environment = Environment {
        seed,
        latest,
        menu: store.menu_state(&config.settings),
        statistics: store.statistics().unwrap_or_default(),
        themes: themes.names(),
        today: today(),
        warnings: notes,
        language: Language::of_system(),
        ..Environment::default()
    };
    let (app, effects) = App::new(config.settings.clone(), environment, start);

    let language = app.session().language();
    let failed = |error: std::io::Error| error.to_string().to_phrase();

    let (sender, messages) = mpsc::channel();
    let mailbox = Mailbox::new(sender.clone());
    let disk = Disk::new(StoreWorker::new(store, config, mailbox.clone()).with_exporter(export));
    let writes = disk.writes.clone();
    let print_unsaved = move |timeout| {
        if let Some(games) = finish_writes(&writes, timeout) {
            writes.clear();
            local::print(&games.in_language(language));
            keep_window_open(language);
        }
    };
    #[cfg(unix)]
    local::signals::watch(sender.clone(), print_unsaved.clone()).map_err(failed)?;
    let guard = local::Guard::take_terminal(sender.clone()).map_err(failed)?;
    let mut runtime = Runtime::new(disk, Arc::new(Pool::for_one_user()), mailbox);
    runtime.host = host;
    let ending = local::run((app, effects), themes, runtime, (sender, messages));
    let panicked = guard.release();
    print_unsaved(FLUSH_TIMEOUT);
    if panicked {
        return Err(tr!("frame.crashed"));
    }
    ending.map_err(failed)
}

/// Days since 1970, in local time.
fn today() -> u64 {
    let since = Local::now().date_naive() - NaiveDate::default();
    since.num_days().unsigned_abs()
}
