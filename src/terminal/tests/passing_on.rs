//! Saving and exporting under a name or a path that is typed.

use std::fs;

use super::study::{board, record};
use crate::formats::ReadOptions;
use crate::store::read_game;

#[test]
fn the_extension_chooses_what_is_written_at_any_path() {
    let mut rig = board("h8 i9 j10");
    let folder = rig.folder.path().to_owned();
    rig.press("u");
    for name in ["a.png", "b.lib", "c"] {
        rig.press("S")
            .paste(folder.join(name).to_str().unwrap())
            .press("Enter");
    }
    rig.choose("Export this position")
        .paste(folder.join("d.txt").to_str().unwrap())
        .press("Enter");
    assert!(
        fs::read(folder.join("a.png"))
            .unwrap()
            .starts_with(b"\x89PNG")
    );
    for (name, stones) in [("b.lib", 3), ("c.toml", 3), ("d.txt", 2)] {
        let opened = read_game(&folder.join(name), &ReadOptions::default()).unwrap();
        let position = opened.document.record.position_for(None);
        assert_eq!(
            position.as_gomoku().unwrap().stones().count(),
            stones,
            "{name}"
        );
    }
    rig.press("S mine.png Enter").shows("mine.png");
    assert!(!rig.text().contains("mine.png.toml"));
}

#[test]
fn a_mistake_keeps_the_typed_text_for_correction() {
    let mut rig = board("h8 i9 j10");
    rig.press("S mine.jpg Enter")
        .shows("mine.jpg_")
        .shows("cannot write such a file");
    rig.press("Left Left Backspace Right Backspace sv Home my- Enter")
        .shows("my-mine.svg");
    rig.press("u S my-mine.svg Enter")
        .shows("Replace")
        .press("n S")
        .shows("my-mine.svg_");
}

#[test]
fn a_copied_diagram_pastes_back() {
    let mut rig = board("h8 i9 j10");
    let copied = rig.choose("Copy as a diagram").clipboard.clone();
    let before = record(&rig).position_for(None);
    let after = record(rig.paste(&copied)).position_for(None);
    assert!(record(&rig).moves().is_empty());
    assert!(
        before
            .as_gomoku()
            .unwrap()
            .stones()
            .eq(after.as_gomoku().unwrap().stones())
    );
}
