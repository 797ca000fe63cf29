use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::sandbox::Sandbox;

/// The engine's lines, with each error cut to its first word.
fn answers(script: &str) -> Vec<String> {
    let sandbox = Sandbox::new();
    sandbox.write("config.toml", "[ai]\ndifficulty = broken");
    let ran = sandbox
        .feed("engine", format!("INFO timeout_turn 20\n{script}"))
        .succeeded();
    assert_eq!(ran.stderr, "");
    let first_word = |line: &str| line.split(' ').next().unwrap().to_owned();
    ran.stdout.lines().map(first_word).collect()
}

/// A 5x5 board on which only `4,4` is free.
fn nearly_full_board() -> String {
    let stone = |n: usize| format!("{},{},{}\n", n % 5, n / 5, 1 + (n % 5 / 2 + n / 5) % 2);
    format!("BOARD\n{}DONE\n", (0..24).map(stone).collect::<String>())
}

#[test]
fn each_request_gets_one_line_and_info_none() {
    let board = nearly_full_board();
    let script = format!(
        "about\r\nINFO folder C:\\a b\r\n\r\nstart 5 5\r\n{board}TAKEBACK 4,4\nBEGIN\n\
         yxhashclear\nRESTART\nTAKEBACK 4,4\nRECTSTART 20,10\nEND\nABOUT\n"
    );
    let expected = [
        r#"name="inarow","#,
        "OK",
        "4,4",
        "OK",
        "4,4",
        "UNKNOWN",
        "OK",
        "ERROR",
        "OK",
    ];
    assert_eq!(answers(&script), expected);
}

#[test]
fn a_bad_request_is_an_error_and_the_engine_goes_on() {
    for request in [
        "START 4",
        "START 27",
        "START",
        "TURN 5,0",
        "TURN -1,0",
        "TURN here",
        "BOARD\n1,1,1\n1,1,2\nDONE",
        "BOARD\n1,1,3\n2,2,1\nDONE",
        "INFO rule 8\nBEGIN\nINFO rule 0",
        "INFO rule 2\nTURN 0,0\nINFO rule 1",
    ] {
        let script = format!("START 5\n{request}\n{}", nearly_full_board());
        assert_eq!(answers(&script), ["OK", "ERROR", "4,4"], "{request}");
    }
    assert_eq!(answers("BEGIN\nBOARD\n1,1,1\nDONE\n"), ["ERROR", "ERROR"]);
}

#[test]
fn the_rule_outlasts_start() {
    assert_eq!(
        answers("INFO rule 9\nSTART 15\nBOARD\nDONE\n"),
        ["OK", "ERROR"]
    );
}

#[test]
fn end_stops_a_search_that_was_granted_an_hour() {
    let mut command = Sandbox::new().command("engine");
    command
        .current_dir(".")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped());
    let mut engine = command.spawn().unwrap();
    let mut input = engine.stdin.take().unwrap();
    let mut output = BufReader::new(engine.stdout.take().unwrap()).lines();
    writeln!(input, "START 15").unwrap();
    assert_eq!(output.next().unwrap().unwrap(), "OK");
    writeln!(
        input,
        "INFO timeout_turn 3600000\nBOARD\n7,7,1\n8,8,2\nDONE\nEND"
    )
    .unwrap();
    assert!(engine.wait().unwrap().success());
}

#[cfg(unix)]
#[test]
fn under_a_pbrain_name_the_program_is_the_engine() {
    use crate::sandbox::{PROGRAM, assert_has, feed};

    let sandbox = Sandbox::new();
    let link = sandbox.path("pbrain-inarow");
    std::os::unix::fs::symlink(PROGRAM, &link).unwrap();
    let ran = feed(sandbox.command_for(link, ""), "ABOUT\n").succeeded();
    assert_has(&ran.stdout, "name=\"inarow\"");
}

#[test]
fn damaged_requests_never_stop_the_engine() {
    let script =
        "START 9\nINFO rule 4\nTURN 1,2\nTAKEBACK 1,2\nBOARD\n3,3,2\nDONE\nINFO time_left 9\n";
    let mut input = crate::sandbox::damaged_lines(script, 1000);
    input.extend(b"DONE\nABOUT\n");
    let ran = Sandbox::new()
        .feed("engine --difficulty 1 --think-ms 1", input)
        .succeeded();
    assert!(ran.stdout.lines().last().unwrap().starts_with("name="));
    assert_eq!(ran.stderr, "");
}
