//! A panic gives the terminal back. The program has no way to be made to panic, so this test
//! starts itself in a pty.

use std::io::Read;
use std::sync::mpsc;

use portable_pty::{CommandBuilder, PtySize, native_pty_system};

use crate::terminal::Message;
use crate::terminal::local::Guard;

const THREAD_TO_PANIC: &str = "INAROW_TEST_PANIC";

fn panic_under_the_guard(thread: &str) {
    let (sender, messages) = mpsc::channel();
    let guard = Guard::take_terminal(sender).unwrap();
    assert!(thread != "main", "planted in the main thread");
    std::thread::spawn(|| panic!("planted in the worker thread"));
    assert!(matches!(messages.recv(), Ok(Message::Terminate)));
    assert!(guard.release());
}

#[test]
fn a_panic_on_any_thread_restores_the_terminal_and_then_reports() {
    if let Ok(thread) = std::env::var(THREAD_TO_PANIC) {
        return panic_under_the_guard(&thread);
    }
    for thread in ["main", "worker"] {
        let pty = native_pty_system().openpty(PtySize::default()).unwrap();
        let modes_before = pty.master.get_termios().unwrap().local_flags;
        let mut command = CommandBuilder::new(std::env::current_exe().unwrap());
        command.args(["--nocapture", "a_panic_on_any_thread_restores"]);
        command.env(THREAD_TO_PANIC, thread);
        command.env("RUST_BACKTRACE", "0");
        let mut child = pty.slave.spawn_command(command).unwrap();
        drop(pty.slave);
        let mut output = Vec::new();
        pty.master
            .try_clone_reader()
            .unwrap()
            .read_to_end(&mut output)
            .unwrap();
        assert_eq!(child.wait().unwrap().success(), thread == "worker");

        let mut terminal = vt100::Parser::new(60.try_into().unwrap(), 200.try_into().unwrap(), 0);
        terminal.process(&output);
        let screen = terminal.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        assert!(
            screen
                .contents()
                .contains(&format!("planted in the {thread} thread")),
            "{}",
            screen.contents()
        );
        assert_eq!(pty.master.get_termios().unwrap().local_flags, modes_before);
    }
}
