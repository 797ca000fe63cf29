use std::fs;

use crate::sandbox::{Sandbox, assert_has, source};

fn transcript(name: &str) -> (String, String) {
    let read =
        |extension| fs::read_to_string(source(&format!("tests/fixtures/simu/{name}.{extension}")));
    (read("in").unwrap(), read("out").unwrap())
}

#[test]
fn transcripts_match_to_the_byte() {
    for name in [
        "black-wins",
        "white-wins",
        "draw",
        "invalid",
        "undo-after-load",
    ] {
        let (input, expected) = transcript(name);
        let sandbox = Sandbox::new();
        sandbox.write("damaged.toml", "format = 1\ngame = \"gomo");
        sandbox.bring("tests/fixtures/saves/format-1-bingo.toml");
        let ran = sandbox.feed("simu", input).succeeded();
        assert_eq!(ran.stdout, expected, "{name}");
        let reasons = ran.stderr.lines().filter(|line| line.starts_with("line "));
        assert_eq!(
            reasons.count(),
            expected.matches("invalid operation").count()
        );
    }
}

#[test]
fn scripts_read_the_same_however_they_were_saved() {
    let (input, expected) = transcript("black-wins");
    let untidy = format!(
        "\u{feff}{}",
        input.replace(' ', " \t ").replace('\n', " \r\n\r\n ")
    );
    let utf16 = untidy.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let old_mac = input.replace('\n', "\r");
    for script in [untidy.into_bytes(), utf16, old_mac.into_bytes()] {
        let sandbox = Sandbox::new();
        sandbox.write("config.toml", "[gomoku]\nrule = broken");
        sandbox.write("game.in", script);
        let ran = sandbox.run("simu -i game.in -o game.out").succeeded();
        assert_eq!(
            (ran.stdout.as_str(), ran.stderr.as_str()),
            ("", "Black wins.\n")
        );
        assert_eq!(sandbox.read("game.out"), expected);
    }
}

#[test]
fn a_script_is_never_overwritten_by_its_own_output() {
    let sandbox = Sandbox::new();
    sandbox.write("game.in", "new 1 1\n");
    sandbox
        .run("simu -i game.in -o ./game.in")
        .failed(2, "overwrite");
    sandbox
        .run("simu -i missing.in -o game.in")
        .failed(1, "missing.in");
    assert_eq!(sandbox.read("game.in"), "new 1 1\n");
}

#[test]
fn saves_pass_between_the_simulator_and_play() {
    let sandbox = Sandbox::new();
    sandbox
        .feed("simu", "new 5 6\nmove B A b\nsave first.dat\n")
        .succeeded();
    let played = sandbox
        .feed("open first.dat", "f1\nsave second\n")
        .succeeded();
    assert_has(&played.stdout, "White (human) plays f1 (E f).");
    let loaded = sandbox.feed("simu", "load data/saves/second.toml\n");
    assert_eq!(
        loaded.stdout,
        "  a b c d e f\nA   B        \nB            \nC            \nD            \nE           W\n"
    );
}

#[test]
fn every_damaged_line_gets_an_answer() {
    let (script, _) = transcript("white-wins");
    let damaged = crate::sandbox::damaged_lines(&script, 3000);
    let ran = Sandbox::new().feed("simu", damaged).succeeded();
    let answers = ["  a", "invalid operation", "None", "False"];
    let is_answer = |line: &&str| answers.iter().any(|start| line.starts_with(start));
    assert!(ran.stdout.lines().filter(is_answer).count() > 2900);
    assert!(!ran.stderr.contains(|c: char| c.is_control() && c != '\n'));
}
