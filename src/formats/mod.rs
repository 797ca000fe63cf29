//! Text to game and back. Nothing here touches the disk.

pub(crate) mod as_text;
mod encoding;
mod error;
mod format;
pub(crate) mod gomocup;
pub(crate) mod lettered;
pub(crate) mod move_string;
pub(crate) mod openings;
pub(crate) mod plain;
mod psq;
pub(crate) mod save;
mod sgf;
#[cfg(test)]
mod tests;
mod transcript;

pub(crate) use encoding::{decode_foreign, decode_text};
pub(crate) use error::{ReadError, WriteError, excerpt};
pub(crate) use format::{Format, MAX_FILE_BYTES, ReadOptions, Written};
pub(crate) use transcript::stones_in_turn;

use crate::referee::Record;
use crate::text::{Phrase, tr};

impl Format {
    /// Names lie, so files are told apart by their content.
    fn of_text(text: &str) -> Self {
        if text.trim_start().starts_with('(') && sgf::recognises(text) {
            Self::Sgf
        } else if save::recognises(text) {
            Self::Save
        } else if psq::recognises(text) {
            Self::Psq
        } else if sgf::recognises(text) {
            Self::Sgf
        } else {
            Self::MoveString
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Opened {
    pub(crate) record: Record,
    /// What was guessed or left out.
    pub(crate) notes: Vec<Phrase>,
    pub(crate) format: Format,
    pub(crate) games_in_file: usize,
}

/// Reads a game in any format and any encoding.
pub(crate) fn read(bytes: &[u8], options: &ReadOptions) -> Result<Opened, ReadError> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(ReadError::TooLarge(MAX_FILE_BYTES));
    }
    let text = decode_text(bytes);
    if text.trim().is_empty() {
        return Err(ReadError::Empty);
    }
    let format = Format::of_text(&text);
    let mut games_in_file = 1;
    let (record, mut notes) = match format {
        Format::Save => (save::read(&text)?, Vec::new()),
        Format::Psq => psq::read(&decode_foreign(bytes, options.reader))?.replay(options.rule)?,
        Format::MoveString => {
            move_string::read(&decode_foreign(bytes, options.reader), options.size)?
                .replay(options.rule)?
        }
        Format::Sgf => {
            let (transcript, games) = sgf::read(&decode_foreign(bytes, options.reader), options)?;
            games_in_file = games;
            transcript.replay(options.rule)?
        }
    };
    if options.game >= games_in_file {
        return Err(ReadError::NoSuchGame(games_in_file));
    }
    if let Some(game) = record.whole_history().position().as_gomoku() {
        if options.size.is_some_and(|size| size != game.size()) {
            notes.push(tr!("read.own_size", size = game.size()));
        }
        if options.rule.is_some_and(|rule| rule != game.rule()) {
            notes.push(tr!("read.own_rule", rule = game.rule().label()));
        }
    }
    Ok(Opened {
        record,
        notes,
        format,
        games_in_file,
    })
}

pub(crate) fn write(record: &Record, format: Format) -> Result<Written, WriteError> {
    let gomoku = record.whole_history().position().as_gomoku();
    let gomoku = gomoku.ok_or(WriteError::OnlyGomoku(format, record.kind()));
    let mut written = match format {
        Format::Save => {
            return Ok(Written {
                text: save::write(record),
                notes: Vec::new(),
            });
        }
        Format::Psq => psq::write(record, gomoku?)?,
        Format::Sgf => sgf::write(record, gomoku?),
        Format::MoveString => move_string::write(record, gomoku?)?,
    };
    if record.tree().is_annotated() {
        written.notes.push(tr!("write.no_annotations"));
    }
    if record.ending().is_some() {
        written.notes.push(tr!("write.no_concession"));
    }
    if record.id.is_some() || record.started.is_some() || record.assisted {
        written.notes.push(tr!("write.no_details"));
    }
    Ok(written)
}
