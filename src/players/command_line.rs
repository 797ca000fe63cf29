//! Finding the program that a command names.

use std::path::{Path, PathBuf};

/// The program and its arguments, split as a shell would. A file's whole path needs no quotes.
pub(super) fn words(command: &str) -> Option<(String, Vec<String>)> {
    if at_home(command).is_file() {
        return Some((command.to_owned(), Vec::new()));
    }
    // On Windows a backslash is part of a path, not an escape.
    let escaped = command.replace('\\', if cfg!(windows) { r"\\" } else { r"\" });
    let mut words = shlex::split(&escaped)?.into_iter();
    Some((words.next()?, words.collect()))
}

/// The file that `program` names: by its path, on `PATH`, or else in the working folder.
pub(super) fn find_program(program: &str) -> Option<PathBuf> {
    let program = at_home(program);
    let found = which::which(&program).or_else(|_| which::which(Path::new(".").join(&program)));
    found.ok()
}

/// A shell leaves the `~` in `agent:~/mine.py` as it is.
pub(super) fn at_home(path: &str) -> PathBuf {
    let inside_home = path.strip_prefix("~/").zip(std::env::home_dir());
    inside_home.map_or_else(|| path.into(), |(rest, home)| home.join(rest))
}
