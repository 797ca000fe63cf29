//! Entering marks in a spreadsheet, which may hold the rest of the class already.

use std::path::{self, Path};

use super::report::{Graded, Report};
use crate::classroom::CheckList;
use crate::cli::spreadsheet::Sheet;
use crate::text::{Phrase, tr};

/// A sheet that has this column is taken to be a sheet of marks.
pub(super) const MARKER_COLUMN: &str = "passed";

/// After the totals, a column for each check holds 1 or 0, so that they can be weighted.
pub(super) fn headings(checks: &CheckList) -> Vec<&'static str> {
    let checks = checks.marked.iter().map(|check| check.id);
    ["name", MARKER_COLUMN, "total", "percent"]
        .into_iter()
        .chain(checks)
        .collect()
}

/// Updates or adds each student's row, and returns warnings for the teacher.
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
        sheet.set(row, MARKER_COLUMN, report.passed(marks).to_string());
        sheet.set(row, "total", report.total().to_string());
        sheet.set(
            row,
            "percent",
            format!("{:.0}", 100.0 * report.share(marks)),
        );
        for check in &report.checks.marked {
            let is_passed = marks
                .failures
                .iter()
                .all(|failure| failure.check.id != check.id);
            sheet.set(row, check.id, u8::from(is_passed).to_string());
        }
    }
    warnings
}

/// Finds a submission's row. Names depend on who else is graded, so a row that is named after part
/// of its path also matches, unless another submission has that name.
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
