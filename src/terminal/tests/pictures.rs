//! The board as a picture.

use ratatui::layout::Rect;

use super::gallery::tour;
use super::rig::{Rig, opened, save};
use crate::ui::Fonts;

#[test]
fn every_full_gomoku_board_is_a_picture_and_nothing_else_is() {
    let mut pictured = Vec::new();
    tour("", |name, rig| {
        if rig.drawing().is_some() {
            pictured.push(name.to_owned());
        }
    });
    let is_pictured = |name: &str| pictured.iter().any(|other| other == name);
    for name in [
        "gomoku",
        "gomoku_lost",
        "game_menu",
        "puzzle",
        "puzzle_answer",
        "review_gomoku",
    ] {
        assert!(is_pictured(name), "{name}");
    }
    for name in [
        "menu_gomoku",
        "setup",
        "help_gomoku",
        "bingo",
        "tictactoe_hint",
    ] {
        assert!(!is_pictured(name), "{name}");
    }
}

#[test]
fn whatever_a_key_changes_lies_within_the_patches() {
    let start = save(
        "gomoku",
        "f8 a1 g8 a3 h9 a5 h10 a7",
        "size = '15x15'\nrule = 'renju'",
    );
    let mut rig = Rig::new("coach.guide = true", opened(&start));
    let fonts = Fonts::built_in();
    let mut before = rig.drawing().unwrap();
    let whole = Rect::from(before.size);
    let mut old = before.render(whole, &fonts).unwrap();
    for keys in ["Left", "t ~", "m", ": e8 Enter", "u", "m", ": a9 Enter ~"] {
        let after = rig.press(keys).drawing().unwrap();
        let new = after.render(whole, &fonts).unwrap();
        let patches = after.changes_since(&before);
        assert_ne!(new, old, "{keys}");
        for (at, (new, old)) in whole.positions().zip(new.pixels().iter().zip(old.pixels())) {
            assert!(
                new == old || patches.iter().any(|patch| patch.contains(at)),
                "{keys}: {at}"
            );
        }
        (before, old) = (after, new);
    }
}

#[test]
fn the_theme_colours_the_picture() {
    let under = |theme: &str| {
        let start = opened(&save("gomoku", "h8 h9", "size = '15x15'"));
        Rig::new(&format!("display.theme = '{theme}'"), start).drawing()
    };
    assert_ne!(under("dark").unwrap(), under("contrast").unwrap());
    assert_eq!(under("mono"), None);
}
