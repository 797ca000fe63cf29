//! The command that starts an outside engine.

use std::path::{Path, PathBuf};

use crate::store::shown;
use crate::text::{Phrase, tr};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct CommandLine {
    /// What the user typed.
    pub(super) text: String,
    /// A full path where the program was found, so that an engine finds the files beside it.
    pub(super) program: PathBuf,
    pub(super) arguments: Vec<String>,
}

impl CommandLine {
    /// `None` if a quote is left open. A path that has spaces needs no quotes if it stands alone.
    pub(super) fn parse(text: &str) -> Option<Self> {
        let mut words = match expand_home(text).is_file() {
            true => vec![text.to_owned()],
            // On Windows a backslash is part of a path, not an escape.
            false if cfg!(windows) => shlex::split(&text.replace('\\', r"\\"))?,
            false => shlex::split(text)?,
        };
        let typed = expand_home(words.first()?);
        let found = which::which(&typed).or_else(|_| which::which(Path::new(".").join(&typed)));
        Some(Self {
            text: text.to_owned(),
            program: found.unwrap_or(typed),
            arguments: words.split_off(1),
        })
    }

    pub(super) fn check_installed(&self) -> Result<(), Phrase> {
        let program = shown(&self.program);
        match which::which(&self.program) {
            Ok(_) => Ok(()),
            Err(_) if self.program.is_file() => Err(tr!("seat.not_executable", program = program)),
            Err(_) => Err(tr!("seat.no_program", program = program)),
        }
    }
}

/// A shell does not expand the `~` in `agent:~/mine.py`, so we do.
pub(crate) fn expand_home(path: &str) -> PathBuf {
    let inside_home = path.strip_prefix("~/").zip(std::env::home_dir());
    inside_home.map_or_else(|| path.into(), |(rest, home)| home.join(rest))
}
