//! One table of scripted games, which must leave the same record on the screen, in plain play and
//! in the arena.

use std::fs;
use std::io::Write;
use std::process::{Command, Stdio};

use toml::Table;

use crate::terminal::{Home, PROGRAM};

struct Scripted {
    /// What follows `inarow`. An `open` finds `OUTSIDE_SAVE` in `game.toml`.
    start: &'static str,
    /// A move or a command, with the moves that stand once every program has answered it.
    /// `restart` quits, and goes on with Continue.
    steps: &'static [(&'static str, usize)],
    /// The arena's arguments for the same game, where two programs play it.
    arena: Option<&'static str>,
    /// Parts of the record that all must agree on.
    expected: &'static str,
}

const fn by_hand(
    start: &'static str,
    steps: &'static [(&'static str, usize)],
    expected: &'static str,
) -> Scripted {
    Scripted {
        start,
        steps,
        arena: None,
        expected,
    }
}

const OUTSIDE_SAVE: &str = "format = 1\ngame = 'tictactoe'\nplayers = ['external', 'external']\n\
                            names = ['a.py', 'b.py']\nmoves = ['b2']";

const GAMES: &[Scripted] = &[
    by_hand(
        "gomoku human human",
        &[
            ("h8", 1),
            ("i9", 2),
            ("undo", 1),
            ("redo", 2),
            ("undo", 1),
            ("restart", 1),
            ("g7", 2),
        ],
        "moves = ['h8', 'g7']\nassisted = true",
    ),
    by_hand(
        "gomoku human easy --rule renju --size 10x12",
        &[
            ("e5", 2),
            ("a1", 4),
            ("undo", 2),
            ("undo", 0),
            ("redo", 2),
            ("restart", 2),
            ("a2", 4),
            ("resign", 4),
        ],
        "end = { reason = 'resignation', loser = 'first' }",
    ),
    by_hand(
        "tictactoe easy human",
        &[("", 1), ("resign", 1)],
        "players = ['easy', 'human']\nsetup.first_mark = 'O'",
    ),
    by_hand(
        "bingo --lines 3 --hidden",
        &[("13", 2), ("undo", 0), ("7", 2)],
        "players = ['human', 'beginner']",
    ),
    by_hand(
        "bingo human human --hidden",
        &[("1", 1), ("2", 2), ("restart", 2), ("resign", 2)],
        "moves = ['1', '2']",
    ),
    by_hand(
        "tictactoe human agent:first_square.py",
        &[("b2", 2), ("undo", 0), ("a1", 2), ("restart", 2), ("b2", 4)],
        "players = ['human', 'beginner']",
    ),
    by_hand(
        "open game.toml",
        &[("a1", 3)],
        "players = ['beginner', 'human']",
    ),
    Scripted {
        start: "tictactoe agent:first_square.py agent:first_square.py",
        steps: &[("", 7)],
        arena: Some("tictactoe agent:first_square.py agent:first_square.py"),
        expected: "names = ['first_square.py', 'first_square.py']",
    },
    Scripted {
        start: "gomoku agent:centre.py agent:broken.py",
        steps: &[("", 1)],
        arena: Some("gomoku agent:centre.py agent:broken.py --openings h8.txt"),
        expected: "moves = ['h8']\nend = { reason = 'forfeit', fault = 'It raised an exception: ValueError (broken.py, line 1)', loser = 'second' }",
    },
];

fn home() -> Home {
    let home = Home::new("");
    home.write(
        "first_square.py",
        include_str!("../../docs/examples/first_square.py"),
    );
    home.write("centre.py", include_str!("../../docs/examples/centre.py"));
    home.write("broken.py", "def next_move(board): raise ValueError");
    home.write("h8.txt", "h8");
    home.write("game.toml", OUTSIDE_SAVE);
    home
}

/// The one game in these folders, without what tells two playings of it apart.
fn record(home: &Home) -> Option<Table> {
    let folders =
        ["data/finished", "data/autosave", "games"].map(|folder| home.path(folder).read_dir());
    let mut files = folders
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.unwrap().path());
    let file = files.find(|file| {
        file.extension()
            .is_some_and(|extension| extension == "toml")
    })?;
    let mut record: Table = fs::read_to_string(file).ok()?.parse().unwrap();
    record.retain(|key, _| !["id", "started", "milliseconds", "prescribed_moves"].contains(&key));
    Some(record)
}

fn runs(game: &Scripted) -> impl Iterator<Item = (String, &'static [(&'static str, usize)])> {
    let starts = std::iter::once(game.start).chain(std::iter::repeat(""));
    let starts = starts.map(|start| format!("{start} --seed 3"));
    starts.zip(game.steps.split(|&(step, _)| step == "restart"))
}

fn on_pipes(home: &Home, arguments: &str, input: &str) {
    let mut child = Command::new(PROGRAM)
        .args(arguments.split_whitespace())
        .current_dir(home.path(""))
        .env("INAROW_DATA_DIR", home.path("data"))
        .env("INAROW_CONFIG", home.path("config.toml"))
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    child
        .stdin
        .take()
        .unwrap()
        .write_all(input.as_bytes())
        .unwrap();
    assert!(child.wait().unwrap().success(), "{arguments}");
}

fn in_plain_play(game: &Scripted) -> Option<Table> {
    let home = home();
    for (run, (start, steps)) in runs(game).enumerate() {
        let menu = (run > 0).then_some("continue");
        let lines: Vec<_> = menu
            .into_iter()
            .chain(steps.iter().map(|&(step, _)| step))
            .collect();
        on_pipes(&home, &format!("{start} --plain"), &lines.join("\n"));
    }
    record(&home)
}

fn on_the_screen(game: &Scripted) -> Option<Table> {
    let home = home();
    for (run, (start, steps)) in runs(game).enumerate() {
        let mut terminal = home.run(&start);
        if run > 0 {
            terminal.see("▸ Continue").press("Enter");
        }
        terminal.see("Esc menu");
        for &(step, moves) in steps {
            terminal.press(&match step {
                "" => String::new(),
                "undo" => "u".to_owned(),
                "redo" => "r".to_owned(),
                "resign" => "g y".to_owned(),
                name => format!(": {name} Enter"),
            });
            let stands = |record: Table| record["moves"].as_array().unwrap().len() == moves;
            terminal.wait_until(step, |_| record(&home).is_some_and(stands));
        }
        if game.arena.is_some() {
            terminal.see("Play again");
        }
        assert!(terminal.press("q").ended());
    }
    record(&home)
}

#[test]
fn every_front_end_leaves_the_same_record() {
    for game in GAMES {
        let plain = in_plain_play(game).unwrap();
        for (key, value) in game.expected.parse::<Table>().unwrap() {
            assert_eq!(plain[&key], value, "{}", game.start);
        }
        assert_eq!(on_the_screen(game).as_ref(), Some(&plain), "{}", game.start);
        if let Some(arena) = game.arena {
            let home = home();
            on_pipes(
                &home,
                &format!("arena {arena} --games 1 --save-games games"),
                "",
            );
            assert_eq!(record(&home), Some(plain), "{arena}");
        }
    }
}
