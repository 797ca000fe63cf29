//! Variations and comments, which make a save one of format 2.
//!
//! They name positions by number: 0 is the start, and every move in the file counts one, the main
//! line first and then each variation. So a file is flat however deeply its lines branch.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use crate::formats::error::ReadError;
use crate::games::Game;
use crate::referee::{NodeId, Record};
use crate::text::printable;

#[derive(Deserialize, Serialize)]
pub(super) struct Variation {
    from: usize,
    moves: Vec<String>,
}

#[derive(Deserialize, Serialize)]
pub(super) struct Comment {
    at: usize,
    text: String,
}

pub(super) fn of(record: &Record) -> (Vec<Variation>, Vec<Comment>) {
    let (tree, position) = (record.tree(), record.whole_history().position());
    let lines = tree.lines();
    let moves = lines.iter().flat_map(|line| line.nodes.iter().copied());
    let numbered = || std::iter::once(NodeId::START).chain(moves.clone()).zip(0..);
    let numbers: HashMap<_, _> = numbered().collect();
    let variations = lines[1..].iter().map(|line| Variation {
        from: numbers[&line.from],
        moves: tree
            .steps(&line.nodes)
            .map(|step| position.move_name(step.mv))
            .collect(),
    });
    let comments = numbered().filter_map(|(node, at)| {
        let text = tree.comment(node)?.to_owned();
        Some(Comment { at, text })
    });
    (variations.collect(), comments.collect())
}

pub(super) fn add(
    record: &mut Record,
    variations: Vec<Variation>,
    comments: Vec<Comment>,
) -> Result<(), ReadError> {
    let mut nodes = vec![NodeId::START];
    nodes.extend(&record.tree().lines()[0].nodes);
    for Variation { from, moves } in variations {
        let start = *nodes.get(from).ok_or(ReadError::NoSuchPosition(from))?;
        let position = record.whole_history().position();
        let parse = |(number, name): (usize, &String)| {
            let parsed = position.parse_move(name);
            parsed.map_err(|error| ReadError::illegal_move(number, name, error))
        };
        let parsed = Result::<Vec<_>, _>::from_iter((nodes.len()..).zip(&moves).map(parse))?;
        let added = record
            .add_variation(start, &parsed)
            .map_err(|(index, error)| {
                ReadError::illegal_move(nodes.len() + index, &moves[index], error)
            })?;
        nodes.extend(added);
    }
    for Comment { at, text } in comments {
        let node = *nodes.get(at).ok_or(ReadError::NoSuchPosition(at))?;
        record.set_comment(node, Vec::from_iter(text.lines().map(printable)).join("\n"));
    }
    Ok(())
}
