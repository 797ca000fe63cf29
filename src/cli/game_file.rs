//! The file argument that `open`, `show` and `convert` share.

use std::fs;
use std::io::{self, Read};
use std::num::NonZero;
use std::path::{Path, PathBuf};

use clap::ValueHint;

use super::Flags;
use super::Result;
use crate::formats::{self, MAX_FILE_BYTES, Opened, ReadOptions};
use crate::store;

#[derive(Debug, clap::Args)]
pub(super) struct GameFile {
    /// A save, .psq, .sgf or move string, whatever its name; - reads stdin
    #[arg(value_hint = ValueHint::FilePath)]
    pub(super) file: PathBuf,
    /// Which game to take from a file that holds several
    #[arg(long, value_name = "N", default_value = "1")]
    pub(super) game: NonZero<usize>,
}

impl GameFile {
    /// Only the flags say how to read a file. The config is about the games that we start.
    pub(super) fn read(&self, flags: &Flags) -> Result<Opened> {
        let options = ReadOptions {
            rule: flags.rule,
            size: flags.size,
            game: self.game.get() - 1,
        };
        if self.file != Path::new("-") {
            return Ok(store::read_game(&self.file, &options)?);
        }
        let mut bytes = Vec::new();
        let mut enough_to_tell = io::stdin().take(MAX_FILE_BYTES as u64 + 1);
        enough_to_tell.read_to_end(&mut bytes)?;
        Ok(formats::read(&bytes, &options)?)
    }
}

pub(super) fn is_same_file(a: &Path, b: &Path) -> bool {
    matches!((fs::canonicalize(a), fs::canonicalize(b)), (Ok(a), Ok(b)) if a == b)
}
