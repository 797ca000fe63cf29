//! `inarow analyze` and `inarow bench`.

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, assert_has};

fn analyze(arguments: &str) -> Value {
    Sandbox::new()
        .run(&format!("analyze --json --nodes 5000 {arguments}"))
        .json()
}

#[test]
fn a_file_a_move_string_and_stone_lists_give_the_same_answer() {
    let sandbox = Sandbox::new();
    sandbox.write("game.txt", "h8i9i7");
    let from_file = sandbox.run("analyze game.txt --json --nodes 5000").json();
    assert_eq!(from_file, analyze("--moves h8i9i7"));
    assert_eq!(from_file, analyze("--black i7,h8 --white i9"));
    assert_eq!(from_file["best"], from_file["line"][0]);
    assert_eq!(from_file["win_in"], Value::Null);
}

#[test]
fn a_forced_win_comes_with_its_whole_line() {
    let found = analyze("--black f8,g8,h9,h10 --white - --to-move black");
    assert_eq!(
        (&found["win_in"], &found["win_chance"]),
        (&json!(5), &json!(1.0))
    );
    assert_eq!(found["line"].as_array().unwrap().len(), 5);
}

#[test]
fn the_top_moves_come_best_first_with_the_best_as_before() {
    let found = analyze("--moves h8i9i7 --top 4");
    let candidates = found["candidates"].as_array().unwrap();
    assert_eq!(candidates.len(), 4);
    assert_eq!(candidates[0]["move"], found["best"]);
    for field in ["line", "win_chance", "win_in", "loss_in"] {
        assert_eq!(candidates[0][field], found[field]);
    }
    assert!(candidates.is_sorted_by(|a, b| a["win_chance"].as_f64() >= b["win_chance"].as_f64()));
}

#[test]
fn every_move_but_the_block_of_a_four_loses_in_two() {
    let said = Sandbox::new()
        .run("analyze --black h8,i8,j8,k8 --white g8,g9,a1 --nodes 3000 --top 2")
        .succeeded();
    assert_has(&said.stdout, "  1.  l8 ");
    assert_has(&said.stdout, "  loses in 2  l8");
}

#[test]
fn live_analysis_reports_each_depth_and_ends_with_the_answer() {
    let ran = Sandbox::new()
        .run("analyze --moves h8i9i7 --top 2 --live --json --nodes 5000")
        .succeeded();
    let reports: Vec<Value> = ran
        .stdout
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    assert_eq!([0, 1, 2].map(|at| &reports[at]["depth"]), [1, 2, 3]);
    assert_eq!(reports.last(), Some(&analyze("--moves h8i9i7 --top 2")));
}

#[test]
fn forbidden_points_are_listed_only_under_renju() {
    let stones = "--black f8,g8,h9,h10 --to-move black";
    assert_eq!(
        analyze(&format!("{stones} --rule renju"))["forbidden"],
        json!(["h8"])
    );
    assert_eq!(analyze(stones)["forbidden"], json!([]));
}

#[test]
fn a_finished_game_has_no_best_move() {
    let found = analyze("--moves h8a1i8a2j8a3k8a4l8");
    assert_eq!((&found["best"], &found["line"]), (&Value::Null, &json!([])));
    assert_eq!(found["win_chance"], 0.0);
}

#[test]
fn the_empty_board_is_opened_in_the_centre() {
    assert_eq!(analyze("")["best"], "h8");
}

#[test]
fn words_name_the_move_and_the_verdict() {
    let said = Sandbox::new()
        .run("analyze --black h8,i8,j8,k8 --white g8 --to-move black")
        .succeeded();
    assert_has(
        &said.stdout,
        "The best move for Black is l8.\nBlack makes five with this move.",
    );
}

#[test]
fn a_position_that_cannot_be_is_refused_with_the_reason() {
    let sandbox = Sandbox::new();
    sandbox
        .run("analyze --moves h8h8")
        .failed(1, "Move 2 (h8) cannot be played.");
    sandbox
        .run("analyze --moves h8z9")
        .failed(1, "off the board");
    sandbox.run("analyze --black h8 --white h8").failed(1, "h8");
    sandbox.run("analyze --black hello").failed(2, "hello");
    sandbox
        .run("analyze --moves h8 --black i9")
        .failed(2, "cannot be used with");
}

#[test]
fn the_benchmark_counts_the_same_nodes_every_time() {
    let nodes = || {
        Sandbox::new().run("bench --depth 3 --json").json()["nodes"]
            .as_u64()
            .unwrap()
    };
    assert!(nodes() > 0);
    assert_eq!(nodes(), nodes());
}

#[test]
fn black_passes_when_every_empty_point_is_forbidden() {
    // The last point, d5, is an overline for Black and five for White.
    const STUCK: &str = "(;GM[4]SZ[7:5]RU[Renju]PL[B]\
        AB[aa][ba][ca][ea][fa][ga][ab][cb][fb][ac][cc][ec][bd][fd][gd][be][ee]\
        AW[bb][db][eb][gb][bc][dc][fc][gc][ad][cd][dd][ed][ae][ce][de][fe][ge])";
    let sandbox = Sandbox::new();
    sandbox.write("stuck.sgf", STUCK);
    let analysis = sandbox.run("analyze stuck.sgf --json").json();
    assert_eq!(
        (&analysis["best"], &analysis["loss_in"]),
        (&json!("pass"), &json!(2))
    );
    let played = sandbox
        .feed("open stuck.sgf --plain", "hint\npass\nd5\n")
        .succeeded();
    assert_has(&played.stdout, "White (human) wins");

    sandbox.write("played.sgf", STUCK.replace(')', ";B[];W[da])"));
    assert_eq!(
        sandbox.run("review played.sgf --json").json()["moves"][0]["mark"],
        json!(null)
    );
}
