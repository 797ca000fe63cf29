//! Keeps a last message readable in a window that closes with the program.

use std::io::{self, IsTerminal};

use crate::text::{Language, ToPhrase, tr};

/// Waits for Enter if the window would close, as it does after a double click on Windows.
pub(crate) fn keep_window_open(language: Language) {
    if io::stdin().is_terminal() && io::stderr().is_terminal() && is_alone_in_console() {
        super::print(&tr!("frame.enter_to_close").in_language(language));
        let _ = io::stdin().read_line(&mut String::new());
    }
}

#[cfg(windows)]
#[expect(unsafe_code, reason = "the standard library has no such call")]
fn is_alone_in_console() -> bool {
    use windows_sys::Win32::System::Console::GetConsoleProcessList;
    let mut first = 0;
    // SAFETY: there is room for the one id that is asked for.
    unsafe { GetConsoleProcessList(&raw mut first, 1) == 1 }
}

#[cfg(not(windows))]
fn is_alone_in_console() -> bool {
    false
}
