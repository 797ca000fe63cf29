//! A paste is never keys, and none of it reaches the shell.

use crate::terminal::{Home, PROGRAM, Terminal};

const TWO_PEOPLE: &str = "gomoku human human";
const READY: &str = "Player 1 to play.";
/// As keys, these would play a stone, give up, agree to that, and quit.
const HARMFUL: &str = "\rg\x1b[A\r\x03q";

#[test]
fn a_paste_of_any_size_presses_no_key() {
    for text in [HARMFUL.to_owned(), "g".repeat(16 << 20) + HARMFUL] {
        let home = Home::new("");
        let mut terminal = home.run(TWO_PEOPLE);
        assert!(terminal.see(READY).screen().bracketed_paste());
        terminal.send(&format!("\x1b[200~{text}\x1b[201~"));
        terminal.press("Up Enter").see("Player 1 played h9.");
    }
}

#[test]
fn a_paste_goes_into_a_prompt() {
    let home = Home::new("");
    let mut terminal = home.run(TWO_PEOPLE);
    terminal.see(READY).press(":").send("\x1b[200~c3\x1b[201~");
    terminal.press("Enter").see("Player 1 played c3.");
}

#[test]
fn a_paste_that_never_ends_gives_the_keyboard_back() {
    let home = Home::new("");
    let mut terminal = home.run(TWO_PEOPLE);
    terminal
        .see(READY)
        .press(":")
        .send("\x1b[200~c13")
        .see("c13");
    terminal.press("Enter").see("Player 1 played c13.");
}

#[test]
fn the_rest_of_an_unmarked_paste_that_quits_does_not_reach_the_shell() {
    let home = Home::new("");
    let script = format!(r#""'{PROGRAM}' {TWO_PEOPLE}; echo left; read line; echo read:$line:""#);
    let mut shell = Terminal::start(home.command("sh", &format!("-c {script}")));
    // Far more than the terminal's own buffer holds.
    shell
        .see(READY)
        .send(&format!("q{}", "spilt\r".repeat(20_000)));
    shell.see("left").send("typed\r").see("read:typed:");
    assert!(!shell.written().contains("spilt"));
}
