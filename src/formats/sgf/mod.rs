//! The Smart Game Format, as Gomoku programs really write it.

mod book;
mod reader;
mod syntax;
mod writer;

use book::BookDetector;
use reader::Reader;
#[cfg(test)]
pub(super) use syntax::MAX_DEPTH;
use syntax::Token;
pub(super) use writer::write;

use super::collection::Collection;
use super::{Listing, ReadError, ReadOptions};
use crate::games::gomoku::Stone;

pub(super) fn recognises(text: &str) -> bool {
    syntax::next_game(text, 0).is_some()
}

/// Reads every game of an SGF file. Damage loses only the damaged game and those after it.
pub(super) fn read(text: &str, options: &ReadOptions) -> Result<Collection, ReadError> {
    let (mut collection, mut at) = (Collection::default(), 0);
    while let Some(start) = syntax::next_game(text, at) {
        options.progress.report(0..100, start, text.len())?;
        at = match read_branch(text, start, &Reader::new(), &mut collection, options) {
            Err(_) if collection.games > options.game => {
                collection.is_cut_short = true;
                text.len()
            }
            end => end?,
        };
    }
    Ok(collection)
}

/// Adds the game at `start`, or each of its problems if it is a book. `outer` holds the properties
/// of the book around it. Returns the offset after the closing bracket.
fn read_branch<'a>(
    text: &'a str,
    start: usize,
    outer: &Reader<'a>,
    collection: &mut Collection,
    options: &ReadOptions,
) -> Result<usize, ReadError> {
    /// Nesting is limited because each level of chapters scans its text again.
    const MAX_NESTING: usize = 5;
    let mut reader = collection.wants_next(options).then(|| outer.clone());
    let mut detector = BookDetector::default();
    let end = syntax::scan_game(text, start, |token| {
        detector.take(token);
        if let Some(reader) = &mut reader {
            reader.take(token);
        }
    })?;
    if let Some(parts) = detector.parts().filter(|_| outer.nesting() < MAX_NESTING) {
        let (mut trunk, mut is_in_trunk) = (outer.clone(), true);
        syntax::scan_game(text, start, |token| {
            is_in_trunk &= !matches!(token, Token::Open(at) if at != start);
            if is_in_trunk {
                trunk.take(token);
            }
        })?;
        let trunk = trunk.reader_for_problems();
        for part in parts {
            read_branch(text, part, &trunk, collection, options)?;
        }
        return Ok(end);
    }
    match reader.map(|reader| reader.finish(options)) {
        Some(Ok(transcript)) => collection.add(transcript, options),
        Some(Err(error)) if collection.games == options.game => return Err(error),
        // An unreadable game has an empty row, so that the others keep their numbers.
        Some(Err(_)) => {
            collection.listings.push(Listing::default());
            collection.games += 1;
        }
        None => collection.games += 1,
    }
    Ok(end)
}

/// Whether two texts are the same, apart from which version of inarow wrote them.
pub(super) fn is_same_but_for_version(one: &str, other: &str) -> bool {
    let after_version = |text| str::split_once(text, "AP[inarow:")?.1.split_once(']');
    after_version(one)
        .zip(after_version(other))
        .is_some_and(|(one, other)| one.1 == other.1)
}

fn letter(stone: Stone) -> &'static str {
    match stone {
        Stone::Black => "B",
        Stone::White => "W",
    }
}
