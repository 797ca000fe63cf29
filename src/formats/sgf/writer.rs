//! Writes a game as SGF, with its variations and comments.

use super::letter;
use super::syntax::escape;
use crate::formats::Written;
use crate::games::gomoku::{Gomoku, Setup, Stone};
use crate::games::{AnyMove, Outcome, Point, Seat};
use crate::referee::{Cause, Ending, Marking, NodeId, Record, Severity};

const MOVES_A_LINE: usize = 12;

/// An item on the writer's stack. Lines may branch too deeply for recursion.
enum Piece {
    Text(&'static str),
    /// A move, and how many came before it.
    Move(NodeId, usize),
}

pub(in crate::formats) fn write(record: &Record, game: &Gomoku) -> Written {
    let (tree, mut text) = (record.tree(), header(record, game));
    let tip = tree.main_nodes().pop().unwrap_or(NodeId::START);
    let mut pieces = vec![Piece::Text(")\n")];
    let go_on = |node: NodeId, played: usize, text: &mut String, pieces: &mut Vec<Piece>| {
        *text += &property("C", tree.comment(node).unwrap_or_default());
        match Vec::from_iter(tree.children(node))[..] {
            [] => {}
            [only] if node != tip => pieces.push(Piece::Move(only, played)),
            ref children => {
                let bracketed = |&child| {
                    [
                        Piece::Text(")"),
                        Piece::Move(child, played),
                        Piece::Text("\n("),
                    ]
                };
                pieces.extend(children.iter().rev().flat_map(bracketed));
                // An empty first branch ends the game here, and leaves what follows to the analysis.
                pieces.extend((node == tip).then_some(Piece::Text("(;)")));
            }
        }
    };
    go_on(NodeId::START, 0, &mut text, &mut pieces);
    while let Some(piece) = pieces.pop() {
        match piece {
            Piece::Text(piece) => text += piece,
            Piece::Move(node, played) => {
                if played % MOVES_A_LINE == 0 && !text.ends_with('(') {
                    text.push('\n');
                }
                let value = match tree.move_into(node) {
                    Some(AnyMove::Place(point)) => value(point),
                    _ => "[]".to_owned(),
                };
                text += &format!(";{}{value}", letter(game.stone_of(Seat::after(played))));
                text += &marking_properties(tree.marking(node));
                go_on(node, played + 1, &mut text, &mut pieces);
            }
        }
    }
    Written::of_text(text, Vec::new())
}

/// SGF's "bad move", "hotspot" and "node name".
fn marking_properties(marking: &Marking) -> String {
    let bad_move = marking.severity.map_or("", |severity| match severity {
        Severity::Mistake => "BM[1]",
        Severity::Blunder => "BM[2]",
    });
    let hotspot = if marking.is_marked { "HO[1]" } else { "" };
    [bad_move, hotspot, &property("N", &marking.label)].concat()
}

fn header(record: &Record, game: &Gomoku) -> String {
    let sides = match (game.size().columns(), game.size().rows()) {
        (columns, rows) if columns == rows => rows.to_string(),
        (columns, rows) => format!("{columns}:{rows}"),
    };
    let (version, rule) = (env!("CARGO_PKG_VERSION"), game.rule());
    let mut text = format!("(;GM[4]FF[4]CA[UTF-8]AP[inarow:{version}]SZ[{sides}]RU[{rule}]\n");
    for seat in Seat::BOTH {
        let name = format!("P{}", letter(game.stone_of(seat)));
        text += &property(&name, &record.name_or_kind(record.player_in(seat)));
    }
    let details = &record.details;
    for (name, value) in [
        ("RE", &result(record, game)),
        ("DT", &details.date),
        ("EV", &details.event),
        ("GC", &details.about),
    ] {
        text += &property(name, value);
    }
    if *game.setup() != Setup::new(game.size(), game.rule()) {
        for stone in Stone::BOTH {
            let points: String = game
                .setup()
                .stones(stone)
                .iter()
                .copied()
                .map(value)
                .collect();
            if !points.is_empty() {
                text += &format!("A{}{points}", letter(stone));
            }
        }
        text += &property("PL", letter(game.stone_of(Seat::First)));
    }
    text
}

fn result(record: &Record, game: &Gomoku) -> String {
    let how = match (
        record.ending(),
        record.stated_result_only().and_then(|stated| stated.cause),
    ) {
        (Some(Ending::Resignation(_)), _) | (_, Some(Cause::Resignation)) => "R",
        (Some(Ending::Forfeit(..)), _) | (_, Some(Cause::Forfeit)) => "F",
        (Some(Ending::Time(_)), _) | (_, Some(Cause::Time)) => "T",
        (_, Some(Cause::Foul)) => "Foul",
        (None | Some(Ending::Agreement | Ending::DoubleForfeit(_)), None) => "",
    };
    match record.outcome() {
        Some(Outcome::Win(seat)) => format!("{}+{how}", letter(game.stone_of(seat))),
        Some(Outcome::Draw) => "0".to_owned(),
        None => String::new(),
    }
}

/// One SGF property, or an empty string if `text` is empty.
fn property(name: &str, text: &str) -> String {
    match text {
        "" => String::new(),
        _ => format!("{name}[{}]", escape(text)),
    }
}

fn value(point: Point) -> String {
    let [column, row] = [point.column, point.row].map(|index| char::from(b'a' + index));
    format!("[{column}{row}]")
}
