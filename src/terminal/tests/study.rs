//! The analysis board and the review, with the disk behind them.

use super::rig::{Rig, opened, save};
use crate::app::study::Study;
use crate::app::{Screen, ScreenRef, Start};
use crate::referee::Record;

pub(super) fn board(pasted: &str) -> Rig {
    let mut rig = Rig::new("", Start::Menu);
    rig.paste(pasted);
    rig
}

pub(super) fn record(rig: &Rig) -> &Record {
    study(rig).record()
}

pub(super) fn study(rig: &Rig) -> &Study {
    match rig.app.front() {
        ScreenRef::Screen(Screen::Study(study)) => study,
        _ => panic!("the analysis board is not in front"),
    }
}

#[test]
fn a_variation_is_promoted_and_is_deleted_only_when_asked_twice() {
    let mut rig = board("h8 i9 j10");
    rig.press("u u : g7 Enter : f6 Enter f");
    assert_eq!(record(&rig).move_names(), ["h8", "g7", "f6"]);
    rig.press("u d").shows("2 moves").press("Enter");
    assert_eq!(record(&rig).tree().moves(), 5);
    rig.press("d y");
    assert_eq!(record(&rig).move_names(), ["h8", "i9", "j10"]);
    rig.press("y");
    assert_eq!(rig.clipboard, "h8");
}

#[test]
fn work_on_the_board_is_kept_unasked_but_a_look_is_not() {
    let mut rig = board("h8 i9 j10");
    rig.press("u r");
    assert!(rig.store.list_games().unwrap().is_empty());
    rig.press("u : g7 Enter : f6 Enter");
    assert_eq!(rig.store.list_games().unwrap().len(), 1);
    rig.restart(Start::Menu).press("o End Enter");
    assert_eq!(record(&rig).tree().moves(), 5);
}

#[test]
fn the_engine_rests_when_it_is_off_or_the_game_is_over() {
    let mut rig = board("h8 a1 i8 a2 j8 a3 k8 a4 l8");
    assert!(rig.tasks.is_empty());
    rig.press("u ~").shows("Black wins in 1").press("u");
    assert_eq!(rig.tasks.len(), 1);
    rig.press("e u");
    assert!(rig.tasks.is_empty());
}

#[test]
fn a_game_played_on_from_the_board_comes_back_as_a_variation() {
    let mut rig = board("h8 i9 j10");
    rig.press("u Escape Down Enter Enter : a1 Enter ~");
    assert_eq!(rig.moves().len(), 4);
    rig.press("b");
    assert_eq!(
        (record(&rig).moves().len(), record(&rig).tree().moves()),
        (3, 5)
    );
}

#[test]
fn a_finished_review_stays_with_its_game() {
    let mut rig = Rig::new("", opened(&save("tictactoe", "b2 a3 c3 a1", "")));
    rig.press("9 Enter ~ v ~").shows("is a blunder");
    rig.restart(Start::Menu)
        .press("o End Enter v")
        .shows("is a blunder");
    assert!(rig.tasks.is_empty());
}

#[test]
fn a_review_goes_onto_the_board_once() {
    let mut rig = Rig::new("", opened(&save("tictactoe", "b2 b1 a3 c1 a1", "")));
    rig.press("v ~ b").shows("b1??").shows("is a blunder");
    let annotated = record(&rig).clone();
    assert!(annotated.tree().moves() > annotated.moves().len());
    rig.press("v b").shows("b1??");
    assert_eq!(record(&rig), &annotated);

    let mut rig = Rig::new("", Start::Menu);
    rig.press("Down b Enter 8 Enter v ~ b").shows("b1??");
    rig.restart(Start::Menu).press("o End Enter").shows("b1??");
}

#[test]
fn the_first_hint_of_a_puzzle_is_an_idea() {
    let mut rig = Rig::new("", Start::Menu);
    rig.press("@Puzzles Enter Down Down Down Enter")
        .shows("2 moves");
    rig.press("t ~").shows("Ask again");
}

#[test]
fn bare_moves_take_the_players_rule_and_the_board_can_change_it() {
    let mut rig = Rig::new("gomoku.rule = 'renju'", Start::Menu);
    rig.paste("h8 i9 j10")
        .shows("renju")
        .press("u : g7 Enter")
        .choose("Change the rule")
        .shows("Caro");
    assert_eq!(
        (record(&rig).moves().len(), record(&rig).tree().moves()),
        (3, 4)
    );
}

#[test]
fn an_analysis_that_has_a_name_is_kept_under_it_alone() {
    let mut rig = board("h8 i9 j10");
    rig.press("c one Enter S club Enter c two Enter s");
    let files = rig.store.list_games().unwrap();
    assert_eq!(
        Vec::from_iter(files.iter().map(|file| file.name())),
        ["club"]
    );
    rig.restart(Start::Menu)
        .press("o End Enter")
        .shows("onetwo");
}

#[test]
fn a_copy_of_any_game_pastes_back() {
    let mut rig = Rig::new("", Start::Menu);
    rig.press("Down b Enter 1 Enter y Home d");
    let copied = rig.clipboard.clone();
    assert_eq!(
        record(rig.press("n Enter").paste(&copied)).move_names(),
        ["b2", "a3"]
    );
}
