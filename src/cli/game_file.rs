//! The file argument that every command with a game to read shares.

use std::io::{self, Read};
use std::num::NonZero;
use std::path::{Path, PathBuf};

use clap::ValueHint;
use same_file::Handle;

use super::progress::while_reading;
use super::{Flags, Result, wrong_usage};
use crate::formats::{self, Opened, ReadError, ReadOptions};
use crate::store::{Store, shown};

#[derive(Debug, clap::Args)]
pub(super) struct GameFile {
    /// A game file of any kind and name, a folder of them, or the moves or a link themselves; - reads stdin
    #[arg(value_hint = ValueHint::FilePath)]
    pub(super) file: PathBuf,
    /// Which game to take from a file or a folder that holds several [default: 1]
    #[arg(long, value_name = "N")]
    pub(super) game: Option<NonZero<usize>>,
}

impl GameFile {
    /// Returns an error if `output` is the input file itself.
    pub(super) fn refuse_as_output(&self, output: &Path) -> Result {
        match would_overwrite(&self.file, output) {
            true => wrong_usage!("usage.same_file", file = shown(output)),
            false => Ok(()),
        }
    }

    pub(super) fn read(&self, flags: &Flags) -> Result<Opened> {
        self.read_and_list(false, flags)
    }

    /// Whether there is no such file, so that the argument may be a game itself.
    pub(super) fn is_text(&self) -> bool {
        self.file != Path::new("-") && self.file.symlink_metadata().is_err()
    }

    /// Reads the game. Only flags can set its rule and board, since the config is about new games.
    pub(super) fn read_and_list(&self, lists: bool, flags: &Flags) -> Result<Opened> {
        let options = ReadOptions {
            game: self.game.map_or(0, |number| number.get() - 1),
            lists,
            ..read_options(flags)
        };
        self.read_with(&options)
    }

    pub(super) fn read_with(&self, options: &ReadOptions) -> Result<Opened> {
        if self.is_text()
            && let read @ (Ok(_) | Err(ReadError::NoMovesInLink)) =
                formats::read_typed(&self.file.to_string_lossy(), options)
        {
            return Ok(read?);
        }
        let piped = self
            .stream()?
            .map(|stream| formats::read_limited(stream, None))
            .transpose()?
            .transpose()?;
        while_reading(&options.progress, || match piped {
            Some(bytes) => Ok(formats::read(&bytes, options)?),
            None => Ok(Store::locate().open_path(&self.file, options)?),
        })
    }

    /// Stdin, or a pipe such as a shell's `<(...)`.
    fn stream(&self) -> io::Result<Option<Box<dyn Read>>> {
        if self.file == Path::new("-") {
            return Ok(Some(Box::new(io::stdin())));
        }
        #[cfg(unix)]
        if self
            .file
            .metadata()
            .is_ok_and(|found| std::os::unix::fs::FileTypeExt::is_fifo(&found.file_type()))
        {
            return Ok(Some(Box::new(open_pipe(&self.file)?)));
        }
        Ok(None)
    }
}

/// What the flags say about a file.
pub(super) fn read_options(flags: &Flags) -> ReadOptions {
    ReadOptions {
        rule: flags.overrides.rule,
        size: flags.overrides.size,
        reader: flags.language(),
        ..ReadOptions::default()
    }
}

/// Opening a pipe would wait for a writer for ever. One that has none after a moment reads as empty.
#[cfg(unix)]
fn open_pipe(path: &Path) -> io::Result<std::fs::File> {
    use rustix::event::{PollFd, PollFlags, Timespec, poll};
    use rustix::fs::{Mode, OFlags};
    const TIMEOUT: Timespec = Timespec {
        tv_sec: 1,
        tv_nsec: 0,
    };
    let pipe = rustix::fs::open(
        path,
        OFlags::RDONLY | OFlags::NONBLOCK | OFlags::CLOEXEC,
        Mode::empty(),
    )?;
    poll(&mut [PollFd::new(&pipe, PollFlags::IN)], Some(&TIMEOUT))?;
    rustix::fs::fcntl_setfl(&pipe, OFlags::empty())?;
    Ok(pipe.into())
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
