//! The kinds of game file, and what goes with reading and writing any of them.

use std::path::Path;

use strum::VariantArray;

use crate::games::Size;
use crate::games::gomoku::Rule;
use crate::text::{Language, Phrase};

pub(crate) const MAX_FILE_BYTES: usize = 16 << 20;
const MAX_COLLECTION_BYTES: usize = 256 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub(crate) enum Format {
    /// Our own TOML, the only one that holds every game and everything about it.
    Save,
    Psq,
    Sgf,
    /// Also links that hold one, and PlayOK's text.
    MoveString,
    /// RenLib's libraries, which are only read.
    Lib,
    /// The database of renju.net, which is only read.
    Rif,
}

impl Format {
    /// A larger file is refused, and none is written.
    pub(crate) fn max_bytes(self) -> usize {
        match self {
            Self::Save => super::save::MAX_BYTES,
            Self::Psq | Self::Sgf | Self::MoveString => MAX_FILE_BYTES,
            Self::Lib | Self::Rif => MAX_COLLECTION_BYTES,
        }
    }

    pub(crate) fn extension(self) -> &'static str {
        match self {
            Self::Save => "toml",
            Self::Psq => "psq",
            Self::Sgf => "sgf",
            Self::MoveString => "txt",
            Self::Lib => "lib",
            Self::Rif => "rif",
        }
    }

    /// The format that a file of this name claims.
    pub(crate) fn from_extension(file: impl AsRef<Path>) -> Option<Self> {
        let extension = file.as_ref().extension()?;
        Self::VARIANTS
            .iter()
            .copied()
            .find(|format| extension.eq_ignore_ascii_case(format.extension()))
    }
}

/// What the user knows about a file that the file may not say.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct ReadOptions {
    /// Beats whatever another program's file hints at. A save keeps its own.
    pub(crate) rule: Option<Rule>,
    /// For a file that states none.
    pub(crate) size: Option<Size>,
    /// Whose code pages to expect.
    pub(crate) reader: Language,
    /// Which of several games, from 0.
    pub(crate) game: usize,
    /// Whether to make a catalogue of the file.
    pub(crate) lists: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Written {
    pub(crate) text: String,
    /// What the format could not carry.
    pub(crate) notes: Vec<Phrase>,
}
