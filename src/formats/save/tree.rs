//! The `[tree]` table, which holds the variations and comments of a large analysis.
//!
//! Parsing TOML takes up to eighty times its size in memory, so the tree is one string that we read
//! ourselves. Each line of it gives a number of moves to keep from the line before, and then the
//! moves that follow those. A comment is a JSON string after its move.

use std::collections::HashMap;
use std::ops::Range;

use serde::Deserialize;

use crate::formats::error::{ReadError, excerpt};
use crate::formats::transcript::printable_lines;
use crate::games::Game;
use crate::referee::{NodeId, Record, RecordBuilder};

const OPENING: &str = "\n[tree]\nlines = '''\n";
const CLOSING: &str = "'''";

#[derive(Deserialize)]
pub(super) struct Table {
    pub(super) lines: String,
}

/// The range of the `lines` string in a save, as [`append`] writes it.
pub(super) fn locate(text: &str) -> Option<Range<usize>> {
    let start = text.rfind(OPENING)? + OPENING.len();
    Some(start..start + text[start..].find(CLOSING)?)
}

pub(super) fn append(text: &mut String, record: &Record) {
    let (tree, position) = (record.tree(), record.secret_history().position());
    let append_comment = |text: &mut String, node| {
        if let Some(comment) = tree.comment(node) {
            // Three apostrophes would end the TOML string.
            let json = serde_json::Value::from(comment)
                .to_string()
                .replace('\'', r"\u0027");
            text.extend([" ", &json]);
        }
    };
    text.extend([OPENING, "0"]);
    append_comment(text, NodeId::START);
    let (mut names, mut length) = (HashMap::new(), 0);
    for (depth, node) in tree.depth_first() {
        if depth != length {
            text.extend(["\n", &depth.to_string()]);
        }
        if let Some(mv) = tree.move_into(node) {
            text.push(' ');
            text.push_str(names.entry(mv).or_insert_with(|| position.move_name(mv)));
        }
        append_comment(text, node);
        length = depth + 1;
    }
    text.extend(["\n", CLOSING, "\n"]);
}

/// Adds `lines` to a record that has its main line.
pub(super) fn add(record: Record, lines: &str) -> Result<Record, ReadError> {
    let position = record.secret_history().position().clone();
    let tip = record.tree().main_nodes().pop().unwrap_or(NodeId::START);
    let (mut builder, mut moves) = (RecordBuilder::new(record, 0), HashMap::new());
    for line in lines.lines().map(str::trim).filter(|line| !line.is_empty()) {
        let unexpected = || ReadError::NotInTree(excerpt(line));
        let (depth, mut rest) = first_word(line);
        let depth = depth.parse().ok().filter(|&depth| depth <= builder.depth());
        let mut depth = depth.ok_or_else(unexpected)?;
        while !rest.is_empty() {
            if rest.starts_with('"') {
                let mut strings = serde_json::Deserializer::from_str(rest).into_iter::<String>();
                let comment = strings.next().and_then(Result::ok).ok_or_else(unexpected)?;
                builder.comment(builder.node(), printable_lines(&comment));
                rest = rest[strings.byte_offset()..].trim_start();
                continue;
            }
            let name;
            (name, rest) = first_word(rest);
            let mv = *moves
                .entry(name)
                .or_insert_with(|| position.parse_move(name).ok());
            let played = builder.play(depth, mv.ok_or_else(unexpected)?);
            depth += 1;
            played.map_err(|illegal| ReadError::illegal_move(depth, name, illegal))?;
        }
    }
    Ok(builder.finish(tip))
}

fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_once(' ').unwrap_or((text, ""));
    (word, rest.trim_start())
}
