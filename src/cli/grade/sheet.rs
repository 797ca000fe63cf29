//! Entering marks in a spreadsheet, which may hold the rest of the class already.

use std::path::{self, Path};

use super::report::{Graded, Report};
use crate::classroom::Paper;
use crate::cli::spreadsheet::Sheet;
use crate::text::{Phrase, tr};

/// What tells a sheet of marks from any other.
pub(super) const TELLTALE: &str = "passed";

/// After the totals, a column for each check holds 1 or 0, so that they can be weighted.
pub(super) fn headings(paper: &Paper) -> Vec<&'static str> {
    let checks = paper.marked.iter().map(|check| check.id);
    ["name", TELLTALE, "total", "percent"]
        .into_iter()
        .chain(checks)
        .collect()
}

/// Updates each student's row, or adds one. Gives what the teacher should be told.
pub(super) fn fill(sheet: &mut Sheet, report: &Report) -> Vec<Phrase> {
    let rows = Vec::from_iter(
        report
            .graded
            .iter()
            .map(|graded| row_of(sheet, graded, report)),
    );
    let mut warnings = Vec::new();
    for (graded, &row) in report.graded.iter().zip(&rows) {
        if row.is_some() && rows.iter().filter(|&&other| other == row).count() > 1 {
            warnings.push(tr!("grade.same_row", name = graded.submission.name));
            continue;
        }
        let row = row.unwrap_or_else(|| sheet.add_row(&graded.submission.name));
        // A mark that the teacher has chosen earlier stays.
        let Some(marks) = graded.marks() else {
            continue;
        };
        sheet.set(row, TELLTALE, report.passed(marks).to_string());
        sheet.set(row, "total", report.total().to_string());
        sheet.set(
            row,
            "percent",
            format!("{:.0}", 100.0 * report.share(marks)),
        );
        for check in &report.paper.marked {
            let is_passed = marks
                .failures
                .iter()
                .all(|failure| failure.check.id != check.id);
            sheet.set(row, check.id, u8::from(is_passed).to_string());
        }
    }
    warnings
}

/// A name depends on who else is graded. So a submission also belongs in a row that is named after a
/// part of its path, unless another of this run has that name.
fn row_of(sheet: &Sheet, graded: &Graded, report: &Report) -> Option<usize> {
    let place = path::absolute(&graded.submission.place).ok()?;
    let is_taken = |name: &str| {
        report
            .graded
            .iter()
            .any(|other| other.submission.name == name)
    };
    let row_for = |folder: &Path| {
        let is_named = |name: &str| {
            !is_taken(name) && (folder.ends_with(name) || folder.with_extension("").ends_with(name))
        };
        sheet
            .names()
            .filter(|(_, name)| is_named(name))
            .max_by_key(|(_, name)| name.len())
    };
    let by_name = sheet
        .names()
        .find(|(_, name)| *name == graded.submission.name);
    by_name
        .or_else(|| place.ancestors().find_map(row_for))
        .map(|(row, _)| row)
}
