//! Text to game and back. Nothing here touches the disk.

pub(crate) mod as_text;
mod catalogue;
mod encoding;
mod error;
mod format;
pub(crate) mod gomocup;
pub(crate) mod lettered;
mod link;
pub(crate) mod move_string;
pub(crate) mod openings;
pub(crate) mod plain;
mod psq;
mod renlib;
mod rif;
pub(crate) mod save;
mod score_sheet;
mod several;
mod sgf;
pub(crate) mod spreadsheet;
#[cfg(test)]
mod tests;
mod transcript;

pub(crate) use catalogue::{Catalogue, Listing};
pub(crate) use encoding::{decode_foreign, decode_text};
pub(crate) use error::{ReadError, WriteError, excerpt};
pub(crate) use format::{Format, MAX_FILE_BYTES, ReadOptions, Written};
pub(crate) use several::write_several;
pub(crate) use transcript::stones_in_turn;

use std::io::{self, Read};
use std::sync::Arc;

use transcript::Collection;

use crate::document::Document;
use crate::referee::{Details, Regulations};
use crate::text::{Phrase, tr};

/// This many bytes are enough to recognise the formats that may be very large.
const HEAD_BYTES: usize = 4 << 10;

impl Format {
    /// Recognises the formats that may be very large, from the start of a file.
    fn of_head(bytes: &[u8]) -> Option<Self> {
        let head = bytes.get(..HEAD_BYTES).unwrap_or(bytes);
        let text = decode_text(head);
        match () {
            _ if renlib::recognises(head) => Some(Self::Lib),
            _ if rif::recognises(&text) => Some(Self::Rif),
            _ => save::may_be_large(&text).then_some(Self::Save),
        }
    }

    /// Recognises a format by its content, because file names are often wrong.
    fn of_text(text: &str) -> Self {
        if text.trim_start().starts_with('(') && sgf::recognises(text) {
            Self::Sgf
        } else if psq::recognises(text.trim_start().lines().next().unwrap_or_default()) {
            Self::Psq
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
    pub(crate) document: Document,
    /// What was guessed or left out.
    pub(crate) notes: Vec<Phrase>,
    pub(crate) format: Format,
    /// Whether the file or the user has said which rule it is.
    pub(crate) has_rule: bool,
    /// It is an exercise, whose moves are the solution.
    pub(crate) is_problem: bool,
    pub(crate) games_in_file: usize,
    /// The list of the file's games, if [`ReadOptions::lists`] asks for it.
    pub(crate) catalogue: Option<Arc<Catalogue>>,
}

fn max_bytes(bytes: &[u8]) -> usize {
    Format::of_head(bytes)
        .unwrap_or(Format::MoveString)
        .max_bytes()
}

/// Reads a file's bytes. One that is too large for its format is refused before it is all read.
pub(crate) fn read_limited(
    mut file: impl Read,
    length: Option<u64>,
) -> io::Result<Result<Vec<u8>, ReadError>> {
    let mut bytes = Vec::new();
    file.by_ref()
        .take(HEAD_BYTES as u64)
        .read_to_end(&mut bytes)?;
    let limit = max_bytes(&bytes);
    if length.is_some_and(|length| length > limit as u64) {
        return Ok(Err(ReadError::TooLarge(limit)));
    }
    bytes.reserve(length.unwrap_or(0) as usize);
    file.take((limit + 1 - bytes.len()) as u64)
        .read_to_end(&mut bytes)?;
    Ok(Ok(bytes))
}

/// Reads a game in any format and any encoding.
pub(crate) fn read(bytes: &[u8], options: &ReadOptions) -> Result<Opened, ReadError> {
    if bytes.len() > max_bytes(bytes) {
        return Err(ReadError::TooLarge(max_bytes(bytes)));
    }
    let format = Format::of_head(bytes).map_or_else(|| format_of_text(bytes), Ok)?;
    let text = || decode_foreign(bytes, options.reader);
    let collection = match format {
        Format::Save => {
            let text = decode_text(bytes);
            let saves = several::saves_in(&text);
            let chosen = saves
                .get(options.game)
                .ok_or(ReadError::NoSuchGame(saves.len()))?;
            let opened = Opened {
                document: save::read(chosen)?,
                notes: Vec::new(),
                format,
                has_rule: true,
                is_problem: false,
                games_in_file: saves.len(),
                catalogue: None,
            };
            let listings = (options.lists && saves.len() > 1)
                .then(|| saves.into_iter().map(several::listing).collect());
            return Ok(with_notes(opened, listings, bytes, options));
        }
        Format::Psq => Collection::of_one(psq::read(&text())?, options),
        Format::Lib => Collection::of_one(renlib::read(bytes, options.reader)?, options),
        Format::MoveString => score_sheet::read(&text(), options)?,
        Format::Sgf => sgf::read(&text(), options)?,
        Format::Rif => rif::read(&decode_text(bytes), options)?,
    };
    let Collection {
        chosen,
        games,
        listings,
    } = collection;
    let has_rule =
        options.rule.is_some() || chosen.as_ref().is_some_and(|game| game.rule.is_some());
    let is_problem = chosen.as_ref().is_some_and(|game| game.is_problem);
    let (record, notes) = chosen
        .ok_or(ReadError::NoSuchGame(games))?
        .replay(options.rule)?;
    let opened = Opened {
        document: record.into(),
        notes,
        format,
        has_rule,
        is_problem,
        games_in_file: games,
        catalogue: None,
    };
    Ok(with_notes(
        opened,
        options.lists.then_some(listings),
        bytes,
        options,
    ))
}

/// Reads text that may be a game or a file name. A single move such as `g1` is taken for a name.
pub(crate) fn read_typed(text: &str, options: &ReadOptions) -> Result<Opened, ReadError> {
    let opened = read(text.as_bytes(), options)?;
    let is_game = opened.document.record.moves().len() > 1
        || opened.format != Format::MoveString
        || link::is_link(text);
    is_game.then_some(opened).ok_or(ReadError::UnknownFormat)
}

fn format_of_text(bytes: &[u8]) -> Result<Format, ReadError> {
    let text = decode_text(bytes);
    match Format::of_text(&text) {
        _ if text.trim().is_empty() => Err(ReadError::Empty),
        // This is a binary file, in which some bytes may happen to spell a move.
        Format::MoveString if text.contains('\0') => Err(ReadError::UnknownFormat),
        format => Ok(format),
    }
}

/// Adds the file's catalogue, and notes on which game was read and on options that it overrides.
fn with_notes(
    mut opened: Opened,
    listings: Option<Vec<Listing>>,
    bytes: &[u8],
    options: &ReadOptions,
) -> Opened {
    opened.catalogue = listings.map(|listings| {
        Arc::new(Catalogue {
            listings,
            bytes: bytes.to_vec(),
            options: *options,
        })
    });
    let (record, notes) = (&opened.document.record, &mut opened.notes);
    if opened.games_in_file > 1 {
        notes.insert(
            0,
            tr!(
                "read.several_games",
                count = opened.games_in_file,
                number = options.game + 1
            ),
        );
    }
    if let Some(game) = record.secret_history().position().as_gomoku() {
        if options.size.is_some_and(|size| size != game.size()) {
            notes.push(tr!("read.own_size", size = game.size()));
        }
        if options.rule.is_some_and(|rule| rule != game.rule()) {
            notes.push(tr!("read.own_rule", rule = game.rule().label()));
        }
    }
    opened
}

/// Whether writing `opened` again would carry everything that its file holds.
pub(crate) fn round_trips(opened: &Opened, bytes: &[u8]) -> bool {
    match opened.format {
        Format::Save => opened.games_in_file == 1,
        Format::Sgf => write(&opened.document, Format::Sgf)
            .is_ok_and(|written| sgf::is_same_but_for_version(&written.text, &decode_text(bytes))),
        Format::Psq | Format::MoveString | Format::Lib | Format::Rif => false,
    }
}

/// Writes a game in `format`. It is an error if the result would be too large to read back.
pub(crate) fn write(document: &Document, format: Format) -> Result<Written, WriteError> {
    let record = &document.record;
    let keeps_tree = matches!(format, Format::Save | Format::Sgf);
    if format == Format::Sgf && record.tree().moves() > format.max_bytes() / ";B[hh]".len() {
        return Err(WriteError::TooLarge(format));
    }
    let gomoku = record.secret_history().position().as_gomoku();
    let gomoku = gomoku.ok_or(WriteError::OnlyGomoku(format, record.kind()));
    let mut written = match format {
        Format::Save => Written {
            text: save::write(document),
            notes: Vec::new(),
        },
        Format::Psq => psq::write(record, gomoku?)?,
        Format::Sgf => sgf::write(record, gomoku?),
        Format::MoveString => move_string::write(record, gomoku?)?,
        Format::Lib | Format::Rif => return Err(WriteError::OnlyRead(format)),
    };
    if written.text.len() > format.max_bytes() {
        return Err(WriteError::TooLarge(format));
    }
    let has_own_details = record.id.is_some() || record.started.is_some() || record.assisted;
    let losses = [
        (
            format != Format::Save && record.regulations() != Regulations::default(),
            tr!("write.no_regulations"),
        ),
        (
            !keeps_tree && record.tree().is_annotated(),
            tr!("write.no_annotations"),
        ),
        (
            !keeps_tree && record.details != Details::default(),
            tr!("write.no_event"),
        ),
        (
            format != Format::Save && has_own_details,
            tr!("write.no_details"),
        ),
    ];
    written
        .notes
        .extend(losses.into_iter().filter(|loss| loss.0).map(|loss| loss.1));
    Ok(written)
}
