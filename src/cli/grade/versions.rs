//! Which versions of each student's work a sheet has had marks for. So grading an old download again
//! does not undo a later correction.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::classroom::Submission;
use crate::cli::Result;
use crate::document::Fingerprint;
use crate::formats::MAX_FILE_BYTES;
use crate::store::{self, shown};
use crate::text::tr;

const FORMAT: u32 = 1;

/// It is kept in a hidden file beside the sheet, whose columns belong to the teacher.
#[derive(Deserialize, Serialize)]
pub(super) struct Versions {
    format: u32,
    /// By the name in the sheet, with the version that it shows last.
    students: BTreeMap<String, Vec<Fingerprint>>,
}

impl Versions {
    pub(super) fn beside(sheet: &Path) -> Result<Self> {
        let file = file_beside(sheet);
        if !file.exists() {
            return Ok(Self {
                format: FORMAT,
                students: BTreeMap::new(),
            });
        }
        let versions = serde_json::from_slice(&store::read_bytes(&file, MAX_FILE_BYTES as u64)?);
        let versions = versions.ok().filter(|it: &Self| it.format == FORMAT);
        Ok(versions.ok_or_else(|| tr!("grade.versions_damaged", file = shown(&file)))?)
    }

    pub(super) fn write_beside(&self, sheet: &Path) -> Result {
        Ok(store::write_atomically(
            &file_beside(sheet),
            serde_json::json!(self).to_string(),
        )?)
    }

    /// Forgets the students whose marks are gone from the sheet.
    pub(super) fn retain(&mut self, has_marks: impl Fn(&str) -> bool) {
        self.students.retain(|name, _| has_marks(name));
    }

    /// Whether this very work has been graded, and other work of its student since.
    pub(super) fn is_superseded(&self, submission: &Submission) -> bool {
        let versions = self.students.get(&submission.name);
        let earlier = versions.and_then(|versions| Some(versions.split_last()?.1));
        earlier.is_some_and(|earlier| earlier.contains(&submission.fingerprint()))
    }

    pub(super) fn note_as_latest(&mut self, submission: &Submission) {
        let latest = submission.fingerprint();
        let versions = self.students.entry(submission.name.clone()).or_default();
        versions.retain(|&version| version != latest);
        versions.push(latest);
    }
}

fn file_beside(sheet: &Path) -> PathBuf {
    let name = sheet.file_name().unwrap_or_default().to_string_lossy();
    sheet.with_file_name(format!(".{name}.versions"))
}
