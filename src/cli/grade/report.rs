//! A class's marks: in words, as JSON and for a spreadsheet.

use std::iter::once;

use serde_json::{Value, json};

use super::findings;
use crate::classroom::{Finding, Got, Marks, Paper, Submission};
use crate::cli::{spreadsheet, table};
use crate::text::{Language, ToPhrase, tr};

/// The table of the class names this many of a submission's failed checks.
const FAILURES_NAMED: usize = 2;

pub(super) struct Report<'a> {
    paper: &'a Paper,
    language: Language,
    pub(super) graded: Vec<(&'a Submission, Marks<'a>)>,
}

impl<'a> Report<'a> {
    pub(super) fn new(paper: &'a Paper, language: Language) -> Self {
        Self {
            paper,
            language,
            graded: Vec::new(),
        }
    }

    fn total(&self) -> usize {
        self.paper.marked.len()
    }

    fn passed(&self, marks: &Marks) -> usize {
        self.total() - marks.failures.len()
    }

    fn share(&self, marks: &Marks) -> f64 {
        self.passed(marks) as f64 / self.total() as f64
    }

    pub(super) fn json(&self) -> Value {
        let finding = |finding: &Finding| {
            json!({
                "check": finding.check.id,
                "commands": finding.commands,
                "expected": finding.expected,
                "got": match &finding.got {
                    Got::Text(text) | Got::NoText(text) => text.into(),
                    Got::Fault(why) => why.in_language(self.language),
                },
            })
        };
        let submissions = self.graded.iter().map(|(submission, marks)| {
            json!({
                "name": submission.name,
                "passed": self.passed(marks),
                "total": self.total(),
                "failures": Vec::from_iter(marks.failures.iter().map(finding)),
                "differences": Vec::from_iter(marks.differences.iter().map(finding)),
            })
        });
        json!({ "submissions": Vec::from_iter(submissions) })
    }

    /// After the totals, a column for each check holds 1 or 0, so that they can be weighted.
    pub(super) fn rows(&self) -> impl Iterator<Item = Vec<String>> {
        let ids = || self.paper.marked.iter().map(|check| check.id);
        let headings = ["name", "passed", "total", "percent"]
            .into_iter()
            .chain(ids());
        let rows = self.graded.iter().map(move |(submission, marks)| {
            let totals = [
                spreadsheet::text(&submission.name),
                self.passed(marks).to_string(),
                self.total().to_string(),
                format!("{:.0}", 100.0 * self.share(marks)),
            ];
            let is_passed = |id| marks.failures.iter().all(|failure| failure.check.id != id);
            let checks = ids().map(|id| u8::from(is_passed(id)).to_string());
            totals.into_iter().chain(checks).collect()
        });
        once(headings.map(String::from).collect()).chain(rows)
    }

    /// What there is to say of each submission, and then the table of the class.
    pub(super) fn text(&self) -> String {
        let mut text = String::new();
        for (submission, marks) in &self.graded {
            let differences = match self.graded.len() {
                1 => findings::differences(marks, self.language),
                _ => findings::differences_in_brief(marks, self.language),
            };
            // What costs marks comes last, where it is still on the screen.
            let explained = differences + &findings::failures(marks, self.total(), self.language);
            if !explained.is_empty() {
                let heading = tr!(
                    "grade.heading",
                    name = submission.name,
                    passed = self.passed(marks),
                    total = self.total(),
                );
                text += &format!("== {}\n\n{explained}", heading.in_language(self.language));
            }
        }
        text + &self.class_table()
    }

    fn class_table(&self) -> String {
        let headings = [
            tr!("grade.name"),
            tr!("grade.passed"),
            tr!("grade.mark"),
            tr!("grade.differences"),
            tr!("grade.failures"),
        ];
        let rows = self.graded.iter().map(|(submission, marks)| {
            let ids = marks.failures.iter().map(|failure| failure.check.id);
            let more = (marks.failures.len() > FAILURES_NAMED).then_some("...");
            vec![
                submission.name.clone(),
                format!("{}/{}", self.passed(marks), self.total()),
                format!("{:.0}%", 100.0 * self.share(marks)),
                marks.differences.len().to_string(),
                match self.passed(marks) {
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
