//! SGF's brackets. They are read in one pass, without recursion.

use crate::formats::ReadError;
use crate::formats::error::line_at;

/// Brackets may nest this deep: more than one variation for each point of the largest board.
pub(in crate::formats) const MAX_DEPTH: usize = 1000;

/// A limit on a property's name, since the name is compared again for each of its values.
const MAX_NAME: usize = 32;

/// One value of one property: `AB[aa][bb]` makes two.
#[derive(Clone, Copy)]
pub(super) struct Property<'a> {
    pub(super) name: &'a str,
    /// The value, with its escapes not yet removed.
    pub(super) value: &'a str,
}

impl Property<'_> {
    /// Old files spell `AB` as `AddBlack`, and some new ones as `ab`.
    pub(super) fn is(&self, name: &str) -> bool {
        let capitals = self.name.bytes().filter(|b| !b.is_ascii_lowercase());
        capitals.eq(name.bytes()) || self.name.eq_ignore_ascii_case(name)
    }
}

#[derive(Clone, Copy)]
pub(super) enum Token<'a> {
    /// An opening bracket, with its offset in the text.
    Open(usize),
    Close,
    Node,
    Property(Property<'a>),
}

/// The offset of the next `(;`. Text may stand before, between and after games.
pub(super) fn next_game(text: &str, from: usize) -> Option<usize> {
    let opens_game = |&at: &usize| text[at + 1..].trim_start().starts_with(';');
    text[from..]
        .match_indices('(')
        .map(|(at, _)| from + at)
        .find(opens_game)
}

/// Hands over the tokens of the game that starts `at`, and gives the offset after its last bracket.
pub(super) fn scan_game<'a>(
    text: &'a str,
    mut at: usize,
    mut take: impl FnMut(Token<'a>),
) -> Result<usize, ReadError> {
    let mut depth = 0;
    let mut name = "";
    loop {
        let rest = text[at..].trim_start();
        at = text.len() - rest.len();
        let mut length = 1;
        match rest.bytes().next().ok_or(ReadError::CutShort)? {
            b'(' if depth == MAX_DEPTH => return Err(ReadError::TooDeep(MAX_DEPTH)),
            b'(' => {
                depth += 1;
                take(Token::Open(at));
            }
            b')' => {
                depth -= 1;
                take(Token::Close);
                if depth == 0 {
                    return Ok(at + 1);
                }
            }
            b';' => {
                name = "";
                take(Token::Node);
            }
            b'[' if !name.is_empty() => {
                length = value_length(rest).ok_or(ReadError::CutShort)?;
                take(Token::Property(Property {
                    name,
                    value: &rest[1..length - 1],
                }));
            }
            _ => {
                let after = rest.trim_start_matches(|c: char| c.is_ascii_alphanumeric());
                length = rest.len() - after.len();
                if after.trim_start().is_empty() {
                    return Err(ReadError::CutShort);
                }
                if !(1..=MAX_NAME).contains(&length) || !after.trim_start().starts_with('[') {
                    return Err(ReadError::unexpected(
                        line_at(text, at),
                        rest.lines().next().unwrap_or_default(),
                    ));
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

/// A backslash before a line's end joins the lines.
pub(super) fn unescape(value: &str) -> String {
    let mut chars = value.chars();
    let unescaped = std::iter::from_fn(|| match chars.next()? {
        '\\' => Some(Some(chars.next()?).filter(|&c| c != '\n')),
        c => Some(Some(c)),
    });
    unescaped.flatten().collect()
}
