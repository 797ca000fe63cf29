//! The Smart Game Format, as Gomoku programs really write it.

mod reader;
mod syntax;
mod writer;

use reader::Reader;
#[cfg(test)]
pub(super) use syntax::MAX_DEPTH;
pub(super) use writer::write;

use super::transcript::{Collection, Transcript};
use super::{ReadError, ReadOptions};
use crate::games::AnyMove;
use crate::games::gomoku::{Setup, Stone};

pub(super) fn recognises(text: &str) -> bool {
    syntax::next_game(text, 0).is_some()
}

/// Damage to a game costs only that game and those after it.
pub(super) fn read(text: &str, options: &ReadOptions) -> Result<Collection, ReadError> {
    let (mut collection, mut at) = (Collection::default(), 0);
    while let Some(start) = syntax::next_game(text, at) {
        let mut reader = collection.wants_next(options).then(Reader::new);
        let scanned = syntax::scan_game(text, start, |token| {
            if let Some(reader) = &mut reader {
                reader.take(token);
            }
        });
        at = match scanned {
            Err(_) if collection.games > options.game => text.len(),
            scanned => scanned?,
        };
        match reader.map(|reader| reader.finish(options)) {
            Some(Ok(transcript)) => collection.add(transcript, options),
            Some(Err(error)) if collection.games == options.game => return Err(error),
            Some(Err(_)) => collection.add(
                Transcript::new(Setup::DEFAULT_SIZE, None::<AnyMove>),
                options,
            ),
            None => collection.games += 1,
        }
    }
    Ok(collection)
}

fn letter(stone: Stone) -> &'static str {
    match stone {
        Stone::Black => "B",
        Stone::White => "W",
    }
}
