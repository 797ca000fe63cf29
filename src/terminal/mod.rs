//! The event loop. It owns the terminal, feeds the app its events and carries out its effects.
//!
//! Input, signals, thinking and the disk each have a thread, and all report through one channel,
//! so the loop sleeps until something happens and no key waits for slow work.

mod capabilities;
#[cfg(unix)]
mod decoder;
mod disk;
mod event_loop;
mod input;
mod local;
mod screen;
#[cfg(test)]
mod tests;
mod worker;

use std::io::Write;
use std::sync::mpsc;

use chrono::{Local, NaiveDate};
use ratatui::layout::Size;

use crate::app::{App, Event, Launch, Start, Surroundings};
use crate::store::{shown, user_themes};
use crate::text::{WORD_END, tr};
use crate::ui::Themes;

/// What the threads tell the event loop.
enum Message {
    App(Event),
    /// A column and a row, counted from 0.
    Click(u16, u16),
    Resized(Size),
    LightBackground(bool),
    WideSymbols(bool),
    Suspend,
    /// The program was stopped, and the terminal may be in any state.
    #[cfg(unix)]
    Continued,
    /// A signal asked for the end, the terminal closed, or a thread panicked.
    Terminate,
}

type Sender = mpsc::Sender<Message>;

/// Runs the full-screen program until it is quit.
pub(crate) fn run(launch: Launch) -> anyhow::Result<()> {
    let Launch {
        store,
        config,
        seed,
        start,
        mut notes,
    } = launch;
    let themes = load_themes(&mut notes);
    let latest = store.latest_autosave().unwrap_or_else(|error| {
        if matches!(start, Start::Menu) {
            notes.push(error.to_string());
        }
        None
    });
    let today = (Local::now().date_naive() - NaiveDate::default())
        .num_days()
        .unsigned_abs();
    let surroundings = Surroundings {
        seed,
        latest,
        themes: themes.names(),
        today,
        warnings: notes,
    };
    let (app, effects) = App::new(config.settings.clone(), surroundings, start);

    let (sender, messages) = mpsc::channel();
    #[cfg(unix)]
    local::signals::watch(sender.clone(), || ())?;
    let disk = disk::Disk::start(store, config, sender.clone());
    let guard = local::Guard::take_terminal(sender.clone())?;
    let ending = local::run((app, effects), themes, &disk, (sender, messages));
    let unsaved = disk.finish();
    let panicked = guard.release();
    if let Some(text) = unsaved {
        // The terminal may be gone, and then there is nobody to tell.
        let _ = writeln!(std::io::stderr(), "{}", text.replace(WORD_END, ""));
    }
    anyhow::ensure!(!panicked, tr!("frame.crashed"));
    Ok(ending?)
}

fn load_themes(warnings: &mut Vec<String>) -> Themes {
    let mut themes = Themes::built_in();
    for theme in user_themes() {
        let text = theme.text.map_err(|error| error.to_string());
        if let Err(why) = text.and_then(|text| {
            themes
                .add(&theme.name, &text)
                .map_err(|error| error.to_string())
        }) {
            warnings.push(tr!("theme.broken", file = shown(&theme.path), why = why));
        }
    }
    themes
}
