//! Positions drawn in text.

use super::*;
use crate::games::Point;

fn position(text: &str) -> (Vec<(Point, Stone)>, Stone) {
    let opened = open(text).unwrap_or_else(|error| panic!("{error:?} in\n{text}"));
    assert_eq!(opened.format, Format::Diagram);
    (
        gomoku(&opened).stones().collect(),
        gomoku(&opened).stone_to_move(),
    )
}

proptest! {
    #![proptest_config(proptest_config(200))]

    #[test]
    fn our_own_three_boards_read_back(history in any_history()) {
        let Some(game) = history.position().as_gomoku() else { return Ok(()) };
        let document = Document::from(Record::of(&history, ByPlayer([Participant::Human; 2])));
        let written = write(&document, Format::Diagram).unwrap().text();
        for text in [&written, &plain::stones(game), &lettered::board(game)] {
            prop_assert_eq!(position(text), (game.stones().collect(), game.stone_to_move()));
            prop_assert_eq!(gomoku(&open(text).unwrap()).size(), game.size());
        }
        prop_assert_eq!(gomoku(&open(&written).unwrap()).rule(), game.rule());
    }
}

#[test]
fn a_diagram_reads_alike_in_any_style() {
    let bare = ".....\n.XO..\n..X..\n.....\n.....\n";
    let spaced = |signs: [&str; 3]| {
        bare.replace('.', "_ ")
            .replace('X', signs[0])
            .replace('O', signs[1])
            .replace('_', signs[2])
    };
    let framed = String::from_iter(
        (1..=5)
            .rev()
            .zip(bare.lines())
            .map(|(number, row)| format!("{number:>2} |{row}| {number}\n")),
    );
    for text in [
        bare.to_lowercase(),
        bare.replace('X', "\x1b[31mX\x1b[0m"),
        spaced(["● ", "○ ", "+"]),
        spaced(["X ", "(O)", "·"]),
        spaced(["X ", "O ", "-"]),
        spaced(["●─", "○─", "┼"]).replace('\n', "\n\n"),
        format!(
            "From Tuesday:\n    A B C D E\n   +-----+\n{framed}   +-----+\nX is Black, O is White"
        ),
    ] {
        assert_eq!(position(&text), position(bare), "{text}");
    }
    assert_eq!(position(bare).1, Stone::White);
    for caption in ["Black to play", "X to move", "黑先胜"] {
        assert_eq!(position(&format!("{caption}\n{bare}")).1, Stone::Black);
    }
    assert_eq!(
        open(format!("One\n{bare}\nTwo\n{bare}"))
            .unwrap()
            .games_in_file,
        2
    );
}

#[test]
fn a_slip_in_a_diagram_is_reported_and_never_shifts_a_stone() {
    for row in ["..X...", "..X....Q", "..X.5.."] {
        let text = format!(".......\n.......\n{row}\n.......\n.......\n.......\n");
        assert_eq!(
            open(text),
            Err(ReadError::UnevenRow {
                line: 3,
                points: 7,
                text: row.to_owned()
            })
        );
    }
    let cut = String::from_iter(
        (3..=9)
            .rev()
            .map(|number| format!("{number} . . X . . . . . .\n")),
    );
    assert_eq!(open(cut), Err(ReadError::MissingRows));
}
