//! The analysis board, and games from anywhere.

use crate::terminal::{Home, Terminal};

fn paste<'a>(terminal: &'a mut Terminal, text: &str) -> &'a mut Terminal {
    terminal.send(&format!("\x1b[200~{text}\x1b[201~"))
}

fn play(terminal: &mut Terminal, moves: &str) {
    for name in moves.split(' ') {
        terminal.press(&format!(": {name} Enter"));
    }
}

#[test]
fn a_pasted_link_is_branched_commented_saved_reopened_and_exported() {
    let home = Home::new("");
    let mut terminal = home.run("");
    paste(terminal.see("Learn"), "https://www.gomocalc.com/#/h8i9j10").see("3 j10");
    play(terminal.press("u"), "g7 f6");
    terminal.press("c").send("the usual defence\r").press("u");
    play(&mut terminal, "k11");
    terminal
        .see("4 k11")
        .press("S lesson Enter")
        .see("Saved to");
    assert!(terminal.press("q").ended());

    let mut terminal = home.run("open data/saves/lesson.toml");
    terminal.see("3 j10").see("4 k11").see("“the usual");
    terminal
        .press("S")
        .send(&"\x7f".repeat(60))
        .press("lesson.sgf Enter")
        .see("Saved to");
    terminal.press("y").see("clipboard");
    assert!(terminal.written().contains("\x1b]52;c;aDhpOWoxMA=="));
    assert!(terminal.press("q").ended());
    let sgf = home.read("data/saves/lesson.sgf").replace('\n', "");
    assert!(
        sgf.ends_with(";B[hh];W[ig](;B[jf])(;B[gi](;W[fj]C[the usual defence])(;W[ke])))"),
        "{sgf}"
    );
    home.run("open data/saves/lesson.sgf")
        .see("4 k11")
        .see("“the usual");
}

#[test]
fn a_position_is_set_up_and_its_win_is_proved() {
    let home = Home::new("");
    let mut terminal = home.run("open h8i9");
    terminal
        .see("2 i9")
        .press("x")
        .see("Enter puts down")
        .press("d");
    play(&mut terminal, "f8 g8 h9 h10 a1 a1 a3 a3");
    terminal.press("x").see("Black wins in");
}

#[test]
fn a_game_pasted_into_a_live_one_asks_first() {
    let home = Home::new("");
    let mut terminal = home.run("gomoku human human");
    terminal
        .see("Player 1 to play.")
        .press("Enter")
        .see("played h8");
    paste(&mut terminal, "a1 b2 c3")
        .see("Open it?")
        .press("Enter");
    terminal.press("Up Enter").see("Player 2 played h9.");
    paste(&mut terminal, "a1 b2 c3")
        .see("Open it?")
        .press("y")
        .see("3 c3");
    assert!(terminal.press("q").ended());
    assert_eq!(home.moves_in("data/autosave/gomoku.toml"), ["h8", "h9"]);
}

#[test]
fn one_of_many_games_is_found_by_its_player() {
    let home = Home::new("");
    home.write(
        "club.sgf",
        "(;GM[4]PB[Ann]PW[Bo];B[hh])(;GM[4]PB[Quinn]PW[Bo];B[aa];W[bb])",
    );
    let mut terminal = home.run("open club.sgf");
    terminal
        .see("2 of 2")
        .press("qu")
        .see("1 of 2")
        .press("Enter")
        .see("2 b14");
}
