//! RenLib's `.lib`: a tree of moves on 15x15, depth first, two bytes to a move.

use super::transcript::Transcript;
use super::{ReadError, decode_foreign};
use crate::games::gomoku::{Rule, Setup};
use crate::games::{AnyMove, Point};
use crate::text::{Language, tr};

const MAGIC: &[u8] = b"\xFFRenLib\xFF";
const HEADER_BYTES: usize = 20;

const HAS_SIBLING: u8 = 0x80;
const IS_LEAF: u8 = 0x40;
const HAS_COMMENT: u8 = 0x20 | 0x08;
const IS_NO_MOVE: u8 = 0x02;
const HAS_EXTENSION: u8 = 0x01;
/// This flag is in the second byte of a node's extension.
const HAS_LABEL: u8 = 0x01;

const TITLE_END: u8 = 0x08;
/// Separates the texts so that they can be decoded together. No code page uses it within a
/// character.
const BETWEEN_TEXTS: u8 = 0x01;

pub(super) fn recognises(bytes: &[u8]) -> bool {
    bytes.starts_with(MAGIC)
}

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
        let comment = if flags & HAS_COMMENT != 0 {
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
        const STRIDE: u8 = 16;
        match self.point.checked_sub(1) {
            _ if self.flags & IS_NO_MOVE != 0 => None,
            None => (!is_root).then_some(AnyMove::Pass),
            Some(place) => Some(Point::new(place / STRIDE, place % STRIDE).into()),
        }
    }

    /// We cannot show a label on the board, so it is put at the start of the comment.
    fn write_text(&self, texts: &mut Vec<u8>) {
        let plain = |&byte: &u8| {
            if byte == TITLE_END || byte == BETWEEN_TEXTS {
                b'\n'
            } else {
                byte
            }
        };
        texts.push(BETWEEN_TEXTS);
        if !self.label.is_empty() {
            texts.extend(b"(".iter().chain(self.label).chain(b") ").map(plain));
        }
        texts.extend(self.comment.iter().map(plain));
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

pub(super) fn read(bytes: &[u8], reader: Language) -> Result<Transcript, ReadError> {
    let mut rest = bytes.get(HEADER_BYTES..).ok_or(ReadError::Empty)?;
    let mut transcript = Transcript::new(Setup::DEFAULT_SIZE, None::<AnyMove>);
    (transcript.rule, transcript.is_rule_presumed) = (Some(Rule::Renju), true);
    transcript.entries.reserve(rest.len() / 2);
    let (mut texts, mut commented, mut forks) = (Vec::new(), Vec::new(), Vec::new());
    let (mut depth, mut is_root, mut is_main_line) = (Some(0), true, true);
    while let Some(parent) = depth
        && let Some(node) = Node::take(&mut rest)
    {
        if node.flags & HAS_SIBLING != 0 {
            forks.push(parent);
        }
        let mv = node.mv(std::mem::take(&mut is_root));
        if let Some(mv) = mv {
            transcript.push(parent, mv);
            transcript.main_length += usize::from(is_main_line);
        }
        if !node.comment.is_empty() || !node.label.is_empty() {
            commented.push(transcript.entries.len());
            node.write_text(&mut texts);
        }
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
    let texts = decode_foreign(&texts, reader);
    let texts = texts
        .split(char::from(BETWEEN_TEXTS))
        .skip(1)
        .map(str::to_owned);
    transcript.comments = commented.into_iter().zip(texts).collect();
    Ok(transcript)
}
