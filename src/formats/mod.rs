//! Text to game and back. Nothing here touches the disk.

mod encoding;
mod error;
pub(crate) mod gomocup;
pub(crate) mod lettered;
pub(crate) mod move_string;
pub(crate) mod openings;
pub(crate) mod plain;
mod psq;
mod record;
pub(crate) mod save;
mod sgf;
#[cfg(test)]
mod tests;
mod transcript;

use std::path::Path;

pub(crate) use encoding::{decode_foreign, decode_text};
pub(crate) use error::{ReadError, WriteError, excerpt};
pub(crate) use record::{Participant, Record};
pub(crate) use transcript::stones_in_turn;

use crate::games::gomoku::Rule;
use crate::games::{AnyGame, Game, Size};
use crate::text::{Phrase, tr};

/// Larger files are refused. Read one byte more than this to find out, not the whole file.
pub(crate) const MAX_FILE_BYTES: usize = 16 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    /// Our own TOML, the only one that holds every game and everything about it.
    Save,
    Psq,
    Sgf,
    MoveString,
}

impl Format {
    pub(crate) const ALL: [Self; 4] = [Self::Save, Self::Psq, Self::Sgf, Self::MoveString];

    pub(crate) fn extension(self) -> &'static str {
        match self {
            Self::Save => "toml",
            Self::Psq => "psq",
            Self::Sgf => "sgf",
            Self::MoveString => "txt",
        }
    }

    /// The format that a file of this name should be written in.
    pub(crate) fn from_extension(file: impl AsRef<Path>) -> Option<Self> {
        let extension = file.as_ref().extension()?;
        Self::ALL
            .into_iter()
            .find(|format| extension.eq_ignore_ascii_case(format.extension()))
    }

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

/// What the user knows about a file that the file may not say.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct ReadOptions {
    /// Beats whatever another program's file hints at. A save keeps its own.
    pub(crate) rule: Option<Rule>,
    /// For a file that states none.
    pub(crate) size: Option<Size>,
    /// Which of several games, from 0.
    pub(crate) game: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Opened {
    pub(crate) record: Record,
    /// What was guessed or left out.
    pub(crate) notes: Vec<Phrase>,
    pub(crate) format: Format,
    pub(crate) games_in_file: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Written {
    pub(crate) text: String,
    /// What the format could not carry.
    pub(crate) notes: Vec<Phrase>,
}

/// Reads a game in any format and any encoding.
pub(crate) fn read(bytes: &[u8], options: &ReadOptions) -> Result<Opened, ReadError> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(ReadError::TooLarge);
    }
    let text = decode_text(bytes);
    if text.trim().is_empty() {
        return Err(ReadError::Empty);
    }
    let format = Format::of_text(&text);
    let mut games_in_file = 1;
    let (record, mut notes) = match format {
        Format::Save => (save::read(&text)?, Vec::new()),
        Format::Psq => psq::read(&decode_foreign(bytes))?.replay(options.rule)?,
        Format::MoveString => {
            move_string::read(&decode_foreign(bytes), options.size)?.replay(options.rule)?
        }
        Format::Sgf => {
            let (transcript, games) = sgf::read(&decode_foreign(bytes), options)?;
            games_in_file = games;
            transcript.replay(options.rule)?
        }
    };
    if options.game >= games_in_file {
        return Err(ReadError::NoSuchGame(games_in_file));
    }
    if let AnyGame::Gomoku(game) = record.history.position() {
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

/// What a file of this name does not carry of `record`.
pub(crate) fn losses(record: &Record, file: &Path) -> Vec<Phrase> {
    let written = Format::from_extension(file).and_then(|format| write(record, format).ok());
    written.map(|written| written.notes).unwrap_or_default()
}

pub(crate) fn write(record: &Record, format: Format) -> Result<Written, WriteError> {
    let gomoku = || match record.history.position() {
        AnyGame::Gomoku(game) => Ok(game),
        other => Err(WriteError::OnlyGomoku(format, other.kind())),
    };
    let mut written = match format {
        Format::Save => {
            return Ok(Written {
                text: save::write(record),
                notes: Vec::new(),
            });
        }
        Format::Psq => psq::write(record, gomoku()?)?,
        Format::Sgf => sgf::write(record, gomoku()?),
        Format::MoveString => move_string::write(record, gomoku()?)?,
    };
    if record.history.concession().is_some() {
        written.notes.push(tr!("write.no_concession"));
    }
    if record.id.is_some() || record.started.is_some() || record.assisted {
        written.notes.push(tr!("write.no_details"));
    }
    Ok(written)
}
