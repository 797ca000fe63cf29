//! Builds of the program beside each other, taking turns in one run. This prints figures and is
//! no test of speed:
//!
//! ```text
//! INAROW_BUILDS=old/inarow:new/inarow cargo test --test screen beside -- --ignored --nocapture
//! ```

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64Mcg;

use crate::benchmarks::{default_home, timed};
use crate::terminal::{Home, Terminal};

/// Prints each build's median over `runs` turns.
fn compare(what: &str, builds: &[String], runs: usize, mut measure: impl FnMut(usize) -> Duration) {
    let mut times = vec![Vec::new(); builds.len()];
    for _ in 0..runs {
        for (build, times) in times.iter_mut().enumerate() {
            times.push(measure(build));
        }
    }
    let medians = times.iter_mut().map(|times| {
        times.sort();
        format!("{:>10.2?}", times[runs / 2])
    });
    println!("{}  {what}, median of {runs}", medians.collect::<String>());
}

/// Games of 40 random moves on 15x15, each followed by `undo`, `winner` and `draw`.
fn simulator_script(commands: usize) -> String {
    let mut random = Pcg64Mcg::seed_from_u64(1);
    let mut points: Vec<_> = ('A'..='O')
        .flat_map(|row| ('a'..='o').map(move |column| (row, column)))
        .collect();
    let mut script = String::new();
    for _ in 0..commands / 44 {
        points.shuffle(&mut random);
        script += "new 15 15\n";
        for ((row, column), colour) in points[..40].iter().zip(['B', 'W'].iter().cycle()) {
            script += &format!("move {colour} {row} {column}\n");
        }
        script += "undo\nwinner\ndraw\n";
    }
    script
}

#[test]
#[ignore = "a benchmark"]
fn benchmark_builds_beside_each_other() {
    let Some(builds) = std::env::var_os("INAROW_BUILDS") else {
        return println!("INAROW_BUILDS names no builds to compare");
    };
    let absolute = |path| std::path::absolute(path).unwrap().display().to_string();
    let builds: Vec<String> = std::env::split_paths(&builds).map(absolute).collect();
    let homes: Vec<Home> = builds.iter().map(|_| default_home()).collect();
    let start =
        |build: usize, arguments| Terminal::start(homes[build].command(&builds[build], arguments));
    println!("{builds:?}");

    compare("the first frame", &builds, 101, |build| {
        let (begun, mut terminal) = (Instant::now(), start(build, ""));
        terminal.see("q quit");
        begun.elapsed()
    });

    homes
        .iter()
        .for_each(|home| home.write("config.toml", "display.animations = false"));
    let mut games: Vec<_> = (0..builds.len())
        .map(|build| start(build, "gomoku human human"))
        .collect();
    games
        .iter_mut()
        .for_each(|game| _ = game.see("to play.").settle());
    compare("a key that opens a prompt", &builds, 201, |build| {
        let time = timed(|| _ = games[build].press(":").see("Type a move"));
        games[build]
            .press("Enter")
            .wait_until("the game", |game| !game.text().contains("Type a move"));
        time
    });
    compare("a move, autosaved", &builds, 201, |build| {
        let time = timed(|| _ = games[build].press("Enter").see("played h8."));
        games[build].read(Duration::from_millis(5));
        games[build]
            .press("u")
            .wait_until("undo", |game| !game.text().contains("played"));
        games[build].read(Duration::from_millis(5));
        time
    });

    let script = simulator_script(1_000_000);
    homes.iter().for_each(|home| home.write("script", &script));
    for arguments in [
        "simu -i script",
        "arena bingo greedy random --games 300000 --jobs 1 --seed 1",
        "arena tictactoe random random --games 300000 --jobs 1 --seed 1",
        "arena gomoku 3 4 --games 300 --jobs 1 --seed 1",
    ] {
        compare(arguments, &builds, 9, |build| {
            let mut command = Command::new(&builds[build]);
            command
                .args(arguments.split(' '))
                .current_dir(homes[build].path(""));
            command.stdout(Stdio::null()).stderr(Stdio::null());
            timed(|| assert!(command.status().unwrap().success()))
        });
    }
}
