//! The event loop. It owns the terminal, feeds the app its events and carries out its effects.
//!
//! Input, signals, thinking and the disk each have a thread, and all report through one channel,
//! so the loop sleeps until something happens and no key waits for slow work.

mod capabilities;
mod disk;
mod event_loop;
mod input;
mod mode;
mod output;
#[cfg(unix)]
mod probe;
mod requests;
#[cfg(unix)]
mod signals;
#[cfg(test)]
mod tests;
mod worker;

use std::io::Write;
use std::sync::mpsc;

use chrono::{Local, NaiveDate};
use event_loop::EventLoop;

use crate::app::{App, Environment, Event, Launch, Start};
use crate::store::{shown, user_themes};
use crate::text::{Language, Phrase, ToPhrase, WORD_END, tr};
use crate::ui::Themes;

/// What the threads tell the event loop.
enum Message {
    App(Event),
    Click {
        column: u16,
        row: u16,
    },
    /// The window has another size.
    Resized,
    LightBackground(bool),
    #[cfg(unix)]
    WideSymbols,
    #[cfg(unix)]
    Suspend,
    /// The program was stopped, and the terminal may be in any state.
    #[cfg(unix)]
    Continued,
    /// A signal asked for the end, the terminal closed, or a thread panicked.
    Terminate,
}

type Sender = mpsc::Sender<Message>;

/// Runs the full-screen program until it is quit.
pub(crate) fn run(launch: Launch) -> Result<(), Phrase> {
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
            notes.push(error.to_phrase());
        }
        None
    });
    let today = (Local::now().date_naive() - NaiveDate::default())
        .num_days()
        .unsigned_abs();
    let environment = Environment {
        seed,
        latest,
        themes: themes.names(),
        today,
        warnings: notes,
        language: Language::of_system(),
    };
    let (app, effects) = App::new(config.settings.clone(), environment, start);

    let language = app.session().language();
    let failed = |error: std::io::Error| error.to_string().to_phrase();

    let (sender, messages) = mpsc::channel();
    #[cfg(unix)]
    signals::watch(&sender).map_err(failed)?;
    let disk = disk::Disk::start(store, config, sender.clone());
    let guard = mode::Guard::take_terminal(sender.clone()).map_err(failed)?;
    let ending = EventLoop::new(app, themes, &disk, sender)
        .and_then(|event_loop| event_loop.run(effects, &messages));
    let panicked = guard.release();
    let unsaved = disk.rescuer().finish(disk::PATIENCE);
    if let Some(text) = unsaved {
        // The terminal may be gone, and then there is nobody to tell.
        let _ = writeln!(
            std::io::stderr(),
            "{}",
            text.in_language(language).replace(WORD_END, "")
        );
    }
    if panicked {
        return Err(tr!("frame.crashed"));
    }
    ending.map_err(failed)
}

fn load_themes(warnings: &mut Vec<Phrase>) -> Themes {
    let mut themes = Themes::built_in();
    for theme in user_themes() {
        let text = theme.text.map_err(|error| error.to_phrase());
        if let Err(why) = text.and_then(|text| {
            themes
                .add(&theme.name, &text)
                .map_err(|error| error.to_phrase())
        }) {
            warnings.push(tr!("theme.broken", file = shown(&theme.path), why = why));
        }
    }
    themes
}
