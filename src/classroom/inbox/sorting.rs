//! Tells a class from one student's work, and which files are whose.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use super::{Inbox, StudentFolder, Upload, file_name, may_hold_code};
use crate::classroom::archive::{self, is_archive};
use crate::classroom::directory::{is_number, telling_parts};
use crate::classroom::program::{candidates, files_in, looks_renamed};
use crate::classroom::site_name::{SiteName, shared_title};
use crate::players::{STUDENT_PACKAGE, visible_entries};
use crate::store::shown;
use crate::text::{Phrase, tr};

/// An archive with more entries than this holds students, and not versions of one student's work.
const MAX_VERSIONS: usize = 3;

/// Each student's uploads, by name and by the site's number.
type Uploads = BTreeMap<(String, String), Vec<Upload>>;

impl Inbox {
    /// The students in a folder or an archive, which may be a class's or one student's.
    pub(in crate::classroom) fn students_in(
        &mut self,
        path: &Path,
        is_only_path: bool,
    ) -> Result<Vec<StudentFolder>, Phrase> {
        if path.is_dir() {
            let students = match self.is_class(path, is_only_path) {
                true => self.sort_class(path)?,
                false => vec![self.in_place(path)?],
            };
            return self.split_sections(students);
        }
        let root = match self.unpack_whole(path) {
            Ok(root) => root,
            Err(why) if is_only_path => {
                return Err(tr!("archive.unopened", path = shown(path), why = why));
            }
            // Among several paths, it is reported with the student whose name it has.
            Err(_) => return self.sort(self.uploads_among(vec![path.to_owned()], true).0),
        };
        let mut class = root.clone();
        while !self.is_class(&class, false)
            && let [only] = &Vec::from_iter(visible_entries(&class).filter(|it| it.is_dir()))[..]
            && !self.has_program_at_top(&class)
        {
            class = only.clone();
        }
        // `2400017.zip` with `old/` and `new/` in it is one student's.
        let names_students =
            |entry: PathBuf| has_number(&file_name(&entry)) || is_site_upload(&entry);
        let is_own = has_number(&archive::stem(path))
            && visible_entries(&class).count() <= MAX_VERSIONS
            && !visible_entries(&class).any(names_students);
        if site_name_of(path).is_none() && !is_own && self.is_class(&class, false) {
            let students = self.sort_class(&class)?;
            return self.split_sections(students);
        }
        let name = site_name_of(path).unwrap_or_else(|| name_of_lone_archive(path, &root));
        let upload = Upload {
            path: root,
            name: String::new(),
            attempt: String::new(),
        };
        Ok(vec![self.gather(name, vec![upload])?])
    }

    fn has_program_at_top(&self, folder: &Path) -> bool {
        let package = visible_entries(&folder.join(STUDENT_PACKAGE));
        visible_entries(folder)
            .chain(package)
            .any(|file| looks_renamed(&file, self.program))
    }

    /// A folder with fewer than two students may be one student's own.
    fn is_class(&self, folder: &Path, is_only_path: bool) -> bool {
        let entries = Vec::from_iter(visible_entries(folder));
        if site_name_of(folder).is_some()
            || visible_entries(&folder.join(STUDENT_PACKAGE))
                .any(|file| looks_renamed(&file, self.program))
        {
            return false;
        }
        let holds_work = |entry: &&PathBuf| match entry.is_dir() {
            true => {
                !candidates(entry, self.program).is_empty()
                    || files_in(entry).iter().any(|file| is_archive(file))
            }
            false => {
                !folder.join(self.program).is_file()
                    && (is_archive(entry) || self.is_loose_program(entry))
            }
        };
        let is_nameless = |entry: &PathBuf| !entry.is_dir() && !has_number(&file_name(entry));
        let may_be_own =
            !is_only_path || folder.join(self.program).is_file() || entries.iter().all(is_nameless);
        entries.iter().any(|entry| is_site_upload(entry))
            || entries.iter().filter(holds_work).count() > usize::from(may_be_own)
    }

    /// Whether a file is a program that is named after its student, as in `2400017.py`. In a folder
    /// of the user's own, it is more likely the teacher's.
    fn is_loose_program(&self, file: &Path) -> bool {
        let is_named_by_student = !file_name(file)
            .to_lowercase()
            .starts_with(self.program.trim_end_matches(".py"));
        self.is_ours(file) && is_named_by_student && looks_renamed(file, self.program)
    }

    /// What seemed one student's archive may be a whole section's download.
    fn split_sections(&mut self, found: Vec<StudentFolder>) -> Result<Vec<StudentFolder>, Phrase> {
        let mut students = Vec::new();
        for student in found {
            let has_several = |folder: &PathBuf| {
                HashSet::<_>::from_iter(
                    visible_entries(folder)
                        .filter(|it| is_site_upload(it))
                        .filter_map(|it| site_name_of(&it)),
                )
                .len()
                    > 1
            };
            let mut folders = [student.folder.clone()]
                .into_iter()
                .chain(visible_entries(&student.folder));
            match folders
                .find(has_several)
                .filter(|_| site_name_of(&student.place).is_none())
            {
                Some(section) => students.extend(self.sort_class(&section)?),
                None => students.push(student),
            }
        }
        Ok(students)
    }

    fn sort_class(&mut self, class: &Path) -> Result<Vec<StudentFolder>, Phrase> {
        let (uploads, rest) =
            self.uploads_among(visible_entries(class).collect(), self.is_ours(class));
        let (folders, files): (Vec<_>, Vec<_>) = rest.into_iter().partition(|entry| entry.is_dir());
        self.skipped.extend(Vec::from_iter(
            files.iter().map(|file| self.origin_of(file)),
        ));
        let mut students: Vec<_> = folders
            .iter()
            .map(|folder| self.in_place(folder))
            .collect::<Result<_, _>>()?;
        students.extend(self.sort(uploads)?);
        Ok(students)
    }

    /// Groups the entries by student. It also returns those that are nobody's, and the folders
    /// unless it `takes_folders`.
    fn uploads_among(&self, entries: Vec<PathBuf>, takes_folders: bool) -> (Uploads, Vec<PathBuf>) {
        let (mut uploads, mut rest) = (Uploads::new(), Vec::new());
        let names = Vec::from_iter(entries.iter().map(|entry| file_name(entry)));
        let title = shared_title(&names);
        for (path, name) in entries.into_iter().zip(&names) {
            let stem = archive::stem(&path);
            let own = |student, file| SiteName {
                student,
                id: "",
                attempt: "",
                file,
            };
            let SiteName {
                student,
                id,
                attempt,
                file,
            } = match SiteName::parse(name, title) {
                _ if path.is_dir() && !takes_folders => None,
                None if path.is_dir() => Some(own(name, "")),
                None if is_archive(&path) || self.is_loose_program(&path) => Some(own(&stem, name)),
                site_name => site_name,
            }
            .unwrap_or(own("", ""));
            match student {
                "" => rest.push(path),
                _ => {
                    let upload = Upload {
                        path,
                        name: file.to_owned(),
                        attempt: attempt.to_owned(),
                    };
                    uploads
                        .entry((student.to_owned(), id.to_owned()))
                        .or_default()
                        .push(upload);
                }
            }
        }
        (uploads, rest)
    }

    fn sort(&mut self, uploads: Uploads) -> Result<Vec<StudentFolder>, Phrase> {
        let names = Vec::from_iter(uploads.keys().map(|(name, _)| name.clone()));
        let gather = |((name, id), uploads): ((String, String), _)| {
            let has_namesake = names.iter().filter(|&other| *other == name).count() > 1;
            self.gather(
                if has_namesake && !id.is_empty() {
                    format!("{name}_{id}")
                } else {
                    name
                },
                uploads,
            )
        };
        uploads.into_iter().map(gather).collect()
    }
}

/// The student's name, if a course site has named this file or folder.
fn site_name_of(path: &Path) -> Option<String> {
    Some(SiteName::parse(&file_name(path), "")?.student.to_owned())
}

/// Whether a course site has named this, and it may hold a program. A picture such as
/// `IMG_2030_0102_a.png` only looks as if Canvas had.
fn is_site_upload(path: &Path) -> bool {
    site_name_of(path).is_some() && (path.is_dir() || may_hold_code(path))
}

fn has_number(name: &str) -> bool {
    telling_parts(name).iter().any(|part| is_number(part))
}

/// One student's archive is named after itself, unless only the folder in it has a student's number.
fn name_of_lone_archive(archive: &Path, unpacked: &Path) -> String {
    let (stem, inner) = (
        archive::stem(archive),
        visible_entries(unpacked).find(|it| it.is_dir()),
    );
    inner
        .map(|folder| file_name(&folder))
        .filter(|inner| has_number(inner) && !has_number(&stem))
        .unwrap_or(stem)
}
