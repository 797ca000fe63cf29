//! Finding the students' programs in what an assistant has been handed.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use crate::players::{
    AGENT_FILE, Module, SIMULATOR_FILE, STUDENT_PACKAGE, is_python_file, submission_names,
    told_apart,
};
use crate::store::shown;
use crate::text::{Phrase, tr};

/// Archives unpack into folders of their own, so a program may lie this far down.
const MOST_WRAPPERS: usize = 3;

pub(crate) struct Submission {
    pub(crate) name: String,
    /// `None` for a student's folder that holds no simulator.
    pub(crate) module: Option<Module>,
}

impl Submission {
    /// Each path is a simulator, its module's name, a student's folder or a folder of those.
    /// Also gives the paths that are none of these, such as a README that `class/*` caught.
    pub(crate) fn find_all(paths: &[PathBuf]) -> Result<(Vec<Self>, Vec<PathBuf>), Phrase> {
        let mut found: Vec<(PathBuf, Option<Module>)> = Vec::new();
        let mut strays = Vec::new();
        for path in paths {
            if path.is_dir() {
                let (folders, files) = students_in(path, SIMULATOR_FILE, paths.len() == 1);
                strays.extend(files);
                found.extend(folders.into_iter().map(|folder| {
                    let module = program_in(&folder, SIMULATOR_FILE, MOST_WRAPPERS);
                    (folder, module)
                }));
            } else if path.exists() && !is_python_file(path) && paths.len() > 1 {
                strays.push(path.clone());
            } else {
                let module = Module::find(path);
                let module = module.ok_or_else(|| tr!("grade.not_found", path = shown(path)))?;
                found.push((module.file.clone(), Some(module)));
            }
        }
        if found.iter().all(|(_, module)| module.is_none()) {
            return Err(tr!("grade.none_found", path = shown(&paths[0])));
        }
        let (places, modules): (Vec<_>, Vec<_>) = found.into_iter().unzip();
        let named = told_apart(submission_names(&places))
            .into_iter()
            .zip(modules);
        Ok((
            named.map(|(name, module)| Self { name, module }).collect(),
            strays,
        ))
    }
}

/// The agent's file of each student in a class's folder who has handed one in.
pub(crate) fn agents_in(folder: &Path) -> Vec<PathBuf> {
    let (students, _) = students_in(folder, AGENT_FILE, true);
    let agent = |student: &PathBuf| program_in(student, AGENT_FILE, MOST_WRAPPERS);
    let agents = students.iter().filter_map(agent);
    agents.map(|module| module.file).collect()
}

/// The students' folders in a class's folder, and the loose files beside them; or else the folder
/// itself. It takes two students to make a class of one that might be a student's own.
fn students_in(folder: &Path, program: &str, is_only_path: bool) -> (Vec<PathBuf>, Vec<PathBuf>) {
    let (inner, files): (Vec<_>, _) = entries_of(folder).partition(|entry| entry.is_dir());
    let holders = inner
        .iter()
        .filter_map(|inner| program_in(inner, program, MOST_WRAPPERS));
    let may_be_own = !is_only_path || folder.join(program).is_file();
    let is_class = !folder.join(STUDENT_PACKAGE).join(program).is_file()
        && holders.count() > usize::from(may_be_own);
    match is_class {
        true => (inner, files),
        false => (vec![folder.to_owned()], Vec::new()),
    }
}

fn program_in(folder: &Path, program: &str, wrappers: usize) -> Option<Module> {
    let homes = [folder.join(STUDENT_PACKAGE), folder.to_owned()];
    let mut files = homes.into_iter().map(|home| home.join(program));
    match files.find(|file| file.is_file()) {
        Some(file) => Module::find(&file),
        None => {
            let wrappers = wrappers.checked_sub(1)?;
            entries_of(folder).find_map(|inner| program_in(&inner, program, wrappers))
        }
    }
}

/// In order, without the likes of `.git`, `__MACOSX` and `__pycache__`.
fn entries_of(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let is_litter = |name: &[u8]| name.starts_with(b".") || name.starts_with(b"__");
    let wanted = entries.filter(|entry| !is_litter(entry.file_name().as_encoded_bytes()));
    BTreeSet::from_iter(wanted.map(|entry| entry.path())).into_iter()
}
