//! Entering marks in a spreadsheet, which may hold the rest of the class already.

use std::path::{self, Path};

use super::report::{Graded, Report};
use super::versions::Versions;
use crate::classroom::{Check, CheckList, Directory, Roster, Submission};
use crate::cli::spreadsheet::{CsvFile, NAME, Sheet};
use crate::cli::{Printer, Result};
use crate::formats::spreadsheet;
use crate::players::numbered_duplicates;
use crate::text::{Phrase, ToPhrase, printable, tr};

/// A sheet that has this column is taken to be a sheet of marks.
const PASSED: &str = "passed";
const TOTAL: &str = "total";
const PERCENT: &str = "percent";
const SCORE: &str = "score";
/// It is not called `notes`, which teachers use for their own.
const NOTES: &str = "grader-notes";

/// The columns that one run fills.
pub(super) struct Layout<'a> {
    checks: Vec<&'static str>,
    roster: Option<&'a Roster>,
    /// Each column of the roster that is carried over, with its heading in the sheet.
    carried: Vec<(usize, String)>,
    has_weights: bool,
}

impl<'a> Layout<'a> {
    pub(super) fn new(checks: &CheckList, roster: Option<&'a Roster>, has_weights: bool) -> Self {
        let checks = checks.marked.iter().map(|check| check.id).collect();
        let mut layout = Self {
            checks,
            roster,
            carried: Vec::new(),
            has_weights,
        };
        let heading = |(column, heading): (usize, &str)| match heading {
            "" => (column, format!("roster {}", column + 1)),
            _ if layout.is_ours(heading) => (column, format!("roster {heading}")),
            _ => (column, spreadsheet::text(heading)),
        };
        let (columns, headings): (Vec<_>, Vec<_>) = roster
            .iter()
            .flat_map(|it| it.other_columns())
            .map(heading)
            .unzip();
        layout.carried = columns
            .into_iter()
            .zip(numbered_duplicates(headings))
            .collect();
        layout
    }

    fn is_ours(&self, heading: &str) -> bool {
        let mut ours = [NAME, PASSED, TOTAL, PERCENT, SCORE, NOTES]
            .into_iter()
            .chain(self.checks.iter().copied());
        ours.any(|own| own.eq_ignore_ascii_case(heading.trim()))
    }

    fn carried_headings(&self) -> impl Iterator<Item = &str> {
        self.carried.iter().map(|(_, heading)| heading.as_str())
    }

    /// After the totals, a column for each check holds 1 or 0.
    fn headings(&self) -> Vec<&str> {
        let mut headings = vec![NAME];
        headings.extend(self.carried_headings().chain([PASSED, TOTAL, PERCENT]));
        headings.extend(self.has_weights.then_some(SCORE));
        headings.extend(&self.checks);
        headings.extend(self.roster.map(|_| NOTES));
        headings
    }
}

pub(super) struct MarkSheet<'a> {
    sheet: Sheet,
    layout: &'a Layout<'a>,
    /// The rows that were there when the sheet was opened, and an index of who is in them.
    earlier: Vec<usize>,
    directory: Directory,
    versions: Versions,
}

impl<'a> MarkSheet<'a> {
    pub(super) fn open(
        file: &CsvFile,
        layout: &'a Layout,
        printer: Printer,
    ) -> Result<Option<Self>> {
        let sheet = file.open(&layout.headings(), PASSED, printer)?;
        let Some((mut sheet, path)) = sheet.zip(file.csv.as_ref()) else {
            return Ok(None);
        };
        let mut versions = Versions::beside(path)?;
        versions.retain(|student| {
            let mut marked = sheet
                .names()
                .filter(|&(row, _)| !sheet.get(row, PASSED).is_empty());
            marked.any(|(_, name)| name == student)
        });
        // A sheet that has some of the roster's columns lacks the others on purpose.
        if layout.roster.is_some()
            && !layout
                .carried_headings()
                .chain([NOTES])
                .any(|it| sheet.has_column(it))
        {
            layout
                .carried_headings()
                .chain([NOTES])
                .for_each(|heading| sheet.add_column(heading));
        }
        if layout.has_weights && !sheet.has_column(SCORE) {
            sheet.add_column(SCORE);
        }
        let about = |(row, name): (usize, &str)| {
            let others = sheet
                .headings()
                .iter()
                .filter(|heading| !layout.is_ours(heading));
            let cells = [name]
                .into_iter()
                .chain(others.map(|heading| sheet.get(row, heading.trim())));
            (row, Vec::from_iter(cells.map(str::to_owned)))
        };
        let (earlier, students): (Vec<_>, Vec<_>) = sheet.names().map(about).unzip();
        Ok(Some(Self {
            directory: Directory::new(&students),
            versions,
            earlier,
            sheet,
            layout,
        }))
    }

    pub(super) fn write(&self, file: &CsvFile) -> Result {
        file.write(&self.sheet)?;
        file.csv
            .iter()
            .try_for_each(|path| self.versions.write_beside(path))
    }

    /// Gives each student who is in the sheet already the name that they have there.
    pub(super) fn lend_names(&self, submissions: &mut [Submission]) {
        let rows = Vec::from_iter(submissions.iter().map(|it| self.row_of(it, submissions)));
        for (row, name) in self.sheet.names() {
            let mut owners = submissions
                .iter_mut()
                .zip(&rows)
                .filter(|(_, own)| **own == Some(row));
            if let (Some((owner, _)), None) = (owners.next(), owners.next()) {
                owner.name = name.to_owned();
            }
        }
    }

    /// Leaves out those who have no program now, but had one before. So grading one late student
    /// does not report the rest as missing. Returns a warning for each who did hand something in.
    pub(super) fn spare_earlier_marks(&self, submissions: &mut Vec<Submission>) -> Vec<Phrase> {
        let is_spared = |submission: &Submission| {
            let was_there = |row| match self.sheet.get(row, PASSED) {
                "0" => {
                    submission.is_missing()
                        && self
                            .layout
                            .checks
                            .iter()
                            .any(|check| !self.sheet.get(row, check).is_empty())
                }
                "" => submission.is_missing() && !self.sheet.get(row, NOTES).is_empty(),
                _ => true,
            };
            submission.programs.is_empty()
                && self.row_of(submission, submissions).is_some_and(was_there)
        };
        let mut spared = Vec::from_iter(submissions.iter().map(is_spared)).into_iter();
        let left_out = submissions.extract_if(.., |_| spared.next() == Some(true));
        left_out
            .filter(|it| !it.is_missing())
            .map(|it| tr!("grade.marks_kept", name = it.name))
            .collect()
    }

    /// Takes out the work that its student has corrected since. Graded alone, it is meant to count.
    pub(super) fn take_superseded(&self, submissions: &mut Vec<Submission>) -> Vec<Submission> {
        let is_alone = submissions.iter().filter(|it| !it.is_missing()).count() == 1;
        let superseded =
            submissions.extract_if(.., |it| !is_alone && self.versions.is_superseded(it));
        superseded.collect()
    }

    /// Applies this run's weights to the checks that a student's row has.
    pub(super) fn rescore(&mut self, name: &str, report: &Report) {
        let row = self
            .sheet
            .names()
            .find(|row| row.1 == name)
            .map(|row| row.0);
        let has_checks = self
            .layout
            .checks
            .iter()
            .all(|id| self.sheet.has_column(id));
        if let Some(row) = row.filter(|_| self.layout.has_weights && has_checks) {
            let has_passed = |check: &Check| self.sheet.get(row, check.id) == "1";
            let score = report.weights.score(report.checks, has_passed);
            self.sheet.set(row, SCORE, score.to_string());
        }
    }

    /// Updates or adds each student's row, and returns warnings for the teacher.
    pub(super) fn fill(&mut self, report: &Report, all: &[Submission]) -> Vec<Phrase> {
        let rows = Vec::from_iter(
            report
                .graded
                .iter()
                .map(|graded| self.row_of(graded.submission, all)),
        );
        let mut warnings = Vec::new();
        for (graded, &row) in report.graded.iter().zip(&rows) {
            let submission = graded.submission;
            // The teacher may have written something for a missing student.
            if submission.is_missing()
                && row.is_some_and(|row| !self.sheet.get(row, PASSED).is_empty())
            {
                continue;
            }
            let rivals = report
                .graded
                .iter()
                .zip(&rows)
                .filter(|&(other, &own)| own == row && !other.submission.is_missing());
            if row.is_some() && rivals.count() > usize::from(!submission.is_missing()) {
                warnings.push(tr!("grade.same_row", name = submission.name));
                continue;
            }
            let row = row.unwrap_or_else(|| self.sheet.add_row(&submission.name));
            self.fill_roster_columns(row, submission);
            let before = self.sheet.get(row, PASSED).to_owned();
            warnings.extend(self.fill_marks(row, graded, report));
            let after = self.sheet.get(row, PASSED);
            if !["", "0", after].contains(&before.as_str()) {
                warnings.push(tr!(
                    "grade.changed",
                    name = submission.name,
                    before = printable(&before),
                    after = after
                ));
            }
        }
        warnings
    }

    /// A cell that the teacher has filled or corrected stays.
    fn fill_roster_columns(&mut self, row: usize, submission: &Submission) {
        let Some((roster, student)) = self.layout.roster.zip(submission.roster_row) else {
            return;
        };
        for (column, heading) in &self.layout.carried {
            if self.sheet.get(row, heading).is_empty() {
                self.sheet.set(
                    row,
                    heading,
                    spreadsheet::text(&roster.row(student)[*column]),
                );
            }
        }
    }

    fn fill_marks(&mut self, row: usize, graded: &Graded, report: &Report) -> Option<Phrase> {
        let (sheet, is_missing) = (&mut self.sheet, graded.submission.is_missing());
        // A mark that the teacher has chosen earlier stays.
        if graded.marks().is_some() || sheet.get(row, PASSED).is_empty() {
            let notes = Phrase::list(report.problems(graded), " ").plain_text(report.language);
            sheet.set(row, NOTES, spreadsheet::text(&notes));
        }
        // A namesake who may have handed something in gets no 0.
        let marks = graded
            .marks()
            .filter(|_| !is_missing || graded.submission.roster_note.is_none())?;
        sheet.set(row, PASSED, report.passed(marks).to_string());
        sheet.set(row, TOTAL, report.total().to_string());
        sheet.set(row, PERCENT, format!("{:.0}", 100.0 * report.share(marks)));
        if !is_missing {
            self.versions.note_as_latest(graded.submission);
        }
        let mut is_changed = false;
        for check in report.checks.marked.iter().filter(|_| !is_missing) {
            let mark = u8::from(marks.has_passed(check)).to_string();
            is_changed |= sheet.get(row, check.id) != mark;
            sheet.set(row, check.id, mark);
        }
        if self.layout.has_weights {
            sheet.set(row, SCORE, report.score(marks).to_string());
            return None;
        }
        // A score from earlier weights is now wrong. A column elsewhere is the teacher's own.
        let is_stale = is_changed
            && sheet
                .headings()
                .windows(2)
                .any(|pair| pair == [PERCENT, SCORE]);
        is_stale.then(|| {
            sheet.set(row, SCORE, String::new());
            tr!("weights.needed", name = graded.submission.name)
        })
    }

    /// Finds a submission's row. Names depend on who else is graded, so a row that is named after part
    /// of its path, or that has its student's number, also matches, unless another has that name.
    /// One that the roster could not place is not guessed at here either.
    fn row_of(&self, submission: &Submission, all: &[Submission]) -> Option<usize> {
        let is_free = |name: &str| all.iter().all(|other| other.name != name);
        let free_rows = || self.sheet.names().filter(|(_, name)| is_free(name));
        let by_path = || {
            let place = path::absolute(
                submission
                    .place
                    .as_ref()
                    .filter(|_| submission.roster_row.is_none())?,
            )
            .ok()?;
            let row_for = |folder: &Path| {
                let is_named = |name: &str| {
                    folder.ends_with(name) || folder.with_extension("").ends_with(name)
                };
                free_rows()
                    .filter(|(_, name)| is_named(name))
                    .max_by_key(|(_, name)| name.len())
            };
            place.ancestors().find_map(row_for).map(|(row, _)| row)
        };
        let by_clues = || {
            let in_roster = self
                .layout
                .roster
                .zip(submission.roster_row)
                .map(|(roster, student)| roster.unique_cells(student));
            let clues = [in_roster.unwrap_or_default(), submission.own_names()].concat();
            let row = self.earlier[self.directory.find(&clues, 0)?.1];
            free_rows().any(|free| free.0 == row).then_some(row)
        };
        let by_name = self
            .sheet
            .names()
            .find(|(_, name)| *name == submission.name);
        let is_placed = submission.roster_row.is_some() || self.layout.roster.is_none();
        by_name
            .map(|(row, _)| row)
            .or_else(|| by_path().or_else(by_clues).filter(|_| is_placed))
    }
}
