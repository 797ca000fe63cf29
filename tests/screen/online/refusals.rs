//! A guest reaches nothing but the game, and only so much of it.

use std::io::Read;
use std::net::{TcpListener, TcpStream};

use russh::ChannelMsg;

use super::client::{Guest, RUNTIME, Server, connect, key, log_in, wait_for};
use super::keeping::lone_point;
use crate::terminal::{Home, TIMEOUT};

/// All that the server says to a client that says nothing.
fn heard_in_silence(server: &Server) -> String {
    let (mut stream, mut bytes) = (
        TcpStream::connect(("127.0.0.1", server.port)).unwrap(),
        Vec::new(),
    );
    stream.set_read_timeout(Some(TIMEOUT)).unwrap();
    stream.read_to_end(&mut bytes).unwrap();
    String::from_utf8_lossy(&bytes).into_owned()
}

#[test]
fn no_command_runs() {
    let home = Home::new("");
    let server = Server::start(&home, "");
    for command in ["touch made", "gomoku", "sh -c 'touch made'", "scp -t ."] {
        server.guest("ann", command).is_told("runs no commands");
    }
    server
        .guest("ann", "gomoku a\x1b[2J")
        .is_told("all of them visible");
    let login = RUNTIME
        .block_on(log_in(server.port, "ann", Some("ann")))
        .unwrap();
    RUNTIME
        .block_on(Guest::open(login, None, "gomoku den"))
        .is_told("Add -t");
    // What looks like arguments is part of a room's name.
    server
        .guest("ann", "gomoku engine:sh")
        .see("room engine:sh");
    assert!(!home.path("made").exists());
}

#[test]
fn nothing_is_forwarded_and_there_is_no_subsystem_or_second_session() {
    let home = Home::new("");
    let server = Server::start(&home, "");
    let target = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = target.local_addr().unwrap().port().into();
    RUNTIME.block_on(async {
        let login = log_in(server.port, "ann", Some("ann")).await.unwrap();
        let socket = home.path("socket").display().to_string();
        assert!(
            login
                .channel_open_direct_tcpip("127.0.0.1", port, "127.0.0.1", 0)
                .await
                .is_err()
        );
        assert!(
            login
                .channel_open_direct_streamlocal(&socket)
                .await
                .is_err()
        );
        assert!(login.tcpip_forward("127.0.0.1", 0).await.is_err());
        assert!(login.streamlocal_forward(&socket).await.is_err());

        let mut channel = login.channel_open_session().await.unwrap();
        channel.request_subsystem(true, "sftp").await.unwrap();
        channel
            .request_x11(true, false, "MIT-MAGIC-COOKIE-1", "00", 0)
            .await
            .unwrap();
        channel.agent_forward(true).await.unwrap();
        for _ in 0..3 {
            assert!(matches!(channel.wait().await, Some(ChannelMsg::Failure)));
        }
        assert!(login.channel_open_session().await.is_err());
    });
    target.set_nonblocking(true).unwrap();
    assert!(target.accept().is_err());
}

#[test]
fn no_path_is_opened_or_written() {
    let home = Home::new("");
    home.write("secret.txt", "h8 i9 j10");
    let server = Server::start(&home, "");
    let path = home.path("secret.txt").display().to_string();
    let mut ann = server.guest("ann", "");
    ann.see("Lobby")
        .send(&format!("\x1b[200~{path}\x1b[201~"))
        .see("not a game");
    ann.press("o")
        .see("No games yet")
        .press("Enter")
        .send(&format!("{path}\r"))
        .see("a guest cannot");
    let mut bob = server.guest("bob", "");
    bob.press("Enter S ../../../../out Enter").see("name");
    assert_eq!(bob.send("\x03").ended(), Some(0));
    assert!(!home.path("data/out.toml").exists());
}

#[test]
fn a_name_is_visible_text_and_its_first_keys() {
    let home = Home::new("");
    let server = Server::start(&home, "");
    server.guest("ann", "").see("Lobby");
    let enter = |name, key| {
        Guest::start(
            RUNTIME.block_on(log_in(server.port, name, key)).unwrap(),
            "",
        )
    };
    enter("Ann", Some("bob")).is_told("belongs to another key");
    enter("ann", None).is_told("belongs to another key");
    enter("a\x1b]0;title\x07", None).is_told("all of them visible");
    assert!(!home.read("log").contains('\x1b'));
}

#[test]
fn a_visitors_seat_goes_back_only_to_its_secret() {
    let home = Home::new("");
    let mut server = Server::start(&home, "--hidden");
    let enter = |name: &str| {
        Guest::start(
            RUNTIME.block_on(log_in(server.port, name, None)).unwrap(),
            "bingo den",
        )
    };
    let mut ann = server.guest("ann", "bingo den");
    ann.see("Waiting");
    let mut sam = enter("sam");
    let screen = sam.see("To get this seat back").text();
    let login = screen
        .split_whitespace()
        .find(|word| word.starts_with("sam+"))
        .unwrap();
    drop(sam);
    ann.see("sam is away");
    for stranger in ["Sam", "sam", "sam+abcdefghij"] {
        enter(stranger).is_told("has a game under way");
    }
    let mut sam = enter(login);
    sam.see("To get this seat back");
    server.signal(rustix::process::Signal::TERM);
    sam.is_told(login);
}

#[test]
fn a_list_of_keys_admits_those_alone() {
    let home = Home::new("");
    let line = key("ann").public_key().to_openssh().unwrap();
    home.write(
        "keys",
        &format!("\u{feff}# The class\r\n\r\nno-port-forwarding,from=\"127.0.0.1\" {line} ann\r\n"),
    );
    let server = Server::start(&home, "--authorized-keys keys");
    server.guest("ann", "").see("Lobby");
    for key in [Some("bob"), None] {
        assert!(RUNTIME.block_on(log_in(server.port, "bob", key)).is_none());
    }
    for (text, why) in [
        (format!("{line}\nssh-rsa oops"), "line 2"),
        (format!("command=\"ls\" {line}"), "line 1"),
        (String::new(), "lists no key"),
    ] {
        home.write("keys", &text);
        assert!(
            !Server::command(&home, "--authorized-keys keys")
                .status()
                .unwrap()
                .success()
        );
        assert!(home.read("log").contains(why));
    }
}

#[test]
fn connections_are_limited_in_all_and_from_one_address() {
    for (flag, why) in [
        ("--max-connections", "The server is full"),
        ("--max-per-address", "from one address"),
    ] {
        let home = Home::new("");
        let server = Server::start(&home, &format!("{flag} 2"));
        let mut guests = ["ann", "bob"].map(|name| server.guest(name, ""));
        assert!(heard_in_silence(&server).contains(why));
        guests[0].see("Lobby");
    }
}

#[test]
fn logging_in_and_idling_have_their_times() {
    let home = Home::new("");
    let server = Server::start(&home, "--login-seconds 3 --idle-seconds 1");
    let (dawdler, mut idler) = (
        RUNTIME.block_on(connect(server.port)),
        server.guest("ann", ""),
    );
    assert!(heard_in_silence(&server).starts_with("SSH-2.0-inarow"));
    wait_for("the end of the login", || dawdler.is_closed());
    idler.is_told("pressed no key for 1 s");
    wait_for("the log", || {
        home.read("log").contains("Logging in may take 3 s")
    });
}

#[test]
fn a_flood_of_input_ends_the_visit() {
    let home = Home::new("");
    let server = Server::start(&home, "");
    let mut ann = server.guest("ann", "");
    ann.see("Lobby")
        .send(&"z".repeat(100_000))
        .is_told("64 KB at once");
}

#[test]
fn a_guest_stores_only_so_many_games() {
    let home = Home::new("");
    let server = Server::start(&home, "--max-games 2");
    let mut ann = server.guest("ann", "");
    ann.press("Enter S one Enter")
        .see("one.toml")
        .press("S two Enter")
        .see("two.toml");
    ann.press("S three Enter").see("You may store 2 games");
}

#[test]
fn a_client_that_never_reads_holds_up_nobody() {
    let home = Home::new("");
    let server = Server::start(&home, "");
    let mut players = ["ann", "bob"].map(|name| {
        let mut guest = server.guest(name, "gomoku den");
        guest.see("Players");
        guest
    });
    let mut stuck = server.guest("eve", "gomoku den");
    for index in 0..30 {
        stuck.resize(300 + index as u16, 100);
        players[index % 2].play(&lone_point(index));
    }
    players[0].see("1 watching");
}
