use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdin, ChildStdout, Stdio};

use crate::sandbox::{Sandbox, assert_has};

/// The engine's lines but its messages, with each error cut to its first word.
fn answers(script: &str) -> Vec<String> {
    let sandbox = Sandbox::new();
    sandbox.write("config.toml", "[ai]\ndifficulty = broken");
    let ran = sandbox
        .feed("engine", format!("INFO timeout_turn 20\n{script}"))
        .succeeded();
    assert_eq!(ran.stderr, "");
    let first_word = |line: &str| line.split(' ').next().unwrap().to_owned();
    ran.stdout
        .lines()
        .map(first_word)
        .filter(|word| word != "MESSAGE")
        .collect()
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
         yxprintfeature\nRESTART\nTAKEBACK 4,4\nRECTSTART 20,10\nEND\nABOUT\n"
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
        answers("INFO rule 2\nSTART 15\nBOARD\nDONE\n"),
        ["OK", "ERROR"]
    );
}

/// An engine that is talked to line by line.
struct Talk {
    engine: Child,
    input: ChildStdin,
    output: Lines<BufReader<ChildStdout>>,
}

impl Talk {
    fn start() -> Self {
        let mut command = Sandbox::new().command("engine");
        command
            .current_dir(".")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped());
        let mut engine = command.spawn().unwrap();
        let input = engine.stdin.take().unwrap();
        let output = BufReader::new(engine.stdout.take().unwrap()).lines();
        Self {
            engine,
            input,
            output,
        }
    }

    /// Sends `lines`, and gives all that comes back up to the first line that is `wanted`.
    fn ask(&mut self, lines: &str, wanted: impl Fn(&str) -> bool) -> Vec<String> {
        writeln!(self.input, "{lines}").unwrap();
        let mut heard: Vec<String> = Vec::new();
        while !heard.last().is_some_and(|line| wanted(line)) {
            heard.push(self.output.next().unwrap().unwrap());
        }
        heard
    }

    fn end(mut self) {
        writeln!(self.input, "end").unwrap();
        assert!(self.engine.wait().unwrap().success());
    }
}

/// As Yixin-Board decides it.
fn is_move(line: &str) -> bool {
    let others = [
        "OK", "MESSAGE", "DETAIL", "DEBUG", "ERROR", "UNKNOWN", "FORBID",
    ];
    !others.iter().any(|word| line.starts_with(word))
}

const ENDLESS_SEARCH: &str = "START 15\nINFO timeout_turn 3600000\nBOARD\n1,1,1\n2,2,2\nDONE";

#[test]
fn end_stops_a_search_that_was_granted_an_hour() {
    let mut talk = Talk::start();
    talk.ask(ENDLESS_SEARCH, |line| line.starts_with("MESSAGE Depth 2-"));
    talk.end();
}

#[test]
fn a_stopped_search_moves_and_an_idle_engine_says_nothing() {
    let mut talk = Talk::start();
    for stop in ["STOP", "yxstop", "INFO timeout_turn 0"] {
        // The stop before it has left this search alone.
        talk.ask(ENDLESS_SEARCH, |line| line.starts_with("MESSAGE Depth 4-"));
        let heard = talk.ask(stop, is_move);
        let [.., report, point] = &heard[..] else {
            panic!("{heard:?}")
        };
        let (x, y) = point.split_once(',').unwrap();
        let name = format!(
            "s | {}{}",
            char::from(b'a' + x.parse::<u8>().unwrap()),
            y.parse::<u8>().unwrap() + 1
        );
        assert_has(report, &name);
        assert_eq!(talk.ask(&format!("{stop}\nRESTART"), |_| true), ["OK"]);
    }
    talk.end();
}

/// The lines are those that Yixin-Board sends, in its order, for a game of renju.
#[test]
fn yixin_board_plays_analyses_and_sees_the_forbidden_points() {
    let mut talk = Talk::start();
    let greeting = "info show_detail 1\nyxshowinfo\nSTART 15 15\nINFO max_node 10000\n\
        INFO timeout_match 100000000\nINFO time_left 100000000\nINFO timeout_turn 2000000\n\
        INFO max_depth 225\nINFO time_increment 0\nINFO caution_factor 1\nINFO thread_num 1\n\
        INFO hash_size 524288\nINFO pondering 0\nINFO vcthread 0\nINFO rule 2";
    let expected = [
        "MESSAGE INFO MAX_THREAD_NUM 256",
        "MESSAGE INFO MAX_HASH_SIZE 20",
        "OK",
    ];
    assert_eq!(talk.ask(greeting, |line| line == "OK"), expected);

    let stones = "7,5,1\n0,0,2\n7,6,1\n0,2,2\n5,7,1\n0,14,2\n6,7,1\n14,0,2\ndone";
    let heard = talk.ask(
        &format!("start 15 15\nyxboard\n{stones}\nyxshowforbid"),
        |line| line != "OK",
    );
    assert_eq!(heard, ["OK", "FORBID 0707."]);

    let heard = talk.ask(
        "INFO time_left 100000000\nyxhashclear\nstart 15 15\nboard\n7,7,2\ndone",
        is_move,
    );
    let [_, messages @ .., point] = &heard[..] else {
        panic!("{heard:?}")
    };
    assert!(messages.iter().all(|line| line.starts_with("MESSAGE ")));
    assert!(messages.contains(&format!("MESSAGE REALTIME BEST {point}")));
    assert_eq!(talk.ask("yxshowforbid", |_| true), ["FORBID ."]);
    talk.ask("INFO time_left 99999000\nturn 3,3", is_move);

    let position = "info nbestsym 0\nstart 15 15\nyxboard\n7,7,1\n6,8,2\ndone";
    let heard = talk.ask(&format!("{position}\nyxnbest 3"), is_move);
    assert!(heard.iter().any(|line| line.starts_with("MESSAGE (3) ")));
    let heard = talk.ask(&format!("{position}\nyxbalancetwo 0"), is_move);
    assert_eq!(heard[1].split(' ').count(), 2);
    talk.end();
}

#[test]
fn yixin_board_is_answered_in_swap2_and_told_that_soosyrv_is_not_played() {
    let answer = |request: &str| {
        let script = format!("yxshowinfo\nINFO timeout_turn 50\nstart 15 15\n{request}\n");
        Sandbox::new().feed("engine", script).succeeded().stdout
    };
    assert_has(&answer("yxswap2step1"), "MESSAGE SWAP2 MOVE3 ");
    assert_has(
        &answer("yxboard\n7,7,2\n0,0,1\n7,8,2\ndone\nyxswap2step2"),
        "MESSAGE SWAP2 SWAP1 YES",
    );
    assert!(answer("yxsoosorvstep1").ends_with("choose another rule\n-1,-1\n"));
}

#[test]
fn yixin_board_names_the_row_first_on_a_board_that_is_not_square() {
    let four = "1,15,1\n1,14,2\n1,16,1\n3,3,2\n1,17,1\n5,5,2\n1,18,1\n7,7,2";
    let script = format!("yxshowinfo\nstart 20 10\nyxboard\n{four}\ndone\nyxnbest 1\n");
    let ran = Sandbox::new().feed("engine", script).succeeded();
    assert_has(&ran.stdout, "Eval +M1 | ");
    assert!(ran.stdout.ends_with("s | t9\n1,19\n"), "{}", ran.stdout);
}

#[cfg(unix)]
#[test]
fn under_the_names_that_managers_start_the_program_is_the_engine() {
    use crate::sandbox::{PROGRAM, feed};

    let sandbox = Sandbox::new();
    for name in ["pbrain-inarow", "engine"] {
        let link = sandbox.path(name);
        std::os::unix::fs::symlink(PROGRAM, &link).unwrap();
        let ran = feed(sandbox.command_for(link, ""), "ABOUT\n").succeeded();
        assert_has(&ran.stdout, "name=\"inarow\"");
    }
}

#[test]
fn damaged_requests_never_stop_the_engine() {
    let script = "START 9\nINFO rule 4\nTURN 1,2\nTAKEBACK 1,2\nBOARD\n3,3,2\nDONE\nINFO time_left 9\n\
         yxboard\n3,3,1\ndone\nyxshowforbid\nyxnbest 2\nyxbalancetwo 5\nINFO hash_size 64\nstop\n";
    let mut input = crate::sandbox::damaged_lines(script, 1000);
    input.extend(b"DONE\nABOUT\n");
    let ran = Sandbox::new()
        .feed("engine --difficulty 1 --think-ms 1", input)
        .succeeded();
    assert!(ran.stdout.lines().last().unwrap().starts_with("name="));
    assert_eq!(ran.stderr, "");
}
