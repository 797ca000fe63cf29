use crate::sandbox::{Sandbox, assert_has};

#[test]
fn tictactoe_explains_wrong_entries_and_ends_with_the_board() {
    let entries = "2 2\n2 2\n4 1\nmiddle\n\n1 1\n1 3\n1 2\n3 1\n";
    let ran = Sandbox::new()
        .feed("tictactoe human human", entries)
        .succeeded();
    for part in [
        "That place is taken.",
        "4 1 is off the 3x3 board.",
        "\"middle\" is not a square.",
    ] {
        assert_has(&ran.stdout, part);
    }
    let end = "O O X\n- X -\nX - -\n\nMoves: b2 a3 c3 b3 a1\nX (human) wins.\n";
    assert!(ran.stdout.ends_with(end), "{}", ran.stdout);
}

#[test]
fn a_blocked_five_is_explained_once_when_it_is_made() {
    let entries = "b8\na8\nc8\ng8\nd8\na1\ne8\nc1\nf8\ne1\n";
    let ran = Sandbox::new().feed("gomoku human human --rule caro", entries);
    let explained = Vec::from_iter(ran.stdout.lines().filter(|line| line.contains("both ends")));
    assert!(
        matches!(explained[..], [line] if line.contains("f8")),
        "{}",
        ran.stdout
    );
}

#[test]
fn a_hidden_card_is_shown_only_at_the_end() {
    let sandbox = Sandbox::new();
    sandbox.bring("tests/fixtures/saves/format-1-bingo.toml");
    let ran = sandbox
        .feed("open format-1-bingo.toml", "3\n26\nten\n-1\n")
        .succeeded();
    let (playing, end) = ran.stdout.rsplit_once("(-1 gives up):").unwrap();
    for part in [
        "is face down",
        "3 has already been called",
        "26 is out of range",
        "not a number",
    ] {
        assert_has(playing, part);
    }
    let their_top_row = " 25  ★3  18   7  12";
    assert!(!playing.contains(their_top_row));
    assert!(
        !sandbox
            .run("show format-1-bingo.toml")
            .stdout
            .contains(their_top_row)
    );
    for part in [
        their_top_row,
        " ★1  ★2  ★3  ★4   5",
        "Calls in order: 1 2 3 4\n",
        "gave up",
    ] {
        assert_has(end, part);
    }
}

#[test]
fn undo_goes_back_to_the_persons_turn_and_the_end_of_input_keeps_the_game() {
    let sandbox = Sandbox::new();
    let ran = sandbox.feed(
        "--seed 1 gomoku human random",
        "undo\nh8\nundo\nA b\nhelp\n",
    );
    for part in [
        "nothing to undo",
        "Took back 2 moves.",
        "plays b15 (A b)",
        "save [NAME]",
    ] {
        assert_has(&ran.stdout, part);
    }
    let kept = sandbox.run("show data/autosave/gomoku.toml --json").json();
    assert_eq!(kept["moves"][0], "b15");
    assert_eq!(kept["moves"].as_array().unwrap().len(), 2);
    assert_has(
        &sandbox.feed("", "x\nc\nmoves\nquit\n").succeeded().stdout,
        "Moves: b15 ",
    );
}

#[test]
fn the_config_chooses_the_opponent_and_flags_beat_it() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "config.toml",
        "[ai]\ndifficulty = \"hard\"\n[tictactoe]\nfirst = \"computer\"\n",
    );
    assert_has(&sandbox.run("tictactoe").stdout, "O (hard) moves first");
    assert_has(
        &sandbox.run("--difficulty 3 tictactoe").stdout,
        "O (easy) moves first",
    );
}

#[test]
fn a_hint_names_the_winning_move_and_marks_the_game_as_assisted() {
    let sandbox = Sandbox::new();
    let ran = sandbox.feed("tictactoe human human", "1 1\n2 1\n1 2\n2 2\nhint\n");
    assert_has(&ran.stdout, "Hint: 1 3");
    assert_has(
        &sandbox.read("data/autosave/tictactoe.toml"),
        "assisted = true",
    );
}

#[test]
fn a_save_is_in_the_format_that_its_name_says() {
    let sandbox = Sandbox::new();
    let typed = "h8\nsave g.sgf\nsave g.psq\nsave g.png\n";
    sandbox.feed("gomoku human human", typed).succeeded();
    assert_has(&sandbox.read("data/saves/g.sgf"), ";B[hh]");
    assert!(sandbox.read("data/saves/g.psq").starts_with("Piskvorky"));
    assert!(!sandbox.path("data/saves/g.png").exists());
}

#[test]
fn a_save_never_starts_a_command() {
    let sandbox = Sandbox::new();
    let save = "format = 1\ngame = \"gomoku\"\nplayers = [\"engine:touch ran\", \"human\"]\n\
                moves = []\n[setup]\nsize = 9\n";
    sandbox.write("game.toml", save);
    let ran = sandbox
        .run("open game.toml --difficulty beginner")
        .succeeded();
    assert_has(&ran.stdout, "the computer (beginner) takes that seat");
    assert_has(&ran.stdout, "Black (beginner) plays");
    assert!(!sandbox.path("ran").exists());
}

#[test]
fn a_failed_save_is_reported_and_the_game_goes_on() {
    let sandbox = Sandbox::new();
    sandbox.write("data", "not a folder");
    let ran = sandbox
        .feed("tictactoe human human", "1 1\nsave\n2 2\n")
        .succeeded();
    assert_has(&ran.stdout, "O (human) plays 2 2.");
    assert!(!ran.stdout.contains("Saved") && !ran.stdout.contains("kept"));
    assert_eq!(
        ran.stderr.matches("Cannot write").count(),
        2,
        "{}",
        ran.stderr
    );
}
