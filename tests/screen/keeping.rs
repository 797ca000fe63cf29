//! The data folder as the screen uses it: locked, unwritable, or left by the last release.

use std::fs::{self, File};
use std::path::Path;

use rustix::process::Signal;

use crate::terminal::Home;

#[test]
fn every_game_that_could_not_be_saved_is_printed() {
    let home = Home::new("");
    home.write("data", "a file in the folder's place");
    let mut terminal = home.run("gomoku human human");
    terminal.see("to play.").press("Enter").see("Cannot write");
    terminal.press("n").see("This one could not be saved.");
    assert!(
        terminal
            .press("y : a1 Enter")
            .see("played a1.")
            .press("q")
            .ended()
    );
    let printed = terminal.written();
    assert!(printed.contains(r#"moves = ["h8"]"#) && printed.contains(r#"moves = ["a1"]"#));
}

#[test]
fn a_comment_that_could_not_be_saved_is_written_on_quitting_or_else_printed() {
    for is_mended in [true, false] {
        let home = Home::new("");
        home.write("data", "a file in the folder's place");
        let mut terminal = home.run("open h8i9j10");
        terminal
            .see("j10")
            .press("c precious Enter")
            .see("Cannot write");
        if is_mended {
            fs::remove_file(home.path("data")).unwrap();
        }
        assert!(terminal.press("q").ended());
        let files = fs::read_dir(home.path("data/analysis"))
            .into_iter()
            .flatten();
        let on_disk =
            String::from_iter(files.map(|file| fs::read_to_string(file.unwrap().path()).unwrap()));
        let kept = if is_mended {
            on_disk
        } else {
            terminal.written()
        };
        assert!(kept.contains(r#"text = "precious""#), "{kept}");
    }
}

#[test]
fn keys_are_answered_while_the_folder_is_locked() {
    let home = Home::new("");
    home.write("data/.lock", "");
    let lock = File::open(home.path("data/.lock")).unwrap();
    lock.lock().unwrap();
    let mut terminal = home.run("gomoku human human");
    terminal
        .see("to play.")
        .press("Enter Up Enter Up Enter s ?")
        .see("Rules and keys");
    // A screen that had waited for the disk would have heard by now that it is held.
    assert!(!terminal.written().contains("holding"));
    drop(lock);
    assert!(terminal.see("Saved to").press("q").ended());
    assert_eq!(
        home.moves_in("data/autosave/gomoku.toml"),
        ["h8", "h9", "h10"]
    );
}

#[test]
fn a_huge_file_among_the_saves_is_refused_and_play_goes_on() {
    let home = Home::new("");
    home.write(
        "data/saves/huge.toml",
        &format!("format = 1\nmoves = [{}", "[],".repeat(5 << 20)),
    );
    let mut terminal = home.run("gomoku human human");
    terminal
        .see("to play.")
        .press("o")
        .see("larger than 1")
        .press("Escape")
        .see("to play.");
    assert!(terminal.press("Enter").see("played h8.").press("q").ended());
    assert_eq!(home.moves_in("data/autosave/gomoku.toml"), ["h8"]);
}

#[test]
fn plain_play_prints_an_unsaved_game_on_a_signal() {
    let home = Home::new("");
    home.write("data", "a file in the folder's place");
    let mut terminal = home.run("gomoku human human --plain");
    terminal
        .see("your move")
        .send("h8\r")
        .see("White (human), your move");
    terminal.signal(Signal::TERM).ended();
    assert!(terminal.written().contains(r#"moves = ["h8"]"#));
}

#[test]
fn the_data_folder_of_release_a1cf222_opens_whole() {
    let home = Home::new("");
    let released = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/a1cf222/data");
    for folder in ["", "autosave", "saves", "finished"] {
        let copy = home.path("data").join(folder);
        fs::create_dir_all(&copy).unwrap();
        let entries = released
            .join(folder)
            .read_dir()
            .unwrap()
            .map(Result::unwrap);
        for file in entries.filter(|entry| entry.path().is_file()) {
            fs::copy(file.path(), copy.join(file.file_name())).unwrap();
        }
    }
    let mut terminal = home.run("");
    terminal
        .see("▸ Continue")
        .resize(120, 45)
        .press("o")
        .see("9 games");
    // The list is in the order of copying, and longer than the window.
    for game in [
        "五子棋 lesson",
        "export.psq",
        "Bingo (autosave)",
        "You v Dragon · level 10",
    ] {
        terminal.wait_until(game, |it| {
            assert!(!it.press("Down").text().contains("cannot be read"));
            it.text().contains(game)
        });
    }
    terminal
        .press("Escape")
        .see("▸ Continue")
        .press("End Up Enter Down Enter")
        .see("All levels");
    terminal.wait_until("one loss against the expert", |terminal| {
        let is_row = |line: &str| {
            line.split_whitespace()
                .skip_while(|&word| word != "Dragon")
                .take(4)
                .eq(["Dragon", "0", "0", "1"])
        };
        terminal.text().lines().any(is_row)
    });
}
