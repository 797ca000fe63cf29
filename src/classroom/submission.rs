//! What each student has handed in, and what it is called.

use std::path::{Path, PathBuf};

use super::archive::{self, is_archive};
use super::directory::{is_number, telling_parts};
use super::inbox::StudentFolder;
use super::program::programs_in;
use super::site_name::SiteName;
use super::{Inbox, Program};
use crate::document::Fingerprint;
use crate::players::{is_python_file, numbered_duplicates, submission_names};
use crate::store::shown;
use crate::text::{Phrase, joined, tr};

/// A student's number is looked for in this many parts at the end of a path.
const TELLING_PARTS: usize = 5;

#[derive(Default)]
pub(crate) struct Submission {
    pub(crate) name: String,
    /// The student's folder, archive or file. A student who has handed in nothing has none.
    pub(crate) place: Option<PathBuf>,
    /// The programs in it. There are several if it is not clear which one is meant.
    pub(crate) programs: Vec<Program>,
    /// What the teacher should know, such as that an archive could not be opened.
    pub(crate) notes: Vec<Phrase>,
    /// The student's row in the roster.
    pub(crate) roster_row: Option<usize>,
    /// Why the roster leaves in doubt whose it is. It may name other students.
    pub(crate) roster_note: Option<Phrase>,
}

impl Submission {
    /// It changes whenever one of the programs does.
    pub(crate) fn fingerprint(&self) -> Fingerprint {
        let programs = Vec::from_iter(self.programs.iter().map(|it| it.bundle.fingerprint()));
        Fingerprint::of(serde_json::json!(programs).to_string())
    }

    /// Finds the submissions. Each path is a simulator, a module's name, a student's folder or
    /// archive, or a folder or an archive of those.
    pub(crate) fn find_all(paths: &[PathBuf], inbox: &mut Inbox) -> Result<Vec<Self>, Phrase> {
        let (mut found, neighbours) = (Vec::new(), Program::places_of(paths));
        for path in paths {
            if path.is_dir() || is_archive(path) {
                found.extend(Self::in_class(path, paths.len() == 1, inbox)?);
            } else if path.exists() && !is_python_file(path) && paths.len() > 1 {
                inbox.skipped.push(path.clone());
            } else {
                let program = Program::named(path, &neighbours);
                let program = program.ok_or_else(|| tr!("grade.not_found", path = shown(path)))?;
                found.push(Self {
                    place: Some(program.bundle.source.clone()),
                    programs: vec![program],
                    ..Self::default()
                });
            }
        }
        if found
            .iter()
            .all(|submission| submission.programs.is_empty())
        {
            let notes = found
                .iter()
                .flat_map(|it| &it.notes)
                .map(|note| joined!["\n", note]);
            return Err(joined![
                tr!("grade.none_found", path = shown(&paths[0])),
                Phrase::list(notes, "")
            ]);
        }
        let places = Vec::from_iter(
            found
                .iter()
                .filter(|it| it.name.is_empty())
                .flat_map(|it| &it.place),
        );
        let mut by_path = submission_names(&places).into_iter();
        let name = |it: &Self| {
            if it.name.is_empty() {
                by_path.next().unwrap_or_default()
            } else {
                it.name.clone()
            }
        };
        let names = numbered_duplicates(found.iter().map(name));
        Ok(found
            .into_iter()
            .zip(names)
            .map(|(submission, name)| Self { name, ..submission })
            .collect())
    }

    /// The submissions in a folder or an archive. One that is named by its path has no name yet.
    pub(crate) fn in_class(
        path: &Path,
        is_only_path: bool,
        inbox: &mut Inbox,
    ) -> Result<Vec<Self>, Phrase> {
        let students = inbox.students_in(path, is_only_path)?;
        let submission = |StudentFolder {
                              name,
                              folder,
                              place,
                              notes,
                          }| Self {
            name: name.unwrap_or_default(),
            place: Some(place),
            programs: programs_in(&folder, inbox.program, |file| inbox.origin_of(file)),
            notes,
            ..Self::default()
        };
        Ok(students.into_iter().map(submission).collect())
    }

    pub(super) fn missing(name: String, roster_row: usize) -> Self {
        Self {
            name,
            roster_row: Some(roster_row),
            ..Self::default()
        }
    }

    pub(crate) fn is_missing(&self) -> bool {
        self.place.is_none()
    }

    /// Adds what this student of the roster has handed in.
    pub(super) fn take_over(&mut self, other: Self) {
        // Excel drops the zeros at the start of a number.
        if is_number(&other.name) && other.name.trim_start_matches('0') == self.name {
            self.name = other.name;
        }
        self.place = self.place.take().or(other.place);
        self.programs.extend(other.programs);
        self.notes.extend(other.notes);
    }

    /// What the submission itself is called, by us and by a course site.
    pub(crate) fn own_names(&self) -> Vec<String> {
        let parts = self
            .place
            .iter()
            .flat_map(|place| place.iter().rev())
            .map(|part| part.to_string_lossy());
        let by_site = parts.take(TELLING_PARTS).find_map(|part| {
            let SiteName { student, id, .. } = SiteName::parse(&part, "")?;
            // A user's name with a `_` in it is known only from the whole download.
            let student = if id.is_empty() && self.name.ends_with(student) {
                &self.name
            } else {
                student
            };
            Some([format!("{student}_{id}"), id.to_owned(), student.to_owned()])
        });
        let names = [self.name.clone()]
            .into_iter()
            .chain(by_site.into_iter().flatten());
        names.filter(|name| !name.is_empty()).collect()
    }

    /// What the student may be called in a table, the surest first.
    pub(super) fn clues(&self) -> Vec<String> {
        let path = self
            .programs
            .first()
            .map(|program| &program.path)
            .or(self.place.as_ref());
        let parts = Vec::from_iter(
            path.iter()
                .flat_map(|path| path.iter().rev())
                .take(TELLING_PARTS),
        );
        let in_path = parts.iter().rev().flat_map(|part| {
            let part = part.to_string_lossy();
            telling_parts(&archive::stem(
                SiteName::parse(&part, "")
                    .map_or(&*part, |it| it.file)
                    .as_ref(),
            ))
        });
        let own = self.own_names();
        let in_name = telling_parts(own.last().map_or("", String::as_str));
        own.into_iter().chain(in_name).chain(in_path).collect()
    }
}
