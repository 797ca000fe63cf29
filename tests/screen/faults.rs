//! Every way out gives the terminal back and keeps the game.

use std::time::Duration;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use rustix::process::Signal;

use crate::terminal::{Home, PROGRAM, Terminal};

const TWO_PEOPLE: &str = "gomoku human human";

fn play_two_moves(terminal: &mut Terminal) -> &mut Terminal {
    terminal
        .see("Player 1 to play.")
        .press("Enter Up Enter")
        .see("Player 2 played h9.")
}

fn assert_continues(home: &Home) {
    home.run("")
        .see("▸ Continue")
        .press("Enter")
        .see("Player 2 played h9.");
}

#[test]
fn quit_ctrl_c_and_signals_restore_the_terminal_and_keep_the_game() {
    let ways: [fn(&mut Terminal) -> &mut Terminal; 5] = [
        |terminal| terminal.press("q"),
        |terminal| terminal.press("S").see("Save as").send("\x03"),
        |terminal| terminal.signal(Signal::TERM),
        |terminal| terminal.signal(Signal::INT),
        |terminal| terminal.signal(Signal::HUP),
    ];
    for leave in ways {
        let home = Home::new("");
        let mut terminal = home.run(TWO_PEOPLE);
        assert!(leave(play_two_moves(&mut terminal)).ended());
        terminal.assert_restored();
        assert_continues(&home);
    }
}

#[test]
fn a_closed_terminal_ends_the_program_with_or_without_a_sighup() {
    for is_controlling in [true, false] {
        let home = Home::new("");
        let mut command = home.command(PROGRAM, TWO_PEOPLE);
        command.set_controlling_tty(is_controlling);
        play_two_moves(&mut Terminal::start(command))
            .close()
            .ended();
        assert_continues(&home);
    }
}

#[test]
fn ctrl_z_returns_to_the_shell_and_fg_repaints() {
    let home = Home::new("");
    let mut command = home.command("bash", "--norc --noediting -i");
    command.env("PS1", "ready> ");
    let mut shell = Terminal::start(command);
    shell
        .see("ready>")
        .send(&format!("'{PROGRAM}' {TWO_PEOPLE}\r"));
    play_two_moves(&mut shell).send("\x1a").see("Stopped");
    shell.assert_restored();
    shell
        .send("fg\r")
        .see("Player 2 played h9.")
        .press("Up Enter")
        .see("Player 1 played h10.");
    let has_prompt = |shell: &mut Terminal| shell.written().matches("ready>").count() == 3;
    shell
        .press("q")
        .wait_until("a prompt", has_prompt)
        .assert_restored();
}

#[test]
fn a_game_that_cannot_be_saved_goes_on_and_is_printed_at_the_end() {
    let home = Home::new("");
    home.write("data", "a file in the folder's place");
    let mut terminal = home.run(TWO_PEOPLE);
    assert!(
        play_two_moves(&mut terminal)
            .see("Cannot write")
            .press("q")
            .ended()
    );
    let printed = terminal.written();
    home.write(
        "rescued.toml",
        &printed[printed.find("format = 2").unwrap()..],
    );
    assert_eq!(home.moves_in("rescued.toml"), ["h8", "h9"]);
}

#[test]
fn two_copies_at_once_lose_neither_game() {
    let home = Home::new("");
    let mut copies = [home.run(TWO_PEOPLE), home.run(TWO_PEOPLE)];
    for (first, second) in [("a1", "o15"), ("a2", "o14"), ("a3", "o13")] {
        for (copy, point) in copies.iter_mut().zip([first, second]) {
            copy.see("to play.")
                .press(&format!(": {point} Enter"))
                .see(&format!("played {point}."));
        }
    }
    assert!(copies.iter_mut().all(|copy| copy.press("q").ended()));
    let files = ["data/autosave", "data/saves"]
        .into_iter()
        .flat_map(|folder| home.path(folder).read_dir().unwrap());
    let games: Vec<String> = files
        .map(|file| {
            home.moves_in(file.unwrap().path().to_str().unwrap())
                .join(" ")
        })
        .collect();
    assert!(
        games.contains(&"a1 a2 a3".to_owned()) && games.contains(&"o15 o14 o13".to_owned()),
        "{games:?}"
    );
}

#[test]
fn two_hundred_kills_lose_at_most_the_last_move() {
    let mut random = Pcg64Mcg::seed_from_u64(9);
    // Along the middle row the colours alternate, so nobody wins.
    let line: Vec<String> = ('h'..='o').map(|column| format!("{column}8")).collect();
    for _ in 0..200 {
        let home = Home::new("");
        let mut terminal = home.run(TWO_PEOPLE);
        terminal
            .see("Player 1 to play.")
            .press("Enter Right Enter")
            .see("2 i8");
        for _ in 0..random.random_range(1..=line.len() - 2) {
            terminal.press("Right Enter");
            std::thread::sleep(Duration::from_micros(random.random_range(0..1500)));
        }
        terminal.signal(Signal::KILL).ended();
        let seen = (1..=line.len())
            .filter(|&number| {
                terminal
                    .text()
                    .contains(&format!("{number} {}", line[number - 1]))
            })
            .count();
        let kept = home.moves_in("data/autosave/gomoku.toml");
        assert!(
            line.starts_with(&kept) && kept.len() + 1 >= seen,
            "saw {seen} moves, kept {kept:?}"
        );
    }
}
