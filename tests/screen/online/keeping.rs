//! A game outlives its server.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::time::Duration;

use rustix::process::Signal;

use super::client::{Server, wait_for};
use crate::terminal::Home;

/// The points of a game in which no two stones touch.
pub(super) fn lone_point(index: usize) -> String {
    format!(
        "{}{}",
        char::from(b'a' + 2 * (index % 8) as u8),
        1 + 2 * (index / 8)
    )
}

fn files_in(home: &Home, folder: &str) -> Vec<String> {
    let entries = fs::read_dir(home.path(folder)).into_iter().flatten();
    let names = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap());
    names
        .filter(|name| !name.starts_with('.'))
        .map(|name| format!("{folder}/{name}"))
        .collect()
}

#[test]
fn fifty_kills_lose_no_move_that_the_opponent_was_shown() {
    let home = Home::new("");
    let mut kept = 0;
    for kill in 0..50 {
        let mut server = Server::start(&home, "");
        let mut players = ["ann", "bob"].map(|name| {
            let mut guest = server.guest(name, "gomoku den");
            guest.see("Players");
            guest
        });
        let mv = lone_point(kept);
        players[kept % 2].see("Your turn").send(&format!(":{mv}\r"));
        let (opponent, shown) = (&mut players[1 - kept % 2], format!("played {mv}."));
        // Every other kill falls somewhere within the move, and the rest straight after it.
        match kill % 2 {
            0 => drop(opponent.see(&shown)),
            _ => std::thread::sleep(Duration::from_micros(kill * 40)),
        }
        server.signal(Signal::KILL);
        opponent.ended();
        // The room's file may be a move behind its copy until the next server has run.
        assert!(Server::start(&home, "").signal(Signal::TERM));
        let moves = home.moves_in(&files_in(&home, "data/server/rooms")[0]);
        assert!(moves.len() >= kept + usize::from(opponent.text().contains(&shown)));
        kept = moves.len();
        assert_eq!(moves, Vec::from_iter((0..kept).map(lone_point)));
    }
}

#[test]
fn sigterm_says_goodbye_and_the_next_server_has_the_key_the_names_and_the_game() {
    let home = Home::new("");
    let mut server = Server::start(&home, "--clock 5");
    let mut ann = server.guest("ann", "gomoku den");
    ann.play("h8");
    server.guest("bob", "gomoku den").play("i9");
    assert!(server.signal(Signal::TERM));
    ann.is_told("The server is stopping");
    assert!(home.read("log").contains("arrived from=127.0.0.1"));
    let key = home.read("data/host_key");
    let mode = fs::metadata(home.path("data/host_key"))
        .unwrap()
        .permissions()
        .mode();
    assert_eq!(mode & 0o077, 0);

    let server = Server::start(&home, "");
    assert_eq!(home.read("data/host_key"), key);
    let mut ann = server.guest("ann", "");
    ann.see("Paused").see("bob is away");
    server
        .guest("bob", "")
        .see("ann to play")
        .press("g y")
        .see("You gave up");
    ann.see("1500 → 1516");
    wait_for("the archive", || {
        files_in(&home, "data/server/rooms").is_empty()
    });
    let guests = files_in(&home, "data/server/guests");
    assert_eq!(guests.len(), 2);
    for guest in guests {
        let finished = files_in(&home, &format!("{guest}/finished"));
        assert_eq!(home.moves_in(&finished[0]), ["h8", "i9"]);
    }
}

#[test]
fn a_rating_that_cannot_be_written_is_tried_again_on_stopping_or_else_printed() {
    for is_mended in [true, false] {
        let home = Home::new("");
        let mut server = Server::start(&home, "");
        let ladder = home.path("data/server/ladder.jsonl");
        fs::create_dir(&ladder).unwrap();
        let mut ann = server.guest("ann", "gomoku den");
        ann.play("h8");
        server
            .guest("bob", "gomoku den")
            .play("i9")
            .press("g y")
            .see("You gave up");
        wait_for("the failure", || home.read("log").contains("ladder.jsonl"));
        assert!(!ann.see("You win").text().contains("1516"));
        if is_mended {
            fs::remove_dir(&ladder).unwrap();
        }
        assert_eq!(server.signal(Signal::TERM), is_mended);
        let kept_in = if is_mended {
            "data/server/ladder.jsonl"
        } else {
            "log"
        };
        assert!(home.read(kept_in).contains(r#""score":1.0"#));
    }
}

#[test]
fn the_files_of_format_1_are_read_and_a_damaged_room_costs_only_itself() {
    let home = Home::new("");
    for (file, text) in [
        (
            "names.jsonl",
            include_str!("../../fixtures/server-1/names.jsonl"),
        ),
        (
            "ladder.jsonl",
            include_str!("../../fixtures/server-1/ladder.jsonl"),
        ),
        (
            "rooms/room.toml",
            include_str!("../../fixtures/server-1/room.toml"),
        ),
        ("rooms/damaged.toml", "format = "),
    ] {
        home.write(&format!("data/server/{file}"), text);
    }
    home.write(
        "data/host_key",
        include_str!("../../fixtures/900caeb/host_key"),
    );
    let server = Server::start(&home, "");
    assert!(home.read("log").contains("damaged.toml"));
    assert!(
        home.read("log")
            .contains("SHA256:EwpUaBNI8io9kt+g89OdXk4x8LjVhrD8zlN3ev1ItBs")
    );
    server.guest("ann", "").is_told("belongs to another key");
    server.guest("eve", "gomoku den").see("bob played i9");
    let mut ida = server.guest("ida", "");
    ida.see("Lobby")
        .press("Down Down Down Enter Enter Left")
        .see("1516");
}
