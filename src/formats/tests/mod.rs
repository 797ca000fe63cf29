mod damage;
mod diagrams;
mod foreign;
mod libraries;
mod records;

use encoding_rs::{BIG5, GB18030, WINDOWS_1252};
use proptest::prelude::*;
use proptest::sample::Index;

use self::damage::damaged;
use super::*;
use crate::document::Document;
use crate::games::Game;
use crate::games::gomoku::{Gomoku, Rule, Stone};
use crate::games::{Outcome, Seat};
use crate::referee::Record;
use crate::referee::{ByPlayer, Ending, NodeId, Participant, Player};
use crate::testing::{any_history, proptest_config};
use crate::text::{Phrase, ToPhrase, tr};

const SAVES: [&str; 3] = [
    include_str!("../../../tests/fixtures/saves/format-1-bingo.toml"),
    include_str!("../../../tests/fixtures/saves/format-1-tictactoe.toml"),
    include_str!("../../../tests/fixtures/saves/format-1-gomoku.toml"),
];
const TREE: &str = include_str!("../../../tests/fixtures/saves/format-2-gomoku.toml");
const SWAP2: &str = include_str!("../../../tests/fixtures/saves/format-2-swap2.toml");
const PSQ: &str = "Piskvorky 15x10, 11:11, 0\r\n8,8,0\r\n\r\n9,1,35\r\nann.zip\r\nbo.exe\r\n-1\r\n";
const SGF: &str =
    "(;GM[1]5A[gg][hh]PB[Ann]AB[aa:ab]AW[ca];W[hh]C[a \\] b](;;B[ig]W[ii])(;B[aa]))--";
/// Black's eleventh move makes six in a row, and White's next makes five.
const OVERLINE: &str = "a1a9 b1b9 c1c9 e1d9 f1o15 d1e9";

fn open(bytes: impl AsRef<[u8]>) -> Result<Opened, ReadError> {
    read(bytes.as_ref(), &ReadOptions::default())
}

fn moves(opened: &Opened) -> String {
    opened.document.record.move_names().join(" ")
}

fn gomoku(opened: &Opened) -> &Gomoku {
    opened
        .document
        .record
        .secret_history()
        .position()
        .as_gomoku()
        .unwrap()
}

#[test]
fn the_samples_of_format_1_read_and_are_written_again_as_format_2() {
    for (text, played) in SAVES.into_iter().zip(["1 2 3 4", "b2 a3 c1", "f5 g6 f4"]) {
        let opened = open(text).unwrap();
        assert_eq!(moves(&opened), played);
        assert_eq!(
            save::write(&opened.document).parse::<toml::Table>(),
            text.replace("format = 1", "format = 2").parse()
        );
    }
}

#[test]
fn the_sample_of_format_3_keeps_its_tree_and_both_faults() {
    let record = open(include_str!(
        "../../../tests/fixtures/saves/format-3-tree.toml"
    ))
    .unwrap()
    .document
    .record;
    assert_eq!(
        (
            record.tree().moves(),
            record.tree().leaves().count(),
            record.opening_length()
        ),
        (5, 3, 1)
    );
    assert_eq!(
        record.tree().comment(record.tree().lines()[1].nodes[0]),
        Some("Black's turn")
    );
    let faults = ByPlayer(["It hung.", "It crashed."].map(|fault| fault.to_phrase()));
    assert_eq!(record.ending(), Some(&Ending::DoubleForfeit(faults)));
    assert_eq!(
        open(save::write(&record.clone().into()))
            .unwrap()
            .document
            .record,
        record
    );
}

#[test]
fn the_sample_of_format_2_keeps_its_variations_comments_and_times() {
    let opened = open(TREE).unwrap();
    let tree = opened.document.record.tree();
    assert_eq!((moves(&opened).as_str(), tree.moves()), ("h8 i9 j10", 7));
    assert_eq!(tree.comment(NodeId::START), Some("A lesson.\nTwo lines."));
    assert_eq!(
        tree.comment(tree.lines()[1].nodes[0]),
        Some("the usual defence")
    );
    assert_eq!(save::write(&opened.document), TREE);
    let exported = write(&opened.document, Format::Sgf).unwrap();
    assert_eq!(open(exported.bytes).unwrap().document.record.tree(), tree);
    let exported = write(&opened.document, Format::Psq).unwrap();
    assert!(exported.notes.contains(&tr!("write.no_annotations")));
    for (from, to, cause) in [
        ("from = 4", "from = 7", "position 7"),
        ("at = 4", "at = 8", "position 8"),
        ("\"f6\"", "\"h8\"", "Move 5 (h8) is illegal"),
    ] {
        let error = open(TREE.replace(from, to)).unwrap_err().in_english();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn the_sample_of_a_match_keeps_its_clock_choices_and_sides() {
    let document = open(SWAP2).unwrap().document;
    let record = &document.record;
    assert_eq!(
        (
            record.names[Player::Opener].as_str(),
            record.seat_of(Player::Opener)
        ),
        ("Ann", Seat::Second)
    );
    assert_eq!(save::write(&document), SWAP2);
    for (from, to, cause) in [
        (
            "\"two\"",
            "\"ten\"",
            "The choice after move 3 (ten) is illegal",
        ),
        ("after = 5", "after = 6", "Move 6 (g9) is illegal"),
        (
            "\"swap2\"",
            "\"taraguchi10\"",
            "cannot be opened by Taraguchi-10",
        ),
        ("\"3+2\"", "\"soon\"", "\"clock\" cannot be"),
    ] {
        let error = open(SWAP2.replace(from, to)).unwrap_err().in_english();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_save_reads_as_people_edit_it() {
    let edited = "format = '1'\ngame = ' Tic-Tac-Toe'\nplayers = ['HUMAN', 7]\nmoves = ['B2']\n\
                  started = 2026-03-14T09:26:53+07:00\nid = 5\nnote = 1.5\n[end]";
    let record = open(edited).unwrap().document.record;
    assert_eq!(record.name_or_kind(Player::Responder), "hard");
    assert_eq!(record.started.as_deref(), Some("2026-03-14T09:26:53+07:00"));
    assert_eq!(
        (record.move_names(), record.is_over()),
        (vec!["b2".to_owned()], false)
    );
}

#[test]
fn a_save_has_a_smaller_limit_than_other_files() {
    let padded = |bytes: usize| SAVES[1].to_owned() + &"\n".repeat(bytes - SAVES[1].len());
    assert!(open(padded(1 << 20)).is_ok());
    let error = open(padded((1 << 20) + 1)).unwrap_err();
    assert_eq!(
        error.in_english(),
        "The file is larger than 1 MB, the most that is read of its kind."
    );
}

#[test]
fn a_bad_save_is_refused_with_its_cause() {
    for (from, to, cause) in [
        ("format = 1", "format = 4", "newer version"),
        ("format = 1", "", "\"format\" is missing"),
        ("\"gomoku\"", "\"chess\"", "\"game\" cannot be \"chess\""),
        ("\"human\"", "\"greedy\"", "greedy"),
        (
            "\"f4\"]",
            "\"e5\"]",
            "Move 3 (e5) is illegal. That place is taken.",
        ),
        ("\"f4\"]", "\"m1\"]", "m1 is off the 10x12 board"),
        ("\"renju\"", "\"renju", "line 12"),
        ("size = \"10x12\"", "", "\"size\" is missing"),
        ("[\"a1\"]", "[\"e5\"]", "Two set-up stones stand on e5"),
    ] {
        let error = open(SAVES[2].replace(from, to)).unwrap_err().in_english();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn psq_counts_from_the_top_left_and_a_league_is_no_move() {
    for (league, rule, notes) in [("1,Renju", Rule::Renju, 0), ("2,Caro", Rule::Caro, 0)] {
        let opened = open(format!("{PSQ}{league}")).unwrap();
        assert_eq!(
            (moves(&opened).as_str(), gomoku(&opened).rule()),
            ("h3 i10", rule)
        );
        assert_eq!(opened.document.record.names.0, ["ann.zip", "bo.exe"]);
        assert_eq!(opened.notes.len(), notes);
    }
}

#[test]
fn a_game_that_breaks_off_keeps_its_legal_moves_and_says_so() {
    for (text, note) in [
        (
            "Piskvorky 15x15\n8,8,0\n8,8,0\n",
            "move 2, which is illegal. That place is taken.",
        ),
        ("Piskvorky 15x15\n8,8,0\n0,16,0\n", "off the board"),
        ("Piskvorky 15x15\n8,8,0\noops\n9,9,0\n", "line 3"),
        ("(;GM[4];B[hh];B[ii])", "out of turn"),
        ("(;GM[4];B[hh];W[h];B[ii])", "W[h], which names no point"),
        ("(;GM[4];B[hh];AE[hh];W[ii])", "rearranges"),
        ("h8h8", "taken"),
    ] {
        let opened = open(text).unwrap();
        assert_eq!(moves(&opened), "h8", "{text}");
        assert!(
            Phrase::list(&opened.notes, " ").in_english().contains(note),
            "{:?}",
            opened.notes
        );
    }
}

#[test]
fn without_a_stated_rule_the_moves_choose_one() {
    let guessed = open(OVERLINE).unwrap();
    assert_eq!(gomoku(&guessed).rule(), Rule::Standard);
    assert_eq!(
        guessed.document.record.outcome(),
        Some(Outcome::Win(Seat::Second))
    );
    for (rule, played) in [(Rule::Freestyle, 11), (Rule::Renju, 10)] {
        let options = ReadOptions {
            rule: Some(rule),
            ..ReadOptions::default()
        };
        let opened = read(OVERLINE.as_bytes(), &options).unwrap();
        assert_eq!(opened.document.record.moves().len(), played);
    }
}

#[test]
fn sgf_gives_its_set_up_and_main_line() {
    let opened = open(SGF).unwrap();
    let setup = gomoku(&opened).setup();
    assert_eq!(moves(&opened), "h8 i9 i7");
    assert_eq!(
        (setup.first(), setup.stones(Stone::Black).len()),
        (Stone::White, 2)
    );
    assert_eq!(opened.document.record.names.0, ["", "Ann"]);
}

#[test]
fn a_second_byte_that_looks_like_a_bracket_costs_no_move() {
    // In its encoding each name ends in the byte of `]` or of `\`, or would if misread.
    for (encoding, name) in [
        (GB18030, "五子乚"),
        (GB18030, "五子乗"),
        (GB18030, "乚"),
        (BIG5, "五子棋成功"),
        (WINDOWS_1252, "Ñoño José"),
    ] {
        let text = format!("(;CA[UTF-8]PB[{name}];B[hh]C[{name}];W[ii]C[{name}];B[jj])");
        let opened = open(encoding.encode(&text).0).unwrap();
        assert_eq!(moves(&opened), "h8 i7 j6", "{name}");
        assert_eq!(opened.document.record.names[Player::Opener], name);
    }
}

#[test]
fn what_cannot_be_gomoku_is_refused() {
    let nested = |depth| "(;".repeat(depth) + &")".repeat(depth);
    assert!(open(nested(sgf::MAX_DEPTH)).is_ok());
    for (text, error) in [
        (
            nested(sgf::MAX_DEPTH + 1),
            ReadError::TooDeep(sgf::MAX_DEPTH),
        ),
        ("(;GM[1]SZ[19]KM[6.5];B[pd];W[dp])".into(), ReadError::Go),
        ("(;GM[1];B[pd];W[dp])".into(), ReadError::Go),
        (
            "(;GM[3];B[aa])".into(),
            ReadError::OtherGame("GM[3]".into()),
        ),
        ("(;GM[4];B[hh];W[i".into(), ReadError::CutShort),
        (" \n".into(), ReadError::Empty),
        ("1 2 3".into(), ReadError::UnknownFormat),
        (
            "h8".repeat(MAX_FILE_BYTES / 2 + 1),
            ReadError::TooLarge(MAX_FILE_BYTES),
        ),
    ] {
        assert_eq!(open(text), Err(error));
    }
    let endless_name = format!("(;{}[])", "a".repeat(100));
    assert!(matches!(
        open(endless_name),
        Err(ReadError::Unexpected { .. })
    ));
    assert!(open(format!("a = {}\nformat = 1", "[".repeat(100_000))).is_err());
}

fn any_record() -> impl Strategy<Value = Record> {
    let player = || {
        let kinds = prop::sample::select(vec!["human", "external", "4", "expert", "random"]);
        kinds.prop_map(|kind| kind.parse::<Participant>().unwrap())
    };
    let name = || r#"|[A-Z][a-z五\]\\"'( ]{0,8}[a-z]"#;
    let details = (any::<Option<u64>>(), any::<bool>(), any::<bool>());
    (
        any_history(),
        [player(), player()],
        [name(), name()],
        details,
    )
        .prop_map(|(history, players, names, (id, assisted, resigns))| {
            let mut record = Record::of(&history, ByPlayer(players));
            if resigns && !record.is_over() {
                record.end(Ending::Resignation(Player::Responder)).unwrap();
            }
            record.names = ByPlayer(names);
            record.id = id.map(|id| format!("{id:x}"));
            record.started = id.map(|_| "2026-03-14T09:26:53+07:00".to_owned());
            record.assisted = assisted;
            record
        })
}

proptest! {
    #![proptest_config(proptest_config(300))]

    #[test]
    fn every_save_loads_to_the_same_game(record in any_record()) {
        let opened = read(save::write(&record.clone().into()).as_bytes(), &ReadOptions::default()).unwrap();
        prop_assert_eq!((opened.format, opened.document.record), (Format::Save, record));
    }

    #[test]
    fn every_tree_loads_to_the_same_tree(
        mut record in any_record(),
        branches in prop::collection::vec((any::<Index>(), any::<[Index; 3]>(), "([a-z五\"'] ?[a-z]){0,2}"), 0..12),
    ) {
        let all_moves = record.secret_history().position_after(0).legal_moves();
        let mut nodes = [vec![NodeId::START], record.tree().lines().remove(0).nodes].concat();
        for (from, picks, comment) in branches {
            let (from, moves) = (*from.get(&nodes), picks.map(|pick| *pick.get(&all_moves)));
            nodes.extend(record.add_variation(from, &moves).unwrap_or_default());
            record.set_comment(from, comment);
        }
        let text = save::write(&record.clone().into());
        let read = save::read(&text).unwrap();
        prop_assert_eq!((save::write(&read), read.record), (text, record));
    }

    #[test]
    fn every_gomoku_game_reads_back_from_every_format(record in any_record()) {
        let Some(game) = record.secret_history().position().as_gomoku() else {
            prop_assert!(write(&record.clone().into(), Format::Sgf).is_err());
            return Ok(());
        };
        for format in [Format::Psq, Format::Sgf, Format::MoveString] {
            let mut options = ReadOptions::default();
            if format == Format::MoveString {
                (options.size, options.rule) = (Some(game.size()), Some(game.rule()));
            }
            let opened = read(write(&record.clone().into(), format).unwrap().bytes.as_slice(), &options).unwrap();
            prop_assert_eq!((opened.format, gomoku(&opened)), (format, game));
            prop_assert_eq!(opened.document.record.moves(), record.moves());
            for player in Player::BOTH.into_iter().filter(|_| format != Format::MoveString) {
                prop_assert_eq!(opened.document.record.name_or_kind(player), record.name_or_kind(player));
            }
        }
    }
}

proptest! {
    #![proptest_config(proptest_config(4000))]

    #[test]
    fn damaged_openings_are_legal_or_refused(bytes in damaged(&["h8i9j10\n0,0, 1,-1, -7,7\n"])) {
        for opening in openings::read(&bytes, &Gomoku::default()).unwrap_or_default() {
            let mut game = Gomoku::default();
            prop_assert!(opening.into_iter().all(|point| game.play(point).is_ok()));
        }
    }
}
