//! How agents are found, imported, kept apart and ended.

use serde_json::json;

use crate::sandbox::{Sandbox, assert_has, feed};

pub(crate) const FIRST_SQUARE: &str = include_str!("../../docs/examples/first_square.py");

#[track_caller]
fn assert_plays(sandbox: &Sandbox, player: &str) {
    let ran = sandbox.run(&format!(
        "arena tictactoe '{player}' random --games 2 --json"
    ));
    let told = ran.stderr.clone();
    assert_eq!(ran.json()["forfeits"], json!([0, 0]), "{player}: {told}");
}

#[test]
fn every_way_of_importing_a_neighbour_works_by_file_and_by_name() {
    let imports = "from stu import simulator\nfrom . import simulator as relative\nimport stu.simulator\n\
                   import simulator as plain\nassert simulator is relative is stu.simulator\n";
    let sandbox = Sandbox::new();
    for folder in ["stu", "class/17/stu", "loose files"] {
        sandbox.write(&format!("{folder}/simulator.py"), "from stu import agent");
        sandbox.write(
            &format!("{folder}/agent.py"),
            format!("{imports}{FIRST_SQUARE}"),
        );
    }
    for player in [
        "agent:stu.agent",
        "stu/agent.py",
        "agent:class/17/stu/agent.py",
        "loose files/agent.py",
    ] {
        assert_plays(&sandbox, player);
    }
}

#[test]
fn an_agent_deep_in_a_package_reaches_all_of_it() {
    let sandbox = Sandbox::new();
    sandbox.write("src/bots/__init__.py", "VERSION = 2");
    sandbox.write("src/bots/moves.py", FIRST_SQUARE);
    sandbox.write("src/bots/deep/__init__.py", "");
    sandbox.write(
        "src/bots/deep/one.py",
        "from bots import VERSION\nfrom ..moves import next_move",
    );
    assert_plays(&sandbox, "src/bots/deep/one.py");
    let mut command =
        sandbox.command("arena tictactoe agent:bots.deep.one random --games 1 --json");
    command.env("PYTHONPATH", "src");
    assert_eq!(feed(command, "").json()["forfeits"], json!([0, 0]));
}

#[test]
fn no_state_passes_from_game_to_game_though_python_starts_once() {
    let marks = r#"
import builtins, math, os, random, sys
import helper
places = [globals(), vars(helper), vars(builtins), vars(math), vars(sys), os.environ]
assert not any("MARK" in place for place in places) and os.path.exists("helper.py")
for place in places:
    place["MARK"] = "here"
with open("games", "a") as games:
    print(os.getppid(), random.random(), file=games)
os.chdir("..")
"#;
    let sandbox = Sandbox::new();
    sandbox.write("helper.py", "");
    sandbox.write("agent.py", format!("{marks}{FIRST_SQUARE}"));
    let report = sandbox
        .run("arena tictactoe agent.py random --games 20 --jobs 1 --json")
        .json();
    assert_eq!(report["forfeits"], json!([0, 0]));
    let games = sandbox.read("games");
    let different = |column: usize| {
        let values = games
            .lines()
            .map(|line| line.split(' ').nth(column).unwrap());
        std::collections::HashSet::<_>::from_iter(values).len()
    };
    assert_eq!((different(0), different(1)), (1, 20));
}

#[test]
fn an_agent_ends_as_a_program_does_so_its_log_is_written() {
    let logging = "log = open('log', 'a')\nlog.write('played\\n')\n";
    for (arguments, games) in [
        ("arena tictactoe agent.py random --games 3", 3),
        ("tictactoe agent.py human", 1),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("agent.py", format!("{logging}{FIRST_SQUARE}"));
        sandbox.run(arguments).succeeded();
        assert_eq!(sandbox.read_log("log"), "played\n".repeat(games));
    }
}

#[test]
fn the_wrong_colour_is_named_with_the_flag_that_avoids_it() {
    let sandbox = Sandbox::new();
    sandbox.write("black.py", "def next_move(board): return 'move B A a'");
    let told = |flags: &str| {
        let command = format!("arena gomoku black.py black.py --games 1 --seed 1 {flags}");
        sandbox.run(&command).succeeded().stderr
    };
    assert_has(&told(""), "wrong colour: W is to move");
    assert_has(&told(""), "--openings none");
    assert_has(&told("--openings none --echo"), "> black.py: A B");
}

#[cfg(unix)]
#[test]
fn python_is_found_under_its_other_names() {
    let sandbox = Sandbox::new();
    let asked = sandbox.command_for("python3", "-c 'import sys; print(sys.executable)'");
    let python = feed(asked, "").stdout;
    sandbox.write("bin/agent.py", FIRST_SQUARE);
    let run = || {
        let mut command = sandbox.command("arena tictactoe bin/agent.py random --games 1 --json");
        command.env("PATH", sandbox.path("bin"));
        feed(command, "")
    };
    run().failed(1, "need Python 3.9 or later");
    for name in ["bin/py", "bin/python"] {
        std::os::unix::fs::symlink(python.trim(), sandbox.path(name)).unwrap();
        assert_eq!(run().json()["forfeits"], json!([0, 0]));
        std::fs::remove_file(sandbox.path(name)).unwrap();
    }
}

#[test]
#[cfg(unix)]
fn a_python_that_may_not_be_run_is_passed_over() {
    let sandbox = Sandbox::new();
    sandbox.write("bin/python3", "");
    sandbox.write("agent.py", FIRST_SQUARE);
    let mut command = sandbox.command("arena tictactoe agent.py random --games 2 --json");
    command.env(
        "PATH",
        format!(
            "{}:{}",
            sandbox.path("bin").display(),
            std::env::var("PATH").unwrap()
        ),
    );
    assert_eq!(feed(command, "").json()["forfeits"], json!([0, 0]));
}
