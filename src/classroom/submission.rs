//! Finding the students' programs in what an assistant has been handed.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::players::{
    AGENT_FILE, Bundle, Module, SIMULATOR_FILE, STUDENT_PACKAGE, is_python_file, is_within,
    numbered_duplicates, submission_names, visible_entries,
};
use crate::store::shown;
use crate::text::{Phrase, tr};

/// A program may lie this many folders deep, because archives unpack into folders of their own.
const MAX_WRAPPERS: usize = 3;
/// A student with more copies than this has handed in something else.
const MAX_COPIES: usize = 8;

pub(crate) struct Submission {
    pub(crate) name: String,
    /// The student's folder, or the file where that was named by itself.
    pub(crate) place: PathBuf,
    /// The simulators in the folder. There are several if it is not clear which one is meant.
    pub(crate) programs: Vec<Program>,
}

/// A simulator or an agent.
#[derive(Clone, Debug)]
pub(crate) struct Program {
    /// The program's path, as the user would write it.
    pub(crate) path: PathBuf,
    pub(crate) bundle: Arc<Bundle>,
    /// Why this file was taken, where that is not plain.
    pub(crate) note: Option<Phrase>,
}

impl Submission {
    /// Finds the submissions. Each path is a simulator, a module's name, a student's folder or a
    /// folder of those. It also returns the paths that are none of these, such as a README.
    pub(crate) fn find_all(paths: &[PathBuf]) -> Result<(Vec<Self>, Vec<PathBuf>), Phrase> {
        let (mut found, mut is_unspecified) = (Vec::new(), Vec::new());
        let neighbours = Program::places_of(paths);
        for path in paths {
            if path.is_dir() {
                let (folders, files) = students_in(path, SIMULATOR_FILE, paths.len() == 1);
                is_unspecified.extend(files);
                found.extend(
                    folders
                        .into_iter()
                        .map(|folder| (programs_in(&folder, SIMULATOR_FILE), folder)),
                );
            } else if path.exists() && !is_python_file(path) && paths.len() > 1 {
                is_unspecified.push(path.clone());
            } else {
                let program = Program::named(path, &neighbours);
                let program = program.ok_or_else(|| tr!("grade.not_found", path = shown(path)))?;
                let place = program.bundle.source.clone();
                found.push((vec![program], place));
            }
        }
        if found.iter().all(|(programs, _)| programs.is_empty()) {
            return Err(tr!("grade.none_found", path = shown(&paths[0])));
        }
        let places = Vec::from_iter(found.iter().map(|(_, place)| place));
        let named = numbered_duplicates(submission_names(&places))
            .into_iter()
            .zip(found);
        let submissions = named.map(|(name, (programs, place))| Self {
            name,
            place,
            programs,
        });
        Ok((submissions.collect(), is_unspecified))
    }
}

impl Program {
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

/// The agents in a class's folder.
pub(crate) fn agents_in(folder: &Path) -> Vec<Program> {
    let (students, _) = students_in(folder, AGENT_FILE, true);
    students
        .iter()
        .flat_map(|student| programs_in(student, AGENT_FILE))
        .collect()
}

/// Splits a class's folder into students' folders and loose files. A folder with fewer than two
/// students may be one student's own, and is then returned itself.
fn students_in(folder: &Path, name: &str, is_only_path: bool) -> (Vec<PathBuf>, Vec<PathBuf>) {
    let (inner, files): (Vec<_>, _) = visible_entries(folder).partition(|entry| entry.is_dir());
    let holders = inner
        .iter()
        .filter(|inner| !candidates(inner, name).is_empty());
    let may_be_own = !is_only_path || folder.join(name).is_file();
    let package = visible_entries(&folder.join(STUDENT_PACKAGE));
    let is_class = !package.into_iter().any(|file| looks_renamed(&file, name))
        && holders.count() > usize::from(may_be_own);
    match is_class {
        true => (inner, files),
        false => (vec![folder.to_owned()], Vec::new()),
    }
}

/// The program called `name` in one student's folder, or else every file that might be it.
fn programs_in(folder: &Path, name: &str) -> Vec<Program> {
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
        .find(|file| file_name(file).starts_with(name.trim_end_matches(".py")));
    let program = |path: PathBuf| {
        let note = match other {
            _ if !path.ends_with(name) => {
                Some(tr!("grade.renamed", name = name, path = shown(&path)))
            }
            other => other.map(|other| {
                tr!(
                    "grade.other_copy",
                    path = shown(&path),
                    other = shown(other)
                )
            }),
        };
        let bundle = Arc::new(Bundle::of_folder(&Module::find(&path)?, folder, name));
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
    file_name(file).replace(|c: char| c.is_ascii_digit() || " -()".contains(c), "") == name
}

/// The files in a student's folder that could be the program called `name`. A link to somebody
/// else's file is none.
fn candidates(folder: &Path, name: &str) -> Vec<PathBuf> {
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
                .filter(|file: &PathBuf| looks_renamed(file, name) && is_within(file, folder)),
        );
    }
    files
}

/// Whether `file` is called `name`, or is what an upload site, an editor or a student made of that:
/// `simulator-1.py`, `Simulator.py.txt`, `2400017_simulator.py`.
fn looks_renamed(file: &Path, name: &str) -> bool {
    const MAX_BYTES: u64 = 1 << 20;
    let own = file_name(file);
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

fn file_name(file: &Path) -> String {
    file.file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase()
}
