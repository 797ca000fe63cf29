//! Each folder of `src/` imports only from the layers above it, and leaves alone what is not its job.

use std::path::{Path, PathBuf};

const DISK: &[&str] = &["std::fs", "fs::", "File::", "tempfile"];
const TERMINAL: &[&str] = &[
    "ratatui",
    "crossterm",
    "println!",
    "print!",
    "io::stdout",
    "io::stderr",
    "io::stdin",
];
const THREADS: &[&str] = &["thread::", "mpsc"];
const CLOCK: &[&str] = &[
    "Instant",
    "SystemTime",
    "chrono",
    "rand::rng",
    "rand::random",
];
const CHANGING_THE_APP: &[&str] = &["&mut App", "&mut Session"];

/// The game's screen is the same for a local and a remote game.
const WHICH_SOURCE: &[&str] = &[".room()", "RoomView"];

/// A client reaches a room only through messages.
const LOBBY_STATE: &[&str] = &["Lobby::", "StoredRoom", "StoredGroup", "Dealer"];

/// A front end is given views, which hold no hidden card.
const SECRETS: &[&str] = &["secret_history"];

/// Top to bottom, each with what it must never touch.
const LAYERS: [(&str, &[&[&str]]); 22] = [
    ("text", &[DISK, TERMINAL]),
    ("games", &[DISK, TERMINAL, THREADS, CLOCK]),
    ("keys", &[DISK, TERMINAL, THREADS, CLOCK]),
    ("referee", &[DISK, TERMINAL, THREADS, CLOCK]),
    ("document", &[DISK, TERMINAL, THREADS, CLOCK]),
    ("ai", &[DISK, TERMINAL]),
    ("coach", &[DISK, TERMINAL]),
    ("formats", &[DISK, TERMINAL]),
    ("explorer", &[DISK, TERMINAL, THREADS, CLOCK, SECRETS]),
    ("group", &[DISK, TERMINAL, THREADS, CLOCK, SECRETS]),
    ("store", &[TERMINAL]),
    ("players", &[TERMINAL, SECRETS]),
    ("arena", &[TERMINAL, SECRETS]),
    ("classroom", &[TERMINAL]),
    ("lobby", &[DISK, TERMINAL, THREADS, CLOCK, SECRETS]),
    ("app", &[DISK, TERMINAL, THREADS, SECRETS, LOBBY_STATE]),
    ("runtime", &[TERMINAL, SECRETS, LOBBY_STATE]),
    (
        "ui",
        &[DISK, THREADS, CHANGING_THE_APP, SECRETS, WHICH_SOURCE],
    ),
    ("terminal", &[SECRETS, LOBBY_STATE]),
    (
        "web",
        &[DISK, TERMINAL, THREADS, CLOCK, SECRETS, LOBBY_STATE],
    ),
    ("server", &[SECRETS]),
    ("cli", &[]),
];

fn source_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

/// Every file but the tests.
fn sources(folder: &Path) -> Vec<PathBuf> {
    let entries = folder
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let product = entries.filter(|path| {
        !path
            .file_stem()
            .unwrap()
            .to_string_lossy()
            .ends_with("tests")
    });
    product
        .flat_map(|path| {
            if path.is_dir() {
                sources(&path)
            } else {
                vec![path]
            }
        })
        .collect()
}

fn breaches(layer: usize, source: &str) -> Vec<String> {
    let product = source
        .split("#[cfg(test)]\nmod tests {")
        .next()
        .unwrap_or_default();
    let code: String = product
        .lines()
        .filter(|line| !line.trim_start().starts_with("//"))
        .collect();
    let lower = LAYERS[layer + 1..].iter().flat_map(|(name, _)| {
        [
            format!("crate::{name}::"),
            format!("crate::{name};"),
            format!("super::super::{name}"),
        ]
    });
    let forbidden = LAYERS[layer]
        .1
        .iter()
        .copied()
        .flatten()
        .map(|word| word.to_string());
    // A grouped import would hide the layer's name from this search.
    let unseen = ["use crate::{".to_owned()];
    lower
        .chain(forbidden)
        .chain(unseen)
        .filter(|word| code.contains(word))
        .collect()
}

#[test]
fn no_layer_reaches_down_or_out() {
    for (layer, (name, _)) in LAYERS.iter().enumerate() {
        for file in sources(&source_folder().join(name)) {
            let found = breaches(
                layer,
                &std::fs::read_to_string(&file).unwrap().replace('\r', ""),
            );
            assert!(found.is_empty(), "{} uses {found:?}", file.display());
        }
    }
}

#[test]
fn every_folder_is_a_layer() {
    for entry in source_folder()
        .read_dir()
        .unwrap()
        .map(Result::unwrap)
        .filter(|entry| entry.path().is_dir())
    {
        assert!(
            LAYERS.iter().any(|(name, _)| entry.file_name() == *name),
            "{:?}",
            entry.path()
        );
    }
}

#[test]
fn a_breach_is_noticed() {
    assert_eq!(
        breaches(1, "use crate::ui::View;\nuse std::time::Instant;"),
        ["crate::ui::", "Instant"]
    );
}
