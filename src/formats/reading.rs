//! Recognises a file's format, and reads it.

use std::io::{self, Read};
use std::sync::Arc;

use super::collection::Collection;
use super::{
    Catalogue, Format, Listing, ReadError, ReadOptions, contest, decode_foreign, decode_text,
    diagram, link, psq, renlib, rif, save, score_sheet, several, sgf, yixin,
};
use crate::document::Document;
use crate::text::{Phrase, ToPhrase, printable, tr};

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
            _ if text.trim_start().starts_with('(') && sgf::recognises(&text) => Some(Self::Sgf),
            _ => save::may_be_large(&text).then_some(Self::Save),
        }
    }

    /// Recognises a format by its content, because file names are often wrong.
    fn of(bytes: &[u8]) -> Result<Self, ReadError> {
        let by_head = Self::of_head(bytes);
        if bytes.len() > max_bytes(by_head) {
            return Err(ReadError::TooLarge(max_bytes(by_head)));
        }
        if let Some(format) = by_head {
            return Ok(format);
        }
        let text = &decode_text(bytes);
        let first_line = text.trim_start().lines().next().ok_or(ReadError::Empty)?;
        Ok(match () {
            _ if psq::recognises(first_line) => Self::Psq,
            _ if save::recognises(text) => Self::Save,
            _ if psq::recognises(text) => Self::Psq,
            _ if sgf::recognises(text) => Self::Sgf,
            // This is a binary file, in which some bytes may happen to spell a move.
            _ if text.contains('\0') => return Err(ReadError::UnknownFormat),
            _ if contest::recognises(text) => Self::Contest,
            _ if yixin::recognises(text) => Self::Yixin,
            _ if diagram::recognises(text) => Self::Diagram,
            _ => Self::MoveString,
        })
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

fn max_bytes(by_head: Option<Format>) -> usize {
    by_head.unwrap_or(Format::MoveString).max_bytes()
}

/// Reads a file's bytes. One that is too large for its format is refused before it is all read.
pub(crate) fn read_limited(
    mut file: impl Read,
    length: Option<u64>,
) -> io::Result<Result<Vec<u8>, ReadError>> {
    let mut bytes = Vec::with_capacity(HEAD_BYTES);
    file.by_ref()
        .take(HEAD_BYTES as u64)
        .read_to_end(&mut bytes)?;
    // A folder may hold thousands of small files, which need no more than this.
    if length == Some(bytes.len() as u64) {
        return Ok(Ok(bytes));
    }
    let limit = max_bytes(Format::of_head(&bytes));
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
    let format = Format::of(bytes)?;
    let saves = (format == Format::Save).then(|| decode_text(bytes));
    let mut collection = match &saves {
        Some(text) => several::collect(text, options),
        None => collect(bytes, format, options)?,
    };
    let missing = ReadError::NoSuchGame(collection.games);
    let (document, notes, has_rule, is_problem) = if let Some(text) = saves {
        let document = save::read(several::saves_in(&text).get(options.game).ok_or(missing)?)?;
        if options.lists && collection.games == 1 {
            collection.listings = vec![several::listing(&document.record)];
        }
        (document, Vec::new(), true, false)
    } else {
        let game = collection.chosen.take().ok_or(missing)?;
        let (has_rule, is_problem) = (options.rule.or(game.rule).is_some(), game.is_problem);
        let (record, notes) = game.replay(options.rule, &options.progress)?;
        (record.into(), notes, has_rule, is_problem)
    };
    let mut opened = Opened {
        document,
        notes,
        format,
        has_rule,
        is_problem,
        games_in_file: collection.games,
        catalogue: None,
    };
    add_notes(&mut opened, collection.is_cut_short, options);
    if options.lists {
        let record = &opened.document.record;
        let name = options.file.as_ref().and_then(|file| file.file_name());
        opened.catalogue = Some(Arc::new(Catalogue {
            name: name.map_or(tr!("explorer.these_games"), |name| {
                printable(&name.to_string_lossy()).to_phrase()
            }),
            notes: Vec::from_iter(collection.is_cut_short.then(|| tr!("read.cut_short"))),
            library: (collection.games == 1 && record.is_library()).then(|| record.clone()),
            listings: numbered(collection.listings, options),
            bytes: if options.file.is_some() {
                Vec::new()
            } else {
                bytes.to_vec()
            },
            options: options.clone(),
        }));
    }
    Ok(opened)
}

/// Lists the games of a file without opening any. A library holds none.
pub(crate) fn list(bytes: &[u8], options: &ReadOptions) -> Result<Vec<Listing>, ReadError> {
    let options = &ReadOptions {
        lists: true,
        game: 0,
        ..options.clone()
    };
    let listings = match Format::of(bytes)? {
        Format::Lib => return Err(ReadError::NoSuchGame(0)),
        format => match collect(bytes, format, options)?.listings {
            none if none.is_empty() && format == Format::Save => {
                vec![several::listing(&save::read(&decode_text(bytes))?.record)]
            }
            listings => listings,
        },
    };
    Ok(numbered(listings, options))
}

/// Finds the games of a file. Saves are only counted, and listed if there are several.
fn collect(bytes: &[u8], format: Format, options: &ReadOptions) -> Result<Collection, ReadError> {
    let text = || decode_foreign(bytes, options.reader);
    Ok(match format {
        Format::Save => several::collect(&decode_text(bytes), options),
        Format::Psq => Collection::of(psq::read(&text())?, options),
        Format::Yixin => Collection::of(yixin::read(&text())?, options),
        Format::Lib => Collection::of(renlib::read(bytes, options.reader)?, options),
        Format::MoveString => score_sheet::read(&text(), options)?,
        Format::Diagram => diagram::read(&text(), options)?,
        Format::Contest => contest::read(&text(), options)?,
        Format::Sgf => sgf::read(&text(), options)?,
        Format::Rif => rif::read(&decode_text(bytes), options)?,
    })
}

/// Tells each listing where its game is.
fn numbered(mut listings: Vec<Listing>, options: &ReadOptions) -> Vec<Listing> {
    for (number, listing) in listings.iter_mut().enumerate() {
        (listing.file, listing.number) = (options.file.clone(), number);
    }
    listings
}

/// Reads text that may be a game or a file name. A single move counts only if nothing about it has
/// to be guessed, so `x20` is taken for a name.
pub(crate) fn read_typed(text: &str, options: &ReadOptions) -> Result<Opened, ReadError> {
    let opened = read(text.as_bytes(), options)?;
    let moves = opened.document.record.moves().len();
    let is_move =
        moves == 1 && opened.notes.is_empty() && text.trim().chars().all(char::is_alphanumeric);
    let is_game =
        moves > 1 || is_move || opened.format != Format::MoveString || link::is_link(text);
    is_game.then_some(opened).ok_or(ReadError::UnknownFormat)
}

/// Adds notes on which game was read, and on options that the file overrides.
fn add_notes(opened: &mut Opened, is_cut_short: bool, options: &ReadOptions) {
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
    notes.extend(is_cut_short.then(|| tr!("read.cut_short")));
    if let Some(game) = record.secret_history().position().as_gomoku() {
        if options.size.is_some_and(|size| size != game.size()) {
            notes.push(tr!("read.own_size", size = game.size()));
        }
        if options.rule.is_some_and(|rule| rule != game.rule()) {
            notes.push(tr!("read.own_rule", rule = game.rule().label()));
        }
    }
}
