//! Contest records, Yixin-Board's saves, PlayOK's packed links, and single moves.

use base64::Engine;
use base64::engine::general_purpose::{STANDARD, URL_SAFE_NO_PAD};

use super::*;

const CONTEST: &str =
    "{[C5][红叶队][青山队][后手胜][2031.05.06 14:00 体育馆][省赛];B(H,8);W(g,9)MARK[1];B(j,10)}";

#[test]
fn a_contest_record_gives_its_players_result_and_moves() {
    let wide = CONTEST.replace(',', "，").replace(';', "；\r\n");
    for bytes in [
        CONTEST.as_bytes(),
        wide.as_bytes(),
        &GB18030.encode(CONTEST).0,
    ] {
        let opened = open(bytes).unwrap();
        let record = &opened.document.record;
        assert_eq!(
            (moves(&opened).as_str(), record.outcome()),
            ("h8 g9 j10", Some(Outcome::Win(Seat::Second)))
        );
        assert_eq!(record.names.0, ["红叶队", "青山队"]);
        assert_eq!(
            [&record.details.date, &record.details.event],
            ["2031-05-06", "省赛"]
        );
        assert!(opened.notes.is_empty());
    }
    assert_eq!(open(CONTEST.repeat(2)).unwrap().games_in_file, 2);
    assert_eq!(
        open(CONTEST.replace("C5", "C6")),
        Err(ReadError::OtherGame("C6".to_owned()))
    );
    for slip in [
        CONTEST.replace(";B(j", ";W(j"),
        CONTEST.replace("(j,10)", "(j)"),
    ] {
        let opened = open(slip).unwrap();
        assert_eq!((moves(&opened).as_str(), opened.notes.len()), ("h8 g9", 1));
    }
}

#[test]
fn a_yixin_save_counts_rows_from_the_top() {
    let opened = open("10\n12\n2\n0 11\n9 0\n").unwrap();
    assert_eq!(
        (moves(&opened), gomoku(&opened).size().to_string()),
        ("l10 a1".to_owned(), "10x12".to_owned())
    );
    assert_eq!(open("15\n15\n3\n7 7\n").unwrap().notes.len(), 1);
    assert_eq!(
        open("15\n15\n1\n7 7\n6 8\n"),
        Err(ReadError::unexpected(5, "6 8"))
    );
}

#[test]
fn playoks_packed_link_reads_like_its_text() {
    let text = "[Black \"a>>>\"]\n[White \"b???\"]\n\n1. h8 i9 2. j10 0-1";
    for packed in [
        STANDARD.encode(text),
        URL_SAFE_NO_PAD.encode(text),
        STANDARD.encode(text).replace('=', "%3D") + "#3",
    ] {
        assert_eq!(
            open(format!("https://example.org/p/?g=gm.{packed}")),
            open(text)
        );
    }
    assert_eq!(
        open("https://example.org/p/?g=gm.aGVsbG8"),
        Err(ReadError::NoMovesInLink)
    );
}

#[test]
fn a_single_move_is_a_game_unless_it_is_more_likely_a_name() {
    let is_game = |text| read_typed(text, &ReadOptions::default()).is_ok();
    assert_eq!(
        ["h8", "H8", "x20", "g1.", "game1"].map(is_game),
        [true, true, false, false, false]
    );
}
