use serde_json::json;

use crate::sandbox::{Sandbox, assert_has};

#[test]
fn a_game_survives_a_tour_of_all_four_formats() {
    let sandbox = Sandbox::new();
    sandbox.write("moves", "1. H8 a1 2. i8, a2 j8a3k8a4 l8");
    for step in ["moves a.PSQ", "a.PSQ b.sgf", "b.sgf c.toml", "c.toml d.txt"] {
        assert_eq!(
            sandbox.run(&format!("convert {step}")).succeeded().stderr,
            ""
        );
    }
    assert!(
        sandbox
            .read("a.PSQ")
            .starts_with("Piskvorky 15x15, 0:0, 0\r\n8,8,0\r\n1,15,0\r\n")
    );
    assert_has(&sandbox.read("b.sgf"), ";B[hh];W[ao];B[ih]");
    assert_eq!(sandbox.read("d.txt"), "h8a1i8a2j8a3k8a4l8\n");
    let shown = sandbox.feed("show - --json", sandbox.read("b.sgf")).json();
    assert_eq!(
        (&shown["result"], &shown["players"]),
        (&json!("first"), &json!(["human", "human"]))
    );
}

#[test]
fn what_a_format_cannot_carry_is_said_or_refused() {
    let sandbox = Sandbox::new();
    sandbox.bring("tests/fixtures/saves/format-1-gomoku.toml");
    sandbox.bring("tests/fixtures/saves/format-1-bingo.toml");
    let notes = sandbox
        .run("convert format-1-gomoku.toml out.txt")
        .succeeded()
        .stderr;
    for part in [
        "set-up stones",
        "--size 10x12",
        "--rule renju",
        "players",
        "result",
    ] {
        assert_has(&notes, part);
    }
    sandbox
        .run("convert format-1-bingo.toml out.sgf")
        .failed(1, "only Gomoku");
    assert!(!sandbox.path("out.sgf").exists());
    sandbox
        .run("convert out.txt out.doc")
        .failed(2, "must end in");
    sandbox
        .run("convert out.txt ./out.txt")
        .failed(2, "onto itself");
}

#[test]
fn a_game_is_chosen_from_several() {
    let sandbox = Sandbox::new();
    sandbox.write("two.sgf", "(;GM[4];B[hh])\n(;GM[4];B[aa])");
    let first = sandbox.run("show two.sgf --json");
    assert_has(&first.stderr, "holds 2 games");
    assert_eq!(first.json()["moves"], json!(["h8"]));
    assert_eq!(
        sandbox.run("show two.sgf --game 2 --json").json()["moves"],
        json!(["a15"])
    );
    sandbox
        .run("show two.sgf --game 3")
        .failed(1, "only 2 games");
}

#[test]
fn what_is_no_game_is_refused_by_name() {
    let sandbox = Sandbox::new();
    let huge = std::fs::File::create(sandbox.path("huge.sgf")).unwrap();
    huge.set_len(17 << 20).unwrap();
    sandbox.write("letter.txt", "Dear Ann,");
    sandbox.run("show huge.sgf").failed(1, "large");
    sandbox
        .run("open letter.txt")
        .failed(1, "This is not a game");
    sandbox
        .run("show missing.psq --json")
        .failed(1, "missing.psq");
}
