//! No command loses a game or a script, and what the last release stored still opens.

use std::fs;

use serde_json::Value;

use crate::sandbox::{Sandbox, assert_has, source};

const TWO_PEOPLE: &str = "gomoku human human --plain";

/// Each saved game's name and moves.
fn saves(sandbox: &Sandbox) -> Vec<String> {
    let describe = |entry: std::io::Result<fs::DirEntry>| {
        let name = entry.unwrap().file_name().into_string().unwrap();
        let shown = sandbox
            .run(&format!("show 'data/saves/{name}' --json"))
            .json();
        let moves: Vec<String> = serde_json::from_value(shown["moves"].clone()).unwrap();
        let name = if name.starts_with("gomoku-") {
            "by id"
        } else {
            &name
        };
        format!("{name}: {}", moves.join(" "))
    };
    let mut saves: Vec<_> = sandbox
        .path("data/saves")
        .read_dir()
        .unwrap()
        .map(describe)
        .collect();
    saves.sort();
    saves
}

#[test]
fn a_save_writes_the_file_that_was_opened_and_no_other() {
    let sandbox = Sandbox::new();
    sandbox
        .feed(TWO_PEOPLE, "h8\ni9\nsave early\na1\na3\nsave late\n")
        .succeeded();
    let saved = sandbox
        .feed("open data/saves/early.toml", "o15\nsave\n")
        .succeeded();
    assert_has(&saved.stdout, "early.toml");
    assert_eq!(
        saves(&sandbox),
        ["early.toml: h8 i9 o15", "late.toml: h8 i9 a1 a3"]
    );
}

#[test]
fn saving_a_branch_keeps_the_longer_game() {
    let sandbox = Sandbox::new();
    sandbox
        .feed(TWO_PEOPLE, "h8\ni9\nsave early\na1\na3\n")
        .succeeded();
    let script = "undo\no15\nsave\nundo\no1\nsave early\n";
    let branched = sandbox
        .feed("open data/saves/early.toml", script)
        .succeeded();
    assert_has(
        &branched.stderr,
        "early.toml holds moves that this game does not",
    );
    let expected = [
        "by id: h8 i9 a1 a3",
        "early-2.toml: h8 o15",
        "early-3.toml: h8 o1",
        "early.toml: h8 i9",
    ];
    assert_eq!(saves(&sandbox), expected);
}

#[test]
fn opening_a_file_and_leaving_writes_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "game.toml",
        "format = 1\ngame = 'gomoku'\nplayers = ['human', 'easy']\nmoves = ['h8']\nsetup.size = 15",
    );
    let looked = sandbox.feed("open game.toml", "board\nquit\n").succeeded();
    assert!(
        !looked.stdout.contains("kept") && !sandbox.path("data").exists(),
        "{looked:#?}"
    );
}

#[test]
fn a_game_that_cannot_be_saved_is_printed_however_it_ends() {
    for script in ["h8\ni9\nquit\n", "h8\ni9\n", "h8\ni9\nresign\n"] {
        let sandbox = Sandbox::new();
        sandbox.write("data", "not a folder");
        let ran = sandbox.feed(TWO_PEOPLE, script).succeeded();
        assert!(!ran.stdout.contains("kept"), "{ran:#?}");
        let printed = &ran.stderr[ran.stderr.find("format = 2").unwrap()..];
        assert_eq!(
            sandbox.feed("show - --json", printed).json()["moves"][1],
            "i9"
        );
    }
}

#[test]
fn a_huge_save_is_refused_for_its_size_and_not_parsed() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "huge.toml",
        format!("format = 1\nmoves = [{}", "[],".repeat(1 << 20)),
    );
    sandbox.run("show huge.toml").failed(1, "larger than 1 MB");
}

#[cfg(unix)]
#[test]
fn output_never_replaces_the_input_by_any_name() {
    use crate::sandbox::PROGRAM;
    let sandbox = Sandbox::new();
    sandbox.write("c.txt", "h8i9");
    fs::hard_link(sandbox.path("c.txt"), sandbox.path("link.txt")).unwrap();
    for command in [
        "simu -o c.txt < c.txt",
        "simu -o link.txt < c.txt",
        "simu -i c.txt -o link.txt",
        "convert - c.txt < c.txt",
        "convert c.txt link.txt",
    ] {
        let mut shell = sandbox.command_for("sh", &format!(r#"-c "'{PROGRAM}' {command}""#));
        assert_eq!(shell.output().unwrap().status.code(), Some(2), "{command}");
        assert_eq!(sandbox.read("c.txt"), "h8i9");
    }
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_leaves_no_empty_file_and_no_draft() {
    use crate::sandbox::{PROGRAM, feed};
    let sandbox = Sandbox::new();
    let limited = |command: &str, input: &str| {
        let script = format!(r#"-c "ulimit -f 0; exec '{PROGRAM}' {command}""#);
        feed(sandbox.command_for("sh", &script), input)
    };
    let arena = limited("arena tictactoe 1 1 --save-games games", "");
    assert_eq!(arena.status, Some(1), "{arena:#?}");
    assert_has(
        &limited(TWO_PEOPLE, "h8\n").succeeded().stderr,
        r#"moves = ["h8"]"#,
    );
    for folder in ["games", "data/autosave"] {
        assert_eq!(
            sandbox.path(folder).read_dir().unwrap().count(),
            0,
            "{folder}"
        );
    }
}

#[test]
fn a_draft_that_a_killed_run_left_is_swept_by_the_next() {
    let sandbox = Sandbox::new();
    fs::create_dir_all(sandbox.path("data/saves")).unwrap();
    sandbox.write("data/saves/.inarow-x1.tmp", "form");
    sandbox.feed("--plain", "q\n").succeeded();
    assert_eq!(saves(&sandbox), [""; 0]);
}

/// `shown.tsv` holds what that release printed for each of the files that it wrote.
#[test]
fn every_game_that_release_a1cf222_stored_shows_as_it_did() {
    let (sandbox, folder) = (Sandbox::new(), source("tests/fixtures/a1cf222"));
    let expected = fs::read_to_string(folder.join("shown.tsv")).unwrap();
    assert_eq!(expected.lines().count(), 9);
    for (file, then) in expected.lines().filter_map(|line| line.split_once('\t')) {
        let bytes = fs::read(folder.join("data").join(file)).unwrap();
        let now = sandbox.feed("show - --json", bytes).json();
        for (field, value) in serde_json::from_str::<Value>(then)
            .unwrap()
            .as_object()
            .unwrap()
        {
            assert_eq!(&now[field], value, "{file}: {field}");
        }
    }
}
