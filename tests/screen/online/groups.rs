//! Parties and tournaments outlive their server, and their files open in every later version.

use std::io::Write;
use std::process::{Child, Command, Stdio};

use rustix::process::Signal;

use super::browser::{Browser, secret_of, serve, web_port_in};
use super::client::{Guest, RUNTIME, Server, log_in, wait_for};
use crate::terminal::{Home, PROGRAM};

/// `inarow party --plain`. What it prints goes to `said` in its home.
pub(super) struct Host<'a> {
    home: &'a Home,
    process: Child,
    link: String,
}

impl<'a> Host<'a> {
    pub(super) fn start(home: &'a Home) -> Self {
        let process = Command::new(PROGRAM)
            .args(["party", "--plain", "--listen", "127.0.0.1:0"])
            .env_clear()
            .envs([
                ("HOME", home.path("")),
                ("INAROW_DATA_DIR", home.path("data")),
            ])
            .stdin(Stdio::piped())
            .stdout(std::fs::File::create(home.path("said")).unwrap())
            .spawn()
            .unwrap();
        let mut host = Self {
            home,
            process,
            link: String::new(),
        };
        host.says("ssh -p");
        host.link = home
            .read("said")
            .lines()
            .find(|line| line.starts_with("http://"))
            .unwrap()
            .to_owned();
        host
    }

    pub(super) fn types(&mut self, lines: &str) -> &mut Self {
        writeln!(self.process.stdin.as_ref().unwrap(), "{lines}").unwrap();
        self
    }

    pub(super) fn says(&mut self, text: &str) -> &mut Self {
        wait_for(text, || self.home.read("said").contains(text));
        self
    }

    pub(super) fn phone(&self, owner: &str) -> Browser {
        let socket = format!("/{}/socket", self.link.rsplit('/').next().unwrap());
        RUNTIME
            .block_on(Browser::connect(
                web_port_in(&self.link, "127.0.0.1:"),
                &socket,
                &secret_of(owner),
                &[],
            ))
            .unwrap()
    }
}

impl Drop for Host<'_> {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

/// The part of a page that has the balls and the card.
fn card_and_calls(phone: &Browser) -> String {
    let (_, rest) = phone.html.split_once("class=\"balls\"").unwrap();
    rest.split_once("class=\"winners\"").unwrap().0.to_owned()
}

#[test]
fn a_party_goes_on_under_the_same_link_after_a_kill() {
    let home = Home::new("");
    let mut host = Host::start(&home);
    let mut ann = host.phone("ann");
    ann.click("join", "Ann");
    host.says("+ Ann")
        .types("\n\n\n\ncheck 100012\nnonsense")
        .says("Card #100012 has not won")
        .says("\"nonsense\" does nothing");
    ann.see("name=\"play\"");
    let number = ann
        .html
        .split("name=\"play\" value=\"")
        .nth(1)
        .unwrap()
        .split('"')
        .next()
        .unwrap()
        .to_owned();
    ann.click("play", &number).see(", marked");
    let (link, shown) = (host.link.clone(), card_and_calls(&ann));
    assert_eq!(shown.matches("ball letter-").count(), 3);
    drop(host);

    let mut host = Host::start(&home);
    host.says("Your last party goes on");
    let mut ann = host.phone("ann");
    assert_eq!(
        (&host.link, card_and_calls(ann.see(", marked"))),
        (&link, shown)
    );
    host.types(&"\n".repeat(71))
        .types("")
        .says("Every number has been called");
    ann.click("claim", "").see("You win!");
    host.says("Ann wins!").types("?").says("End the party");
    let said = home.read("said");
    host.types(
        said.lines()
            .find_map(|line| line.strip_suffix("  End the party"))
            .unwrap(),
    )
    .says("The party is over");
    assert!(host.process.wait().unwrap().success());
    assert!(Host::start(&home).link[link.len() - 10..] != link[link.len() - 10..]);
}

fn fetch(server: &Server, command: &str) -> Guest {
    let login = RUNTIME
        .block_on(log_in(server.port, "anybody", None))
        .unwrap();
    let mut guest = RUNTIME.block_on(Guest::open(login, None, command));
    guest.ended();
    guest
}

#[test]
fn a_tournament_goes_on_after_a_kill_in_the_middle_of_a_round() {
    let home = Home::new("");
    let (mut server, port) = serve(&home, "");
    let mut ann = Browser::open(port, "ann", "tournament");
    ann.click("tournament-name", "Cup")
        .click("group-setting", "rounds=0")
        .click("open-tournament", "")
        .see("Pair round 1");
    let mut guests = ["bob", "cy", "dee", "eve"].map(|name| {
        let mut guest = server.guest(name, "tournament cup");
        guest
            .see("Enter the tournament")
            .press("Enter")
            .see("You are in");
        guest
    });
    ann.click("offer", r#"{"Organiser":"Pair"}"#);
    guests[0].see("Your turn").play("h8");
    guests[2].see("played h8");
    guests[1].see("Round 1").press("g y");
    ann.see("one game to finish");
    server.signal(Signal::KILL);

    let (server, port) = serve(&home, "");
    let mut ann = Browser::open(port, "ann", "tournament/cup");
    ann.see("one game to finish");
    server
        .guest("dee", "")
        .see("played h8")
        .press("g y")
        .see("To the standings");
    ann.see("share first place");
    assert!(
        fetch(&server, "crosstable CUP")
            .text()
            .contains("1,1,bob,4f1,1,"),
        "{}",
        fetch(&server, "crosstable CUP").text()
    );
    assert!(fetch(&server, "games cup").text().contains("B[hh]"));
    assert!(
        fetch(&server, "games plate")
            .stderr
            .contains("no tournament of that name")
    );
}

#[test]
fn the_files_of_format_1_are_read_and_a_damaged_or_newer_one_costs_only_itself() {
    let home = Home::new("");
    let tournament = include_str!("../../fixtures/groups-1/tournament.json");
    for (file, text) in [
        ("party", include_str!("../../fixtures/groups-1/party.json")),
        ("tournament", tournament),
        ("torn", &tournament[..100]),
        ("newer", "{\"format\":2}"),
        (
            "impossible",
            &tournament.replace("\"players\":[0,", "\"players\":[99,"),
        ),
    ] {
        home.write(&format!("data/server/groups/{file}.json"), text);
    }
    let server = Server::start(&home, "");
    assert!(
        ["torn.json", "newer.json", "impossible.json"]
            .iter()
            .all(|file| home.read("log").contains(file))
    );
    server.guest("bob", "party ann").see("Round 1").see("★");
    server
        .guest("eve", "tournament cup")
        .see("Round 2 of 3")
        .see("Grandpa");
    assert!(fetch(&server, "games cup").text().contains("B[hh]"));
}

#[test]
fn a_party_that_was_hosted_in_format_1_goes_on() {
    let home = Home::new("");
    let party = include_str!("../../fixtures/groups-1/hosted.json");
    home.write("data/party/groups/party.json", party);
    let links = include_str!("../../fixtures/groups-1/links.jsonl");
    home.write("data/party/links.jsonl", links);
    let mut host = Host::start(&home);
    assert!(links.contains(host.link.rsplit('/').next().unwrap()));
    let mut ann = host.phone("ann");
    ann.see(", marked");
    host.types("quit");
    assert!(!ann.see("The host has left").is_final);
}
