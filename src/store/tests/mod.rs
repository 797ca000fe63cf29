mod analyses;
mod crashes;
mod queue;

use std::fs::{self, File};
use std::thread;
use std::time::{Duration, Instant, SystemTime};

use proptest::prelude::*;
use tempfile::TempDir;

use super::game_file::read_save;
use super::*;
use crate::document::Document;
use crate::document::{FileId, GameFolder};
use crate::formats::ReadOptions;
use crate::games::gomoku::Gomoku;
use crate::games::tictactoe::{Mark, TicTacToe};
use crate::games::{AnyGame, GameKind, History};
use crate::referee::{ByPlayer, Difficulty, Opponent, Participant, Record, Variant};
use crate::testing::{any_history, played, proptest_config};
use crate::text::ToPhrase;

const BLACK_WINS: &str = "h8 a1 i8 a2 j8 a3 k8 a4 l8";

fn new_store() -> (TempDir, Store) {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::at(folder.path());
    (folder, store)
}

fn against_medium(history: History<AnyGame>) -> Document {
    let computer = Participant::Computer(Opponent::Level(Difficulty::MEDIUM));
    let mut record = Record::of(&history, ByPlayer([Participant::Human, computer]));
    record.id = Some(new_identity().id);
    Document {
        is_live: true,
        ..record.into()
    }
}

fn gomoku(moves: &str) -> Document {
    against_medium(played(Gomoku::default().into(), moves))
}

/// The same game with other moves.
fn at(record: &Document, moves: &str) -> Document {
    let mut other = gomoku(moves);
    (other.record.id, other.file) = (record.record.id.clone(), record.file.clone());
    other
}

/// The moves of each game in a folder, sorted.
fn games_on(store: &Store, subfolder: GameFolder) -> Vec<String> {
    let moves = |file: GameFile| {
        read_save(&store.path(&file.id).unwrap())
            .unwrap()
            .record
            .move_names()
            .join(" ")
    };
    let mut games: Vec<_> = store
        .list(&[subfolder])
        .unwrap()
        .into_iter()
        .map(moves)
        .collect();
    games.sort();
    games
}

fn gomoku_wins(store: &Store) -> u32 {
    store
        .statistics()
        .unwrap()
        .tally(Variant::usual(GameKind::Gomoku), None, false)
        .won
}

fn age(path: impl AsRef<Path>) {
    let file = File::options().write(true).open(path).unwrap();
    file.set_modified(SystemTime::now() - Duration::from_secs(90))
        .unwrap();
}

#[test]
fn an_unused_store_is_empty_and_makes_no_folder() {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::at(folder.path().join("data"));
    assert_eq!(store.latest_autosave(), Ok(None));
    assert_eq!(store.list_games(), Ok(Vec::new()));
    assert_eq!(store.statistics(), Ok(Default::default()));
    assert!(!store.folder().unwrap().exists());
}

#[test]
fn continue_finds_the_game_played_last() {
    let (folder, store) = new_store();
    store.autosave(&gomoku("h8")).unwrap();
    age(folder.path().join("autosave/gomoku.toml"));
    let latest = against_medium(played(TicTacToe::new(Mark::X).into(), "b2"));
    store.autosave(&latest).unwrap();
    assert_eq!(store.latest_autosave(), Ok(Some(latest)));
}

#[test]
fn a_new_game_keeps_the_one_it_displaces_unless_that_has_no_moves() {
    let (_folder, store) = new_store();
    for moves in ["h8 i9", "", "a1"] {
        store.autosave(&gomoku(moves)).unwrap();
    }
    assert_eq!(games_on(&store, GameFolder::Saved), ["h8 i9"]);
    assert_eq!(games_on(&store, GameFolder::Autosave), ["a1"]);
}

#[test]
fn undo_replaces_the_slot_but_reopening_an_earlier_save_does_not() {
    let (_folder, store) = new_store();
    let mut game = gomoku("h8 i9 j10");
    store.autosave(&game).unwrap();
    game.turn.undone.extend(game.record.acts().pop());
    game.record.undo();
    store.autosave(&game).unwrap();
    store.autosave(&at(&game, "h8 i9 a1")).unwrap();
    assert!(games_on(&store, GameFolder::Saved).is_empty());
    store.autosave(&at(&game, "h8")).unwrap();
    assert_eq!(games_on(&store, GameFolder::Saved), ["h8 i9 a1"]);
}

#[test]
fn a_finished_game_leaves_its_slot_and_counts_once() {
    let (_folder, store) = new_store();
    let game = gomoku("h8 a1");
    let other_ending = BLACK_WINS.replace("l8", "g8");
    for moves in ["h8 a1", BLACK_WINS, BLACK_WINS, "h8 a1", &other_ending] {
        store.autosave(&at(&game, moves)).unwrap();
    }
    assert_eq!(store.latest_autosave(), Ok(None));
    assert_eq!(
        games_on(&store, GameFolder::Finished),
        [&other_ending, BLACK_WINS]
    );
    assert_eq!(gomoku_wins(&store), 1);
}

#[test]
fn copies_running_at_once_lose_no_game_and_no_result() {
    const COPIES: usize = 4;
    let (_folder, store) = new_store();
    let play = || {
        let (won, left) = (gomoku(BLACK_WINS), gomoku("a1 b2 c3"));
        for game in [won, left] {
            let names = game.record.move_names();
            for moves in 1..=names.len() {
                store
                    .autosave(&at(&game, &names[..moves].join(" ")))
                    .unwrap();
            }
        }
    };
    thread::scope(|scope| (0..COPIES).for_each(|_| drop(scope.spawn(play))));
    assert_eq!(gomoku_wins(&store) as usize, COPIES);
    assert_eq!(games_on(&store, GameFolder::Finished), [BLACK_WINS; COPIES]);
    let unfinished = [GameFolder::Saved, GameFolder::Autosave]
        .map(|subfolder| games_on(&store, subfolder))
        .concat();
    assert_eq!(
        unfinished
            .iter()
            .filter(|moves| *moves == "a1 b2 c3")
            .count(),
        COPIES
    );
}

#[test]
fn a_damaged_slot_is_reported_and_then_moved_aside_whole() {
    let (folder, store) = new_store();
    store.autosave(&gomoku("")).unwrap();
    let slot = folder.path().join("autosave/gomoku.toml");
    fs::write(&slot, "format = 99").unwrap();
    let message = store.latest_autosave().unwrap_err().in_english();
    assert!(message.contains("gomoku.toml"), "{message}");
    store.autosave(&gomoku("h8")).unwrap();
    let kept = fs::read(folder.path().join("saves/gomoku-unreadable.toml"));
    assert_eq!(kept.unwrap(), b"format = 99");
}

#[test]
fn saving_writes_the_games_own_file_unless_that_would_lose_a_move() {
    let (_folder, store) = new_store();
    let mut game = gomoku("h8 i9");
    let early = store.save_as(&game, " my 五子棋 v1.2 ", false).unwrap();
    assert!(early.path.ends_with("saves/my 五子棋 v1.2.toml"));
    store
        .save_as(&at(&game, "h8 i9 a1 a3"), "late", false)
        .unwrap();
    game.file = early.file.clone();
    assert_eq!(store.save(&at(&game, "h8 i9 c1")), Ok(early));
    let branch = store.save(&at(&game, "h8 o1")).unwrap();
    assert!(branch.path.ends_with("my 五子棋 v1.2-2.toml") && branch.notes.len() == 1);
    assert_eq!(store.save(&at(&game, "h8 o1")), Ok(branch));
    assert_eq!(
        games_on(&store, GameFolder::Saved),
        ["h8 i9 a1 a3", "h8 i9 c1", "h8 o1"]
    );
    let own = game.file.clone().unwrap();
    assert_eq!(
        store.save_as(&game, "my 五子棋 v1.2", false),
        Err(StoreError::HoldsMore(own))
    );
}

#[test]
fn a_continued_game_knows_its_file_even_after_a_rename() {
    let (_folder, store) = new_store();
    let game = gomoku("h8");
    store.autosave(&game).unwrap();
    let file = store.save_as(&game, "mine", false).unwrap().file.unwrap();
    let continued = || store.latest_autosave().unwrap().unwrap().file;
    assert_eq!(continued(), Some(file.clone()));
    let renamed = store.rename(&file, "ours").unwrap();
    assert_eq!(continued(), Some(renamed));
    store.autosave(&gomoku("a1")).unwrap();
    assert_eq!(
        games_on(&store, GameFolder::Saved),
        ["h8"],
        "no copy of what is saved"
    );
}

#[test]
fn renaming_keeps_the_format_and_replaces_nothing() {
    let (_folder, store) = new_store();
    let saved = |name: &str| FileId {
        subfolder: GameFolder::Saved,
        file_name: name.into(),
    };
    store.save_as(&gomoku("h8"), "a.sgf", false).unwrap();
    let taken = store.save_as(&gomoku("a1"), "b", false).unwrap().path;
    assert_eq!(store.rename(&saved("a.sgf"), "b"), Ok(saved("b.sgf")));
    store.autosave(&gomoku(BLACK_WINS)).unwrap();
    let finished = store.list(&[GameFolder::Finished]).unwrap().remove(0).id;
    assert_eq!(store.rename(&finished, "b"), Err(StoreError::Exists(taken)));
    assert_eq!(store.rename(&finished, "../b"), Err(StoreError::BadName));
    assert_eq!(
        store.rename(&finished, "won.psq"),
        Ok(saved("won.psq.toml"))
    );
    store.delete(&saved("won.psq.toml")).unwrap();
    assert_eq!(
        (store.list_games().unwrap().len(), gomoku_wins(&store)),
        (2, 1)
    );
}

#[test]
fn drafts_are_swept_but_never_one_that_may_still_be_written() {
    let (folder, store) = new_store();
    store.autosave(&gomoku("h8")).unwrap();
    let drafts = [
        "autosave/.inarow-a.tmp",
        ".inarow-old.tmp",
        ".inarow-new.tmp",
        "notes.tmp",
    ];
    let drafts = drafts.map(|name| folder.path().join(name));
    drafts
        .iter()
        .for_each(|draft| fs::write(draft, "form").unwrap());
    age(&drafts[1]);
    age(&drafts[3]);
    store.clean_up();
    remove_old_temp_files(folder.path());
    assert_eq!(
        drafts.map(|draft| draft.exists()),
        [false, false, true, true]
    );
}

#[test]
fn a_name_in_use_is_replaced_only_on_request() {
    let (_folder, store) = new_store();
    let (first, second) = (gomoku("h8"), gomoku("a1"));
    let path = store.save_as(&first, "mine", false).unwrap().path;
    assert_eq!(
        store.save_as(&first, "mine.toml", false).unwrap().path,
        path
    );
    assert_eq!(
        store.save_as(&second, "mine", false),
        Err(StoreError::Exists(path))
    );
    assert_eq!(games_on(&store, GameFolder::Saved), ["h8"]);
    store.save_as(&second, "mine", true).unwrap();
    assert_eq!(games_on(&store, GameFolder::Saved), ["a1"]);
}

#[test]
fn neither_a_name_nor_an_id_leaves_the_saves_folder() {
    let (folder, store) = new_store();
    let mut game = gomoku("h8");
    for name in [
        "", " ", "..", "../up", "/root", "a/b", "a\\b", "C:x", ".hidden", "a\x1bb",
    ] {
        assert_eq!(
            store.save_as(&game, name, true),
            Err(StoreError::BadName),
            "{name}"
        );
    }
    game.record.id = Some("/../../up".to_owned());
    assert_eq!(
        store.save(&game).unwrap().path,
        folder.path().join("saves/gomoku-up.toml")
    );
}

#[test]
fn exports_are_listed_newest_first_and_read_back() {
    let (folder, store) = new_store();
    let game = gomoku("h8 i9");
    age(store.save_as(&game, "old", false).unwrap().path);
    let exported = store.save_as(&game, "new.sgf", false).unwrap().path;
    fs::write(folder.path().join("saves/notes.md"), "").unwrap();
    fs::create_dir(folder.path().join("saves/folder.toml")).unwrap();
    let names: Vec<_> = store
        .list_games()
        .unwrap()
        .into_iter()
        .map(|file| file.name())
        .collect();
    assert_eq!(names, ["new.sgf", "old"]);
    let opened = read_game(&exported, &ReadOptions::default()).unwrap();
    assert_eq!(opened.document.record.moves(), game.record.moves());
}

#[test]
fn an_unusable_data_folder_gives_a_message() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let message = Store::at(file.path())
        .autosave(&gomoku("h8"))
        .unwrap_err()
        .in_english();
    assert!(
        message.ends_with("a file stands where a folder should be."),
        "{message}"
    );
    assert_eq!(
        Store { folder: None }.save(&gomoku("")),
        Err(StoreError::NoHome)
    );
}

#[test]
fn journals_of_format_1_are_read_and_damage_costs_one_line() {
    let (folder, store) = new_store();
    let sample = |name: &str| {
        let path = format!(
            "{}/tests/fixtures/store/{name}-v1.jsonl",
            env!("CARGO_MANIFEST_DIR")
        );
        let damaged = [
            b"\xFF\0junk\n",
            &fs::read(path).unwrap()[..],
            b"{\"format\":1,\"id\":\"cut",
        ];
        fs::write(
            folder.path().join(format!("{name}.jsonl")),
            damaged.concat(),
        )
        .unwrap();
    };
    sample("results");
    store.autosave(&gomoku(BLACK_WINS)).unwrap();
    let statistics = store.statistics().unwrap();
    assert_eq!(gomoku_wins(&store), 2);
    assert_eq!(
        statistics
            .tally(Variant::usual(GameKind::Gomoku), None, true)
            .lost,
        1
    );
    assert_eq!(
        statistics
            .tally(
                Variant::usual(GameKind::TicTacToe),
                Some(Difficulty::EXPERT),
                false
            )
            .drawn,
        1
    );

    sample("puzzles");
    store.record_puzzle("new", true).unwrap();
    let progress = store.puzzle_progress().unwrap();
    assert!(progress.is_solved("6d1f0c42a9b37e15") && progress.is_solved("new"));
    assert!(progress.was_tried("e07b55d1c8204f6a") && !progress.is_solved("e07b55d1c8204f6a"));
    assert!(!progress.was_tried("cut"));
}

#[test]
#[ignore = "a benchmark: run it with --release --ignored --nocapture"]
fn benchmark_ten_thousand_finished_games() {
    const GAMES: u32 = 10_000;
    fn timed<T>(what: &str, work: impl FnOnce() -> T) -> T {
        let started = Instant::now();
        let result = work();
        println!("{what}: {:.2?}", started.elapsed());
        result
    }
    let (_folder, store) = new_store();
    timed("finishing them all", || {
        (0..GAMES).for_each(|_| store.autosave(&gomoku(BLACK_WINS)).unwrap())
    });
    let game = gomoku("h8");
    store.autosave(&game).unwrap();
    timed("autosave", || store.autosave(&at(&game, "h8 i9")).unwrap());
    assert!(timed("latest_autosave", || store.latest_autosave().unwrap()).is_some());
    assert_eq!(timed("statistics", || gomoku_wins(&store)), GAMES);
    assert_eq!(
        timed("list_games", || store.list_games().unwrap()).len(),
        GAMES as usize + 1
    );
}

proptest! {
    #![proptest_config(proptest_config(40))]

    #[test]
    fn every_save_loads_to_the_same_game(history in any_history()) {
        let (_folder, store) = new_store();
        let mut record = against_medium(history);
let SavedFile { path, file, .. } = store.save(&record).unwrap();
(record.file, record.is_live) = (file, false);
        prop_assert_eq!(store.open_path(&path, &ReadOptions::default()).unwrap().document, record);
    }
}
