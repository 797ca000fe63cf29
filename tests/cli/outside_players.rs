//! Agents and engines, well and badly behaved.

use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::json;

use crate::sandbox::{PROGRAM, Ran, Sandbox, assert_has};

/// Like the engine fixture, it leaves its own process id and a child's in `pids`.
const AGENT_PRELUDE: &str = "\
import os, subprocess, sys, time
print(os.getpid(), subprocess.Popen([sys.executable, '-Sc', 'import time; time.sleep(60)']).pid, file=open('pids', 'a'), flush=True)
";

fn with_agent(body: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write(
        "agent.py",
        format!("{AGENT_PRELUDE}def next_move(board):\n    {body}\n"),
    );
    sandbox
}

#[track_caller]
fn wait_until(mut condition: impl FnMut() -> bool) {
    let started = Instant::now();
    while !condition() {
        assert!(
            started.elapsed() < Duration::from_secs(20),
            "waited in vain"
        );
        thread::sleep(Duration::from_millis(10));
    }
}

#[track_caller]
fn assert_none_left(sandbox: &Sandbox) {
    let pids = sandbox.read("pids");
    assert!(!pids.is_empty());
    for pid in pids.split_whitespace() {
        wait_until(|| has_ended(pid));
    }
}

#[cfg(unix)]
fn has_ended(pid: &str) -> bool {
    match std::fs::read_to_string(format!("/proc/{pid}/stat")) {
        // A zombie has ended, and only waits for the system to collect it.
        Ok(stat) => stat.contains(") Z"),
        Err(_) => !signal("0", pid),
    }
}

#[cfg(windows)]
fn has_ended(pid: &str) -> bool {
    // Waiting on a process that still runs ends in a timeout, and one that has gone cannot be opened.
    let look = format!(
        "from _winapi import *; print(WaitForSingleObject(OpenProcess(SYNCHRONIZE, False, {pid}), 0) == WAIT_TIMEOUT)"
    );
    let ran = Ran::from(
        Command::new("python3")
            .args(["-c", &look])
            .output()
            .unwrap(),
    );
    ran.stdout.trim() == "False" || ran.stderr.contains("WinError 87")
}

#[cfg(unix)]
fn signal(name: &str, pid: &str) -> bool {
    let mut kill = Command::new("sh");
    kill.args(["-c", &format!("kill -{name} {pid}")]);
    kill.stderr(Stdio::null()).status().unwrap().success()
}

/// Both games are lost for that reason, so the match went on after the first.
#[track_caller]
fn assert_forfeits(sandbox: &Sandbox, arguments: &str, reason: &str) {
    let ran = sandbox.run(&format!(
        "arena {arguments} --games 2 --json --save-games out"
    ));
    assert_eq!(ran.stderr.matches(reason).count(), 2, "{}", ran.stderr);
    assert!(!ran.stderr.contains('\x1b'));
    let report = ran.json();
    assert_has(
        &report["forfeit_reasons"][0]["reason"].to_string(),
        &reason.replace('"', "\\\""),
    );
    assert_eq!(
        (&report["losses"], &report["forfeits"]),
        (&json!(2), &json!([2, 0]))
    );
    let game = arguments.split(' ').next().unwrap();
    let save = sandbox.read(&format!("out/{game}-0002.toml"));
    assert_has(&save, "reason = \"forfeit\"\nloser = \"second\"");
    assert_none_left(sandbox);
}

macro_rules! agent_faults {
    ($($name:ident: $game:literal, $body:literal, $flags:literal => $reason:literal;)*) => {$(
        #[test]
        fn $name() {
            let arguments = concat!($game, " agent:agent.py random ", $flags);
            assert_forfeits(&with_agent($body), arguments, $reason);
        }
    )*};
}

agent_faults! {
    an_agent_loses_by_a_taken_square: "tictactoe", "return '2 2'", "" => "That place is taken.";
    an_agent_loses_by_the_wrong_colour: "gomoku", "return 'move %s A a' % 'BW'[board.count('B') - board.count('W') == 1]", "" => "wrong colour";
    an_agent_loses_by_an_answer_that_is_no_move: "gomoku", "return 'h8'", "" => "looks like: move";
    an_agent_loses_by_returning_nothing: "bingo", "pass", "" => "\"None\" is not a number";
    an_agent_loses_by_an_exception: "bingo", "1 / 0", "" => "by zero (agent.py, line 4)";
    an_agent_loses_by_dying: "bingo", "os._exit(3)", "" => ": 3)";
    an_agent_loses_by_hanging: "bingo", "time.sleep(60)", "--forfeit-ms 100" => "within 100 ms";
    an_agent_loses_by_flooding: "bingo", "while True: print('x' * 99999, end='')", "" => "flooded";
}

macro_rules! engine_faults {
    ($($name:ident: $fault:literal, $flags:literal => $reason:literal;)*) => {$(
        #[test]
        fn $name() {
            let sandbox = Sandbox::new();
            sandbox.bring("tests/fixtures/players/engine.py");
            let arguments = concat!("gomoku 'engine:python3 engine.py ", $fault, "' random ", $flags);
            assert_forfeits(&sandbox, arguments, $reason);
        }
    )*};
}

engine_faults! {
    an_engine_loses_by_a_taken_point: "taken", "" => "That place is taken.";
    an_engine_loses_by_leaving_the_board: "off-board", "" => "\"99,-1\". That is off the board.";
    an_engine_loses_by_nonsense: "nonsense", "--forfeit-ms 1000" => "banana";
    an_engine_loses_by_an_error: "error", "" => "refused to play: ERROR no";
    an_engine_loses_by_refusing_the_board: "no-start", "" => "ERROR this program can only be played on a board of 20 by 20";
    an_engine_loses_by_dying: "dies", "" => ": 1; out of cheese";
    an_engine_loses_by_hanging: "hangs", "--forfeit-ms 100" => "within 100 ms";
    an_engine_loses_by_flooding: "floods", "" => "flooded";
}

#[test]
fn the_documented_agents_play_whole_games() {
    let sandbox = Sandbox::new();
    for (game, agent) in [
        ("gomoku --size 7x9", "centre.py"),
        ("tictactoe", "first_square.py"),
        ("bingo", "fullest_row.py"),
    ] {
        sandbox.bring(&format!("docs/examples/{agent}"));
        let report = sandbox
            .run(&format!(
                "arena {game} agent:{agent} random --games 2 --json"
            ))
            .json();
        assert_eq!(
            (&report["games"], &report["forfeits"]),
            (&json!(2), &json!([0, 0]))
        );
    }
    assert!(!sandbox.path("__pycache__").exists());
}

#[test]
fn an_agent_sees_itself_as_x_keeps_state_and_may_print() {
    let body = "print(board, end='', file=open('seen', 'a')); print('1 1\\n' * 50000); \
                return moves.pop()\nmoves = [(3, 3), '1 3']";
    let sandbox = with_agent(body);
    let ran = sandbox
        .feed("tictactoe human agent:agent.py", "1 1\n2 1\n")
        .succeeded();
    assert_has(&ran.stdout, "O (agent.py) plays 3 3.");
    assert_eq!(
        sandbox.read_log("seen"),
        "O - -\n- - -\n- - -\nO - X\nO - -\n- - -\n"
    );
    assert_none_left(&sandbox);
}

#[test]
fn echo_shows_what_an_agent_prints_and_its_traceback() {
    let sandbox = with_agent("print('\\x1b[2Jthinking'); 1 / 0");
    let ran = sandbox.run("arena bingo agent:agent.py random --games 1 --echo --json");
    assert_has(&ran.stderr, "\u{fffd}[2Jthinking\nTraceback");
    assert_has(&ran.stderr, "\nZeroDivisionError");
    assert_eq!(ran.json()["losses"], 1);
}

#[test]
fn an_agent_sees_the_other_card_only_if_it_is_open() {
    for (flag, lines) in [("", 12), ("--hidden", 6)] {
        let sandbox = with_agent("open('seen', 'w').write(board); return 1");
        sandbox.feed(
            &format!("bingo human agent:agent.py --lines 2 {flag}"),
            "17\n",
        );
        let seen = sandbox.read_log("seen");
        assert!(seen.starts_with("lines 2\n"));
        assert_eq!(
            (seen.lines().count(), seen.matches("*17").count()),
            (lines, lines / 6)
        );
    }
}

#[test]
fn an_engine_is_told_its_terms_and_restarted_after_an_undo() {
    let sandbox = Sandbox::new();
    sandbox.bring("tests/fixtures/players/engine.py");
    let command = "gomoku human 'engine:python3 engine.py sound' --rule renju --think-ms 700";
    let ran = sandbox.feed(command, "h8\nh9\nundo\ni9\n").succeeded();
    assert_eq!(ran.stdout.matches("plays b15").count(), 2, "{}", ran.stdout);
    let heard = sandbox.read_log("heard");
    for part in [
        "INFO rule 4\nINFO timeout_turn 700\n",
        "TURN 7,6\n",
        "BOARD\n7,7,2\n0,0,1\n8,6,2\nDONE\n",
    ] {
        assert_has(&heard, part);
    }
    assert_none_left(&sandbox);
}

#[test]
fn an_engine_that_is_deaf_for_a_moment_after_each_move_does_not_forfeit() {
    let sandbox = Sandbox::new();
    sandbox.bring("tests/fixtures/players/engine.py");
    let command = "arena gomoku 'engine:python3 engine.py deaf' random --games 1 --seed 1 --json";
    let report = sandbox.run(command).json();
    assert_eq!(
        (&report["wins"], &report["forfeits"]),
        (&json!(1), &json!([0, 0]))
    );
}

#[test]
fn our_own_engine_plays_in_our_arena_on_a_rectangle() {
    let engine = format!("\"engine:'{PROGRAM}' engine --difficulty 1\"");
    let command =
        format!("arena gomoku {engine} random --size 6x9 --games 2 --engine-ms 20 --json");
    assert_eq!(
        Sandbox::new().run(&command).json()["forfeits"],
        json!([0, 0])
    );
}

#[test]
fn an_engine_may_suggest_its_moves_or_end_its_lines_with_a_return() {
    for habit in ["suggests", "returns"] {
        let sandbox = Sandbox::new();
        sandbox.bring("tests/fixtures/players/engine.py");
        let command = format!(
            "arena gomoku 'engine:python3 engine.py {habit}' random --games 1 --seed 1 --json --echo"
        );
        let ran = sandbox.run(&command);
        let log = ran.stderr.replace("python3.exe", "python3");
        for line in [
            "> python3: START 15\n",
            "< python3: OK\n",
            "> python3: INFO rule 0\n",
            "< python3: 0,0\n",
        ] {
            assert_has(&log, line);
        }
        assert_eq!(log.contains("> python3: PLAY 0,0"), habit == "suggests");
        assert_eq!(ran.json()["wins"], 1);
    }
}

/// Starts the command, and waits until its agent has made the file `stuck`.
fn start(sandbox: &Sandbox, mut command: Command) -> Child {
    command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let child = command.spawn().unwrap();
    wait_until(|| sandbox.path("stuck").exists());
    child
}

#[cfg(unix)]
fn interrupt(sandbox: &Sandbox, arguments: &str) -> Ran {
    let child = start(sandbox, sandbox.command(arguments));
    assert!(signal("INT", &child.id().to_string()));
    let ran = child.wait_with_output().unwrap().into();
    assert_none_left(sandbox);
    ran
}

#[cfg(unix)]
#[test]
fn ctrl_c_reports_the_games_played_and_leaves_no_process() {
    let body = "if len(open('pids').readlines()) > 1: open('stuck', 'w'); time.sleep(60)";
    let command = "arena bingo agent:agent.py random --jobs 1 --json";
    let report = interrupt(&with_agent(body), command).json();
    assert_eq!(
        (&report["games"], &report["interrupted"]),
        (&json!(1), &json!(true))
    );
}

#[cfg(unix)]
#[test]
fn ctrl_c_in_plain_play_is_no_forfeit() {
    let sandbox = with_agent("open('stuck', 'w'); time.sleep(60)");
    let ran = interrupt(&sandbox, "bingo agent:agent.py human");
    assert!(!ran.stdout.contains("forfeit"), "{ran:?}");
}

/// It answers its first move only once the file `go` is there, and a little after.
#[cfg(unix)]
const WAITING: &str = "open('stuck', 'w')
    while not os.path.exists('go'): time.sleep(0.01)
    time.sleep(0.05); return next((r, c) for r in (1, 2, 3) for c in (1, 2, 3) if board.split()[3 * r + c - 4] == '-')";

#[cfg(unix)]
#[test]
fn under_nohup_a_match_outlives_a_hang_up() {
    let sandbox = with_agent(WAITING);
    let arguments = format!("'{PROGRAM}' arena tictactoe agent.py random --games 2 --json");
    let child = start(&sandbox, sandbox.command_for("nohup", &arguments));
    assert!(signal("HUP", &child.id().to_string()));
    sandbox.write("go", "");
    let report = Ran::from(child.wait_with_output().unwrap()).json();
    assert_eq!(
        (&report["games"], &report["interrupted"]),
        (&json!(2), &json!(false))
    );
}

#[cfg(unix)]
#[test]
fn time_spent_suspended_is_no_forfeit() {
    let sandbox = with_agent(WAITING);
    let arguments = "arena tictactoe agent.py random --games 1 --forfeit-ms 1500 --json";
    let child = start(&sandbox, sandbox.command(arguments));
    assert!(signal("STOP", &child.id().to_string()));
    thread::sleep(Duration::from_secs(2));
    assert!(signal("CONT", &child.id().to_string()));
    sandbox.write("go", "");
    let report = Ran::from(child.wait_with_output().unwrap()).json();
    assert_eq!(report["forfeits"], json!([0, 0]));
}

#[test]
fn busy_players_do_not_outlive_a_kill_9() {
    let sandbox = with_agent("open('stuck', 'w'); 9 ** 9 ** 99");
    sandbox.write(
        "engine.py",
        format!("{AGENT_PRELUDE}open('stuck', 'w')\nwhile True: pass"),
    );
    for player in ["agent.py", "'engine:python3 engine.py'"] {
        let arguments = format!("arena gomoku {player} random --jobs 1");
        let mut child = start(&sandbox, sandbox.command(&arguments));
        child.kill().and_then(|()| child.wait()).unwrap();
        assert_none_left(&sandbox);
        std::fs::remove_file(sandbox.path("stuck")).unwrap();
    }
}
