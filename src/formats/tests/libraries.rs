//! Writing RenLib's libraries, and the labels and marks that they hold.

use encoding_rs::Encoding;

use super::*;
use crate::referee::{Marking, Severity};
use crate::text::Language;

const HEADER: &[u8] = b"\xFFRenLib\xFF\x03\x00\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF";

/// h8 with a comment; then i9, marked and labelled; and h9 with a comment that has no title.
fn library(code_page: &'static Encoding, words: &str) -> Vec<u8> {
    let text = |text: String| {
        let mut bytes = code_page.encode(&text).0.into_owned();
        bytes.resize((bytes.len() + 1).next_multiple_of(2), 0);
        bytes
    };
    let [titled, untitled] = [format!("{words}\x08one\r\ntwo"), format!("\x08{words}")].map(text);
    [
        HEADER,
        b"\x78\x08",
        &titled,
        b"\x69\xD1\x00\x01a\x00\x68\x48",
        &untitled,
    ]
    .concat()
}

#[test]
fn a_library_is_written_back_byte_for_byte_even_by_way_of_a_save() {
    for (code_page, words) in [
        (BIG5, "黑棋必勝的開局"),
        (encoding_rs::GBK, "黑棋必胜的开局"),
        (WINDOWS_1252, "plain"),
    ] {
        let bytes = library(code_page, words);
        let document = open(&bytes).unwrap().document;
        let saved = open(save::write(&document)).unwrap().document;
        for document in [document, saved] {
            assert_eq!(
                write_for(&document, Format::Lib, Language::Thai).unwrap(),
                Written {
                    bytes: bytes.clone(),
                    notes: Vec::new()
                }
            );
        }
    }
}

#[test]
fn text_that_the_code_page_lacks_is_kept_with_a_note() {
    let mut document = open(library(BIG5, "黑棋必勝的開局")).unwrap().document;
    document
        .record
        .set_comment(NodeId::START, "ฝ่ายดำชนะ".to_owned());
    let written = write(&document, Format::Lib).unwrap();
    assert!(written.notes[0].in_english().contains("Big5"));
    assert_eq!(
        open(written.bytes).unwrap().document.record.tree(),
        document.record.tree()
    );
}

#[test]
fn even_the_shortest_comment_reads_back() {
    for (comment, reader) in ["White → e7", "黑必胜", "café 好", "café", "ดี"]
        .into_iter()
        .flat_map(|text| Language::ALL.map(|it| (text, it)))
    {
        let mut document = open("h8").unwrap().document;
        document
            .record
            .set_comment(NodeId::START, comment.to_owned());
        let bytes = write_for(&document, Format::Lib, reader).unwrap().bytes;
        let again = read(
            &bytes,
            &ReadOptions {
                reader,
                ..ReadOptions::default()
            },
        )
        .unwrap();
        assert_eq!(
            again.document.record.tree().comment(NodeId::START),
            Some(comment)
        );
    }
}

#[test]
fn a_library_holds_only_its_own_board() {
    let document = open("(;GM[4]SZ[20];B[aa])").unwrap().document;
    assert!(matches!(
        write(&document, Format::Lib),
        Err(WriteError::OnlySize(..))
    ));
}

fn any_marking() -> impl Strategy<Value = Marking> {
    let severity = prop::option::of(prop::sample::select(vec![
        Severity::Mistake,
        Severity::Blunder,
    ]));
    (r#"[a-c?*="'\]\\]{0,3}"#, any::<bool>(), severity).prop_map(|(label, is_marked, severity)| {
        Marking {
            label,
            is_marked,
            severity,
        }
    })
}

proptest! {
    #![proptest_config(proptest_config(100))]

    #[test]
    fn a_tree_with_its_markings_reads_back_from_every_format_that_holds_it(
        steps in prop::collection::vec((any::<Index>(), 0..226u8, any_marking(), "(\n?[a-z]{1,3}(\n[a-z]{1,3})?)?"), 0..40),
        has_long_comment in any::<bool>(),
    ) {
        let mut record = open("(;GM[4]RU[renju];B[hh])").unwrap().document.record;
        let mut nodes = vec![NodeId::START];
        for (parent, point, marking, comment) in steps {
            let mv = if point == 225 { crate::games::AnyMove::Pass } else { crate::games::Point::new(point / 15, point % 15).into() };
            if let Ok(added) = record.add_variation(*parent.get(&nodes), &[mv]) {
                record.set_marking(added[0], &marking);
                record.set_comment(added[0], comment);
                nodes.push(added[0]);
            }
        }
        // So much text makes a save use its `[tree]`.
        record.set_comment(NodeId::START, "x".repeat(600_000 * usize::from(has_long_comment)));
        for format in [Format::Save, Format::Sgf] {
            let again = open(write(&record.clone().into(), format).unwrap().bytes).unwrap();
            prop_assert!(again.document.record.tree() == record.tree(), "{format:?}");
        }
        // A library has no mark for a bad move, and its first line is its main one to the end.
        for &node in &nodes {
            record.set_marking(node, &Marking { severity: None, ..record.tree().marking(node).clone() });
        }
        record.promote(NodeId::START);
        let again = open(write(&record.clone().into(), Format::Lib).unwrap().bytes).unwrap();
        prop_assert!(again.document.record.tree() == record.tree());
    }
}

#[test]
fn a_game_that_goes_on_after_a_row_that_did_not_win_comes_back_whole() {
    for (played, rule) in [
        ("h8 e8 g8 k8 f8 a1 i8 a3 j8 a5 b2", Rule::Caro),
        ("h8 a1 j3 b1 l8 c1 n3 e1 h12 f1 l12 d1 c9", Rule::Standard),
    ] {
        let document = open(played).unwrap().document;
        let written = write_for(&document, Format::Lib, Language::English).unwrap();
        let library = open(written.bytes).unwrap();
        assert_eq!(moves(&library), played);
        assert_eq!(gomoku(&library).rule(), rule);
    }
}
