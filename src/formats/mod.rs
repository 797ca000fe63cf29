//! Text to game and back. Nothing here touches the disk.

pub(crate) mod as_text;
mod catalogue;
mod collection;
mod contest;
mod diagram;
mod encoding;
mod error;
mod format;
pub(crate) mod gomocup;
pub(crate) mod lettered;
mod link;
pub(crate) mod move_string;
pub(crate) mod openings;
pub(crate) mod plain;
mod progress;
mod psq;
mod reading;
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
mod writing;
mod yixin;

pub(crate) use catalogue::{Catalogue, Listing};
pub(crate) use encoding::{decode_foreign, decode_text, guess_encoding};
pub(crate) use error::{ReadError, WriteError, excerpt, line_at};
pub(crate) use format::{ExportFormat, Format, MAX_FILE_BYTES, ReadOptions, Written};
pub(crate) use progress::ReadProgress;
pub(crate) use reading::{Opened, list, read, read_limited, read_typed};
pub(crate) use several::write_several;
pub(crate) use transcript::stones_in_turn;
pub(crate) use writing::{round_trips, write, write_for};
