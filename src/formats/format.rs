//! The kinds of game file, and what goes with reading and writing any of them.

use std::path::Path;

use strum::VariantArray;

use crate::games::Size;
use crate::games::gomoku::Rule;
use crate::text::{Language, Phrase};

/// Larger files are refused. Read one byte more than this to find out, not the whole file.
pub(crate) const MAX_FILE_BYTES: usize = 16 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub(crate) enum Format {
    /// Our own TOML, the only one that holds every game and everything about it.
    Save,
    Psq,
    Sgf,
    MoveString,
}

impl Format {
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
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Written {
    pub(crate) text: String,
    /// What the format could not carry.
    pub(crate) notes: Vec<Phrase>,
}
