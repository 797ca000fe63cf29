//! `inarow grade`, on right, wrong and broken simulators.

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, assert_has, feed, source};

pub(crate) const CORRECT: &str = include_str!("../fixtures/simulators/plain/stu/simulator.py");
const MAX_SCRIPT: usize = 15;

/// A name, the check that must catch the fault, and the edit to the correct simulator that makes it.
#[rustfmt::skip]
const FAULTS: &[(&str, &str, &str, &str)] = &[
    ("dots", "board-text", r#"" ".join(row))"#, r#"" ".join(row).replace("  ", ". "))"#),
    ("none-as-text", "return-types", "    return None\n\n\ndef draw():\n    return len(history) == len(board) * len(board[0]) and winner() is None", "    return None\n\n\ndef draw():\n    return str(len(history) == len(board) * len(board[0]) and winner() is None)"),
    ("sides-swapped", "rectangular-boards", "start(int(words[0]), int(words[1]))", "start(int(words[1]), int(words[0]))"),
    ("square-search", "rectangular-boards", "0 <= c < len(board[0])", "0 <= c < min(len(board), len(board[0]))"),
    ("no-rows", "win-in-a-row", "[(0, 1), (1, 0),", "[(1, 0),"),
    ("no-columns", "win-in-a-column", "(1, 0), ", ""),
    ("no-falling", "win-falling-diagonal", "(1, 1), ", ""),
    ("no-rising", "win-rising-diagonal", ", (1, -1)", ""),
    ("only-from-the-last-stone", "win-in-a-row", "for r, c in history:\n        for dr, dc in [", "for r, c in history[-1:]:\n        for dr, dc in [(0, -1), (-1, 0), (-1, -1), (-1, 1), "),
    ("white-never-wins", "win-in-a-column", "for r, c in history:", "for r, c in history[::2]:"),
    ("last-row-missed", "win-at-the-edges", "0 <= r < len(board) and", "0 <= r < len(board) - 1 and"),
    ("first-column-missed", "win-at-the-edges", "0 <= c <", "0 < c <"),
    ("exactly-five", "six-in-a-row", "for i in range(5)):", "for i in range(5)) and board[r][c] not in (stone_at(r - dr, c - dc), stone_at(r + 5 * dr, c + 5 * dc)):"),
    ("four-wins", "no-win-without-five", "range(5)", "range(4)"),
    ("negative-index", "no-win-across-an-edge", "0 <= c <", "-len(board[0]) <= c <"),
    ("never-drawn", "draw", "len(history) == len(board) *", "len(history) > len(board) *"),
    ("drawn-early", "draw", "len(history) == len(board) *", "len(history) + 1 >= len(board) *"),
    ("drawn-and-won", "win-on-the-last-point", " and winner() is None", ""),
    ("unknown-command-raises", "invalid-command", "name not in commands or ", ""),
    ("empty-board-allowed", "invalid-new", "1 <= int(word)", "0 <= int(word)"),
    ("extra-words", "invalid-move", "len(words) != 3", "len(words) < 3"),
    ("off-the-board-raises", "move-off-the-board", "list(ROWS[: len(board)])", "list(ROWS)"),
    ("overwrites", "move-on-a-stone", r#"if board[r][c] != " ":"#, "if False:"),
    ("no-game-raises", "no-game-yet", "(not board and", "(False and"),
    ("missing-file-raises", "invalid-save-or-load", "(IndexError, OSError)", "IndexError"),
    ("undo-leaves-the-stone", "undo", "    board[r][c] = \" \"\n", ""),
    ("undo-takes-the-first", "undo", "history.pop()", "history.pop(0)"),
    ("undo-raises", "nothing-to-undo", "if words or not history:", "if words:"),
    ("no-undo-of-a-win", "undo-the-end", "if words or not history:", "if words or not history or winner():"),
    ("history-outlives-new", "second-new", "    history = []\n\n\ndef place", "\n\ndef place"),
    ("shared-rows", "board-text", r#"[[" "] * columns for _ in range(rows)]"#, r#"[[" "] * columns] * rows"#),
    ("save-appends", "save-and-load", r#"open(words[0], "w")"#, r#"open(words[0], "a")"#),
    ("save-loses-a-move", "save-and-load", "*history]", "*history[:-1]]"),
    ("saves-die-with-the-process", "load-in-a-fresh-process", "    name, *words = text.split()\n", "    name, *words = text.split()\n    if words and name in ('save', 'load'):\n        words[0] += str(__import__('os').getpid())\n"),
    ("load-keeps-the-size", "load-another-size", "start(*size)", "start(*((len(board), len(board[0])) if board else size))"),
    ("eleventh-column", "random-scripts", "    place(r, c)\n    return True\n\n\ndef undo", "    place(r, 0 if c == 10 else c)\n    return True\n\n\ndef undo"),
];

pub(crate) fn graded(sandbox: &Sandbox, arguments: &str) -> Vec<Value> {
    let report = sandbox.run(&format!("grade {arguments} --json")).json();
    report["submissions"].as_array().unwrap().clone()
}

pub(crate) fn checks(submission: &Value, list: &str) -> Vec<String> {
    let findings = submission[list].as_array().unwrap().iter();
    findings
        .map(|finding| finding["check"].as_str().unwrap().to_owned())
        .collect()
}

pub(crate) fn named<'a>(submissions: &'a [Value], name: &str) -> &'a Value {
    submissions.iter().find(|one| one["name"] == name).unwrap()
}

#[test]
fn correct_simulators_of_two_styles_get_full_marks() {
    let class = source("tests/fixtures/simulators");
    let submissions = graded(&Sandbox::new(), &format!("'{}'", class.display()));
    for submission in &submissions {
        assert_eq!(submission["failures"], json!([]));
        assert_eq!(
            (&submission["passed"], &submission["total"]),
            (&json!(28), &json!(28))
        );
    }
    assert_eq!(checks(named(&submissions, "plain"), "differences"), [""; 0]);
    assert_eq!(
        checks(named(&submissions, "classy"), "differences").join(" "),
        "move-out-of-turn move-after-the-end undo-after-load trailing-spaces letter-case very-large-boards"
    );
    assert_eq!(class.join("plain/stu").read_dir().unwrap().count(), 1);
}

#[test]
fn every_planted_fault_is_caught_by_a_short_script_that_shows_it() {
    let sandbox = Sandbox::new();
    for (name, _, right, wrong) in FAULTS {
        assert_eq!(CORRECT.matches(right).count(), 1, "{name}");
        sandbox.write(
            &format!("class/{name}/stu/simulator.py"),
            CORRECT.replace(right, wrong),
        );
    }
    let submissions = graded(&sandbox, "class --time-limit 200");
    for (name, check, ..) in FAULTS {
        let submission = named(&submissions, name);
        assert!(
            checks(submission, "failures").contains(&check.to_string()),
            "{submission:#}"
        );
        for failure in submission["failures"].as_array().unwrap() {
            let commands = failure["commands"].as_array().unwrap();
            assert!(
                (1..=MAX_SCRIPT).contains(&commands.len()),
                "{name}: {failure:#}"
            );
            assert_ne!(failure["expected"], failure["got"], "{name}");
        }
    }
    // One slip costs one mark.
    for name in ["dots", "none-as-text", "exactly-five", "drawn-and-won"] {
        assert_eq!(
            checks(named(&submissions, name), "failures").len(),
            1,
            "{name}"
        );
    }
}

#[test]
fn a_failure_shows_its_script_which_simu_repeats() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "stu/simulator.py",
        CORRECT.replace(r#"if board[r][c] != " ":"#, "if False:"),
    );
    let text = sandbox.run("grade stu.simulator").succeeded().stdout;
    assert_has(
        &text,
        "FAILED: A move onto a stone [move-on-a-stone]
    new 6 6
    move B D d
    move W D d

       expected           |  got
    !  invalid operation  |    a b c d e f
",
    );
    let script = "new 6 6\nmove B D d\nmove W D d\n";
    assert!(
        sandbox
            .feed("simu", script)
            .stdout
            .ends_with("invalid operation\n")
    );
    assert_has(
        &sandbox.feed("simu -s stu.simulator", script).stdout,
        "D       W",
    );
}

#[test]
fn a_broken_submission_costs_only_itself() {
    let sandbox = Sandbox::new();
    let in_draw = |code: &str| CORRECT.replace("def draw():", &format!("def draw():\n    {code}"));
    let broken = [
        ("syntax", "def operation(:".to_owned(), "SyntaxError"),
        (
            "asks",
            CORRECT.replace("__name__ == \"__main__\"", "True"),
            "input() (simulator.py, line",
        ),
        ("exits", in_draw("exit()"), "exit() instead of returning"),
        (
            "dies",
            in_draw("__import__('os')._exit(3)"),
            "exit status: 3",
        ),
        (
            "hangs",
            in_draw("while not history: pass"),
            "ran out of time",
        ),
        (
            "lacks",
            CORRECT.replace("def draw", "def drawn"),
            "defines no function draw",
        ),
        (
            "prints",
            CORRECT.replace("return show()", "return print(show())"),
            "must return a str",
        ),
    ];
    for (name, code, _) in &broken {
        sandbox.write(&format!("class/{name}/simulator.py"), code);
    }
    sandbox.write("class/absent/report.txt", "");
    sandbox.write("class/zipped/homework/stu/simulator.py", CORRECT);
    sandbox.write("class/__MACOSX/stu/simulator.py", "");
    let text = sandbox
        .run("grade class --csv marks.csv")
        .succeeded()
        .stdout;
    for (name, _, cause) in broken
        .iter()
        .chain(&[("absent", String::new(), "no simulator.py")])
    {
        let part = text
            .split("== ")
            .find(|part| part.starts_with(name))
            .unwrap();
        assert_has(part, cause);
    }
    let sheet = sandbox.read("marks.csv");
    assert_eq!(sheet.lines().count(), 10);
    for row in [
        "\r\nabsent,0,28,0,0,",
        "\r\nsyntax,0,28,",
        "\r\nlacks,20,28,",
        "\r\nzipped,28,28,100,1,",
    ] {
        assert_has(&sheet, row);
    }
    assert!(!sandbox.path("game1").exists());
}

#[test]
fn loose_files_in_a_classs_folder_are_named_and_hide_nobody() {
    let sandbox = Sandbox::new();
    for file in [
        "17/simulator.py",
        "18/simulator.py",
        "simulator.py",
        "19.zip",
    ] {
        sandbox.write(&format!("class/{file}"), "");
    }
    let ran = sandbox.run("grade class --json");
    assert_has(&ran.stderr, "19: class/19.zip was not opened");
    assert_has(&ran.stderr, "simulator.py is not a student's folder");
    assert_eq!(ran.json()["submissions"].as_array().unwrap().len(), 3);
}

#[test]
fn a_hang_in_undo_is_blamed_on_undo() {
    let sandbox = Sandbox::new();
    let hanging = CORRECT.replace(
        "history.pop()",
        "history.pop(); __import__('time').sleep(60)",
    );
    sandbox.write("a.py", hanging);
    let first = &graded(&sandbox, "a.py")[0]["failures"][0];
    assert_eq!(first["check"], "undo");
    assert_eq!(first["commands"].as_array().unwrap().len(), 3);
}

#[test]
fn a_slow_submission_is_cut_off() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "slow.py",
        format!("import time\ntime.sleep(0.2)\n{CORRECT}"),
    );
    let last = graded(&sandbox, "slow.py --time-limit 4")[0]["failures"]
        .as_array()
        .unwrap()
        .last()
        .cloned();
    assert_has(last.unwrap()["got"].as_str().unwrap(), "--time-limit");
}

#[test]
fn the_time_that_python_takes_to_start_is_not_the_students() {
    let sandbox = Sandbox::new();
    sandbox.write("stu/simulator.py", CORRECT);
    let slow_start = "import os, time\nif hasattr(os, 'fork'): time.sleep(3)";
    sandbox.write("site/sitecustomize.py", slow_start);
    let mut command = sandbox.command("grade stu/simulator.py --time-limit 10 --unconfined");
    command.env("PYTHONPATH", sandbox.path("site"));
    assert_has(&feed(command, "").stdout, "28/28");
}

#[test]
fn names_stay_text_in_the_spreadsheet_and_the_terminal() {
    let sandbox = Sandbox::new();
    for name in ["=1+1", "王小明", "สมชาย", "Lee, Ann"] {
        sandbox.write(
            &format!("class/{name}/stu/simulator.py"),
            "raise ValueError('\\x1b[2J')",
        );
    }
    let ran = sandbox.run("grade class --csv marks.csv").succeeded();
    assert!(!ran.stdout.contains('\x1b'));
    let sheet = sandbox.read("marks.csv");
    assert!(sheet.starts_with("\u{feff}name,passed,total,percent,board-text,"));
    for name in ["'=1+1", "王小明", "สมชาย", "\"Lee, Ann\""] {
        assert_has(&sheet, &format!("\r\n{name},0,"));
    }
}

#[test]
fn what_cannot_be_graded_is_an_error() {
    let sandbox = Sandbox::new();
    sandbox.write("empty/notes.txt", "");
    sandbox.write("a.py", CORRECT);
    sandbox
        .run("grade a.py typo")
        .failed(1, "no file, folder or module typo");
    sandbox
        .run("grade empty")
        .failed(1, "no simulator.py in empty");
    sandbox
        .run("grade a.py --csv nowhere/marks.csv")
        .failed(1, "folder that exists");
    sandbox.write("b.py", CORRECT);
    sandbox
        .run("grade --csv a.py b.py")
        .failed(2, "would overwrite a.py");
}

#[test]
fn simu_drives_a_students_simulator_as_it_does_ours() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "stu/simulator.py",
        CORRECT.replace("def show():", "def show():\n    print('debug')"),
    );
    for game in ["black-wins", "white-wins", "draw"] {
        let file = |end| source(&format!("tests/fixtures/simu/{game}.{end}"));
        let command = format!(
            "simu -s stu/simulator.py -i '{}' -o out",
            file("in").display()
        );
        assert_has(&sandbox.run(&command).succeeded().stderr, "debug\n");
        assert_eq!(
            sandbox.read("out"),
            std::fs::read_to_string(file("out")).unwrap()
        );
    }
    let ran = sandbox
        .feed("simu -s stu.simulator", "new 1 1\n\nundo\nquit\n")
        .succeeded();
    assert_eq!(ran.stdout, "  a\nA  \ninvalid operation\n");
    let ran = sandbox.feed("simu -s stu.simulator", "draw\n");
    ran.failed(1, "Line 1, draw: It raised an exception: IndexError");
    assert_has(&ran.stderr, "Traceback");
    sandbox
        .run("simu -s stu.simulator -o stu/simulator.py")
        .failed(2, "overwrite the simulator");
    sandbox
        .run("simu -s stu.typo")
        .failed(1, "no simulator file or module stu.typo");
}
