//! The kinds of game file, and what goes with reading and writing any of them.

use std::path::Path;
use std::sync::Arc;

use strum::VariantArray;

use super::ReadProgress;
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
    /// A position drawn in text.
    Diagram,
    /// RenLib's libraries.
    Lib,
    /// The database of renju.net.
    Rif,
    /// The records of China's computer-games contests.
    Contest,
    /// Yixin-Board's saves.
    Yixin,
}

impl Format {
    /// The size limit for reading and writing a file of this format.
    pub(crate) fn max_bytes(self) -> usize {
        match self {
            Self::Save => super::save::MAX_BYTES,
            Self::Sgf | Self::Lib | Self::Rif => MAX_COLLECTION_BYTES,
            _ => MAX_FILE_BYTES,
        }
    }

    pub(crate) fn is_writable(self) -> bool {
        !matches!(self, Self::Rif | Self::Contest | Self::Yixin)
    }

    pub(crate) fn extension(self) -> &'static str {
        match self {
            Self::Save => "toml",
            Self::Psq => "psq",
            Self::Sgf => "sgf",
            Self::MoveString | Self::Diagram | Self::Contest => "txt",
            Self::Yixin => "sav",
            Self::Lib => "lib",
            Self::Rif => "rif",
        }
    }

    /// The format that a file of this name claims. For `.txt` that is a move string.
    pub(crate) fn from_extension(file: impl AsRef<Path>) -> Option<Self> {
        let extension = file.as_ref().extension()?;
        Self::VARIANTS
            .iter()
            .copied()
            .find(|format| extension.eq_ignore_ascii_case(format.extension()))
    }
}

/// The ways to write one position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ExportFormat {
    Png,
    Svg,
    Diagram,
}

impl ExportFormat {
    pub(crate) fn from_extension(file: impl AsRef<Path>) -> Option<Self> {
        match file.as_ref().extension()?.to_ascii_lowercase().to_str()? {
            "png" => Some(Self::Png),
            "svg" => Some(Self::Svg),
            "txt" => Some(Self::Diagram),
            _ => None,
        }
    }
}

/// What the user knows about a file that the file may not say.
#[derive(Clone, Debug, Default, PartialEq)]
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
    /// Where the bytes come from, if they can be read from there again.
    pub(crate) file: Option<Arc<Path>>,
    pub(crate) progress: ReadProgress,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Written {
    pub(crate) bytes: Vec<u8>,
    /// Warnings about what the format could not hold.
    pub(crate) notes: Vec<Phrase>,
}

impl Written {
    pub(crate) fn of_text(text: String, notes: Vec<Phrase>) -> Self {
        Self {
            bytes: text.into_bytes(),
            notes,
        }
    }

    /// The file as text, which every format but a library is.
    pub(crate) fn text(&self) -> String {
        String::from_utf8_lossy(&self.bytes).into_owned()
    }
}
