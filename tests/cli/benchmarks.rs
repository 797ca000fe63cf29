//! The figures of the classroom and of the review in `docs/performance.md`.

use std::time::Instant;

use serde_json::Value;

use crate::corpus::{corpus, quoted};
use crate::grade::CORRECT;
use crate::sandbox::{Ran, Sandbox};

const STUDENTS: usize = 30;

fn time(sandbox: &Sandbox, arguments: &str) {
    let started = Instant::now();
    sandbox.run(arguments).succeeded();
    println!("{:5.1} s  {arguments}", started.elapsed().as_secs_f64());
}

#[test]
#[ignore = "a benchmark"]
fn benchmark_a_class_of_thirty() {
    let sandbox = Sandbox::new();
    let hang = "\n    while True: pass";
    let broken = [
        "def operation(:".to_owned(),
        format!("if True:{hang}"),
        CORRECT.replace("__name__ == \"__main__\"", "True"),
        CORRECT.replace(
            "def operation(text):",
            &format!("def operation(text):{hang}"),
        ),
        CORRECT.replace(", (1, -1)", ""),
    ];
    for student in 0..STUDENTS {
        let simulator = broken.get(student).map_or(CORRECT, String::as_str);
        sandbox.write(&format!("class/{student}/stu/simulator.py"), simulator);
        sandbox.write(
            &format!("class/{student}/stu/agent.py"),
            include_str!("../../docs/examples/centre.py"),
        );
    }
    sandbox.bring("docs/examples/fullest_row.py");
    time(&sandbox, "grade class");
    time(&sandbox, "tournament gomoku class --games 2 --seed 1");
    time(&sandbox, "arena bingo fullest_row.py greedy --games 2000");
}

const REVIEWED_GAMES: usize = 60;
/// The moves up to this one count as the opening, unless the tournament prescribed more.
const OPENING: usize = 6;
const NODES_TO_CHECK_A_MARK: usize = 4_000_000;

/// Decisive games, spread over the corpus, each with its rule.
fn decisive_games() -> Vec<(String, String)> {
    let table = std::fs::read_to_string(corpus("games.tsv")).unwrap();
    let rows = table.lines().map(|row| Vec::from_iter(row.split('\t')));
    let decisive = Vec::from_iter(rows.filter(|row| ["first", "second"].contains(&row[3])));
    let chosen = (0..REVIEWED_GAMES).map(|at| &decisive[at * decisive.len() / REVIEWED_GAMES]);
    chosen
        .map(|row| (quoted(&corpus("games").join(row[0])), row[1].to_owned()))
        .collect()
}

/// Whether the better move is 5 points better under a deep search, or loses later if both lose.
fn mark_stands(sandbox: &Sandbox, board: &str, moves: &[Value], index: usize) -> bool {
    let before = String::from_iter(moves[..index].iter().map(|mv| mv["move"].as_str().unwrap()));
    let analyse = |key: &str| {
        let mv = moves[index][key].as_str().unwrap();
        sandbox.run(&format!("analyze --moves {before}{mv} {board} --threads 1 --nodes {NODES_TO_CHECK_A_MARK} --json")).json()
    };
    let (played, better) = std::thread::scope(|scope| {
        let played = scope.spawn(|| analyse("move"));
        let better = analyse("better");
        (played.join().unwrap(), better)
    });
    let [chances, lengths] =
        ["win_chance", "win_in"].map(|key| [&played, &better].map(|it| it[key].as_f64()));
    let is_quicker =
        lengths[0].is_some_and(|played| lengths[1].is_none_or(|better| better > played));
    let gain = chances[0].unwrap() - chances[1].unwrap();
    println!(
        "  move {}: {gain:.2} better, lost in {lengths:?}",
        index + 1
    );
    gain >= 0.05 || is_quicker
}

/// `INAROW_BUILDS` names other builds to time in turn with this one.
#[test]
#[ignore = "a benchmark"]
fn benchmark_reviews_of_sixty_games() {
    let sandbox = Sandbox::new();
    let others =
        std::env::var_os("INAROW_BUILDS").map(|list| Vec::from_iter(std::env::split_paths(&list)));
    let builds = [
        vec![env!("CARGO_BIN_EXE_inarow").into()],
        others.unwrap_or_default(),
    ]
    .concat();
    let mut seconds = vec![0.0; builds.len()];
    let (mut turning_points, mut leaps, mut marks) = (0, 0, Vec::new());
    for (file, rule) in decisive_games() {
        let run = |(build, seconds): (_, &mut f64)| {
            let started = Instant::now();
            let review = Ran::from(
                sandbox
                    .command_for(build, &format!("review {file} --rule {rule} --json"))
                    .output()
                    .unwrap(),
            )
            .json();
            *seconds += started.elapsed().as_secs_f64();
            review
        };
        let review = Vec::from_iter(builds.iter().zip(&mut seconds).map(run)).remove(0);
        sandbox
            .run(&format!("convert {file} game.toml --force"))
            .succeeded();
        let save: toml::Table = sandbox.read("game.toml").parse().unwrap();
        let prescribed = save
            .get("prescribed_moves")
            .and_then(toml::Value::as_integer)
            .unwrap_or(0) as usize;
        let board = format!("--rule {rule} --size {}", save["setup"]["size"]);
        let moves = review["moves"].as_array().unwrap();
        println!("{file}: turned at {}", review["turning_point"]);
        turning_points += usize::from(review["turning_point"].is_number());
        for index in OPENING.max(prescribed)..moves.len() {
            let [before, after] =
                [index - 1, index].map(|at| moves[at]["win_chance"].as_f64().unwrap());
            match moves[index]["mark"].is_null() {
                true => {
                    leaps += usize::from(
                        (1.0 - before - after).abs() >= 0.3 && review["turning_point"] != index + 1,
                    )
                }
                false => marks.push(mark_stands(&sandbox, &board, moves, index)),
            }
        }
    }
    let standing = marks.iter().filter(|&&stands| stands).count();
    println!(
        "{turning_points} turning points, {leaps} unmarked leaps, {standing} of {} marks stand",
        marks.len()
    );
    println!("seconds for each build: {seconds:.0?}");
}
