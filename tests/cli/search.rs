//! A club player's routine: `search`, `review --annotate` and `export --move`.

use serde_json::json;

use crate::sandbox::{Sandbox, assert_has};

const WON: &str = "h8 a1 i8 a3 j8 a5 k8 a7 l8";

fn club() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write(
        "club/a.sgf",
        "(;GM[4]PB[ann]PW[bo]RE[W+R];B[hh];W[ig];B[ih])(;GM[4]SZ[20];B[hm];W[il])",
    );
    sandbox.write(
        "club/old/b.txt",
        "[Black \"bo\"]\n[White \"ann\"]\n1. h8 g7 2. g8 1-0",
    );
    sandbox.write("club/README.md", "The club's games.");
    sandbox
}

#[test]
fn a_folder_is_searched_under_every_symmetry() {
    let sandbox = club();
    let ran = sandbox.run("search club --moves h8g9 --json");
    assert_has(&ran.stderr, "README.md");
    let found = ran.json();
    assert_eq!(
        (&found["games"][1]["players"], &found["games"][1]["result"]),
        (&json!(["bo", "ann"]), &json!("first"))
    );
    assert_has(found["games"][1]["source"].as_str().unwrap(), "b.txt");
    let next = &found["next"][0];
    assert_eq!(
        [&next["move"], &next["games"], &next["score"]],
        [&json!("g8"), &json!(2), &json!(0.5)]
    );

    assert_has(
        &sandbox
            .run("search club --moves h8 --player ann --as white")
            .stdout,
        "1 of 1 games",
    );
    assert_has(
        &sandbox.run("search club --moves h8i9 --size 20").stdout,
        "a.sgf --game 2",
    );
    sandbox.run("search club --moves h8h8").failed(2, "Move 2");
    assert_eq!(
        sandbox.run("show club --game 3 --json").json()["moves"],
        json!(["h8", "g7", "g8"])
    );
}

#[test]
fn a_library_is_searched_through_its_variations() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "a.sgf",
        "(;GM[4];B[hh](;W[hg])(;W[ig];B[ih]N[a]C[sure win]))",
    );
    sandbox.run("convert a.sgf a.lib").succeeded();
    assert_has(
        &sandbox.run("search a.lib --moves h8g9").succeeded().stdout,
        "g8  a sure win",
    );
}

#[test]
fn a_review_names_the_turning_point_and_is_written_into_the_game() {
    let sandbox = Sandbox::new();
    sandbox.write("game.txt", WON);
    let review = sandbox
        .run("review game.txt --nodes 20000 --json --annotate game.sgf")
        .json();
    assert_eq!(review["turning_point"].as_u64().unwrap() % 2, 0);
    assert_has(&sandbox.read("game.sgf"), "The game turned");
    assert_eq!(
        sandbox.run("show game.sgf --json").json()["moves"],
        json!(Vec::from_iter(WON.split(' ')))
    );
    sandbox
        .run("review game.txt --annotate game.psq")
        .failed(2, "holds comments");
}

#[test]
fn any_move_is_exported_and_every_printed_board_reads_back() {
    let sandbox = Sandbox::new();
    sandbox.write("game.txt", WON);
    sandbox
        .run("export game.txt three.txt --move 3 --rule renju")
        .succeeded();
    assert_has(
        &sandbox.read("three.txt"),
        " 8 . . . . . . . X X . . . . . .\n",
    );
    assert_has(
        &sandbox.run("show three.txt").stdout,
        "White (human) is to move",
    );
    sandbox
        .run("export game.txt late.png --move 10")
        .failed(2, "ends at move 9");
    for language in ["en", "zh-Hant", "zh-Hans", "th"] {
        let shown = sandbox
            .run(&format!(
                "show game.txt --rule standard --language {language}"
            ))
            .succeeded();
        let again = sandbox.feed("show - --json", shown.stdout).json();
        assert_eq!(
            (&again["moves"], &again["rule"]),
            (&json!(Vec::from_iter(WON.split(' '))), &json!("standard"))
        );
    }
    assert_eq!(sandbox.run("show h8 --json").json()["moves"], json!(["h8"]));
}
