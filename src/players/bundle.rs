//! The files that belong to one student's program, and to nobody else.

use std::collections::{BTreeSet, VecDeque};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{fs, io};

use parking_lot::Mutex;

use super::{AGENT_FILE, Denial, Module, SIMULATOR_FILE, STUDENT_PACKAGE, is_python_file};
use crate::document::Fingerprint;
use crate::text::{Phrase, ToPhrase, tr};

const MAX_MB: u64 = 64;
const MAX_FILES: usize = 2000;
const MAX_DENIALS: usize = 8;

/// What is copied into a workspace for a submission to run in.
#[derive(Debug)]
pub(crate) struct Bundle {
    /// The program's file, where the student put it.
    pub(crate) source: PathBuf,
    /// The folder that is copied.
    root: PathBuf,
    /// Where the program and its outermost package stand in the copy.
    pub(super) file: PathBuf,
    pub(super) package: PathBuf,
    /// The other files, relative to `root`.
    others: Vec<PathBuf>,
    /// Some files were left out, because there were too many or they were too large.
    is_cut_short: bool,
    denials: Mutex<BTreeSet<Denial>>,
}

impl Bundle {
    /// The bundle for a program in a student's own `folder`, with all of that folder. In the copy
    /// the program is called `name`.
    pub(crate) fn of_folder(module: &Module, folder: &Path, name: &str) -> Self {
        let root = std::path::absolute(folder).unwrap_or_else(|_| folder.to_owned());
        let mut bundle = Self::new(module, root, |_| true);
        bundle.file.set_file_name(name);
        bundle
    }

    /// The bundle for a file that was named directly. Its folder may hold the teacher's files or
    /// other students' programs, so only files that seem to belong to it are taken.
    pub(crate) fn of_file(module: &Module, neighbours: &[&Path]) -> Self {
        let is_shared = |folder: &Path| {
            neighbours
                .iter()
                .any(|other| *other != module.file && other.starts_with(folder))
        };
        let home = module.file.parent().unwrap_or(&module.package);
        let package = if is_shared(&module.package) {
            home
        } else {
            &module.package
        };
        let has_dictated_name = [AGENT_FILE, SIMULATOR_FILE]
            .iter()
            .any(|name| module.file.ends_with(name));
        let is_package =
            package.ends_with(STUDENT_PACKAGE) || package.join("__init__.py").is_file();
        let owns_package = (is_package || has_dictated_name) && !is_shared(package);
        let root = package
            .parent()
            .filter(|&outer| is_package && !is_shared(outer))
            .unwrap_or(package);
        let belongs = |path: &Path| {
            !is_shared(path)
                && (owns_package && path.starts_with(package)
                    || module.file.starts_with(path)
                    || is_python_file(path)
                    || path.join("__init__.py").is_file()
                    || path.ancestors().any(|it| {
                        it.parent() == Some(home) && it.file_stem() == module.file.file_stem()
                    }))
        };
        Self::new(module, root.to_owned(), belongs)
    }

    fn new(module: &Module, root: PathBuf, belongs: impl Fn(&Path) -> bool) -> Self {
        let relative = |path: &Path| path.strip_prefix(&root).unwrap_or(Path::new("")).to_owned();
        let (mut files, mut is_cut_short) = files_under(&root, belongs);
        files.retain(|(path, _)| *path != module.file);
        // Code comes first, so that a large data file cannot push it out.
        files.sort_by_key(|(path, _)| !is_python_file(path));
        let (mut room, mut others) = (MAX_MB << 20, Vec::new());
        for (path, length) in files {
            match room
                .checked_sub(length)
                .filter(|_| others.len() < MAX_FILES)
            {
                Some(left) => {
                    room = left;
                    others.push(relative(&path));
                }
                None => is_cut_short = true,
            }
        }
        Self {
            source: module.file.clone(),
            file: relative(&module.file),
            package: relative(&module.package),
            root,
            others,
            is_cut_short,
            denials: Mutex::default(),
        }
    }

    /// Python names a package after its folder, so the copy keeps the name.
    pub(super) fn folder_name(&self) -> &OsStr {
        self.root.file_name().unwrap_or("submission".as_ref())
    }

    /// Each file, and its place in the copy.
    fn files(&self) -> impl Iterator<Item = (PathBuf, &Path)> {
        let others = self
            .others
            .iter()
            .map(|path| (self.root.join(path), path.as_path()));
        others.chain([(self.source.clone(), self.file.as_path())])
    }

    pub(super) fn copy_to(&self, folder: &Path) -> io::Result<()> {
        for (source, place) in self.files() {
            let copy = folder.join(place);
            fs::create_dir_all(copy.parent().unwrap_or(folder))?;
            // A file that we may not read, the program could not have read either.
            if let Ok(mut source) = fs::File::open(source) {
                io::copy(&mut source, &mut fs::File::create(copy)?)?;
            }
        }
        Ok(())
    }

    /// A hash that changes whenever one of the files does.
    pub(crate) fn fingerprint(&self) -> Fingerprint {
        let of_file = |(source, place): (PathBuf, &Path)| {
            let content = Fingerprint::of(fs::read(source).unwrap_or_default());
            serde_json::json!([
                Vec::from_iter(place.iter().map(|part| part.to_string_lossy())),
                content
            ])
            .to_string()
        };
        Fingerprint::of(String::from_iter(self.files().map(of_file)))
    }

    pub(crate) fn last_modified(&self) -> Option<SystemTime> {
        self.files()
            .filter_map(|(source, _)| source.metadata().ok()?.modified().ok())
            .max()
    }

    pub(super) fn note_denial(&self, denial: Denial) {
        let mut denials = self.denials.lock();
        if denials.len() < MAX_DENIALS {
            denials.insert(denial);
        }
    }

    /// Notes for the student, such as that some files were left out.
    pub(crate) fn notes(&self) -> Vec<Phrase> {
        let cut = self.is_cut_short.then(|| {
            tr!(
                "denied.too_many_files",
                megabytes = MAX_MB,
                files = MAX_FILES
            )
        });
        cut.into_iter()
            .chain(self.denials.lock().iter().map(Denial::to_phrase))
            .collect()
    }
}

/// The files that `belong`, with their sizes, shallowest first, and whether a limit cut the list.
/// Links that lead out of `root` are left out.
fn files_under(root: &Path, belongs: impl Fn(&Path) -> bool) -> (Vec<(PathBuf, u64)>, bool) {
    const MAX_ENTRIES: usize = 5 * MAX_FILES;
    let (mut files, mut folders, mut seen) = (Vec::new(), VecDeque::from([root.to_owned()]), 0);
    while let Some(folder) = folders.pop_front() {
        for path in visible_entries(&folder).filter(|path| belongs(path)) {
            seen += 1;
            match path.metadata() {
                _ if seen > MAX_ENTRIES => return (files, true),
                _ if path.is_symlink() && !(path.is_file() && is_within(&path, root)) => {}
                Ok(found) if found.is_file() => files.push((path, found.len())),
                Ok(found) if found.is_dir() && !path.join("pyvenv.cfg").exists() => {
                    folders.push_back(path)
                }
                _ => {}
            }
        }
    }
    (files, false)
}

/// Whether `path` is still inside `folder` once every link has been followed.
pub(crate) fn is_within(path: &Path, folder: &Path) -> bool {
    let real = path.canonicalize().ok().zip(folder.canonicalize().ok());
    real.is_some_and(|(path, folder)| path.starts_with(folder))
}

/// Whether this is an entry such as `.git`, `__MACOSX` or `__pycache__`.
pub(crate) fn is_litter(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().as_encoded_bytes();
    name.starts_with(b".") || name.starts_with(b"__") && !is_python_file(path)
}

/// A folder's entries in order, without litter.
pub(crate) fn visible_entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path());

    BTreeSet::from_iter(entries.filter(|path| !is_litter(path))).into_iter()
}
