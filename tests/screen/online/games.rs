//! Guests of `inarow serve` at play.

use super::client::{Guest, RUNTIME, Server, log_in};
use crate::terminal::Home;

#[test]
fn two_guests_finish_each_game_while_a_third_watches() {
    let home = Home::new("");
    let server = Server::start(&home, "");
    let calls = Vec::from_iter((1..=25).map(|number| number.to_string())).join(" ");
    for (game, turn, moves) in [
        ("tictactoe", "Your turn", "a1 a2 b1 b2 c1"),
        ("gomoku", "Your turn", "h8 a1 i8 a2 j8 a3 k8 a4 l8"),
        ("bingo", "Your call", &calls),
    ] {
        let command = format!("{game} den");
        let mut ann = server.guest("ann", &command);
        ann.see("Waiting for an opponent in room den");
        let mut bob = server.guest("bob", &command);
        bob.see("ann to ");
        let mut eve = server.guest("eve", &command);
        let mut players = [ann, bob];
        for (index, mv) in moves.split(' ').enumerate() {
            let mover = &mut players[index % 2];
            let is_due = |text: &str| text.contains(turn) || text.contains("Leave");
            assert!(RUNTIME.block_on(mover.comes_to(is_due)), "{}", mover.text());
            if mover.text().contains("Leave") {
                break;
            }
            mover.send(&format!(":{mv}\r"));
            let has_moved = |text: &str| !text.contains(turn);
            assert!(
                RUNTIME.block_on(mover.comes_to(has_moved)),
                "{}",
                mover.text()
            );
        }
        for guest in players.iter_mut().chain([&mut eve]) {
            assert_eq!(guest.see("Leave").press("q").ended(), Some(0));
        }
    }
}

#[test]
fn a_dropped_player_comes_back_to_the_seat_and_a_newer_line_takes_over() {
    let home = Home::new("");
    let server = Server::start(&home, "--rule renju --clock 5");
    let mut ann = server.guest("ann", "gomoku den");
    ann.see("renju").see("5:00").play("h8");
    let visitor = |name: &str| {
        Guest::start(
            RUNTIME.block_on(log_in(server.port, name, None)).unwrap(),
            "gomoku den",
        )
    };
    let mut vic = visitor("vic");
    vic.see("nothing of yours is kept").play("i9");
    let screen = vic.see("To get this seat back").text();
    let login = screen
        .split_whitespace()
        .find(|word| word.starts_with("vic+"))
        .unwrap();
    visitor("vic").is_told("A visitor is using the name vic");
    drop(vic);
    ann.see("vic is away");
    let mut again = server.guest("ann", "");
    ann.is_told("connected from somewhere else");
    again.play("j10");
    visitor(login).see("ann played j10").play("k11");
}

#[test]
fn each_guest_has_their_own_language_and_size() {
    let home = Home::new("");
    let server = Server::start(&home, "");
    let login = RUNTIME.block_on(log_in(server.port, "wen", None)).unwrap();
    let mut wen = RUNTIME.block_on(Guest::open(login, Some("zh_CN.UTF-8"), ""));
    let mut ann = server.guest("ann", "");
    wen.see("大厅");
    ann.see("Lobby").resize(40, 10).see("20 rows");
    ann.resize(120, 40).see("q quit");
    assert!(ann.text().lines().last().unwrap().contains("q quit"));
    ann.resize(60_000, 60_000)
        .see("Only 400×120 of your window");
}

#[test]
fn a_key_keeps_its_settings_and_games_from_everybody_else() {
    let home = Home::new("");
    let server = Server::start(&home, "");
    let mut ann = server.guest("ann", "");
    ann.press("Down Down Enter Enter").see("Chick played");
    ann.press("S mine Enter").see("Saved").see("mine.toml");
    assert!(!ann.text().contains("data/"), "{}", ann.text());
    ann.press("Escape")
        .see("Resume")
        .press("End Up Enter End Enter Down Left")
        .see("config.toml");
    assert_eq!(ann.press("q").ended(), Some(0));

    server
        .guest("ann", "")
        .see("Continue")
        .see("Dragon")
        .press("o")
        .see("mine");
    let mut bob = server.guest("bob", "");
    bob.see("‹ Chick ›").press("o").see("No games yet");
}
