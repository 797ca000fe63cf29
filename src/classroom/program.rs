//! Finding the program in one student's folder.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::players::{AGENT_FILE, Bundle, Module, STUDENT_PACKAGE, is_within, visible_entries};
use crate::store::shown;
use crate::text::{Phrase, tr};

/// A program may lie this many folders deep, because archives unpack into folders of their own.
const MAX_WRAPPERS: usize = 5;
/// A student with more copies than this has handed in something else.
const MAX_COPIES: usize = 8;

/// A simulator or an agent.
#[derive(Clone, Debug)]
pub(crate) struct Program {
    /// The program's path, as the user would write it.
    pub(crate) path: PathBuf,
    pub(crate) bundle: Arc<Bundle>,
    /// Why this file was taken, where that is not plain.
    pub(crate) note: Option<Phrase>,
}

impl Program {
    /// Why this file was taken, and what happened when it ran.
    pub(crate) fn notes(&self) -> impl Iterator<Item = Phrase> {
        self.note.iter().cloned().chain(self.bundle.notes())
    }

    /// The file or folder that each of `paths` names.
    pub(crate) fn places_of(paths: &[PathBuf]) -> Vec<PathBuf> {
        let place = |path: &PathBuf| {
            Module::find(path)
                .map(|module| module.file)
                .or(std::path::absolute(path).ok())
        };
        paths.iter().filter_map(place).collect()
    }

    /// The program in a file or module that was named directly. It gets no files from `neighbours`.
    pub(crate) fn named(path: &Path, neighbours: &[PathBuf]) -> Option<Self> {
        let module = Module::find(path)?;
        let neighbours = Vec::from_iter(neighbours.iter().map(PathBuf::as_path));
        Some(Self {
            bundle: Arc::new(Bundle::of_file(&module, &neighbours)),
            path: if path.is_file() {
                path.to_owned()
            } else {
                module.file
            },
            note: None,
        })
    }
}

/// The program called `name` in one student's folder, or else every file that might be it.
/// `origin_of` gives a file's path as the user would write it.
pub(super) fn programs_in(
    folder: &Path,
    name: &str,
    origin_of: impl Fn(&Path) -> PathBuf,
) -> Vec<Program> {
    let all = candidates(folder, name);
    let rank = |file: &PathBuf| {
        let homes = [folder.join(STUDENT_PACKAGE), folder.to_owned()];
        let original = if is_numbered_copy(file, name) {
            file.with_file_name(name)
        } else {
            file.clone()
        };
        let dictated = homes.iter().position(|home| original == home.join(name));
        dictated.unwrap_or(homes.len() + usize::from(!file.ends_with(name)))
    };
    let best = all.iter().map(rank).min();
    let (chosen, passed_over): (Vec<_>, Vec<_>) =
        all.into_iter().partition(|file| Some(rank(file)) == best);
    // A file that tests the simulator is not another copy of it.
    let other = passed_over
        .iter()
        .find(|file| lowercase_name(file).starts_with(name.trim_end_matches(".py")));
    let program = |file: PathBuf| {
        let path = origin_of(&file);
        let note = match other {
            _ if !file.ends_with(name) => {
                Some(tr!("grade.renamed", name = name, path = shown(&path)))
            }
            other => other.map(|other| {
                tr!(
                    "grade.other_copy",
                    path = shown(&path),
                    other = shown(&origin_of(other))
                )
            }),
        };
        let bundle = Arc::new(Bundle::of_folder(&Module::find(&file)?, folder, name));
        Some(Program { path, bundle, note })
    };
    chosen
        .into_iter()
        .take(MAX_COPIES)
        .filter_map(program)
        .collect()
}

/// Whether `file` is what a second upload of `name` becomes, such as `simulator (1).py`.
fn is_numbered_copy(file: &Path, name: &str) -> bool {
    lowercase_name(file).replace(|c: char| c.is_ascii_digit() || " -()".contains(c), "") == name
}

/// The files in a student's folder that could be the program called `name`.
pub(super) fn candidates(folder: &Path, name: &str) -> Vec<PathBuf> {
    files_in(folder)
        .into_iter()
        .filter(|file| looks_renamed(file, name))
        .collect()
}

/// The files in a student's folder, shallowest first. A link to somebody else's file is none.
pub(super) fn files_in(folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    let mut level = vec![folder.to_owned()];
    for _ in 0..=MAX_WRAPPERS + 1 {
        let entries = Vec::from_iter(level.iter().flat_map(|folder| visible_entries(folder)));
        let is_searched =
            |it: &PathBuf| it.is_dir() && !it.is_symlink() && !it.join("pyvenv.cfg").exists();
        let inner;
        (level, inner) = entries.into_iter().partition(is_searched);
        files.extend(
            inner
                .into_iter()
                .filter(|file: &PathBuf| !file.is_symlink() || is_within(file, folder)),
        );
    }
    files
}

/// Whether `file` is called `name`, or is what an upload site, an editor or a student made of that:
/// `simulator-1.py`, `Simulator.py.txt`, `2400017_simulator.py`.
pub(super) fn looks_renamed(file: &Path, name: &str) -> bool {
    const MAX_BYTES: u64 = 1 << 20;
    let own = lowercase_name(file);
    let function = if name == AGENT_FILE {
        "def next_move"
    } else {
        "def operation"
    };
    let is_python = own.ends_with(".py") || own.ends_with(".py.txt");
    let defines_function = || {
        let small = file.metadata().is_ok_and(|found| found.len() < MAX_BYTES);
        small
            && fs::read(file)
                .is_ok_and(|source| String::from_utf8_lossy(&source).contains(function))
    };
    is_python
        && file.is_file()
        && (own.starts_with(name.trim_end_matches(".py")) && !own.contains("test")
            || defines_function())
}

pub(super) fn file_name(file: &Path) -> String {
    file.file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}

pub(super) fn lowercase_name(file: &Path) -> String {
    file_name(file).to_lowercase()
}
