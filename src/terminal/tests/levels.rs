//! Which opponent the next game is against.

use super::rig::{Rig, opened, save};
use crate::app::Start;
use crate::games::GameKind::{self, Bingo, Gomoku};

fn level(rig: &Rig, game: GameKind) -> u8 {
    rig.app.session().level(game).level()
}

fn edit_config<'a>(rig: &'a mut Rig, text: &str) -> &'a mut Rig {
    std::fs::write(rig.folder.path().join("config.toml"), text).unwrap();
    rig.restart(Start::Menu)
}

/// A game against the first level that Enter wins.
pub(super) fn nearly_won() -> Start {
    opened(&save("gomoku", "d8 a1 e8 a2 f8 a3 g8 a5", "size = 15").replace("medium", "beginner"))
}

#[test]
fn a_win_offers_the_next_opponent_who_is_still_there_after_a_restart() {
    let mut rig = Rig::new("", nearly_won());
    rig.press(":h8 Enter ~")
        .shows("Ready for the next opponent?")
        .shows("▸ Play Rabbit");
    rig.press("Enter").shows("Rabbit · level 2");
    rig.restart(Start::Menu);
    assert_eq!([level(&rig, Gomoku), level(&rig, Bingo)], [2, 1]);
}

#[test]
fn a_win_with_a_hint_keeps_the_opponent() {
    let mut rig = Rig::new("", nearly_won());
    rig.press("t ~ :h8 Enter ~")
        .shows("▸ Play again")
        .shows("without hints");
    assert_eq!(level(rig.restart(Start::Menu), Gomoku), 1);
}

#[test]
fn results_do_not_move_a_level_from_config_toml() {
    let mut rig = Rig::new("ai.difficulty = 'beginner'", nearly_won());
    rig.press(":h8 Enter ~");
    assert_eq!(level(rig.restart(Start::Menu), Gomoku), 1);
}

#[test]
fn of_the_menu_and_config_toml_the_one_that_was_changed_last_wins() {
    let mut rig = Rig::new("", Start::Menu);
    rig.press("@Gomoku Right Right Right")
        .restart(Start::Menu)
        .shows("▸ Gomoku")
        .shows("‹ Panda ›");
    assert_eq!(
        level(edit_config(&mut rig, "display.numbers = true"), Gomoku),
        4
    );
    assert_eq!(
        level(edit_config(&mut rig, "ai.difficulty = 'hard'"), Gomoku),
        7
    );
    assert_eq!(level(rig.press("Left").restart(Start::Menu), Gomoku), 6);
    assert_eq!(level(edit_config(&mut rig, "ai.difficulty = 2"), Gomoku), 2);
    assert_eq!(
        level(edit_config(&mut rig, "ai.difficulty = 'hard'"), Gomoku),
        7
    );
}

#[test]
fn the_menu_file_of_format_1_opens() {
    let mut rig = Rig::new("", Start::Menu);
    rig.press("Right");
    let stored = include_str!("../../../tests/fixtures/store/menu-v1.toml");
    rig.restart(Start::Menu);
    std::fs::write(rig.folder.path().join("data/menu.toml"), stored).unwrap();
    let menu = rig.store.menu_state(&rig.app.session().settings);
    let level = menu.level(Gomoku, &rig.app.session().settings, &Default::default());
    assert_eq!((menu.selected.as_str(), level.level()), ("gomoku", 4));
}
