//! Turns a library's nodes into a transcript.

use std::num::NonZero;

use indexmap::IndexSet;

use super::{
    HAS_COMMENT, HAS_EXTENSION, HAS_LABEL, HAS_OLD_COMMENT, HAS_SIBLING, HEADER_BYTES, IS_LEAF,
    IS_MARKED, IS_NO_MOVE, STRIDE, TITLE_END,
};
use crate::formats::ReadError;
use crate::formats::encoding::{decode_as, guess_encoding};
use crate::formats::transcript::Transcript;
use crate::games::gomoku::{Rule, Setup};
use crate::games::{AnyMove, Point};
use crate::referee::Marking;
use crate::text::{Language, printable_name, tr};

struct Node<'a> {
    point: u8,
    flags: u8,
    comment: &'a [u8],
    label: &'a [u8],
}

impl<'a> Node<'a> {
    /// Reads one node. `None` if the bytes end too soon.
    fn take(bytes: &mut &'a [u8]) -> Option<Self> {
        let [point, flags] = take_pair(bytes)?;
        let [_, extension] = if flags & HAS_EXTENSION != 0 {
            take_pair(bytes)?
        } else {
            [0; 2]
        };
        let comment = if flags & (HAS_COMMENT | HAS_OLD_COMMENT) != 0 {
            take_text(bytes)?
        } else {
            &[]
        };
        let label = if extension & HAS_LABEL != 0 {
            take_text(bytes)?
        } else {
            &[]
        };
        Some(Self {
            point,
            flags,
            comment,
            label,
        })
    }

    fn mv(&self, is_root: bool) -> Option<AnyMove> {
        match self.point.checked_sub(1) {
            _ if self.flags & IS_NO_MOVE != 0 => None,
            None => (!is_root).then_some(AnyMove::Pass),
            Some(place) => Some(Point::new(place / STRIDE, place % STRIDE).into()),
        }
    }
}

fn take_pair(bytes: &mut &[u8]) -> Option<[u8; 2]> {
    let (pair, rest) = bytes.split_first_chunk()?;
    *bytes = rest;
    Some(*pair)
}

/// A text ends at a zero, and is padded to an even length.
fn take_text<'a>(bytes: &mut &'a [u8]) -> Option<&'a [u8]> {
    let length = bytes.iter().position(|&byte| byte == 0)?;
    Some(&bytes.split_off(..(length + 1).next_multiple_of(2))?[..length])
}

pub(in crate::formats) fn read(bytes: &[u8], reader: Language) -> Result<Transcript, ReadError> {
    let mut rest = bytes.get(HEADER_BYTES..).ok_or(ReadError::Empty)?;
    let mut transcript = Transcript::new(Setup::DEFAULT_SIZE, None::<AnyMove>);
    (transcript.rule, transcript.is_rule_presumed) = (Some(Rule::Renju), true);
    transcript.entries.reserve(rest.len() / 2);
    let (mut comments, mut markings, mut forks) = (Vec::new(), IndexSet::new(), Vec::new());
    // For each depth of the current line, the number of entries up to its move.
    let mut path = vec![0];
    let (mut depth, mut is_root, mut is_main_line) = (Some(0), true, true);
    while let Some(parent) = depth
        && let Some(node) = Node::take(&mut rest)
    {
        if node.flags & HAS_SIBLING != 0 {
            forks.push(parent);
        }
        let mv = node.mv(std::mem::take(&mut is_root));
        path.truncate(parent + 1);
        if let Some(mv) = mv {
            transcript.push(parent, mv);
            transcript.main_length += usize::from(is_main_line);
            path.push(transcript.entries.len());
            let is_marked = node.flags & IS_MARKED != 0;
            if let Some(entry) = transcript.entries.last_mut()
                && (is_marked || !node.label.is_empty())
            {
                let (index, _) = markings.insert_full((node.label, is_marked));
                entry.marking = NonZero::new(index as u32 + 1);
            }
        }
        // A label on a point that is no move can only be kept as a comment.
        let texts = [node.comment, if mv.is_none() { node.label } else { &[] }];
        let position = path[path.len() - 1];
        comments.extend(
            texts
                .into_iter()
                .filter(|text| !text.is_empty())
                .map(|text| (position, text)),
        );
        is_main_line &= node.flags & IS_LEAF == 0;
        depth = if node.flags & IS_LEAF == 0 {
            Some(parent + usize::from(mv.is_some()))
        } else {
            forks.pop()
        };
    }
    if depth.is_some() && !is_root {
        transcript.notes.push(tr!("read.cut_short"));
    }
    let texts = comments
        .iter()
        .map(|it| it.1)
        .chain(markings.iter().map(|it| it.0));
    let code_page = guess_encoding(&Vec::from_iter(texts).join(&b'\n'), reader);
    let comment = |(position, text)| {
        (
            position,
            decode_as(text, code_page).replace(TITLE_END, "\n"),
        )
    };
    let marking = |(label, is_marked)| Marking {
        label: printable_name(&decode_as(label, code_page)),
        is_marked,
        severity: None,
    };
    comments.sort_by_key(|&(position, _)| position);
    transcript.comments = comments.into_iter().map(comment).collect();
    transcript.markings = markings.into_iter().map(marking).collect();
    transcript.code_page = Some(code_page);
    Ok(transcript)
}
