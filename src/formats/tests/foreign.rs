//! Other programs' files, as they really are.

use encoding_rs::{GB18030, WINDOWS_874, WINDOWS_1251, WINDOWS_1252};

use super::{gomoku, moves, open};
use crate::formats::{Format, Opened, ReadError, ReadOptions, read, read_limited, save, write};
use crate::games::gomoku::Rule;
use crate::games::{Outcome, Seat};
use crate::referee::{Cause, NodeId, Player};
use crate::text::{Phrase, ToPhrase};

const FIRST: Option<Outcome> = Some(Outcome::Win(Seat::First));
const SECOND: Option<Outcome> = Some(Outcome::Win(Seat::Second));
const DRAW: Option<Outcome> = Some(Outcome::Draw);

pub(super) const LINK: &str = "https://www.gomocalc.com/#/h8i9j10";
pub(super) const PLAYOK: &str =
    "[Event \"?\"]\n[Date \"2026.03.14\"]\n[Black \"ann\"]\n[White \"bo\"]\n[Result \"1-0\"]
[GameType \"61,15\"]\n\n1. b2 c4 2. d2 black 3. e5 f3 4. d5 1-0\n";
pub(super) const SGF_TREE: &str =
    "(;GM[4]SZ[15]RU[Renju]PB[Ann]PW[Bo]RE[W+T]DT[2020-01-01]EV[Cup]GC[Round 1]C[Start]
;B[hh]C[one \\\nline];W[ig](;B[];W[jf])(;B[gg]C[or this](;W[ii])(;W[ff])))";
pub(super) const RIF: &str = r#"<?xml version="1.0" encoding="UTF-8"?><database>
<rules><rule id="1" name="RIF"/><rule id="7" name="Gomoku - Swap 2"/></rules>
<players><player id="1" name="Ann" surname="O&apos;Neil"/><player id="2" name="Bo" surname="Määttä"/>
<player id="3" name="Cy" surname="Li"/></players>
<tournaments><tournament id="5" name="Cup" start="2020-01-01"/></tournaments><games>
<game id="1" rule="1" tournament="5" black="1" white="2" bresult="0.5"><move>h8 i9 j10 g7</move></game>
<game id="2" rule="7" tournament="5" black="2" white="3" bresult="0"><move>a1 b2</move><info>On time</info></game>
</games></database>"#;
/// Black's h8 makes two open threes.
const FOUL: &str = "f8 a1 g8 a3 h9 a5 h10 a7 h8";

/// h8, then i9 with j10 or g7, or else h9. The root has a comment in GBK, and g7 has a label.
pub(super) fn library() -> Vec<u8> {
    let header = b"\xFFRenLib\xFF\x03\x04\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF";
    let comment = GB18030.encode("花月\u{8}黑棋必胜的开局\0").0;
    let moves = b"\x78\x00\x69\x80\x5A\xC0\x87\x41\x00\x01A\x00\x68\x40";
    [header, &b"\x00\x08"[..], &comment, moves].concat()
}

fn notes(opened: &Opened) -> String {
    Phrase::list(&opened.notes, " ").in_english()
}

fn game(text: &str, game: usize) -> Opened {
    read(
        text.as_bytes(),
        &ReadOptions {
            game,
            ..ReadOptions::default()
        },
    )
    .unwrap()
}

#[test]
fn moves_and_results_are_read_from_anywhere() {
    for (text, played, result) in [
        (LINK, "h8 i9 j10", None),
        ("https://www.playok.com/p/?g=gm+h8i9j10", "h8 i9 j10", None),
        ("h8_i9_j10", "h8 i9 j10", None),
        ("1. h8 i9 2. j10 g7 1/2-1/2", "h8 i9 j10 g7", DRAW),
        ("(;GM[4]RE[B+R];B[hh];W[aa])", "h8 a15", FIRST),
        ("(;GM[4];B[hh];W[tt];B[];W[aa])", "h8 pass pass a15", None),
        (RIF, "h8 i9 j10 g7", DRAW),
    ] {
        let opened = open(text).unwrap();
        assert_eq!(
            (moves(&opened).as_str(), opened.document.record.outcome()),
            (played, result),
            "{text}"
        );
    }
    assert_eq!(
        open("https://www.playok.com/p/?g=gm123456.txt"),
        Err(ReadError::NoMovesInLink)
    );
}

#[test]
fn playok_names_seats_and_the_last_stone_tells_their_colours() {
    let opened = open(PLAYOK).unwrap();
    assert_eq!(moves(&opened), "b2 c4 d2 e5 f3 d5");
    assert_eq!(opened.document.record.names.0, ["bo", "ann"]);
    assert_eq!(opened.document.record.outcome(), SECOND);
    assert_eq!(opened.document.record.details.date, "2026-03-14");
}

#[test]
fn a_psq_result_names_whoever_moved_first_after_the_opening() {
    for (times, last_line, result) in [
        ([0, 5, 5], "2,Freestyle", FIRST),
        ([0, 0, 5], "1,Freestyle", FIRST),
        // The side to move does not win off the board, so this opening was misjudged.
        ([0, 0, 5], "2,Freestyle", None),
        ([0, 5, 5], "0,Freestyle", DRAW),
        ([0, 0, 0], "0,Freestyle", None),
    ] {
        let [a, b, c] = times;
        let text = format!(
            "Piskvorky 15x15, 11:11, 0\n8,8,{a}\n1,1,{b}\n9,8,{c}\na.zip\nb.zip\n-1\n{last_line}"
        );
        assert_eq!(
            open(&text).unwrap().document.record.outcome(),
            result,
            "{text}"
        );
    }
}

#[test]
fn gomocup_names_black_first_however_long_the_opening_is() {
    for times in [[0, 5, 5], [0, 0, 5]] {
        let [a, b, c] = times;
        let text = format!(
            "Piskvorky 15x15, 11:11, 0\n8,8,{a}\n1,1,{b}\n9,8,{c}\na.zip\nb.zip\n-1\n0,Freestyle"
        );
        assert_eq!(
            open(text).unwrap().document.record.names.0,
            ["a.zip", "b.zip"]
        );
    }
}

#[test]
fn psq_names_are_in_seat_order_and_mark_people() {
    let opened = open("Piskvorky 20x20, 7:0, 1\n10,10,0\npbrain-b.exe\nhomo-game = 1\n0").unwrap();
    assert_eq!(opened.document.record.names.0, ["game = 1", "pbrain-b.exe"]);
    let text = write(&opened.document.record.clone().into(), Format::Psq)
        .unwrap()
        .text();
    assert!(text.starts_with("Piskvorky 20x20, 0:0, 0") && text.contains("homo-game = 1"));
    assert_eq!(
        open(text).unwrap().document.record.names,
        opened.document.record.names
    );
}

#[test]
fn lines_are_games_or_one_wrapped_game_and_a_guess_is_said() {
    for (text, games, first, is_guess) in [
        ("h8i9j10\nd4e5f4", 2, "h8 i9 j10", true),
        ("h8i9j10\nh8h9g7", 2, "h8 i9 j10", false),
        ("h8 i9 j10\ng7 i8 h9\nh7", 1, "h8 i9 j10 g7 i8 h9 h7", false),
        ("1. h8 i9 1-0\n1. a1 b2 0-1", 2, "h8 i9", false),
    ] {
        let opened = open(text).unwrap();
        assert_eq!(
            (opened.games_in_file, moves(&opened).as_str()),
            (games, first)
        );
        assert_eq!(notes(&opened).contains("If they are"), is_guess, "{text}");
    }
}

#[test]
fn an_sgf_keeps_its_details_through_a_save_and_an_export() {
    let record = open(SGF_TREE).unwrap().document.record;
    let tree = record.tree();
    assert_eq!(
        (tree.moves(), tree.comment(tree.main_nodes()[0])),
        (7, Some("one line"))
    );
    assert_eq!(record.stated.unwrap().cause, Some(Cause::Time));
    assert_eq!(record.details.about, "Round 1");
    let saved = save::read(&save::write(&record.clone().into())).unwrap();
    assert_eq!(
        open(write(&saved, Format::Sgf).unwrap().text())
            .unwrap()
            .document
            .record,
        record
    );
    let plain = open("(;GM[4]EV[Cup];B[hh])").unwrap().document.record;
    let lost = write(&plain.clone().into(), Format::Psq).unwrap().notes;
    assert!(Phrase::list(&lost, " ").in_english().contains("the event"));
}

#[test]
fn a_rule_that_we_lack_is_named() {
    assert!(notes(&open("(;GM[4]RU[Pente];B[hh])").unwrap()).contains("Pente"));
}

#[test]
fn names_are_read_in_their_code_pages() {
    for (encoding, name) in [
        (WINDOWS_1252, "Määttänen"),
        (WINDOWS_874, "สมชาย ใจดี"),
        (WINDOWS_1251, "Владимир Сушков"),
    ] {
        let opened = open(encoding.encode(&format!("(;GM[4]PB[{name}];B[hh])")).0).unwrap();
        assert_eq!(opened.document.record.names[Player::Opener], name);
    }
}

#[test]
fn a_final_foul_is_whites_win_and_stays_at_the_end_of_a_variation() {
    let renju = ReadOptions {
        rule: Some(Rule::Renju),
        ..ReadOptions::default()
    };
    let record = read(FOUL.as_bytes(), &renju).unwrap().document.record;
    assert_eq!((record.outcome(), record.tree().moves()), (SECOND, 8));
    assert_eq!(record.stated.unwrap().cause, Some(Cause::Foul));

    let trap = "(;GM[4]RU[Renju];B[fh];W[ao];B[gh];W[am];B[hg];W[ak];B[hf];W[ai](;B[oo])(;B[hh]C[x];W[aa]))";
    let mut record = open(trap).unwrap().document.record;
    assert_eq!(record.tree().moves(), 11);
    assert_eq!(
        save::read(&save::write(&record.clone().into())).unwrap(),
        record.clone().into()
    );
    record.promote(record.tree().lines()[1].nodes[0]);
    assert_eq!((record.moves().len(), record.tree().moves()), (8, 11));
}

#[test]
fn a_library_gives_its_tree_comments_and_labels() {
    let opened = open(library()).unwrap();
    let tree = opened.document.record.tree();
    assert_eq!(
        (moves(&opened).as_str(), tree.moves(), tree.lines().len()),
        ("h8 i9 j10", 5, 3)
    );
    assert_eq!(tree.comment(NodeId::START), Some("花月\n黑棋必胜的开局"));
    assert_eq!(tree.marking(tree.lines()[2].nodes[0]).label, "A");
    assert!(opened.notes.is_empty());
    assert!(notes(&open(&library()[..library().len() - 2]).unwrap()).contains("breaks off"));
}

#[test]
fn a_library_that_plays_on_after_a_foul_is_one_of_gomoku() {
    let rule_of = |points: &[u8]| {
        let mut bytes = library()[..20].to_vec();
        bytes.extend(points.iter().flat_map(|&point| [point, 0]));
        let opened = open(bytes).unwrap();
        (gomoku(&opened).rule(), opened.document.record.moves().len())
    };
    let points = [0x76, 0x01, 0x77, 0x03, 0x68, 0x05, 0x58, 0x07, 0x78, 0x09];
    assert_eq!(rule_of(&points[..9]), (Rule::Renju, 8));
    assert_eq!(rule_of(&points), (Rule::Standard, 10));
}

#[test]
fn a_library_of_renju_keeps_the_few_lines_that_go_on_after_a_foul() {
    const HAS_SIBLING: u8 = 0x80;
    const IS_LEAF: u8 = 0x40;
    let mut bytes = library()[..20].to_vec();
    // One line goes on after h8, a double three. Twenty others play elsewhere.
    bytes.extend(
        [0x76, 0x01, 0x77, 0x03, 0x68, 0x05, 0x58, 0x07]
            .map(|point| [point, 0])
            .concat(),
    );
    bytes.extend(
        (0xC1..=0xCA)
            .chain(0xE1..=0xEA)
            .flat_map(|point| [point, HAS_SIBLING | IS_LEAF]),
    );
    bytes.extend([0x78, 0, 0x09, IS_LEAF]);
    let opened = open(bytes).unwrap();
    assert_eq!(
        (
            gomoku(&opened).rule(),
            opened.document.record.tree().moves()
        ),
        (Rule::Renju, 30)
    );
}

#[test]
fn lines_that_are_legal_only_as_separate_games_are_separate_games() {
    let text = "e5f6g7h8\ne6f5g4\ne5d6\n";
    assert_eq!(game(text, 0).games_in_file, 3);
    assert_eq!(
        [0, 1, 2].map(|number| moves(&game(text, number))),
        ["e5 f6 g7 h8", "e6 f5 g4", "e5 d6"]
    );
}

#[test]
fn a_rule_in_a_games_name_is_its_rule() {
    let opened = game(
        "(;GM[4]GN[ann-bo : RIF rule]SZ[15];B[fh];W[aa];B[gh];W[ac];B[hf];W[ae];B[hg];W[ag];B[hh])",
        0,
    );
    assert_eq!(
        (gomoku(&opened).rule(), opened.document.record.outcome()),
        (Rule::Renju, SECOND)
    );
}

#[test]
fn each_exercise_of_a_book_is_a_problem_of_its_own() {
    let book = "(;GM[4]SZ[15]C[Book](;AB[hh]AW[aa]PL[B];B[hk])(;AB[cc][dd]AW[oa][oc]PL[B];B[ff]))";
    let second = game(book, 1);
    assert_eq!(
        (
            second.games_in_file,
            second.is_problem,
            moves(&second).as_str()
        ),
        (2, true, "f10")
    );
    assert_eq!(
        gomoku(&second)
            .setup()
            .stones(crate::games::gomoku::Stone::Black)
            .len(),
        2
    );
}

#[test]
fn the_moves_that_took_no_time_at_the_start_of_a_psq_were_prescribed() {
    let opened = game(
        "Piskvorky 15x15, 11:11, 0\n8,8,0\n9,9,0\n7,9,0\n6,6,125\n5,5,0\n",
        0,
    );
    assert_eq!(opened.document.record.opening_length(), 3);
    assert_eq!(
        save::read(&save::write(&opened.document.record.clone().into()))
            .unwrap()
            .record
            .opening_length(),
        3
    );
}

/// If each comment copied those before it, this would take minutes.
#[test]
fn very_many_comments_on_one_node_are_all_read() {
    let comments = String::from_iter((0..200_000).map(|number| format!("C[note {number}]")));
    let opened = game(&format!("(;GM[4]{comments};B[hh])"), 0);
    assert_eq!(
        opened
            .document
            .record
            .tree()
            .comment(NodeId::START)
            .unwrap()
            .lines()
            .count(),
        200_000
    );
}

#[test]
fn a_database_is_listed_searched_and_opened_by_game() {
    let options = ReadOptions {
        lists: true,
        ..ReadOptions::default()
    };
    let catalogue = read(RIF.as_bytes(), &options).unwrap().catalogue.unwrap();
    for (search, found) in [
        ("bo", &[0, 1][..]),
        ("o'neil", &[0]),
        ("li MÄÄ", &[1]),
        ("dee", &[]),
    ] {
        assert_eq!(catalogue.search(search), found, "{search}");
    }
    let second = game(RIF, 1);
    assert_eq!(
        (gomoku(&second).rule(), second.document.record.outcome()),
        (Rule::Standard, SECOND)
    );
    assert_eq!(second.document.record.names.0, ["Bo Määttä", "Cy Li"]);
    assert_eq!(
        crate::store::Store::at("")
            .open_listed(&catalogue, 1)
            .unwrap()
            .document
            .record,
        second.document.record
    );
}

#[test]
fn each_kind_of_file_has_its_limit_and_is_refused_unread() {
    for (head, megabytes) in [
        (library(), 256),
        (RIF.into(), 256),
        (SGF_TREE.into(), 256),
        (super::PSQ.into(), 16),
    ] {
        let limit: usize = megabytes << 20;
        let take = |length| {
            read_limited(&head[..], Some(length as u64))
                .unwrap()
                .map(drop)
        };
        assert_eq!(
            (take(limit), take(limit + 1)),
            (Ok(()), Err(ReadError::TooLarge(limit)))
        );
    }
}
