//! Sorts what an assistant has been handed into one folder for each student.
//!
//! A student's own folder is used where it is. Archives, and files that a course site has renamed,
//! go into a private temporary folder, so the originals are never changed.

mod sorting;

use std::path::{Path, PathBuf};
use std::{fs, io};

use tempfile::TempDir;

use super::archive::{self, LeftOut, Quota, Unpacker, in_words, is_archive};
use super::program::{candidates, file_name, files_in, lowercase_name};
use super::site_name::is_late;
use crate::ai::Cancel;
use crate::players::visible_entries;
use crate::store::shown;
use crate::text::{Language, Phrase, printable_name, tr};

const QUOTA_IN_ALL: Quota = Quota::new(4096, 200_000);
const QUOTA_FOR_A_STUDENT: Quota = Quota::new(256, 10_000);
/// A student's archives are opened this many levels deep.
const MAX_NESTING: usize = 3;

/// Dropping it deletes what was unpacked.
pub(crate) struct Inbox {
    /// `simulator.py` or `agent.py`.
    pub(super) program: &'static str,
    language: Language,
    stop: Cancel,
    quota: Quota,
    folders: Vec<TempDir>,
    /// Each file or folder of ours, and its path as the user would write it.
    origins: Vec<(PathBuf, PathBuf)>,
    left_out: LeftOut,
    /// The files that belong to no student.
    pub(crate) skipped: Vec<PathBuf>,
}

/// Everything that one student has handed in.
pub(super) struct StudentFolder {
    /// A folder that is used where it is has none, and is named by its path.
    pub(super) name: Option<String>,
    pub(super) folder: PathBuf,
    /// Where the user would look for it.
    pub(super) place: PathBuf,
    pub(super) notes: Vec<Phrase>,
}

/// One file or folder of a student's, in a class's folder.
struct Upload {
    path: PathBuf,
    /// The name that the student gave it. It is empty for the student's whole folder.
    name: String,
    attempt: String,
}

impl Inbox {
    pub(crate) fn new(program: &'static str, language: Language, stop: Cancel) -> Self {
        Self {
            program,
            language,
            stop,
            quota: QUOTA_IN_ALL,
            folders: Vec::new(),
            origins: Vec::new(),
            left_out: Vec::new(),
            skipped: Vec::new(),
        }
    }

    /// A path as the user would write it. One in an archive goes on after the archive's name.
    pub(super) fn origin_of(&self, path: &Path) -> PathBuf {
        let mut origins = self.origins.iter().rev();
        let found =
            origins.find_map(|(ours, theirs)| Some(theirs.join(path.strip_prefix(ours).ok()?)));
        found.map_or_else(|| path.to_owned(), |path| path.components().collect())
    }

    /// Unpacks an archive that was named on the command line, and returns its new folder.
    fn unpack_whole(&mut self, archive: &Path) -> Result<PathBuf, Phrase> {
        let root = self.new_folder("download")?;
        self.origins.push((root.clone(), archive.to_owned()));
        let mut unpacker = Unpacker {
            quotas: vec![&mut self.quota],
            language: self.language,
            stop: &self.stop,
        };
        self.left_out.extend(unpacker.unpack(archive, &root)?);
        Ok(root)
    }

    /// A student's folder on the user's disk. Its archives are unpacked only if it has no program.
    fn in_place(&mut self, folder: &Path) -> Result<StudentFolder, Phrase> {
        let archives = archives_in(folder);
        let mut student = StudentFolder {
            name: None,
            folder: folder.to_owned(),
            place: folder.to_owned(),
            notes: Vec::new(),
        };
        if !archives.is_empty() && candidates(folder, self.program).is_empty() {
            student.folder = self.new_folder("submission")?;
        }
        student.notes = self.open_archives(&student.folder, archives);
        Ok(student)
    }

    /// Puts a student's uploads into one new folder, under the names that the student gave them.
    fn gather(&mut self, name: String, mut uploads: Vec<Upload>) -> Result<StudentFolder, Phrase> {
        let (folder, mut notes) = (self.new_folder("submission")?, Vec::new());
        // An attempt that is only a comment or a report does not replace the code of an earlier one.
        let latest = uploads
            .iter()
            .filter(|it| may_hold_code(&it.path))
            .map(|it| it.attempt.clone())
            .max()
            .unwrap_or_default();
        if uploads.iter().any(|upload| upload.attempt < latest) {
            notes.push(tr!("archive.latest_attempt", time = latest));
        }
        uploads.retain(|upload| upload.attempt >= latest);
        notes.extend(
            uploads
                .iter()
                .any(|upload| is_late(&file_name(&upload.path)))
                .then(|| tr!("archive.late")),
        );
        let place = self.origin_of(&uploads[0].path);
        for upload in uploads {
            notes.extend(self.notes_on_left_out(&upload.path));
            let files = match upload.name.as_str() {
                "" => Vec::from_iter(
                    visible_entries(&upload.path).map(|entry| (file_name(&entry), entry)),
                ),
                _ => vec![(upload.name, upload.path)],
            };
            for (name, file) in files {
                let (target, origin) = (unused_path(&folder, &name), self.origin_of(&file));
                let placed = if self.is_ours(&file) {
                    fs::rename(&file, &target)
                } else {
                    fs::copy(&file, &target).map(drop)
                };
                notes.extend(placed.err().map(|error| {
                    tr!(
                        "archive.left_out",
                        path = shown(&origin),
                        why = in_words(error)
                    )
                }));
                self.origins.push((target, origin));
            }
        }
        notes.extend(self.open_archives(&folder, archives_in(&folder)));
        Ok(StudentFolder {
            name: Some(printable_name(&name)),
            folder,
            place,
            notes,
        })
    }

    /// Unpacks a student's archives into `folder`, level by level until a program turns up. Returns
    /// a note for each that stays closed.
    fn open_archives(&mut self, folder: &Path, mut archives: Vec<PathBuf>) -> Vec<Phrase> {
        let (mut notes, mut quota) = (Vec::new(), QUOTA_FOR_A_STUDENT);
        for level in 0..=MAX_NESTING {
            let has_program = !archives.is_empty() && !candidates(folder, self.program).is_empty();
            for archive in std::mem::take(&mut archives) {
                let (origin, target) = (
                    self.origin_of(&archive),
                    unused_path(folder, &archive::stem(&archive).replace('.', "_")),
                );
                let mut unpacker = Unpacker {
                    quotas: vec![&mut quota, &mut self.quota],
                    language: self.language,
                    stop: &self.stop,
                };
                let unpacked = match () {
                    _ if has_program => Err(tr!("archive.not_needed", name = self.program)),
                    _ if level == MAX_NESTING => Err(tr!("archive.too_deep", count = MAX_NESTING)),
                    _ => unpacker
                        .unpack(&archive, &target)
                        .inspect_err(|_| drop(fs::remove_dir_all(&target))),
                };
                match unpacked {
                    Ok(left_out) => {
                        self.origins.push((target.clone(), origin));
                        self.left_out.extend(left_out);
                        notes.extend(self.notes_on_left_out(&target));
                        archives.extend(archives_in(&target));
                    }
                    Err(why) => {
                        notes.push(tr!("archive.unopened", path = shown(&origin), why = why))
                    }
                }
            }
        }
        notes
    }

    /// Notes on the first few files under `path` that could not be unpacked.
    fn notes_on_left_out(&self, path: &Path) -> Vec<Phrase> {
        const MAX_NOTES: usize = 3;
        let under = self
            .left_out
            .iter()
            .filter(|(file, _)| file.starts_with(path));
        let note = |(file, why): &(PathBuf, Phrase)| {
            tr!(
                "archive.left_out",
                path = shown(&self.origin_of(file).with_extension("")),
                why = why
            )
        };
        under.take(MAX_NOTES).map(note).collect()
    }

    fn is_ours(&self, path: &Path) -> bool {
        self.folders
            .iter()
            .any(|folder| path.starts_with(folder.path()))
    }

    /// A new empty folder that no other user of the machine can read.
    fn new_folder(&mut self, name: &str) -> Result<PathBuf, Phrase> {
        let mut make = || -> io::Result<_> {
            let mut builder = tempfile::Builder::new();
            #[cfg(unix)]
            builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
            let private = builder.prefix("inarow-").tempdir()?;
            let folder = private.path().join(name);
            fs::create_dir(&folder)?;
            self.folders.push(private);
            Ok(folder)
        };
        make().map_err(|error| tr!("grade.no_scratch", cause = in_words(error)))
    }
}

fn archives_in(folder: &Path) -> Vec<PathBuf> {
    Vec::from_iter(files_in(folder).into_iter().filter(|file| is_archive(file)))
}

fn may_hold_code(file: &Path) -> bool {
    is_archive(file) || lowercase_name(file).contains(".py")
}

/// A free place in `folder` for a file of this name, which a student may have chosen.
fn unused_path(folder: &Path, name: &str) -> PathBuf {
    let name = name.trim_start_matches('.');
    let copies = (2..).map(|copy| format!("{copy}-{name}"));
    let mut paths = [name.to_owned()]
        .into_iter()
        .chain(copies)
        .map(|name| folder.join(name));
    paths
        .find(|path| !path.exists())
        .expect("no folder holds every name")
}
