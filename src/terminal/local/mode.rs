//! Entering raw mode and the alternate screen, and restoring the terminal on every exit.

#![expect(clippy::disallowed_macros, reason = "this is our own console")]

use std::io::{self, Write};
use std::panic;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crossterm::event::{
    DisableBracketedPaste, DisableFocusChange, DisableMouseCapture, EnableFocusChange,
    EnableMouseCapture,
};
use crossterm::style::{Attribute, Print, SetAttribute};
use crossterm::terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute};
use parking_lot::Mutex;

use crate::runtime::GUEST_THREAD;
use crate::terminal::{Message, Sender};

static IS_RESTORED: AtomicBool = AtomicBool::new(false);

fn enter() -> io::Result<()> {
    terminal::enable_raw_mode()?;
    execute!(
        io::stdout(),
        EnterAlternateScreen,
        cursor::Hide,
        EnableMouseCapture,
        EnableFocusChange
    )?;
    // Only on Unix: a Windows console would report the markers of a paste as keys.
    #[cfg(unix)]
    execute!(io::stdout(), crossterm::event::EnableBracketedPaste)?;
    Ok(())
}

/// Errors are ignored, since the terminal may be gone.
fn leave_screen() {
    // Ends a picture that a signal cut short. Otherwise what follows would be read as part of it.
    const END_OF_STRING: Print<&str> = Print("\x1b\\");
    let _ = execute!(
        io::stdout(),
        END_OF_STRING,
        DisableMouseCapture,
        DisableFocusChange,
        DisableBracketedPaste
    );
    let _ = execute!(
        io::stdout(),
        SetAttribute(Attribute::Reset),
        Clear(ClearType::All),
        cursor::MoveTo(0, 0),
        LeaveAlternateScreen,
        cursor::Show
    );
}

/// Restores the terminal while `pause` runs, and then takes it again.
#[cfg(unix)]
pub(super) fn leave_during(pause: impl FnOnce()) -> io::Result<()> {
    leave_screen();
    terminal::disable_raw_mode()?;
    pause();
    enter()
}

/// Restores the terminal, once only. A second time would clear what has been printed since.
pub(super) fn restore() {
    if IS_RESTORED.swap(true, Ordering::Relaxed) {
        return;
    }
    super::stdout::close();
    leave_screen();
    #[cfg(unix)]
    super::stdin::discard_pending_input();
    let _ = terminal::disable_raw_mode();
}

/// Restores the terminal when dropped. Until then, a panic stops the event loop, and its message is
/// held back, because the alternate screen would hide it.
pub(in crate::terminal) struct Guard {
    reports: Arc<Mutex<Vec<String>>>,
}

impl Guard {
    pub(in crate::terminal) fn take_terminal(sender: Sender) -> io::Result<Self> {
        let guard = Self {
            reports: Arc::default(),
        };
        let reports = Arc::clone(&guard.reports);
        panic::set_hook(Box::new(move |info| {
            // A panic in a guest's thread ends only that visit.
            if std::thread::current().name() == Some(GUEST_THREAD) {
                return;
            }
            let backtrace = std::backtrace::Backtrace::capture();
            reports.lock().push(format!("{info}\n{backtrace}"));
            let _ = sender.send(Message::Terminate);
        }));
        enter()?;
        Ok(guard)
    }

    /// Restores the terminal, and returns whether any thread panicked.
    pub(in crate::terminal) fn release(self) -> bool {
        !self.reports.lock().is_empty()
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        restore();
        if !std::thread::panicking() {
            drop(panic::take_hook());
        }
        for report in self.reports.lock().iter() {
            let _ = writeln!(io::stderr(), "{report}");
        }
    }
}
