//! Playing, saving and coming back.

use std::collections::HashSet;

use crate::terminal::{Home, Terminal, walk};

/// `11 12` stands for row 1, column 1 and then row 1, column 2, from 0.
fn places(text: &str) -> impl Iterator<Item = (usize, usize)> {
    text.split(' ')
        .map(|place| place.parse::<usize>().unwrap())
        .map(|place| (place / 10, place % 10))
}

fn play_to_each_end(
    terminal: &mut Terminal,
    centre: usize,
    [first_wins, second_wins, draw]: [&str; 3],
) {
    for (moves, result) in [
        (first_wins, "Player 1 wins."),
        (second_wins, "Player 2 wins."),
        (draw, "It is a draw."),
    ] {
        terminal
            .see("Player 1 to play.")
            .press(&walk((centre, centre), places(moves)));
        terminal.see(result).see("▸ Play again").press("Enter");
    }
    terminal.see("Player 1  1 – 1  Player 2 · 1 drawn");
}

#[test]
fn tictactoe_is_won_lost_and_drawn_with_arrows_and_enter() {
    let home = Home::new("");
    let games = [
        "00 10 01 11 02",
        "00 10 01 11 22 12",
        "11 00 02 20 10 12 01 21 22",
    ];
    play_to_each_end(&mut home.run("tictactoe human human"), 1, games);
}

#[test]
fn gomoku_is_won_lost_and_drawn_with_arrows_and_enter() {
    let home = Home::new("");
    let draw = "00 02 01 03 04 10 12 11 13 14 20 22 21 23 24 30 32 31 33 34 40 42 41 43 44";
    let games = [
        "00 10 01 11 02 12 03 13 04",
        "00 10 01 11 02 12 03 13 44 14",
        draw,
    ];
    play_to_each_end(&mut home.run("gomoku human human --size 5"), 2, games);
}

#[test]
fn bingo_is_won_lost_and_drawn_with_arrows_and_enter() {
    // The second card has rows 0 and 1 of the first with one number swapped, and the same row 2.
    let first: Vec<u8> = (1..=25).collect();
    let mut second = first.clone();
    second.swap(4, 9);
    for (calls, result) in [
        ([1, 2, 3, 4, 5], "Player 1 wins."),
        ([1, 2, 3, 4, 10], "Player 2 wins."),
        ([11, 12, 13, 14, 15], "It is a draw."),
    ] {
        let home = Home::new("");
        let cell = |(turn, number): (usize, u8)| {
            let index = [&first, &second][turn % 2]
                .iter()
                .position(|&held| held == number)
                .unwrap();
            (index / 5, index % 5)
        };
        let mut terminal = home.open(
            "bingo",
            "human",
            "",
            &format!("cards = [{first:?}, {second:?}]"),
        );
        terminal
            .see("Player 1 to call.")
            .press(&walk((2, 2), calls.into_iter().enumerate().map(cell)));
        terminal.see(result).see("Play again");
        assert_eq!(terminal.text().matches('★').count(), 10);
        assert_eq!(
            terminal.text().matches(&format!("{}★", calls[4])).count(),
            2,
            "both cards show their numbers"
        );
    }
}

/// Plays the first free place in reading order, until the game ends.
fn play_in_reading_order(home: &Home, terminal: &mut Terminal, game: &str, names: &[String]) {
    let file = format!("data/autosave/{game}.toml");
    let mut played = Vec::new();
    while !terminal.text().contains("Main menu") {
        let free = names.iter().find(|name| !played.contains(*name)).unwrap();
        terminal.press(&format!(": {free} Enter"));
        let count = played.len() + 2;
        let has_replied = || {
            std::fs::read_to_string(home.path(&file)).is_ok_and(|save| moves(&save).len() == count)
        };
        terminal.wait_until("the reply", |terminal| {
            terminal.text().contains("Main menu") || has_replied()
        });
        played = std::fs::read_to_string(home.path(&file))
            .map(|save| moves(&save))
            .unwrap_or_default();
        terminal.wait_until("the turn", |terminal| {
            terminal.text().contains("Main menu") || !played.is_empty()
        });
    }
}

fn moves(save: &str) -> Vec<String> {
    let save: toml::Table = save.parse().unwrap();
    save["moves"].clone().try_into().unwrap()
}

#[test]
fn the_expert_beats_thoughtless_play_at_each_game_from_the_menu() {
    let points = |side: u8| -> Vec<String> {
        (1..=side)
            .flat_map(|row| {
                (0..side).map(move |column| format!("{}{row}", char::from(b'a' + column)))
            })
            .collect()
    };
    let numbers = (1..=25).map(|number| number.to_string()).collect();
    for (game, keys, names) in [
        ("bingo", "Enter", numbers),
        ("tictactoe", "Down Enter", points(3)),
        ("gomoku", "Down Down Enter", points(15)),
    ] {
        let home =
            Home::new("ai.difficulty = 'expert'\nai.think_ms = 100\ntictactoe.first = 'human'");
        let mut terminal = home.run("--seed 1");
        terminal
            .see("Tic-Tac-Toe")
            .press(keys)
            .see("Dragon · level 10");
        play_in_reading_order(&home, &mut terminal, game, &names);
        terminal
            .see("Dragon wins.")
            .see("You 0 – 1 Dragon")
            .press("Escape")
            .see("Resume")
            .press("End Up Enter")
            .see("You: 0 won, 0 drawn, 1 lost");
    }
}

#[test]
fn undo_save_quit_and_continue() {
    let home = Home::new("");
    let mut terminal = home.run("gomoku --seed 3");
    terminal
        .see("Your turn.")
        .press("Enter")
        .see("Chick played")
        .press(": a1 Enter")
        .see(" 4 ")
        .see("Chick played");
    terminal
        .press("u")
        .wait_until("the undo", |terminal| !terminal.text().contains("3 a1"));
    terminal.press("s").see("Saved to").press("q");
    assert!(terminal.ended());

    let saves: Vec<_> = home
        .path("data/saves")
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    let saved = home.moves_in(saves[0].to_str().unwrap());
    assert_eq!((saves.len(), saved.len(), saved[0].as_str()), (1, 2, "h8"));
    home.run("")
        .see("▸ Continue")
        .press("Enter")
        .see("1 h8")
        .see(&format!("Chick played {}. Your turn.", saved[1]));
}

#[test]
fn editing_config_toml_changes_the_opponent() {
    let home = Home::new("");
    for (written, shown) in [("\"Hard\"", "Wolf · level 7"), ("2", "Rabbit · level 2")] {
        home.write("config.toml", &format!("[ai]\ndifficulty = {written}\n"));
        home.run("").see("Bingo").press("Enter").see(shown);
    }
}

#[test]
fn a_broken_config_is_explained_before_the_screen_opens() {
    let home = Home::new("ai.difficulty = 'brutal'");
    let mut terminal = home.run("");
    assert!(!terminal.ended());
    assert!(
        terminal.written().contains("line 2") && !terminal.written().contains('\x1b'),
        "{}",
        terminal.written()
    );
}

#[test]
fn a_setting_is_written_through_a_link_and_keeps_the_comments() {
    let home = Home::new("");
    home.write(
        "dotfiles/inarow.toml",
        "# mine\n[ai]\ndifficulty = \"easy\" # for now\n",
    );
    std::fs::remove_file(home.path("config.toml")).unwrap();
    std::os::unix::fs::symlink(home.path("dotfiles/inarow.toml"), home.path("config.toml"))
        .unwrap();
    let mut terminal = home.run("");
    terminal
        .see("Settings")
        .press("End Enter Down Right Right")
        .see("Fox")
        .press("q");
    assert!(terminal.ended() && home.path("config.toml").is_symlink());
    assert_eq!(
        home.read("dotfiles/inarow.toml"),
        "# mine\n[ai]\ndifficulty = \"medium\" # for now\n"
    );
}

#[test]
fn a_click_places_a_stone() {
    let home = Home::new("");
    home.run("gomoku human human")
        .see("Player 1 to play.")
        .click(8, 3)
        .see("Player 1 played a15.");
}

#[test]
fn the_screen_answers_while_the_expert_thinks_and_its_move_never_lands_late() {
    let home = Home::new("ai.think_ms = 600000\nai.threads = 1");
    let mut terminal = home.open("gomoku", "expert", "c3 m13 c13 m3", "size = 15");
    terminal
        .see("Your turn.")
        .press("Enter")
        .see("5 h8")
        .see("is thinking")
        .press("u")
        .see("Dragon played m3.");
    terminal
        .press("Enter")
        .see("is thinking")
        .press("n y")
        .see("Your turn.")
        .wait_until("an empty board", |it| !it.text().contains("played"));
    terminal.press(": a1 Enter Escape").see("Resume").press("q");
    assert!(terminal.ended());
}

#[test]
fn a_seed_repeats_a_game_and_other_seeds_vary_it() {
    let reply = |seed: u8| {
        let home = Home::new("");
        home.run(&format!("gomoku --difficulty hard --seed {seed}"))
            .see("Your turn.")
            .press("Enter")
            .see("Wolf played")
            .press("q")
            .ended();
        home.moves_in("data/autosave/gomoku.toml")
    };
    let replies: HashSet<_> = (1..=5).map(reply).collect();
    assert!(
        replies.len() > 1 && replies.contains(&reply(1)),
        "{replies:?}"
    );
}

#[test]
fn an_agent_sits_across_the_board_and_its_crash_is_shown_as_text() {
    let home = Home::new("");
    home.write(
        "mine.py",
        "def next_move(board: str) -> str:\n    raise ValueError('\\x1b]0;owned\\x07')\n",
    );
    let mut terminal = home.run("tictactoe human agent:mine.py");
    terminal
        .see("mine.py")
        .press("Enter")
        .see("mine.py forfeited.")
        .see("ValueError")
        .see("You win!");
    assert!(!terminal.written().contains("\x1b]0;"));
}
