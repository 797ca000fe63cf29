//! No game is lost, and none is kept that nobody played.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::PathBuf;

use proptest::prelude::*;
use proptest::sample::Index;

use super::rig::{Rig, new_game, opened, save};
use crate::app::popup::Popup;
use crate::app::{Event, Input, ScreenRef, Start};
use crate::document::{FileId, GameFolder};
use crate::games::GameKind::{Bingo, Gomoku, TicTacToe};
use crate::testing::proptest_config;

const TWO_PEOPLE: [&str; 2] = ["human", "human"];
const TO_THE_MENU: &str = "Escape End Up Enter";

fn data(rig: &Rig) -> PathBuf {
    rig.folder.path().join("data")
}

/// The moves in each stored game.
fn stored(rig: &Rig) -> BTreeMap<(GameFolder, String), Vec<String>> {
    let files = rig.store.list_games().unwrap().into_iter();
    let read = |id: &FileId| {
        rig.store
            .open(id, &Default::default())
            .unwrap()
            .document
            .record
            .move_names()
    };
    files
        .map(|file| ((file.id.subfolder, file.name()), read(&file.id)))
        .collect()
}

#[test]
fn looking_at_a_game_changes_nothing() {
    let mut rig = Rig::new("", new_game(Gomoku, TWO_PEOPLE));
    let before = stored(rig.press("Enter"));
    let computer_to_move = save("gomoku", "a1", "size = 15");
    for keys in ["", "~", "~ t ~ v Escape"] {
        rig.restart(opened(&computer_to_move))
            .press(keys)
            .press(TO_THE_MENU);
        assert_eq!(rig.press("Enter").moves(), ["h8"], "Continue");
        assert_eq!(stored(rig.restart(Start::Menu)), before, "{keys}");
    }
    rig.restart(opened(&computer_to_move))
        .press("~ : o15 Enter");
    assert_eq!(rig.restart(Start::Menu).press("Enter").moves().len(), 3);
}

#[test]
fn a_paste_is_a_game_or_text_for_a_prompt_but_never_keys() {
    let mut rig = Rig::new("", new_game(Gomoku, TWO_PEOPLE));
    let harmful = "h8i9g7\ry\rq";
    rig.press("Enter").paste(harmful).shows("\"y\"");
    rig.press("Escape g")
        .paste(harmful)
        .shows("Pasted text does nothing here.");
    rig.press("Escape :")
        .send(Event::Paste(" j10\r\ngy".to_owned()));
    assert_eq!(rig.press("Enter").moves(), ["h8", "j10"]);
    assert!(!rig.play().view.is_over());
}

#[test]
fn a_question_that_costs_something_starts_on_no() {
    let mut rig = Rig::new("", new_game(Gomoku, TWO_PEOPLE));
    let before = stored(rig.press("Enter s"));
    assert_eq!(
        rig.press("g Enter n Enter o d Enter Escape").moves(),
        ["h8"]
    );
    assert_eq!(stored(&rig), before);
}

#[test]
fn nothing_says_that_a_game_is_kept_while_it_cannot_be() {
    let mut rig = Rig::new("", new_game(Gomoku, TWO_PEOPLE));
    fs::write(data(&rig), "a file in the folder's place").unwrap();
    rig.press("Enter n").shows("This one could not be saved.");
    rig.press("Escape")
        .press(TO_THE_MENU)
        .shows("Your game could not be saved.");
    fs::remove_file(data(&rig)).unwrap();
    rig.press("Home Enter Up Enter n")
        .shows("This one stays under saved games.");
}

#[test]
fn a_preview_shows_neither_of_two_peoples_hidden_cards() {
    let mut rig = Rig::new("bingo.hidden = true", new_game(Bingo, TWO_PEOPLE));
    rig.press("Enter").restart(Start::Menu);
    for keys in ["", "o"] {
        assert_eq!(rig.press(keys).text().matches("░░").count(), 50, "{keys}");
    }
}

#[test]
fn the_list_tells_games_by_players_result_and_length_and_renames_and_deletes() {
    let mut rig = Rig::new("", new_game(TicTacToe, ["human", "easy"]));
    rig.press("Enter ~ s g y o");
    rig.shows("You v Turtle · level 3")
        .shows("2 moves · Unfinished")
        .shows("2 moves · Turtle wins.");
    assert!(!rig.text().contains("tictactoe-"), "{}", rig.text());
    rig.press("Down r lesson Enter").shows("▸ lesson");
    rig.press("d")
        .shows("Delete this game (lesson)?")
        .press("y")
        .shows("1 game");
    assert_eq!(
        stored(&rig)
            .into_keys()
            .map(|(subfolder, _)| subfolder)
            .collect::<Vec<_>>(),
        [GameFolder::Saved]
    );
}

#[test]
fn deleting_the_autosave_takes_continue_off_the_menu() {
    let mut rig = Rig::new("", new_game(Gomoku, TWO_PEOPLE));
    rig.press("Enter").press(TO_THE_MENU).shows("Continue");
    assert!(!rig.press("o d y Escape").text().contains("Continue"));
}

#[test]
fn a_game_whose_autosave_was_deleted_is_not_said_to_be_kept() {
    let mut rig = Rig::new("", new_game(Gomoku, TWO_PEOPLE));
    assert!(
        !rig.press("Enter o d y Escape n")
            .shows("Start a new game?")
            .text()
            .contains("stays")
    );
    rig.press("Escape Up Enter n")
        .shows("This one stays under saved games.");
}

#[test]
fn games_that_could_not_be_saved_are_written_once_they_can_be() {
    for last_keys in ["q", ": a2 Enter"] {
        let mut rig = Rig::new("", new_game(Gomoku, TWO_PEOPLE));
        fs::write(data(&rig), "a file in the folder's place").unwrap();
        rig.press("Enter n y : a1 Enter");
        fs::remove_file(data(&rig)).unwrap();
        let games = stored(rig.press(last_keys));
        let firsts: Vec<_> = games
            .iter()
            .map(|((subfolder, _), moves)| (*subfolder, moves[0].as_str()))
            .collect();
        assert_eq!(
            firsts,
            [(GameFolder::Saved, "h8"), (GameFolder::Autosave, "a1")]
        );
    }
}

#[derive(Clone, Debug)]
enum Deed {
    Press(&'static str),
    /// One of few squares, so that lines often share their start, and some games end.
    Play(u8),
    SaveAs {
        name: char,
        agrees: bool,
    },
    Open(Index),
    Rename(Index, char),
    Delete(Index, bool),
    /// Quits, and starts again with Continue or with a file.
    Restart(Option<Index>),
}

fn any_deed() -> impl Strategy<Value = Deed> {
    let name = || prop::char::range('a', 'c');
    prop_oneof![
        12 => (1..=7u8).prop_map(Deed::Play),
        10 => prop::sample::select(vec!["s", "s", "s", "u", "u", "u", "r", "n y", "g y"]).prop_map(Deed::Press),
        3 => (name(), any::<bool>()).prop_map(|(name, agrees)| Deed::SaveAs { name, agrees }),
        3 => any::<Index>().prop_map(Deed::Open),
        1 => (any::<Index>(), name()).prop_map(|(file, name)| Deed::Rename(file, name)),
        1 => any::<(Index, bool)>().prop_map(|(file, agrees)| Deed::Delete(file, agrees)),
        3 => any::<Option<Index>>().prop_map(Deed::Restart),
    ]
}

/// The stored game at a place in the list, which it leaves selected.
fn select(rig: &mut Rig, pick: Index) -> Option<(GameFolder, String)> {
    let mut files = rig.store.list_games().unwrap();
    files.sort_by_key(|file| file.id.subfolder);
    let row = (!files.is_empty()).then(|| pick.index(files.len()))?;
    rig.press("o").send(Event::Click(Input::Adjust(row + 1, 0)));
    Some((files[row].id.subfolder, files[row].name()))
}

/// Does the deed, and gives the file that the player agreed to lose, if any.
fn perform(rig: &mut Rig, deed: Deed) -> Option<(GameFolder, String)> {
    let answer = |agrees| if agrees { "y" } else { "Enter" };
    match deed {
        Deed::Play(_) if rig.play().view.is_over() => {}
        Deed::Play(square) => _ = rig.press(&format!("{square} Enter")),
        Deed::Press(keys) => _ = rig.press(keys),
        Deed::SaveAs { name, agrees } => {
            if let Some(Popup::Dialog(_)) = rig.press(&format!("S {name} Enter")).app.popup() {
                rig.press(answer(agrees));
                return agrees.then(|| (GameFolder::Saved, name.to_string()));
            }
        }
        Deed::Open(pick) => _ = select(rig, pick).map(|_| rig.press("Enter")),
        Deed::Rename(pick, name) => {
            select(rig, pick)?;
            // A name that is taken leaves the prompt open.
            if rig.press(&format!("r {name} Enter")).app.popup().is_some() {
                rig.press("Escape");
            }
            rig.press("Escape");
        }
        Deed::Delete(pick, agrees) => {
            let file = select(rig, pick)?;
            rig.press("d").press(answer(agrees)).press("Escape");
            return agrees.then_some(file);
        }
        Deed::Restart(pick) => {
            let files = rig.store.list_games().unwrap();
            let file = pick
                .filter(|_| !files.is_empty())
                .map(|pick| &pick.get(&files).id);
            let start = match file {
                Some(file) => Start::Open(rig.store.open(file, &Default::default()).unwrap()),
                None if rig.store.latest_autosave().unwrap().is_some() => Start::Menu,
                None => new_game(TicTacToe, TWO_PEOPLE),
            };
            if let ScreenRef::Menu(_) = rig.restart(start).app.front() {
                rig.press("Enter");
            }
        }
    }
    None
}

proptest! {
    #![proptest_config(proptest_config(60))]

    #[test]
    fn every_line_that_was_ever_saved_stays_unless_the_player_gave_it_up(
        deeds in prop::collection::vec(any_deed(), 20..80),
    ) {
        let mut rig = Rig::new("", new_game(TicTacToe, TWO_PEOPLE));
        let mut promised = BTreeSet::<Vec<String>>::new();
        for deed in deeds {
            let (before, on_screen) = (stored(&rig), rig.moves());
            // An autosave follows the player's undo; nothing else may drop its moves.
            if !matches!(deed, Deed::Press("u")) {
                promised.extend(before.values().cloned());
            }
            if matches!(deed, Deed::Press("s")) {
                promised.insert(on_screen.clone());
            }
            let undoes = matches!(deed, Deed::Press("u"));
            let given_up = perform(&mut rig, deed).map(|file| &before[&file]).or(undoes.then_some(&on_screen));
            let after = stored(&rig);
            let is_stored = |line: &Vec<String>| line.is_empty() || after.values().any(|moves| moves.starts_with(line));
            for (_, line) in before.iter().filter(|((subfolder, _), _)| undoes && *subfolder != GameFolder::Autosave) {
                prop_assert!(is_stored(line), "undo lost {line:?}");
            }
            promised.retain(|line| is_stored(line) || !given_up.is_some_and(|lost| lost.starts_with(line)));
            prop_assert!(promised.iter().all(is_stored), "promised {promised:?}, stored {after:?}");
        }
    }
}
