//! The `[[variations]]` and `[[comments]]` of a save.
//!
//! They name positions by number: 0 is the start, and every move in the file counts one, the main
//! line first and then each variation. So a file is flat however deeply its lines branch.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use crate::formats::as_text::Text;
use crate::formats::error::ReadError;
use crate::formats::transcript::printable_comment;
use crate::games::Game;
use crate::referee::{Marking, NodeId, Record, Severity};
use crate::text::{ToPhrase, printable_name};

#[derive(Deserialize, Serialize)]
pub(super) struct Variation {
    from: usize,
    moves: Vec<String>,
}

#[derive(Deserialize, Serialize)]
pub(super) struct Comment {
    at: usize,
    #[serde(default)]
    text: String,
    label: Option<Text>,
    marked: Option<bool>,
    mark: Option<Text<Severity>>,
}

pub(super) fn of(record: &Record) -> (Vec<Variation>, Vec<Comment>) {
    let (tree, position) = (record.tree(), record.secret_history().position());
    let lines = tree.lines();
    let moves = lines.iter().flat_map(|line| line.nodes.iter().copied());
    let numbered = || std::iter::once(NodeId::START).chain(moves.clone()).zip(0..);
    let numbers: HashMap<_, _> = numbered().collect();
    let variations = lines[1..].iter().map(|line| Variation {
        from: numbers[&line.from],
        moves: Vec::from_iter(tree.steps(&line.nodes).map(|s| position.move_name(s.mv))),
    });
    let comments = numbered().filter_map(|(node, at)| {
        let (text, marking) = (tree.comment(node), tree.marking(node));
        (text.is_some() || !marking.is_empty()).then(|| Comment {
            at,
            text: text.unwrap_or_default().to_owned(),
            label: (!marking.label.is_empty()).then(|| Text(marking.label.clone())),
            marked: marking.is_marked.then_some(true),
            mark: marking.severity.map(Text),
        })
    });
    (variations.collect(), comments.collect())
}

pub(super) fn add(
    record: &mut Record,
    variations: Option<Vec<Variation>>,
    comments: Option<Vec<Comment>>,
) -> Result<(), ReadError> {
    let mut nodes = vec![NodeId::START];
    nodes.extend(&record.tree().lines()[0].nodes);
    for Variation { from, moves } in variations.unwrap_or_default() {
        let start = *nodes.get(from).ok_or(ReadError::NoSuchPosition(from))?;
        let illegal = |at: usize, why| ReadError::illegal_move(nodes.len() + at, &moves[at], why);
        let position = record.secret_history().position();
        let parse = |at: usize| {
            position
                .parse_move(&moves[at])
                .map_err(|why| illegal(at, why.to_phrase()))
        };
        let parsed = Result::<Vec<_>, _>::from_iter((0..moves.len()).map(parse))?;
        let added = record.add_variation(start, &parsed);
        nodes.extend(added.map_err(|(at, why)| illegal(at, why.to_phrase()))?);
    }
    for comment in comments.unwrap_or_default() {
        let node = *nodes
            .get(comment.at)
            .ok_or(ReadError::NoSuchPosition(comment.at))?;
        record.set_comment(node, printable_comment(&comment.text));
        let marking = Marking {
            label: printable_name(&comment.label.map(|label| label.0).unwrap_or_default()),
            is_marked: comment.marked == Some(true),
            severity: comment.mark.map(|mark| mark.0),
        };
        record.set_marking(node, &marking);
    }
    Ok(())
}
