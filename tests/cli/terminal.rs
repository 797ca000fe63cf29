//! What changes when the line-by-line commands find a terminal.

use std::io::{Read, Write};

use portable_pty::{CommandBuilder, PtySize, native_pty_system};

use crate::sandbox::{PROGRAM, Sandbox, assert_has};

/// All that a terminal of this kind shows until the program ends.
fn shown_on(term: &str, arguments: &str, typed: &str) -> String {
    let sandbox = Sandbox::new();
    let plan = sandbox.command(arguments);
    let mut command = CommandBuilder::new(PROGRAM);
    command.args(plan.get_args());
    command.cwd(sandbox.path(""));
    for (name, value) in plan.get_envs() {
        match value {
            Some(value) => command.env(name, value),
            None => command.env_remove(name),
        }
    }
    command.env("TERM", term);
    let pty = native_pty_system().openpty(PtySize::default()).unwrap();
    let mut child = pty.slave.spawn_command(command).unwrap();
    drop(pty.slave);
    let mut keyboard = pty.master.take_writer().unwrap();
    keyboard.write_all(typed.as_bytes()).unwrap();
    let mut shown = String::new();
    let mut screen = pty.master.try_clone_reader().unwrap();
    screen.read_to_string(&mut shown).unwrap();
    assert!(child.wait().unwrap().success());
    shown
}

#[test]
fn the_simulator_prompts_and_gives_each_reason_after_its_answer() {
    let shown = shown_on("xterm", "simu", "undo\nquit\n");
    assert_eq!(shown.matches(">>> ").count(), 2);
    assert_has(&shown, "invalid operation\r\nline 1: there is no game yet");
}

#[test]
fn a_dumb_terminal_and_the_plain_flag_get_no_escape_sequences() {
    for (term, arguments) in [
        ("dumb", "tictactoe 1 1"),
        ("xterm", "tictactoe 1 1 --plain"),
    ] {
        let shown = shown_on(term, arguments, "");
        assert_has(&shown, "Moves: ");
        assert!(!shown.contains('\x1b'));
    }
}
