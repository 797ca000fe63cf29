//! How quickly the screen answers. These print figures and are no tests of speed:
//!
//! ```text
//! cargo test --release --test screen benchmark -- --ignored --nocapture --test-threads 1
//! ```

#![cfg(target_os = "linux")]

use std::time::{Duration, Instant};

use crate::pictures::{PROTOCOLS, frame_after, with_pictures};
use crate::terminal::{Home, Terminal};

impl Terminal {
    /// Reads on until the program has been silent for a moment. Only benchmarks may rely on that.
    pub(crate) fn settle(&mut self) -> &mut Self {
        while self.read(Duration::from_millis(200)) {}
        self
    }
}

const RUNS: usize = 21;
/// Unlike a lone Esc byte, it needs no silence after it.
const ESCAPE_AT_ONCE: &str = "\x1b[27u";

pub(crate) fn timed(action: impl FnOnce()) -> Duration {
    let start = Instant::now();
    action();
    start.elapsed()
}

pub(crate) fn report(what: &str, runs: usize, measure: impl FnMut() -> Duration) {
    let mut times: Vec<Duration> = std::iter::repeat_with(measure).take(runs).collect();
    times.sort();
    println!(
        "{what}: median {:.1?}, worst {:.1?} of {runs}",
        times[runs / 2],
        times[runs - 1]
    );
}

fn first_frame(home: &Home) -> Duration {
    let mut terminal = None;
    timed(|| _ = terminal.insert(home.run("")).see("q quit"))
}

fn proc_file(terminal: &Terminal, name: &str) -> String {
    std::fs::read_to_string(format!("/proc/{}/{name}", terminal.process_id())).unwrap()
}

pub(crate) fn peak_memory(terminal: &Terminal) -> String {
    let status = proc_file(terminal, "status");
    status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:"))
        .unwrap()
        .trim()
        .to_owned()
}

fn cpu_ticks(terminal: &Terminal) -> u64 {
    proc_file(terminal, "stat")
        .split(' ')
        .skip(13)
        .take(2)
        .map(|ticks| ticks.parse::<u64>().unwrap())
        .sum()
}

pub(crate) fn default_home() -> Home {
    let home = Home::new("");
    home.write("config.toml", "");
    home
}

#[test]
#[ignore = "a benchmark"]
fn benchmark_the_menu() {
    let home = default_home();
    report("first frame", RUNS, || first_frame(&home));
    let mut terminal = home.run("");
    let (bytes, ticks) = (
        terminal.see("q quit").settle().output.len(),
        cpu_ticks(&terminal),
    );
    terminal.read(Duration::from_secs(5));
    println!(
        "idle for 5 s: {} bytes, {} CPU ticks",
        terminal.output.len() - bytes,
        cpu_ticks(&terminal) - ticks
    );
    println!("memory at the menu: {}", peak_memory(&terminal));
    report("gone after the terminal closes", RUNS, || {
        let mut terminal = home.run("");
        terminal.see("q quit");
        timed(|| _ = terminal.close().ended())
    });
}

/// From a key to the popup that it opens.
fn key_to_screen(terminal: &mut Terminal, [key, opens]: [&str; 2]) -> Duration {
    let time = timed(|| _ = terminal.press(key).see(opens));
    terminal
        .press("Escape")
        .wait_until("the popup to close", |terminal| {
            !terminal.text().contains(opens)
        });
    time
}

#[test]
#[ignore = "a benchmark"]
fn benchmark_keys_while_the_expert_thinks() {
    let home = Home::new("");
    home.write("config.toml", "ai.think_ms = 60000");
    let mut terminal = home.open("gomoku", "expert", "c3 m13 c13 m3", "size = 15");
    terminal.see("Your turn.").press("Enter").see("is thinking");
    std::thread::sleep(Duration::from_secs(2));
    report("a key while the expert thinks", 201, || {
        key_to_screen(&mut terminal, [":", "Type a move"])
    });
    terminal.see("is thinking");
    println!("memory while it thinks: {}", peak_memory(&terminal));
}

#[test]
#[ignore = "a benchmark"]
fn benchmark_a_review_of_sixty_moves() {
    let home = default_home();
    let arena = "arena gomoku 7 7 --games 40 --seed 1 --save-games games";
    assert!(home.run(arena).ended());
    let files = home
        .path("games")
        .read_dir()
        .unwrap()
        .map(|file| file.unwrap().path());
    let games = files.map(|file| home.moves_in(file.to_str().unwrap()));
    for moves in games.filter(|moves| moves.len() > 60) {
        let home = default_home();
        let mut terminal = home.open("gomoku", "human", &moves[..60].join(" "), "size = 15");
        terminal.see("to play.");
        let start = Instant::now();
        terminal.press("v").see("Analysing");
        report("a key during the review", RUNS, || {
            key_to_screen(&mut terminal, ["Enter", "Play on as"])
        });
        let stages: [&[&str]; 2] = [&["Analysing"], &["Looking deeper", "Checking suspect"]];
        let [graph, confirmed] = stages.map(|work| {
            while work.iter().any(|words| terminal.text().contains(words)) {
                while terminal.read(Duration::from_millis(10)) {}
            }
            start.elapsed()
        });
        println!("a review of 60 moves: graph {graph:.1?}, confirmed {confirmed:.1?}");
    }
}

#[test]
#[ignore = "a benchmark"]
fn benchmark_a_running_clock() {
    const SECONDS: u64 = 25;
    let home = default_home();
    let mut terminal = home.run("gomoku human human --clock 30s");
    terminal.see("to play.").press("Enter").see("played h8.");
    let (start, ticks) = (Instant::now(), cpu_ticks(terminal.settle()));
    while start.elapsed().as_secs() < SECONDS {
        terminal.read(Duration::from_millis(100));
    }
    let used = cpu_ticks(&terminal) - ticks;
    println!("a clock that runs low for {SECONDS} s: {used} CPU ticks of 10 ms");
}

#[test]
#[ignore = "a benchmark"]
fn benchmark_ten_thousand_finished_games() {
    let home = default_home();
    let save = "format = 1
        game = 'tictactoe'
        players = ['human', 'medium']
        moves = ['a1', 'b1', 'a2', 'b2', 'a3']";
    let mut results = String::new();
    for id in 0..10_000 {
        home.write(
            &format!("data/finished/{id}.toml"),
            &format!("id = '{id}'\n{save}"),
        );
        results += &format!(
            r#"{{"format":1,"id":"{id}","game":"bingo","level":5,"result":"won","assisted":false}}"#
        );
        results.push('\n');
    }
    home.write("data/results.jsonl", &results);
    report("menu", RUNS, || first_frame(&home));
    for (screen, keys, shows) in [
        ("statistics", "End Up Enter Down Enter", "10000       0"),
        ("saved games", "o", "You win!"),
    ] {
        report(screen, RUNS, || {
            let mut terminal = home.run("");
            terminal.see("q quit");
            timed(|| _ = terminal.press(keys).see(shows))
        });
    }
}

#[test]
#[ignore = "a benchmark"]
fn benchmark_pictures() {
    // Sixty stones around the cursor, and no five.
    let point = |index: u8| format!("{}{} ", char::from(b'd' + index % 10), 5 + index / 10);
    let order = |index: u8| index / 10 * 10 + (index + index / 20) % 10;
    let moves: String = (0..60).map(order).map(point).collect();
    for protocol in &PROTOCOLS {
        let home = Home::new("");
        let mut terminal = home.open("gomoku", "human", &moves, "size = '15x15'");
        terminal.see("to play.").resize(120, 40).settle();
        let mut terminal = with_pictures(terminal, protocol);
        let mut measure = |what: &str, before: &str, keys: [&str; 2]| {
            let (mut keys, mut most) = (keys.into_iter().cycle(), 0);
            report(&format!("{}, {what}", protocol.name), 101, || {
                if !before.is_empty() {
                    frame_after(&mut terminal, |terminal| terminal.press(before));
                }
                let key = keys.next().unwrap();
                timed(|| {
                    most =
                        most.max(frame_after(&mut terminal, |terminal| terminal.press(key)).len())
                })
            });
            println!("  at most {most} bytes");
        };
        measure("a cursor step", "", ["Left", "Right"]);
        measure("the whole board", "?", [ESCAPE_AT_ONCE; 2]);
    }
}
