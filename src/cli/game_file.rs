//! The file argument that `open`, `show`, `convert` and `export` share.

use std::io::{self, Read};
use std::num::NonZero;
use std::path::{Path, PathBuf};

use clap::ValueHint;
use same_file::Handle;

use super::{Failure, Flags, Result};
use crate::formats::{self, MAX_FILE_BYTES, Opened, ReadOptions};
use crate::store::{Store, shown};
use crate::text::tr;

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
    /// Refuses an `output` that is this very file.
    pub(super) fn spare(&self, output: &Path) -> Result {
        match would_overwrite(&self.file, output) {
            true => Err(Failure::Usage(tr!("usage.same_file", file = shown(output)))),
            false => Ok(()),
        }
    }

    /// Only the flags say which rule and board a file has. The config is about the games that we start.
    pub(super) fn read(&self, flags: &Flags) -> Result<Opened> {
        let options = ReadOptions {
            rule: flags.rule,
            size: flags.size,
            reader: flags.language(),
            game: self.game.get() - 1,
        };
        if self.file != Path::new("-") {
            return Ok(Store::locate().open_path(&self.file, &options)?);
        }
        let mut bytes = Vec::new();
        let mut enough_to_tell = io::stdin().take(MAX_FILE_BYTES as u64 + 1);
        enough_to_tell.read_to_end(&mut bytes)?;
        Ok(formats::read(&bytes, &options)?)
    }
}

/// Whether writing `output` would destroy `input`, by any name or link. `-` is stdin.
pub(super) fn would_overwrite(input: &Path, output: &Path) -> bool {
    // Only plain files are opened, since opening a pipe waits for its other end.
    let plain = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok())?;
    let input = match input == Path::new("-") {
        true => Handle::stdin().ok(),
        false => plain(input),
    };
    input.is_some() && input == plain(output)
}
