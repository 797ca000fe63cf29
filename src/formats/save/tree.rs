//! The `[tree]` table, which holds the variations and comments of a large analysis.
//!
//! Parsing TOML takes up to eighty times its size in memory, so the tree is one string that we read
//! ourselves. Each line of it gives a number of moves to keep from the line before, and then the
//! moves that follow those. After a move may come `?` or `??`, `*` if it is marked, `=` and a JSON
//! string for its label, and a JSON string for its comment.

use std::collections::HashMap;
use std::ops::Range;

use serde::Deserialize;

use crate::formats::error::{ReadError, excerpt};
use crate::formats::transcript::printable_comment;
use crate::games::Game;
use crate::referee::{Marking, NodeId, Record, RecordBuilder};
use crate::text::printable_name;

const OPENING: &str = "\n[tree]\nlines = '''\n";
const CLOSING: &str = "'''";
const MARKED: &str = "*";
const BEFORE_LABEL: &str = "=";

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
            text.extend([" ", &quoted(comment)]);
        }
    };
    text.extend([OPENING, "0"]);
    append_comment(text, NodeId::START);
    let (mut names, mut markings, mut length) = (HashMap::new(), HashMap::new(), 0);
    for (depth, node) in tree.depth_first() {
        if depth != length {
            text.extend(["\n", &depth.to_string()]);
        }
        if let Some(mv) = tree.move_into(node) {
            text.push(' ');
            text.push_str(names.entry(mv).or_insert_with(|| position.move_name(mv)));
        }
        let marking = tree.marking(node);
        if !marking.is_empty() {
            text.push_str(
                markings
                    .entry(marking)
                    .or_insert_with(|| marking_words(marking)),
            );
        }
        append_comment(text, node);
        length = depth + 1;
    }
    text.extend(["\n", CLOSING, "\n"]);
}

fn quoted(text: &str) -> String {
    // Three apostrophes would end the TOML string.
    serde_json::Value::from(text)
        .to_string()
        .replace('\'', r"\u0027")
}

fn marking_words(marking: &Marking) -> String {
    let words = [
        marking.severity.map(|severity| severity.to_string()),
        marking.is_marked.then(|| MARKED.to_owned()),
        (!marking.label.is_empty()).then(|| BEFORE_LABEL.to_owned() + &quoted(&marking.label)),
    ];
    words
        .into_iter()
        .flatten()
        .map(|word| " ".to_owned() + &word)
        .collect()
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
                let comment = take_string(&mut rest).ok_or_else(unexpected)?;
                builder.comment(builder.node(), printable_comment(&comment));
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
            builder.mark(&take_marking(&mut rest).ok_or_else(unexpected)?);
        }
    }
    Ok(builder.finish(tip))
}

/// Takes the marking, which may be empty, off the front of `text`.
fn take_marking(text: &mut &str) -> Option<Marking> {
    let mut marking = Marking::default();
    if text.starts_with('?') {
        let (word, rest) = first_word(text);
        (marking.severity, *text) = (Some(word.parse().ok()?), rest);
    }
    if let Some(rest) = text.strip_prefix(MARKED) {
        (marking.is_marked, *text) = (true, rest.trim_start());
    }
    if let Some(rest) = text.strip_prefix(BEFORE_LABEL) {
        *text = rest;
        marking.label = printable_name(&take_string(text)?);
    }
    Some(marking)
}

/// Takes a JSON string off the front of `text`.
fn take_string(text: &mut &str) -> Option<String> {
    let mut strings = serde_json::Deserializer::from_str(text).into_iter::<String>();
    let string = strings.next()?.ok()?;
    *text = text[strings.byte_offset()..].trim_start();
    Some(string)
}

fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_once(' ').unwrap_or((text, ""));
    (word, rest.trim_start())
}
