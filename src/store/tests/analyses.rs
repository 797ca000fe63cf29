//! An analysis keeps one file, and never replaces what somebody else wrote there.

use std::fs;

use super::{gomoku, new_store};
use crate::document::Document;
use crate::document::FileId;
use crate::games::{AnyMove, Point};
use crate::referee::NodeId;
use crate::store::{AnalysisFile, Store};
use crate::text::ToPhrase;

/// An analysis board.
struct Board<'a> {
    store: &'a Store,
    record: Document,
    file: Option<AnalysisFile>,
}

impl<'a> Board<'a> {
    fn saved_as(store: &'a Store, name: &str) -> Self {
        let (mut record, mut file) = (gomoku("h8 i9"), None);
        record.is_analysis = true;
        store
            .save_analysis_as(&record, &mut file, name, false)
            .unwrap();
        Self {
            store,
            record,
            file,
        }
    }

    fn open(store: &'a Store, id: &FileId) -> Self {
        let record = store.open(id, &Default::default()).unwrap().document;
        Self {
            store,
            file: AnalysisFile::of(&record),
            record,
        }
    }

    fn id(&self) -> FileId {
        self.file.clone().unwrap().id
    }

    /// Gives what the player is told.
    fn comment(&mut self, text: &str) -> String {
        self.record
            .record
            .set_comment(NodeId::START, text.to_owned());
        let saved = self
            .store
            .autosave_analysis(&self.record, &mut self.file)
            .unwrap();
        saved.notes.iter().map(|note| note.in_english()).collect()
    }
}

/// Each file's name and first comment, sorted.
fn comments(store: &Store) -> Vec<String> {
    let describe = |file: &crate::store::GameFile| {
        let record = Board::open(store, &file.id).record;
        format!(
            "{}: {}",
            file.name(),
            record
                .record
                .tree()
                .comment(NodeId::START)
                .unwrap_or_default()
        )
    };
    let mut found = Vec::from_iter(store.list_games().unwrap().iter().map(describe));
    found.sort();
    found
}

#[test]
fn two_windows_on_one_analysis_both_keep_their_work() {
    let (_folder, store) = new_store();
    let mut first = Board::saved_as(&store, "club");
    let mut second = Board::open(&store, &first.id());
    assert_eq!(first.comment("one"), "");
    assert!(
        second
            .comment("two")
            .contains("Your work goes on in club-2.toml")
    );
    assert_eq!(first.comment("one more") + &second.comment("two more"), "");
    assert_eq!(comments(&store), ["club-2: two more", "club: one more"]);
}

#[test]
fn an_edit_in_another_program_is_not_overwritten() {
    let (_folder, store) = new_store();
    let mut board = Board::saved_as(&store, "club");
    board.comment("ours");
    let path = store.path(&board.id()).unwrap();
    fs::write(
        &path,
        fs::read_to_string(&path).unwrap().replace("ours", "theirs"),
    )
    .unwrap();
    board.comment("ours again");
    assert_eq!(comments(&store), ["club-2: ours again", "club: theirs"]);
}

#[test]
fn an_sgf_goes_on_being_the_boards_own_file() {
    let (_folder, store) = new_store();
    let mut board = Board::saved_as(&store, "mine.sgf");
    board.comment("one");
    let mut reopened = Board::open(&store, &board.id());
    reopened.comment("two");
    store
        .save_analysis(&reopened.record, &mut reopened.file)
        .unwrap();
    assert_eq!(comments(&store), ["mine.sgf: two"]);
}

#[test]
fn a_large_analysis_stays_in_one_file() {
    let (_folder, store) = new_store();
    let mut board = Board::saved_as(&store, "big");
    let points = || (0..135).map(|index| AnyMove::from(Point::new(index / 15, index % 15)));
    for (first, second) in points().flat_map(|first| points().map(move |second| (first, second))) {
        let _ = board
            .record
            .record
            .add_variation(NodeId::START, &[first, second]);
    }
    assert!(board.record.record.tree().moves() > 17_000);
    for text in ["one", "two"] {
        board.comment(text);
        let reopened = Board::open(&store, &board.id());
        assert!(reopened.record.record.tree() == board.record.record.tree());
        board = reopened;
    }
    assert_eq!(comments(&store), ["big: two"]);
}
