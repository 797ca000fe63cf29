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
    /// Moves as text, including links that hold them and PlayOK's format.
    MoveString,
    /// RenLib's libraries, which are only read.
    Lib,
    /// The database of renju.net, which is only read.
    Rif,
}

impl Format {
    /// The size limit for reading and writing a file of this format.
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
    /// It overrides any rule that another program's file suggests. A save keeps its own rule.
    pub(crate) rule: Option<Rule>,
    /// The board size for a file that does not state one.
    pub(crate) size: Option<Size>,
    /// The user's language, which helps to guess a file's code page.
    pub(crate) reader: Language,
    /// Which of several games, from 0.
    pub(crate) game: usize,
    /// Whether to make a catalogue of the file.
    pub(crate) lists: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Written {
    pub(crate) text: String,
    /// Warnings about what the format could not hold.
    pub(crate) notes: Vec<Phrase>,
}
