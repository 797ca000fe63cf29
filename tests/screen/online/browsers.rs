//! The way in for browsers: who is let in, what is refused, and what is kept.

use std::process::Command;

use rustix::process::Signal;
use tokio_tungstenite::tungstenite::Error;

use super::browser::{Browser, http, secret_of, serve, web_port_in};
use super::client::{RUNTIME, Server, key, wait_for};
use crate::terminal::{Home, PROGRAM};

fn connect(
    port: u16,
    address: &str,
    secret: &str,
    headers: &[(&'static str, &str)],
) -> Result<Browser, u16> {
    RUNTIME
        .block_on(Browser::connect(port, address, secret, headers))
        .map_err(|error| match error {
            Error::Http(answer) => answer.status().as_u16(),
            other => panic!("{other}"),
        })
}

#[test]
fn a_browser_and_an_ssh_guest_share_a_room_through_a_kill() {
    let home = Home::new("");
    let (mut server, port) = serve(&home, "");
    let mut ann = Browser::open(port, "ann", "");
    ann.click("rename", "Ann")
        .see("You are now Ann.")
        .click("go", "gomoku/Den")
        .see("Your turn.")
        .click("play", "h8");
    let mut bob = server.guest("bob", "gomoku den");
    bob.see("Ann played h8").play("i9");
    ann.see("bob played i9.");
    wait_for("the name", || {
        home.path("data/server/names.jsonl").exists()
            && home.read("data/server/names.jsonl").contains("Ann")
    });
    server.signal(Signal::KILL);

    let (server, port) = serve(&home, "");
    let mut bob = server.guest("bob", "");
    bob.see("bob played i9");
    let mut ann = Browser::open(port, "ann", "gomoku/den");
    ann.see("i9, White")
        .click("give-up", "")
        .click("confirm", "")
        .see("1500 → 1484");
    wait_for("the archive", || home.read("log").contains("ended game"));
    ann.click("go", "games").see("Ann v bob");
    let file = ann
        .html
        .split("./games/")
        .nth(1)
        .unwrap()
        .split('"')
        .next()
        .unwrap()
        .to_owned();
    ann.click("go", &format!("games/{file}"))
        .see("Move 2 of 2.")
        .click("delete", "")
        .see("will be here");
    ann.click("go", "games/..%2F..%2F..%2Fhost_key")
        .see("cannot be opened");
    assert!(!home.read("log").contains(&secret_of("ann")));
}

#[test]
fn a_game_against_the_computer_outlasts_the_server() {
    let home = Home::new("");
    let (mut server, port) = serve(&home, "");
    let mut ann = Browser::open(port, "ann", "");
    ann.click("play-computer", "gomoku")
        .see("Your turn.")
        .click("play", "h8")
        .see("Chick played")
        .click("hint", "")
        .see("Hint: ");
    server.signal(Signal::TERM);
    assert!(!ann.see("The server is stopping").is_final);
    let (_server, port) = serve(&home, "");
    let mut ann = Browser::open(port, "ann", "");
    let room = ann
        .see("./table/")
        .html
        .split("./table/")
        .nth(1)
        .unwrap()
        .split('"')
        .next()
        .unwrap()
        .to_owned();
    ann.click("go", &format!("table/{room}"))
        .see("h8, Black")
        .see("Your turn.");
}

#[test]
fn fetching_a_link_takes_no_seat_and_the_first_visit_is_small() {
    let home = Home::new("");
    let (_server, port) = serve(&home, "");
    let page = http(port, "GET /gomoku/den", "Accept-Language: th\r\n");
    for expected in [
        "200 OK",
        "lang=\"th\"",
        "default-src 'none'",
        "referrer-policy: no-referrer",
        "HttpOnly; SameSite=Lax",
    ] {
        assert!(page.contains(expected), "no {expected} in {page}");
    }
    let mut ann = Browser::open(port, "ann", "gomoku/den");
    ann.see("Your turn.");
    let both = page.clone() + &ann.html;
    let files = both
        .split("\"assets/")
        .skip(1)
        .map(|rest| rest.split('"').next().unwrap());
    let fetch = |file| {
        http(
            port,
            &format!("GET /assets/{file}"),
            "Accept-Encoding: gzip, br\r\n",
        )
    };
    let answers = Vec::from_iter(files.map(fetch));
    assert!(answers.len() >= 4 && answers.iter().all(|answer| answer.contains("200 OK")));
    assert!(both.len() + answers.concat().len() < 100_000);
    assert!(http(port, "GET /chess/den", "").contains("404"));
}

#[test]
fn a_foreign_origin_or_host_is_refused() {
    let home = Home::new("");
    let (_server, port) = serve(&home, "");
    let status = |headers| connect(port, "/socket", &secret_of("ann"), headers).err();
    assert_eq!(status(&[("origin", "http://evil.example")]), Some(403));
    assert_eq!(
        status(&[("origin", "http://evil.example"), ("host", "evil.example")]),
        Some(421)
    );
    assert!(http(port, "GET /", "Host: evil.example\r\n").contains("--public-url"));
    connect(port, "/socket", "short", &[])
        .unwrap()
        .see("Allow cookies");
}

#[test]
fn a_message_that_is_malformed_too_large_or_one_of_a_flood_ends_only_its_own_page() {
    let home = Home::new("");
    let (_server, port) = serve(&home, "");
    let mut bob = Browser::open(port, "b", "bingo/den");
    for malformed in ["{", "[\"win\",\"\"]", "[\"play\",7]"] {
        assert!(
            Browser::open(port, "ann", "")
                .send(malformed)
                .see("could not read")
                .is_final
        );
    }
    Browser::open(port, "ann", "")
        .see("Lobby")
        .send(&"x".repeat(70_000))
        .see("64 KB at once");
    let mut flood = Browser::open(port, "ann", "");
    (0..40).for_each(|_| _ = flood.send(&format!("[\"ping\",\"{}\"]", "x".repeat(2_000))));
    flood.see("64 KB at once");
    bob.see("Your call.")
        .click("play", "26")
        .see("1 to 25")
        .click("play", "7")
        .see("7, called");
}

#[test]
fn a_second_tab_takes_over_and_an_idle_one_is_let_go() {
    let home = Home::new("");
    let (_server, port) = serve(&home, "--idle-seconds 2");
    let mut first = Browser::open(port, "ann", "");
    first.see("Lobby");
    let mut second = Browser::open(port, "ann", "");
    assert!(
        first.see("from somewhere else").is_final && second.see("You did nothing for 2 s").is_final
    );
}

#[test]
fn an_address_is_counted_as_forwarded_only_by_a_named_proxy() {
    for (arguments, second_sees) in [
        ("--trusted-proxy 127.0.0.1", "Lobby"),
        ("", "yours has them all"),
    ] {
        let home = Home::new("");
        let (_server, port) = serve(&home, &format!("--max-per-address 1 {arguments}"));
        let open = |owner, address| {
            connect(
                port,
                "/socket",
                &secret_of(owner),
                &[("x-forwarded-for", address)],
            )
            .unwrap()
        };
        let mut first = open("a", "192.0.2.1");
        first.see("Lobby");
        open("b", "192.0.2.2").see(second_sees);
        open("c", "192.0.2.9, 192.0.2.1").see("yours has them all");
    }
}

#[test]
fn a_public_url_gives_the_prefix_the_origin_and_a_secure_cookie() {
    let home = Home::new("");
    let (_server, port) = serve(&home, "--public-url https://club.example/games");
    for path in ["/games", "/games/bingo/den", "/bingo/den"] {
        let page = http(port, &format!("GET {path}"), "Host: club.example\r\n");
        assert!(
            page.contains("<base href=\"/games/\">")
                && page.contains("Path=/games;")
                && page.contains("; Secure"),
            "{page}"
        );
    }
    let origin = [("origin", "https://club.example")];
    connect(
        port,
        "/games/socket?page=bingo/den",
        &secret_of("ann"),
        &origin,
    )
    .unwrap()
    .see("https://club.example/games/bingo/den");
}

#[test]
fn with_authorized_keys_a_browser_needs_an_invitation() {
    let home = Home::new("");
    home.write("keys", &key("ann").public_key().to_openssh().unwrap());
    let (_server, port) = serve(&home, "--authorized-keys keys");
    Browser::open(port, "eve", "gomoku/den").see("personal link");

    let mut invite = Command::new(PROGRAM);
    let printed = invite
        .args(["invite", "http://club.example", "Bo"])
        .env("INAROW_DATA_DIR", home.path("data"))
        .output()
        .unwrap()
        .stdout;
    let printed = String::from_utf8(printed).unwrap();
    let secret = printed
        .strip_prefix("Bo\thttp://club.example/#key=")
        .unwrap()
        .trim();
    let join = |secret: &str, origin: &str| {
        http(
            port,
            "POST /join",
            &format!("Authorization: Bearer {secret}\r\nOrigin: {origin}\r\n"),
        )
    };
    let own = format!("http://127.0.0.1:{port}");
    assert!(join(secret, &own).contains(&format!("inarow={secret};")));
    assert!(
        join(secret, "http://evil.example").contains("403")
            && join(&secret_of("eve"), &own).contains("403")
    );
    connect(port, "/socket", secret, &[])
        .unwrap()
        .see("value=\"Bo\"");
    assert!(!(home.read("log") + &home.read("data/server/invitations.jsonl")).contains(secret));

    home.write(
        "data/server/invitations.jsonl",
        include_str!("../../fixtures/store/invitations-v1.jsonl"),
    );
    connect(port, "/socket", secret, &[])
        .unwrap()
        .see("personal link");
    Browser::open(port, "cy", "").see("value=\"Cy\"");
}

#[test]
fn without_the_flag_no_web_port_opens() {
    let home = Home::new("");
    let _server = Server::start(&home, "");
    assert!(!home.read("log").contains("browsers"));
}

#[test]
fn only_the_link_leads_to_a_hosts_table_and_its_first_browser_keeps_the_seat() {
    let home = Home::new("player.name = 'Ann'\nonline.network = false");
    let mut host = home.run("");
    host.see("Play with friends")
        .press("Down Down Down Enter Down Enter Enter")
        .see("http://127.0.0.1:");
    let (screen, port) = (host.text(), web_port_in(&host.text(), "http://127.0.0.1:"));
    let code = screen.split_once(&format!("{port}/")).unwrap().1[..10].to_owned();
    let open = |owner| {
        connect(
            port,
            &format!("/{code}/socket?page=bingo/den"),
            &secret_of(owner),
            &[],
        )
        .unwrap()
    };
    assert!(http(port, &format!("GET /{code}"), "").contains("200 OK"));
    for wrong in ["/", "/socket", "/abcdefghij/socket"] {
        assert_eq!(
            connect(port, wrong, &secret_of("eve"), &[]).err(),
            Some(404)
        );
    }

    let mut friend = open("b");
    host.see("Your turn").press("Enter");
    friend.see("Ann played h8.");
    drop(friend);
    host.see("is away");
    open("eve").see("you are watching");
    let mut friend = open("b");
    friend.see("Your turn.").click("play", "i9");
    host.see("played i9").press("q");
    assert!(friend.see("Your friend has left").is_final);
}
