//! A class's marks: in words and as JSON.

use std::iter::once;

use serde_json::{Value, json};

use super::findings;
use crate::classroom::{CheckList, Finding, Marks, Program, StudentAnswer, Submission, Weights};
use crate::cli::table;
use crate::store::shown;
use crate::text::{Language, Phrase, ToPhrase, joined, tr};

/// The table of the class names this many of a submission's failed checks.
const FAILURES_NAMED: usize = 2;

pub(super) struct Report<'a> {
    pub(super) checks: &'a CheckList,
    pub(super) weights: Weights,
    pub(super) language: Language,
    pub(super) graded: Vec<Graded<'a>>,
}

pub(super) struct Graded<'a> {
    pub(super) submission: &'a Submission,
    /// The marks for each program that the student handed in, or one empty entry for none.
    pub(super) copies: Vec<Marks<'a>>,
}

impl<'a> Graded<'a> {
    /// `None` if its copies earn different marks, so that the teacher has to choose.
    pub(super) fn marks(&self) -> Option<&Marks<'a>> {
        let failed =
            |marks: &Marks| Vec::from_iter(marks.failures.iter().map(|failure| failure.check.id));
        let first = self.copies.first()?;
        self.copies
            .iter()
            .all(|copy| failed(copy) == failed(first))
            .then_some(first)
    }

    /// The file that the marks are for.
    fn path(&self) -> Option<String> {
        self.marks()
            .and(self.submission.programs.first())
            .map(|program| shown(&program.path))
    }
}

impl<'a> Report<'a> {
    pub(super) fn new(checks: &'a CheckList, weights: Weights, language: Language) -> Self {
        Self {
            checks,
            weights,
            language,
            graded: Vec::new(),
        }
    }

    pub(super) fn total(&self) -> usize {
        self.checks.marked.len()
    }

    pub(super) fn passed(&self, marks: &Marks) -> usize {
        self.total() - marks.failures.len()
    }

    pub(super) fn share(&self, marks: &Marks) -> f64 {
        self.passed(marks) as f64 / self.total() as f64
    }

    pub(super) fn score(&self, marks: &Marks) -> f64 {
        self.weights
            .score(self.checks, |check| marks.has_passed(check))
    }

    /// Why a teacher may have to look at this submission.
    pub(super) fn problems(&self, graded: &Graded) -> Vec<Phrase> {
        let submission = graded.submission;
        let verdict = match graded.marks() {
            _ if submission.is_missing() => submission
                .roster_note
                .is_none()
                .then(|| tr!("roster.missing")),
            None => Some(tr!("grade.copies_differ")),
            Some(_) => submission.programs.is_empty().then(|| tr!("grade.no_file")),
        };
        let notes = submission.roster_note.iter().chain(&submission.notes);
        notes.cloned().chain(verdict).collect()
    }

    /// A line for each student whose mark the teacher should not take as it is.
    pub(super) fn needs_attention(&self, has_roster: bool) -> Vec<Phrase> {
        let is_doubtful = |graded: &&Graded| {
            let submission = graded.submission;
            submission.programs.is_empty() && !submission.is_missing()
                || has_roster && (submission.roster_row.is_none() || graded.marks().is_none())
        };
        let line = |graded: &Graded| {
            joined![
                graded.submission.name,
                ": ",
                Phrase::list(self.problems(graded), " ")
            ]
        };
        let missing = Vec::from_iter(
            self.graded
                .iter()
                .map(|it| it.submission)
                .filter(|it| it.is_missing() && it.roster_note.is_none())
                .map(|it| &it.name),
        );
        let missing = (!missing.is_empty()).then(|| {
            tr!(
                "roster.all_missing",
                count = missing.len(),
                names = Phrase::list(missing, "; ")
            )
        });
        self.graded
            .iter()
            .filter(is_doubtful)
            .map(line)
            .chain(missing)
            .collect()
    }

    fn notes(&self, graded: &Graded) -> Vec<Phrase> {
        let programs = &graded.submission.programs;
        let submission = graded.submission;
        let mut notes = match submission.is_missing() {
            true => self.problems(graded),
            false => Vec::from_iter(
                submission
                    .roster_note
                    .iter()
                    .chain(&submission.notes)
                    .cloned(),
            ),
        };
        if programs.len() > 1 {
            let copies = programs.iter().zip(&graded.copies).map(|(program, marks)| {
                joined![
                    "\n    ",
                    shown(&program.path),
                    ": ",
                    self.passed(marks),
                    '/',
                    self.total()
                ]
            });
            let what = graded
                .marks()
                .map_or(tr!("grade.choose"), |_| tr!("grade.copies_agree"));
            notes.push(joined![what, Phrase::list(copies, "")]);
        }
        notes.extend(programs.iter().flat_map(Program::notes));
        notes
    }

    pub(super) fn json(&self) -> Value {
        let finding = |finding: &Finding| {
            json!({
                "check": finding.check.id,
                "commands": finding.commands,
                "expected": finding.expected,
                "got": match &finding.got {
                    StudentAnswer::Text(text) | StudentAnswer::NoText(text) => text.into(),
                    StudentAnswer::Fault(why) => why.in_language(self.language),
                },
            })
        };
        let submissions = self.graded.iter().map(|graded| {
            let (marks, programs) = (graded.marks(), &graded.submission.programs);
            let copies = programs.iter().zip(&graded.copies).filter(|_| programs.len() > 1);
            let copies = copies.map(|(program, marks)| json!({ "path": shown(&program.path), "passed": self.passed(marks) }));
            let notes = self.notes(graded).into_iter().map(|note| note.plain_text(self.language));
            json!({
                "name": graded.submission.name,
                "path": graded.path(),
                "passed": marks.map(|marks| self.passed(marks)),
                "total": self.total(),
                "score": marks.map(|marks| self.score(marks)),
                "failures": Vec::from_iter(marks.iter().flat_map(|it| &it.failures).map(finding)),
                "differences": Vec::from_iter(marks.iter().flat_map(|it| &it.differences).map(finding)),
                "notes": Vec::from_iter(notes),
                "copies": Vec::from_iter(copies),
            })
        });
        json!({ "submissions": Vec::from_iter(submissions) })
    }

    /// The report as text: the findings for each submission, and then the table of the class.
    pub(super) fn text(&self) -> String {
        let mut text = String::new();
        for graded in self.graded.iter().filter(|it| !it.submission.is_missing()) {
            let notes = self
                .notes(graded)
                .into_iter()
                .map(|note| joined![tr!("grade.note", note = note), "\n\n"]);
            let notes = Phrase::list(notes, "")
                .in_language(self.language)
                .into_owned();
            let name = &graded.submission.name;
            let (heading, explained) = match graded.marks() {
                Some(marks) => {
                    let heading = tr!(
                        "grade.heading",
                        name = name,
                        passed = self.passed(marks),
                        total = self.total()
                    );
                    (heading, notes + &self.findings(marks))
                }
                None => (joined![name, ": ", tr!("grade.needs_choice")], notes),
            };
            if !explained.is_empty() {
                let file = graded
                    .path()
                    .map(|path| joined!["\n", tr!("grade.file", path = path)]);
                let heading = joined![heading, file.unwrap_or_default()];
                text += &format!("== {}\n\n{explained}", heading.in_language(self.language));
            }
        }
        text + &self.class_table()
    }

    fn findings(&self, marks: &Marks) -> String {
        let differences = match self.graded.len() {
            1 => findings::differences(marks, self.language),
            _ => findings::differences_in_brief(marks, self.language),
        };
        // Failures come last, so that they are still on the screen.
        differences + &findings::failures(marks, self.total(), self.language)
    }

    fn class_table(&self) -> String {
        let headings = [
            tr!("grade.name"),
            tr!("grade.passed"),
            tr!("grade.mark"),
            tr!("grade.differences"),
            tr!("grade.failures"),
        ];
        let rows = self.graded.iter().map(|graded| {
            let submission = graded.submission;
            let Some(marks) = graded.marks() else {
                let choice = tr!("grade.needs_choice");
                return [
                    &submission.name,
                    "?",
                    "?",
                    "?",
                    &choice.in_language(self.language),
                ]
                .map(String::from)
                .into();
            };
            let ids = marks.failures.iter().map(|failure| failure.check.id);
            let more = (marks.failures.len() > FAILURES_NAMED).then_some("...");
            vec![
                submission.name.clone(),
                format!("{}/{}", self.passed(marks), self.total()),
                format!("{:.0}%", self.score(marks)),
                marks.differences.len().to_string(),
                match self.passed(marks) {
                    _ if submission.is_missing() => {
                        Phrase::list(self.problems(graded), " ").plain_text(self.language)
                    }
                    0 => tr!("grade.every_check")
                        .in_language(self.language)
                        .into_owned(),
                    _ => Vec::from_iter(ids.take(FAILURES_NAMED).chain(more)).join(", "),
                },
            ]
        });
        let rows: Vec<_> = once(table::headings(headings, self.language))
            .chain(rows)
            .collect();
        table::fitted(&rows, &[0, 4], table::room())
    }
}
