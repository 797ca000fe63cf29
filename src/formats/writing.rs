//! Writes a game in any format, and says what that format cannot hold.

use super::{
    Format, Opened, WriteError, Written, decode_text, diagram, move_string, psq, renlib, save, sgf,
};
use crate::document::Document;
use crate::referee::{Details, Regulations};
use crate::text::{Language, tr};

/// Whether writing `opened` again would carry everything that its file holds.
pub(crate) fn round_trips(opened: &Opened, bytes: &[u8]) -> bool {
    match opened.format {
        Format::Save => opened.games_in_file == 1,
        Format::Sgf => write(&opened.document, Format::Sgf).is_ok_and(|written| {
            sgf::is_same_but_for_version(&written.text(), &decode_text(bytes))
        }),
        _ => false,
    }
}

pub(crate) fn write(document: &Document, format: Format) -> Result<Written, WriteError> {
    write_for(document, format, Language::English)
}

/// Writes a game in `format`. It is an error if the result would be too large to read back.
/// `language` chooses the code page of a new library.
pub(crate) fn write_for(
    document: &Document,
    format: Format,
    language: Language,
) -> Result<Written, WriteError> {
    let record = &document.record;
    let gomoku = record.secret_history().position().as_gomoku();
    let gomoku = gomoku.ok_or(WriteError::OnlyGomoku(format, record.kind()));
    let mut written = match format {
        Format::Save => Written::of_text(save::write(document), Vec::new()),
        Format::Psq => psq::write(record, gomoku?)?,
        Format::Sgf => sgf::write(record, gomoku?),
        Format::MoveString => move_string::write(record, gomoku?)?,
        Format::Lib => renlib::write(record, gomoku?, language)?,
        // Nobody expects more than the position of a diagram.
        Format::Diagram => return Ok(diagram::write(gomoku?)),
        Format::Rif | Format::Contest | Format::Yixin => return Err(WriteError::OnlyRead(format)),
    };
    if written.bytes.len() > format.max_bytes() {
        return Err(WriteError::TooLarge(format));
    }
    let keeps_event = matches!(format, Format::Save | Format::Sgf);
    let keeps_tree = keeps_event || format == Format::Lib;
    let has_own_details = (record.id.is_some() || record.started.is_some() || record.assisted)
        && !document.is_analysis;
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
            !keeps_event && record.details != Details::default(),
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
