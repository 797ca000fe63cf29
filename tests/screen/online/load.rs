//! How many guests a server holds. This prints figures and is no test of speed:
//!
//! ```text
//! cargo test --release --test screen benchmark_a_full_house -- --ignored --nocapture
//! ```

use std::time::{Duration, Instant};

use tokio::task::JoinSet;
use tokio::time::{sleep, sleep_until, timeout_at};

use super::browser::{Browser, secret_of, serve};
use super::client::{Guest, RUNTIME, Server, log_in};
use super::groups::Host;
use super::keeping::lone_point;
use crate::terminal::{Home, typed};
use futures_util::future::join_all;

const MOVES: usize = 30;
const PACE: Duration = Duration::from_secs(1);

async fn guest(port: u16, name: String, command: &str) -> Guest {
    let login = log_in(port, &name, Some(&name)).await.unwrap();
    let mut guest = Guest::open(login, Some("en_US.UTF-8"), command).await;
    assert!(guest.sees("Gomoku").await);
    guest
}

async fn read_until(guest: &mut Guest, then: Instant) {
    let _ = timeout_at(then.into(), async { while guest.read().await {} }).await;
}

/// Gives the time from each move's last key to the opponent's screen.
async fn play(
    [mut mover, mut opponent]: [Guest; 2],
    start: Instant,
) -> (Vec<Duration>, [Guest; 2]) {
    let mut delays = Vec::new();
    for index in 0..MOVES {
        let due = start + PACE * index as u32;
        tokio::join!(read_until(&mut mover, due), read_until(&mut opponent, due));
        let (mv, sent) = (lone_point(index), Instant::now());
        mover
            .channel
            .data(format!(":{mv}\r").as_bytes())
            .await
            .unwrap();
        assert!(opponent.sees(&format!("played {mv}.")).await);
        delays.push(sent.elapsed());
        std::mem::swap(&mut mover, &mut opponent);
    }
    (delays, [mover, opponent])
}

/// Gives how many moves the expert answered.
async fn face_the_expert(mut guest: Guest, end: Instant) -> usize {
    let keys = typed(&format!("Down Down {} Enter", "Right ".repeat(9)));
    guest.channel.data(keys.as_bytes()).await.unwrap();
    assert!(guest.sees("Your turn").await && guest.text().contains("Dragon"));
    let mut answers = 0;
    while Instant::now() < end {
        // The same opening again and again, where the expert takes all the time it is given.
        guest.channel.data(&b"\r"[..]).await.unwrap();
        assert!(guest.sees("Dragon played").await);
        guest.channel.data(&b"u"[..]).await.unwrap();
        assert!(guest.sees("Move 1 ").await);
        answers += 1;
    }
    answers
}

/// Its resident memory in MB, and the seconds of CPU that it has used.
fn usage(server: &Server) -> (f64, f64) {
    let file =
        |name| std::fs::read_to_string(format!("/proc/{}/{name}", server.process.id())).unwrap();
    let number = |name, at| {
        file(name)
            .split(' ')
            .nth(at)
            .unwrap()
            .parse::<f64>()
            .unwrap()
    };
    (
        number("statm", 1) * 4096.0 / 1e6,
        (number("stat", 13) + number("stat", 14)) / 100.0,
    )
}

async fn measure(games: usize, experts: usize) {
    let home = Home::new("");
    let server = Server::start(&home, "");
    let mut tables = Vec::new();
    for game in 0..games {
        let command = format!("gomoku {game}");
        let opener = guest(server.port, format!("a{game}"), &command).await;
        tables.push([
            opener,
            guest(server.port, format!("b{game}"), &command).await,
        ]);
    }
    let (mut playing, mut facing) = (JoinSet::new(), JoinSet::new());
    let mut _stuck = None;
    if experts > 0 {
        let stuck = _stuck.insert(guest(server.port, "stuck".into(), "gomoku 0").await);
        for width in 300..330 {
            stuck.channel.window_change(width, 100, 0, 0).await.unwrap();
            sleep(Duration::from_millis(20)).await;
        }
    }
    let start = Instant::now() + 2 * PACE;
    for expert in 0..experts {
        let guest = guest(server.port, format!("e{expert}"), "").await;
        facing.spawn(face_the_expert(guest, start + PACE * MOVES as u32));
    }
    for (index, table) in tables.into_iter().enumerate() {
        playing.spawn(play(table, start + PACE * index as u32 / games as u32));
    }
    sleep_until(start.into()).await;
    let (_, cpu_before) = usage(&server);
    let played = playing.join_all().await;
    let (memory, cpu) = usage(&server);
    let cores = (cpu - cpu_before) / start.elapsed().as_secs_f64();
    let answers: usize = facing.join_all().await.iter().sum();

    let mut delays = Vec::from_iter(played.iter().flat_map(|(delays, _)| delays));
    delays.sort();
    let [median, p99, worst] =
        [50, 99, 100].map(|percent| delays[(delays.len() - 1) * percent / 100]);
    let guests = 2 * games + experts;
    println!(
        "{guests} guests, {experts} of them against the expert ({answers} answers): median {median:.1?}, \
         99th percentile {p99:.1?}, worst {worst:.1?}; {memory:.0} MB, {:.2} a guest; {cores:.2} cores",
        memory / guests as f64
    );
}

#[test]
#[ignore = "a benchmark"]
fn benchmark_a_full_house() {
    for (games, experts) in [(25, 0), (250, 0), (250, 20)] {
        RUNTIME.block_on(measure(games, experts));
    }
}

/// Gives the time from each click to the opponent's page, and the largest frame.
async fn play_in_browsers(
    [mut mover, mut opponent]: [Browser; 2],
    start: Instant,
    pace: Duration,
) -> (Vec<Duration>, usize, [Browser; 2]) {
    let (mut delays, mut longest_frame) = (Vec::new(), 0);
    for index in 0..2 * MOVES {
        sleep_until((start + pace * index as u32).into()).await;
        let (mv, sent) = (lone_point(index), Instant::now());
        mover.clicks("play", &mv).await;
        let news = format!("played {mv}.");
        longest_frame = longest_frame.max(opponent.skim_to(&news).await);
        delays.push(sent.elapsed());
        longest_frame = longest_frame.max(mover.skim_to(&news).await);
        std::mem::swap(&mut mover, &mut opponent);
    }
    (delays, longest_frame, [mover, opponent])
}

/// Every browser moves once in `PACE`, so a game has two moves in that time.
async fn measure_browsers(server: &Server, port: u16, games: usize) {
    let mut tables = Vec::new();
    for game in 0..games {
        let open = async |side: char| {
            let owner = format!("{side}{game}").replace('0', "x").replace('1', "y");
            Browser::connect(
                port,
                &format!("/socket?page=gomoku/{game}"),
                &secret_of(&owner),
                &[],
            )
            .await
            .unwrap()
        };
        let mut opener = open('a').await;
        assert!(opener.sees("Your turn.").await);
        let mut responder = open('b').await;
        assert!(responder.sees("to play.").await && opener.read().await);
        tables.push([opener, responder]);
    }
    let (start, pace, mut playing) = (Instant::now() + 2 * PACE, PACE / 2, JoinSet::new());
    for (index, table) in tables.into_iter().enumerate() {
        playing.spawn(play_in_browsers(
            table,
            start + pace * index as u32 / games as u32,
            pace,
        ));
    }
    sleep_until(start.into()).await;
    let (_, cpu_before) = usage(server);
    let played = playing.join_all().await;
    let ((memory, cpu), seconds) = (usage(server), start.elapsed().as_secs_f64());
    let mut delays = Vec::from_iter(played.iter().flat_map(|(delays, ..)| delays));
    delays.sort();
    let [median, p99, worst] =
        [50, 99, 100].map(|percent| delays[(delays.len() - 1) * percent / 100]);
    println!(
        "{} browsers, {:.0} moves a second: median {median:.1?}, 99th percentile {p99:.1?}, worst {worst:.1?}; \
         {memory:.0} MB; {:.2} cores; {:?} bytes a move at most",
        2 * games,
        delays.len() as f64 / seconds,
        (cpu - cpu_before) / seconds,
        played.iter().map(|(_, bytes, _)| bytes).max(),
    );
}

#[test]
#[ignore = "a benchmark"]
fn benchmark_browsers() {
    let home = Home::new("");
    let (server, port) = serve(&home, "--max-connections 2000");
    RUNTIME.block_on(measure_browsers(&server, port, 1000));
}

/// The time from `start` until the last of `browsers` has been sent `text`.
async fn time_until_all_see(browsers: &mut [Browser], text: &str, start: Instant) -> Duration {
    join_all(browsers.iter_mut().map(|browser| browser.skim_to(text))).await;
    start.elapsed()
}

fn owner(number: usize) -> String {
    format!("p{number}").replace('0', "x").replace('1', "y")
}

#[test]
#[ignore = "a benchmark"]
fn benchmark_a_party_of_200() {
    let home = Home::new("");
    let mut host = Host::start(&home);
    let mut phones = Vec::from_iter((0..200).map(|number| host.phone(&owner(number))));
    for (number, phone) in phones.iter_mut().enumerate() {
        phone.click("join", &owner(number));
    }
    host.says("200 have joined").types("");
    RUNTIME.block_on(time_until_all_see(&mut phones, "Get ready", Instant::now()));
    let mut delays = Vec::new();
    for call in 0..75 {
        std::thread::sleep(Duration::from_millis(300));
        let start = Instant::now();
        host.types("");
        delays.push(RUNTIME.block_on(time_until_all_see(&mut phones, "id=\\\"ball", start)));
        // A number is on a third of the cards, and their owners mark it.
        phones
            .iter_mut()
            .skip(call % 3)
            .step_by(3)
            .for_each(|phone| _ = phone.click("play", &(call + 1).to_string()));
    }
    delays.sort();
    println!(
        "a call reaches the last of 200 phones: median {:.1?}, worst {:.1?} of 75",
        delays[37], delays[74]
    );
}

#[test]
#[ignore = "a benchmark"]
fn benchmark_a_swiss_of_256() {
    let home = Home::new("");
    let (_server, port) = serve(&home, "");
    let mut organiser = Browser::open(port, "ann", "tournament");
    organiser
        .click("tournament-name", "cup")
        .click("group-setting", "rounds=8")
        .click("open-tournament", "")
        .see("Pair round 1");
    let mut players = Vec::from_iter(
        (0..256).map(|number| Browser::open(port, &owner(number), "tournament/cup")),
    );
    for (number, player) in players.iter_mut().enumerate() {
        player.click("join", &owner(number));
    }
    organiser.see("256 have entered");
    // A real page has read each entry as it came.
    RUNTIME.block_on(time_until_all_see(
        &mut players,
        "256 have entered",
        Instant::now(),
    ));
    for round in 1..=9 {
        std::thread::sleep(Duration::from_secs(1));
        let start = Instant::now();
        organiser.click("offer", r#"{"Organiser":"Pair"}"#);
        let delay = RUNTIME.block_on(time_until_all_see(
            &mut players,
            &format!("Round {round} of cup has begun"),
            start,
        ));
        println!(
            "round {round}: paired, and the last of 256 players at their board, in {delay:.0?}"
        );
        // Whoever of the two gives up first loses.
        for step in 0..256 {
            players[(step * (2 * round + 35)) % 256]
                .click("give-up", "")
                .click("confirm", "");
        }
        organiser.see(&if round < 9 {
            format!("Pair round {}", round + 1)
        } else {
            "one more round".to_owned()
        });
    }
}
