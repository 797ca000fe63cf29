//! RenLib's `.lib`: a tree of moves on 15x15, depth first, two bytes to a move.

mod reader;
mod writer;

pub(super) use reader::read;
pub(super) use writer::write;

const MAGIC: &[u8] = b"\xFFRenLib\xFF";
const HEADER_BYTES: usize = 20;
/// A point is this times its row, plus its column, plus one. 0 is the root, or a pass.
const STRIDE: u8 = 16;

const HAS_SIBLING: u8 = 0x80;
const IS_LEAF: u8 = 0x40;
const HAS_OLD_COMMENT: u8 = 0x20;
const IS_MARKED: u8 = 0x10;
const HAS_COMMENT: u8 = 0x08;
const IS_NO_MOVE: u8 = 0x02;
const HAS_EXTENSION: u8 = 0x01;
/// This flag is in the second byte of a node's extension.
const HAS_LABEL: u8 = 0x01;

/// It parts a comment's first line from the rest.
const TITLE_END: char = '\x08';

pub(super) fn recognises(bytes: &[u8]) -> bool {
    bytes.starts_with(MAGIC)
}
