//! The explorer's panel, and libraries on the analysis board.

use std::fs;

use super::rig::{Rig, opened, save};
use super::study::{board, record, study};
use crate::app::{Event, Start, StoreRequest};
use crate::formats::{self, Format, ReadOptions};
use crate::keys::Key;

/// The second game is the first one's mirror image, and the third gets there in another order.
const GAMES: [&str; 4] = [
    "(;GM[4]PB[ann]PW[bo]RE[B+R]DT[2030];B[hh];W[ig];B[ih];W[gh];B[aa])",
    "(;GM[4]PB[bo]PW[ann]RE[W+R]DT[2029];B[hh];W[gg];B[gh];W[ih];B[oa])",
    "(;GM[4]PB[cy]PW[bo]RE[B+R]DT[2028];B[ih];W[gh];B[hh];W[ig];B[bb])",
    "(;GM[4]PB[cy]PW[joanna]RE[0]DT[2027];B[hh];W[hg])",
];

fn folder_of_games(rig: &Rig) -> String {
    let folder = rig.folder.path().join("club");
    fs::create_dir(&folder).unwrap();
    for (number, game) in GAMES.iter().enumerate() {
        fs::write(folder.join(format!("{number}.sgf")), game).unwrap();
    }
    folder.to_str().unwrap().to_owned()
}

fn shown_moves(rig: &Rig) -> String {
    study(rig).history.move_names().join(" ")
}

#[test]
fn a_folder_opens_as_a_list_and_is_explored_for_one_player() {
    let mut rig = Rig::new("", Start::Menu);
    let folder = folder_of_games(&rig);
    rig.paste(&folder).shows("4 of 4 games");
    rig.press("ann Tab")
        .shows("ann · club")
        .shows("2 of 2 games");
    rig.press("Enter").shows("i9       2   50%");
    rig.press("p Down Down Enter")
        .shows("ann as White")
        .shows("g9       1  100%");
    rig.press("p Enter Enter Right Left").shows("3 of 4 games");
    assert_eq!(shown_moves(&rig), "h8");
}

#[test]
fn a_game_opens_at_the_position_and_leads_back_to_the_board() {
    let mut rig = board("h8 i9 i8 g8");
    let folder = folder_of_games(&rig);
    rig.press("p Up Up Enter nowhere Enter").shows("nowhere_");
    (0.."nowhere".len()).for_each(|_| _ = rig.press("Backspace"));
    rig.paste(&folder)
        .press("Enter")
        .shows("3 of 4 games")
        .shows("a15      2   50%");
    rig.press("Up Enter");
    assert_eq!(
        (shown_moves(&rig).as_str(), record(&rig).moves().len()),
        ("i8 g8 h8 i9", 5)
    );
    rig.choose("Back").shows("3 of 4 games");
}

#[test]
fn ones_own_games_count_once_however_often_they_are_saved() {
    let mut rig = Rig::new("", opened(&save("gomoku", "h8 i9", "size = 15")));
    rig.press(": j10 Enter ~ s S copy Enter b Home g")
        .shows("Your own games")
        .shows("1 of 1 games");
}

fn library(rig: &mut Rig) -> &mut Rig {
    let sgf = "(;GM[4];B[hh](;W[ig];B[ih];W[gh];B[jf]N[a]C[strong])(;W[gh];B[ih]))";
    let document = formats::read(sgf.as_bytes(), &ReadOptions::default())
        .unwrap()
        .document;
    let file = rig.folder.path().join("openings.lib");
    fs::write(&file, formats::write(&document, Format::Lib).unwrap().bytes).unwrap();
    rig.paste(file.to_str().unwrap())
}

#[test]
fn a_library_follows_a_mirrored_or_transposed_position_and_adds_nothing() {
    let mut rig = Rig::new("", Start::Menu);
    library(&mut rig)
        .press(": h8 Enter : g9 Enter : g8 Enter : i8 Enter")
        .shows("f10*(a)");
    assert_eq!(shown_moves(&rig), "h8 g9 g8 i8");
    rig.press("Home : h8 Enter : g8 Enter : i8 Enter : i9 Enter r")
        .shows("strong");
    assert_eq!(shown_moves(&rig), "h8 i9 i8 g8 j10");
    rig.paste("h8 g7 g8 i8").shows("f6*(a)");
    assert_eq!(record(&rig).tree().moves(), 7);
    assert!(rig.store.list_games().unwrap().is_empty());

    // A new move is stored the way that the library is turned.
    rig.press(": a1 Enter Home");
    assert_eq!(record(&rig).tree().moves(), 8);
    rig.paste("h8 i9 i8 g8 o15");
    assert_eq!(record(&rig).tree().moves(), 8);
}

#[test]
fn a_long_reading_shows_its_progress_and_can_be_cancelled() {
    let mut rig = Rig::new("", Start::Menu);
    let folder = folder_of_games(&rig);
    let slow_disk = rig.app.update(Event::Paste(folder), rig.now);
    assert!(
        matches!(&slow_disk[..], [crate::app::Effect::Store(request)] if matches!(**request, StoreRequest::Open(..)))
    );
    rig.wait(1.0)
        .shows("Reading 0%")
        .send(Event::Key(Key::Escape));
    rig.carry_out(slow_disk);
    assert!(!rig.text().contains("Reading") && !rig.text().contains("joanna"));
}
