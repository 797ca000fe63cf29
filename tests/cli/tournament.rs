//! `inarow tournament`.

use serde_json::{Value, json};

use crate::python::FIRST_SQUARE;
use crate::sandbox::{Sandbox, assert_has};

const CLASS: &str =
    "tournament tictactoe class/17/stu/agent.py class/小明/stu/agent.py class/=1+1/stu/agent.py 10";

/// 小明's agent raises an exception.
fn class() -> Sandbox {
    let sandbox = Sandbox::new();
    for (name, code) in [
        ("17", FIRST_SQUARE),
        ("=1+1", FIRST_SQUARE),
        ("小明", "def next_move(board): 1 / 0"),
    ] {
        sandbox.write(&format!("class/{name}/stu/agent.py"), code);
    }
    sandbox
}

fn column(report: &Value, field: &str) -> Value {
    let standings = report["standings"].as_array().unwrap();
    standings.iter().map(|row| row[field].clone()).collect()
}

#[test]
fn six_levels_come_out_in_order_and_a_seed_repeats_that_on_any_number_of_jobs() {
    let run = |jobs: u8| {
        let command =
            format!("tournament gomoku 3 1 6 2 5 4 --games 100 --seed 1 --jobs {jobs} --json");
        Sandbox::new().run(&command).json()
    };
    let report = run(2);
    assert_eq!(
        column(&report, "name"),
        json!(["6", "5", "4", "3", "2", "1"])
    );
    assert_eq!(column(&report, "games"), json!(vec![500; 6]));
    assert_eq!(report, run(5));
}

#[test]
fn a_class_gets_standings_a_crosstable_and_the_reason_for_each_forfeit() {
    let sandbox = class();
    let text = sandbox
        .run(&format!("{CLASS} --csv ranks.csv --seed 1"))
        .succeeded()
        .stdout;
    for part in [
        "#  Player  Games  Wins  Draws  Losses   Score",
        "\n4  小明        6     0      0       6    0.0%",
        "\n         1  2  3  4\n1  10    -  2  2  2\n2  17    0  -  1  2\n",
        "小明, in 6 games (1, 2, 5, 7, 8, ...): It raised an exception: ZeroDivisionError",
    ] {
        assert_has(&text, part);
    }
    let sheet = sandbox.read("ranks.csv");
    assert!(sheet.starts_with(
        "\u{feff}rank,name,games,wins,draws,losses,score,elo,elo_margin,forfeits\r\n"
    ));
    assert_has(&sheet, "\r\n2,'=1+1,6,3,0,3,0.5,0.0,");

    let report = sandbox.run(&format!("{CLASS} --json")).json();
    assert_eq!(column(&report, "forfeits"), json!([0, 0, 0, 6]));
    let reason = &report["forfeit_reasons"][0];
    assert_eq!(
        (&reason["name"], &reason["count"]),
        (&json!("小明"), &json!(6))
    );
}

#[test]
fn a_classs_folder_enters_each_agent_in_it() {
    let sandbox = class();
    sandbox.write("class/18/unzipped/stu/agent.py", FIRST_SQUARE);
    sandbox.write("class/19/stu/simulator.py", "");
    let report = sandbox.run("tournament tictactoe class 10 --json").json();
    assert_eq!(column(&report, "games"), json!(vec![8; 5]));
    sandbox
        .run("tournament tictactoe class/19 10")
        .failed(2, "holds no agent.py");
}

#[test]
fn a_stopped_tournament_resumes_and_its_replays_tell_who_forfeited_and_why() {
    let sandbox = class();
    let command = format!("{CLASS} --save-games games --json");
    let whole = sandbox.run(&command).json();
    let shown = sandbox
        .run("show games/0001-17-小明.toml")
        .succeeded()
        .stdout;
    assert_has(
        &shown,
        "O (小明) forfeits, so X (17) wins.\nIt raised an exception: ZeroDivisionError",
    );

    std::fs::remove_file(sandbox.path("games/0012-10-17.toml")).unwrap();
    sandbox.write("games/0006-17-10.toml", "format = 1\ngame = \"tic");
    let ran = sandbox.run(&command);
    assert_has(&ran.stderr, "Resuming: 10 games");
    assert_has(&ran.stderr, "kept as games/0006-17-10.toml.damaged");
    assert_eq!(ran.json(), whole);

    let longer = sandbox.run(&format!("{command} --games 4")).json();
    let afresh = sandbox.run(&format!(
        "{CLASS} --games 4 --seed {} --json",
        whole["seed"]
    ));
    assert_eq!(longer, afresh.json());
}

#[test]
fn only_the_games_of_a_mended_agent_or_a_late_one_are_played() {
    let sandbox = class();
    let command = "tournament tictactoe class 10 --save-games games --json";
    sandbox.run(command).succeeded();
    sandbox.write("class/小明/stu/agent.py", FIRST_SQUARE);
    let mended = sandbox.run(command);
    assert_has(&mended.stderr, "6 games are played again");
    assert_has(&mended.stderr, "Resuming: 6 games");
    assert_eq!(column(&mended.json(), "forfeits"), json!([0, 0, 0, 0]));

    sandbox.write("class/18/stu/agent.py", FIRST_SQUARE);
    let with_late = sandbox.run(command);
    assert_has(&with_late.stderr, "Resuming: 12 games");
    assert_eq!(column(&with_late.json(), "games"), json!(vec![8; 5]));
}

#[test]
fn two_broken_agents_do_not_score_against_each_other() {
    let sandbox = Sandbox::new();
    sandbox.write("class/a/agent.py", "def next_move(board): 1 / 0");
    sandbox.write("class/b/agent.py", "def next_move(");
    let report = sandbox
        .run("tournament tictactoe class random --json")
        .json();
    assert_eq!(column(&report, "score"), json!([1.0, 0.0, 0.0]));
}

#[test]
fn a_tournament_that_900caeb_saved_resumes() {
    let sandbox = Sandbox::new();
    for game in crate::sandbox::source("tests/fixtures/900caeb/tournament")
        .read_dir()
        .unwrap()
        .flatten()
    {
        sandbox.write(
            &format!("games/{}", game.file_name().display()),
            std::fs::read(game.path()).unwrap(),
        );
    }
    let ran = sandbox
        .run("tournament gomoku 1 2 random --save-games games")
        .succeeded();
    assert_has(&ran.stderr, "Resuming: 6 games");
}

#[test]
fn the_folder_of_another_tournament_is_refused() {
    let sandbox = Sandbox::new();
    let run = |rest: &str| sandbox.run(&format!("tournament {rest} --save-games games"));
    run("gomoku 1 2 random --seed 5").succeeded();
    for other in [
        "gomoku 1 2 random --seed 6",
        "gomoku 1 2 random --size 9",
        "gomoku 1 2 random --openings none",
        "bingo 1 2 random",
    ] {
        run(other).failed(1, "is from another tournament");
    }
    assert_eq!(sandbox.path("games").read_dir().unwrap().count(), 6);
}

#[test]
fn wrong_entrants_are_refused_and_twins_told_apart() {
    let sandbox = Sandbox::new();
    sandbox
        .run("tournament bingo easy")
        .failed(2, "2 to 1000 players");
    sandbox
        .run("tournament bingo easy human")
        .failed(2, "is for programs");
    sandbox
        .run("tournament gomoku easy greedy 1")
        .failed(2, "greedy does not play");
    sandbox
        .run("tournament bingo easy class/*/agent.py")
        .failed(1, "no agent file");
    let report = sandbox
        .run("tournament bingo random random --games 1 --seed 1 --json")
        .json();
    let mut names: Vec<String> = serde_json::from_value(column(&report, "name")).unwrap();
    names.sort();
    assert_eq!(names, ["random", "random (2)"]);
}
