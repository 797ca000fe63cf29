//! Clocks, opening rules, draws and own cards, in plain play, the arena and the engine.

use serde_json::json;

use crate::sandbox::{PROGRAM, Sandbox, assert_has};

#[test]
fn plain_play_leads_through_swap2_to_an_agreed_draw() {
    let sandbox = Sandbox::new();
    let entries =
        "h8\ni9\nc3\nd4\ntwo\nd4\nl12\nundo\nl11\nwhite\ng9\nsave club\npause\n\ndraw\naccept\n";
    let said = sandbox
        .feed(
            "gomoku human human --opening-rule swap2 --clock 5+3",
            entries,
        )
        .succeeded()
        .stdout;
    for part in [
        "Swap2, 5 min + 3 s",
        "  two    You add",
        "A choice comes first",
        "chose White.",
        "Time left:",
        "A draw was agreed.",
    ] {
        assert_has(&said, part);
    }
    let shown = sandbox.run("show data/saves/club.toml --json").json();
    assert_eq!(shown["moves"], json!(["h8", "i9", "c3", "d4", "l11", "g9"]));
    assert_eq!(
        [&shown["opener"], &shown["clock"], &shown["opening_rule"]],
        ["second", "5+3", "swap2"]
    );
}

#[test]
fn plain_play_takes_an_own_card_and_renjus_passes() {
    let sandbox = Sandbox::new();
    sandbox.write("config.toml", "bingo.cards = 'own'\nplayer.name = 'Ann'");
    let said = sandbox.feed("bingo", "1 1\n5 4 3 2 1\n").succeeded().stdout;
    for part in ["each once", "(Ann)", "  5   4   3   2   1\n"] {
        assert_has(&said, part);
    }
    let said = sandbox
        .feed("gomoku human human --rule renju", "h8\npass\npass\n")
        .succeeded()
        .stdout;
    assert_has(&said, "The game is a draw.");
}

#[test]
fn every_kind_of_built_in_player_gets_through_every_opening_on_a_clock() {
    for rule in ["balanced", "swap2", "taraguchi10"] {
        let sandbox = Sandbox::new();
        let flags = format!(
            "--opening-rule {rule} --clock 10 --think-ms 5 --games 2 --seed 1 --save-games games --json"
        );
        let result = sandbox
            .run(&format!("arena gomoku expert random {flags}"))
            .json();
        assert_eq!(
            (&result["wins"], &result["forfeits"]),
            (&json!(2), &json!([0, 0])),
            "{rule}"
        );
        let shown = sandbox.run("show games/gomoku-0002.toml --json").json();
        let winner = usize::from(shown["result"] == "second");
        assert_eq!(
            [&shown["opening_rule"], &shown["players"][winner]],
            [rule, "expert"]
        );
    }
}

#[test]
fn the_arena_sends_swap2board_and_the_clock_and_our_engine_answers() {
    let engine = format!("\"engine:'{PROGRAM}' engine --think-ms 10\"");
    let flags = "--opening-rule swap2 --clock 10+1 --games 2 --size 9 --seed 1 --echo --json";
    let ran = Sandbox::new().run(&format!("arena gomoku {engine} beginner {flags}"));
    for part in [
        "SWAP2BOARD",
        "INFO timeout_match 600000",
        "INFO time_left 600000",
    ] {
        assert_has(&ran.stderr, part);
    }
    assert_eq!(ran.json()["forfeits"], json!([0, 0]));
}

#[test]
fn the_engine_takes_the_better_side_of_a_lopsided_opening() {
    let answer = |stones: &str| {
        let orders = format!("START 15\nINFO max_node 20000\nSWAP2BOARD\n{stones}DONE\n");
        let said = Sandbox::new()
            .feed("engine --seed 1", orders)
            .succeeded()
            .stdout;
        said.lines().last().unwrap().to_owned()
    };
    assert_eq!(answer("7,7\n0,0\n7,8\n"), "SWAP");
    assert_eq!(answer("7,7\n0,0\n7,8\n14,0\n8,8\n"), "SWAP");
    assert_eq!(answer("0,0\n7,7\n14,14\n").matches(',').count(), 1);
    assert_eq!(answer("").matches(',').count(), 3);
    assert_has(&answer("7,7\n"), "ERROR SWAP2BOARD takes 0, 3 or 5");
    assert_has(&answer("7,7\n7,7\n1,1\n"), "ERROR 7,7 is taken");
}

#[test]
fn a_player_or_board_that_cannot_have_the_opening_is_refused_before_the_match() {
    let sandbox = Sandbox::new();
    sandbox.write("agent.py", "def next_move(board): pass");
    sandbox.write("old.py", "import sys\nfor line in sys.stdin:\n    if line[:4] != 'INFO': print('OK' if 'START' in line else 'UNKNOWN', flush=True)");
    sandbox.write("openings.txt", "h8i9j10");
    for (arguments, cause) in [
        (
            "arena gomoku agent.py easy --opening-rule swap2",
            "cannot play the Swap2 opening",
        ),
        (
            "gomoku human 'engine:python3 old.py' --opening-rule swap2",
            "It refused to play: UNKNOWN",
        ),
        (
            "tournament gomoku 'engine:python3 old.py' 1 2 --opening-rule taraguchi10",
            "cannot play the Taraguchi-10 opening",
        ),
        (
            "gomoku --opening-rule taraguchi10 --size 20",
            "only as renju on 15x15",
        ),
        (
            "arena gomoku 1 2 --opening-rule swap2 --openings openings.txt",
            "cannot be used with",
        ),
        ("bingo --clock soon", "give none, 5, 3+2"),
    ] {
        sandbox.run(arguments).failed(2, cause);
    }
}

#[test]
fn an_agent_that_stops_answering_loses_on_time() {
    let sandbox = Sandbox::new();
    sandbox.write("slow.py", "import threading\ndef next_move(board):\n    if board.count('-') < 8: threading.Event().wait()\n    return '2 2' if board.split()[4] == '-' else '1 1'");
    let flags = "--games 1 --clock 0.2s --forfeit-ms 1000 --save-games games --json";
    let result = sandbox
        .run(&format!("arena tictactoe slow.py expert {flags}"))
        .json();
    assert_eq!(result["forfeit_reasons"][0]["reason"], "Its clock ran out.");
    assert_has(
        &sandbox.read("games/tictactoe-0001.toml"),
        "reason = \"time\"",
    );
}
