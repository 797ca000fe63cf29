//! Finding the simulators in what an assistant has been handed.

use std::fs;
use std::path::{Path, PathBuf};

use crate::players::{Module, STUDENT_PACKAGE, is_python_file, submission_names, told_apart};
use crate::store::shown;
use crate::text::{Phrase, tr};

const SIMULATOR_FILE: &str = "simulator.py";
/// Archives unpack into folders of their own, so a simulator may lie this far down.
const MOST_WRAPPERS: usize = 3;

pub(crate) struct Submission {
    pub(crate) name: String,
    /// `None` for a student's folder that holds no simulator.
    pub(crate) module: Option<Module>,
}

impl Submission {
    /// Each path is a simulator, its module's name, a student's folder or a folder of those.
    /// Also gives the paths that are none of these, such as a README that `class/*` caught.
    pub(crate) fn find_all(paths: &[PathBuf]) -> Result<(Vec<Self>, Vec<&Path>), Phrase> {
        let mut found: Vec<(PathBuf, Option<Module>)> = Vec::new();
        let mut strays = Vec::new();
        for path in paths {
            if path.is_dir() {
                let folders = students_in(path, paths.len() == 1).into_iter();
                found.extend(folders.map(|folder| {
                    let module = simulator_in(&folder, MOST_WRAPPERS);
                    (folder, module)
                }));
            } else if path.exists() && !is_python_file(path) && paths.len() > 1 {
                strays.push(path.as_path());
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

/// The folder itself, unless it is a whole class's. Among several paths, a class has at least two
/// simulators.
fn students_in(folder: &Path, is_only_path: bool) -> Vec<PathBuf> {
    let inner = folders_in(folder);
    let holders = inner
        .iter()
        .filter_map(|inner| simulator_in(inner, MOST_WRAPPERS));
    let is_class =
        simulator_in(folder, 0).is_none() && holders.count() > usize::from(!is_only_path);
    if is_class {
        inner
    } else {
        vec![folder.to_owned()]
    }
}

fn simulator_in(folder: &Path, wrappers: usize) -> Option<Module> {
    let homes = [folder.join(STUDENT_PACKAGE), folder.to_owned()];
    let mut files = homes.into_iter().map(|home| home.join(SIMULATOR_FILE));
    match files.find(|file| file.is_file()) {
        Some(file) => Module::find(&file),
        None => {
            let wrappers = wrappers.checked_sub(1)?;
            let inner = folders_in(folder);
            inner.iter().find_map(|inner| simulator_in(inner, wrappers))
        }
    }
}

/// In order, without the likes of `.git`, `__MACOSX` and `__pycache__`.
fn folders_in(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let is_litter = |name: &[u8]| name.starts_with(b".") || name.starts_with(b"__");
    let wanted = entries.filter(|entry| !is_litter(entry.file_name().as_encoded_bytes()));
    let mut folders: Vec<PathBuf> = wanted.map(|entry| entry.path()).collect();
    folders.retain(|path| path.is_dir());
    folders.sort();
    folders
}
