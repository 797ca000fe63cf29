//! A signal at the worst moment still restores the terminal and keeps the last move.

use std::fs::{self, File};

use rustix::process::Signal;

use crate::terminal::{CLEAR, Home, PROGRAM, Terminal};

const TWO_PEOPLE: &str = "gomoku human human";
const READY: &str = "Player 1 to play.";
const AUTOSAVE: &str = "data/autosave/gomoku.toml";

fn hold_the_lock(home: &Home) -> File {
    fs::create_dir_all(home.path("data")).unwrap();
    let lock = File::create(home.path("data/.lock")).unwrap();
    lock.lock().unwrap();
    lock
}

fn play_two_moves(terminal: &mut Terminal) -> &mut Terminal {
    terminal
        .see(READY)
        .press("Enter Up Enter")
        .see("Player 2 played h9.")
}

fn printed_moves(home: &Home, terminal: &Terminal) -> Vec<String> {
    let printed = terminal.written();
    home.write(
        "rescued.toml",
        &printed[printed.find("format = ").unwrap()..],
    );
    home.moves_in("rescued.toml")
}

/// Plays h8, and then h9 while a frame that is larger than the terminal's buffer goes unread.
fn stuck_in_a_frame(home: &Home) -> Terminal {
    let mut terminal = home.run_with(&[("COLORTERM", "truecolor")], TWO_PEOPLE);
    terminal.see(READY).press("Enter").see("played h8.");
    // Bytes that follow the keys are read only after the keys have been passed on.
    terminal
        .resize(500, 200)
        .wait_until("a new frame", |it| it.written().matches(CLEAR).count() > 1);
    terminal.press("Up Enter").wait_until_input_is_read();
    terminal.press("Down").wait_until_input_is_read();
    terminal
}

#[test]
fn the_terminal_is_restored_before_the_wait_for_a_locked_folder() {
    for signal in [Signal::TERM, Signal::HUP] {
        let home = Home::new("");
        let mut terminal = home.run(TWO_PEOPLE);
        terminal.see(READY);
        let lock = hold_the_lock(&home);
        play_two_moves(&mut terminal).signal(signal);
        terminal.wait_until("the shell's screen", |terminal| {
            !terminal.screen().alternate_screen()
        });
        drop(lock);
        assert!(terminal.ended());
        terminal.assert_restored();
        assert_eq!(home.moves_in(AUTOSAVE), ["h8", "h9"]);
    }
}

#[test]
fn a_game_is_printed_when_the_folder_stays_locked() {
    let home = Home::new("");
    let mut terminal = home.run(TWO_PEOPLE);
    terminal.see(READY);
    let _lock = hold_the_lock(&home);
    play_two_moves(&mut terminal).signal(Signal::TERM).ended();
    terminal.assert_restored();
    assert_eq!(printed_moves(&home, &terminal), ["h8", "h9"]);
}

#[test]
fn a_signal_in_the_middle_of_a_huge_frame_keeps_the_move_that_was_not_drawn() {
    for signal in [Signal::TERM, Signal::HUP] {
        let home = Home::new("");
        let mut terminal = stuck_in_a_frame(&home);
        assert!(terminal.signal(signal).ended());
        terminal.assert_restored();
        assert_eq!(home.moves_in(AUTOSAVE), ["h8", "h9"]);
    }
}

#[test]
fn a_terminal_that_never_reads_does_not_hold_up_the_end() {
    let home = Home::new("");
    let mut terminal = stuck_in_a_frame(&home);
    assert!(terminal.signal(Signal::TERM).ended_unread());
    terminal.assert_restored();
    assert_eq!(home.moves_in(AUTOSAVE), ["h8", "h9"]);
}

#[test]
fn a_terminal_that_closes_in_the_middle_of_a_frame_loses_no_move() {
    let home = Home::new("");
    stuck_in_a_frame(&home).close().ended();
    assert_eq!(home.moves_in(AUTOSAVE), ["h8", "h9"]);
}

#[test]
fn under_a_file_size_limit_the_game_goes_on_and_is_printed() {
    let home = Home::new("");
    let script = format!(r#"-c "ulimit -f 0; exec '{PROGRAM}' {TWO_PEOPLE}""#);
    let mut terminal = Terminal::start(home.command("sh", &script));
    assert!(
        play_two_moves(&mut terminal)
            .see("Cannot write")
            .press("q")
            .ended()
    );
    terminal.assert_restored();
    assert_eq!(printed_moves(&home, &terminal), ["h8", "h9"]);
}
