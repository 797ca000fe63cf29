//! SGF's brackets. One pass without recursion keeps only the main line of one game.

use crate::formats::ReadError;
use crate::formats::error::{excerpt, line_at};

/// Brackets may nest this deep: more than one variation for each point of the largest board.
pub(in crate::formats) const MAX_DEPTH: usize = 1000;

/// Each value is matched by its name, so an endless name would cost time over and over.
const LONGEST_NAME: usize = 32;

/// One value of one property: `AB[aa][bb]` makes two.
#[derive(Clone, Copy)]
pub(super) struct Property<'a> {
    pub(super) name: &'a str,
    /// Still escaped.
    pub(super) value: &'a str,
}

#[derive(Default)]
pub(super) struct Scan<'a> {
    /// The properties along the main line of the chosen game.
    pub(super) main_line: Vec<Property<'a>>,
    pub(super) games: usize,
    pub(super) has_variations: bool,
}

/// The offset of the next `(;`. Text may stand before, between and after games.
pub(super) fn next_game(text: &str, from: usize) -> Option<usize> {
    let opens_game = |&at: &usize| text[at + 1..].trim_start().starts_with(';');
    text[from..]
        .match_indices('(')
        .map(|(at, _)| from + at)
        .find(opens_game)
}

pub(super) fn scan(text: &str, chosen: usize) -> Result<Scan<'_>, ReadError> {
    let mut scan = Scan::default();
    let mut at = 0;
    while let Some(start) = next_game(text, at) {
        match scan_game(text, start, scan.games == chosen, &mut scan) {
            Ok(end) => at = end,
            // Damage after the chosen game does not cost that game.
            Err(_) if scan.games > chosen => at = text.len(),
            Err(error) => return Err(error),
        }
        scan.games += 1;
    }
    Ok(scan)
}

/// Returns the offset just after the game's last bracket.
fn scan_game<'a>(
    text: &'a str,
    mut at: usize,
    keep: bool,
    scan: &mut Scan<'a>,
) -> Result<usize, ReadError> {
    let mut depth = 0;
    let mut on_main_line = keep;
    let mut name = "";
    loop {
        let rest = text[at..].trim_start();
        at = text.len() - rest.len();
        let mut length = 1;
        match rest.bytes().next().ok_or(ReadError::CutShort)? {
            b'(' if depth == MAX_DEPTH => return Err(ReadError::TooDeep(MAX_DEPTH)),
            b'(' => {
                depth += 1;
                scan.has_variations |= keep && !on_main_line;
            }
            b')' if depth == 1 => return Ok(at + 1),
            b')' => {
                depth -= 1;
                on_main_line = false;
            }
            b';' => name = "",
            b'[' if !name.is_empty() => {
                length = value_length(rest).ok_or(ReadError::CutShort)?;
                if on_main_line {
                    let value = &rest[1..length - 1];
                    scan.main_line.push(Property { name, value });
                }
            }
            _ => {
                let after = rest.trim_start_matches(|c: char| c.is_ascii_alphanumeric());
                length = rest.len() - after.len();
                if after.trim_start().is_empty() {
                    return Err(ReadError::CutShort);
                }
                if !(1..=LONGEST_NAME).contains(&length) || !after.trim_start().starts_with('[') {
                    return Err(ReadError::Unexpected {
                        line: line_at(text, at),
                        text: excerpt(rest.lines().next().unwrap_or_default()),
                    });
                }
                name = &rest[..length];
            }
        }
        at += length;
    }
}

/// The length of the `[value]` that `text` starts with, brackets included.
fn value_length(text: &str) -> Option<usize> {
    let mut bytes = text.bytes().enumerate();
    loop {
        match bytes.next()? {
            (at, b']') => return Some(at + 1),
            (_, b'\\') => drop(bytes.next()),
            _ => {}
        }
    }
}

pub(super) fn escape(text: &str) -> String {
    text.replace('\\', r"\\").replace(']', r"\]")
}

pub(super) fn unescape(value: &str) -> String {
    let mut chars = value.chars();
    std::iter::from_fn(|| match chars.next()? {
        '\\' => chars.next(),
        c => Some(c),
    })
    .collect()
}
