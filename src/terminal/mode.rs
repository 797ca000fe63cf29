//! Taking the terminal over, and giving it back on every way out.

use std::io::{self, Write};
use std::panic;
use std::sync::{Arc, Mutex, PoisonError};

use crossterm::event::{DisableMouseCapture, EnableMouseCapture};
use crossterm::style::{Attribute, SetAttribute};
use crossterm::terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute};

use super::{Message, Sender};

pub(super) fn enter() -> io::Result<()> {
    execute!(io::stdout(), EnterAlternateScreen)?;
    configure()
}

fn configure() -> io::Result<()> {
    terminal::enable_raw_mode()?;
    // A console with no alternate screen would let its old text show through.
    execute!(
        io::stdout(),
        Clear(ClearType::All),
        cursor::Hide,
        EnableMouseCapture
    )
}

/// After a stop, when the shell has put its own modes back.
#[cfg(unix)]
pub(super) fn reenter() -> io::Result<()> {
    leave();
    enter()
}

/// Errors are ignored, since the terminal may be gone.
pub(super) fn leave() {
    let _ = execute!(io::stdout(), DisableMouseCapture);
    let _ = execute!(
        io::stdout(),
        SetAttribute(Attribute::Reset),
        Clear(ClearType::All),
        cursor::MoveTo(0, 0),
        LeaveAlternateScreen,
        cursor::Show
    );
    let _ = terminal::disable_raw_mode();
}

/// Restores the terminal when dropped. Until then it holds back the report of any panic, which
/// the alternate screen would swallow, and has the event loop end in good order.
pub(super) struct Guard {
    reports: Arc<Mutex<Vec<String>>>,
}

impl Guard {
    pub(super) fn take_terminal(sender: Sender) -> io::Result<Self> {
        let guard = Self {
            reports: Arc::default(),
        };
        let reports = Arc::clone(&guard.reports);
        panic::set_hook(Box::new(move |info| {
            let backtrace = std::backtrace::Backtrace::capture();
            reports
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .push(format!("{info}\n{backtrace}"));
            let _ = sender.send(Message::Terminate);
        }));
        enter()?;
        Ok(guard)
    }

    /// Restores the terminal, and tells whether any thread panicked.
    pub(super) fn release(self) -> bool {
        !self
            .reports
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .is_empty()
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        leave();
        if !std::thread::panicking() {
            drop(panic::take_hook());
        }
        for report in self
            .reports
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .iter()
        {
            let _ = writeln!(io::stderr(), "{report}");
        }
    }
}
