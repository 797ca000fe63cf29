//! A page for each student, which can be sent as it is.

use std::path::{MAIN_SEPARATOR, Path};

use super::findings;
use super::report::{Graded, Report};
use crate::classroom::Marks;
use crate::cli::{Result, output, table};
use crate::document::Fingerprint;
use crate::formats::{MAX_FILE_BYTES, decode_text};
use crate::store::{self, safe_file_name, shown};
use crate::text::{Phrase, ToPhrase, joined, tr};

/// A page ends with this and a hash of the rest. That tells a page of ours from one with the
/// teacher's remarks, which must not be replaced.
const FOOTER: &str = "-- inarow grade ";
/// Names are cut to this many characters, which fits a file name in any script.
const MAX_NAME: usize = 60;

/// Writes a page for each student who handed something in. Returns a
/// warning for each page that was left as it is.
pub(super) fn write_pages(folder: &Path, report: &Report) -> Result<Vec<Phrase>> {
    let (mut warnings, mut taken) = (Vec::new(), Vec::new());
    for graded in report
        .graded
        .iter()
        .filter(|it| !it.submission.is_missing())
    {
        let file = folder.join(file_name(&graded.submission.name, &mut taken));
        if !file.exists() || graded.marks().is_some() && is_untouched(&file) {
            store::write_atomically(&file, signed(&page(graded, report)))?;
        } else if graded.marks().is_some() {
            warnings.push(tr!("feedback.kept", file = shown(&file)));
        }
    }
    Ok(warnings)
}

/// Some systems ignore letter case, so no two names may differ only in that.
fn file_name(name: &str, taken: &mut Vec<String>) -> String {
    let stem = String::from_iter(name.trim_start_matches('.').chars().take(MAX_NAME));
    let stem = safe_file_name(&stem);
    let copies = taken
        .iter()
        .filter(|&other| *other == stem.to_lowercase())
        .count();
    taken.push(stem.to_lowercase());
    match copies {
        0 => format!("{stem}.txt"),
        _ => format!("{stem}~{}.txt", copies + 1),
    }
}

fn signed(page: &str) -> String {
    let hash = serde_json::json!(Fingerprint::of(page)).to_string();
    format!("{page}{FOOTER}{}\n", hash.trim_matches('"'))
}

fn is_untouched(file: &Path) -> bool {
    let text = decode_text(&store::read_bytes(file, MAX_FILE_BYTES as u64).unwrap_or_default());
    text.rsplit_once(FOOTER)
        .is_some_and(|(page, _)| signed(page) == text)
}

fn page(graded: &Graded, report: &Report) -> String {
    let (submission, language) = (graded.submission, report.language);
    let mut paragraphs = vec![tr!("feedback.title", name = submission.name)];
    let Some(marks) = graded.marks() else {
        paragraphs.push(tr!("feedback.needs_choice"));
        return joined![Phrase::list(paragraphs, "\n\n"), "\n\n"].plain_text(language);
    };
    let program = submission.programs.first();
    let file = program.map(|program| joined!["\n", tr!("grade.file", path = shown(&program.path))]);
    let score = tr!(
        "feedback.score",
        score = report.score(marks).to_string(),
        passed = report.passed(marks),
        total = report.total()
    );
    paragraphs.push(joined![score, file.unwrap_or_default()]);
    let own_notes = submission
        .notes
        .iter()
        .cloned()
        .chain(program.iter().flat_map(|it| it.notes()));
    paragraphs.extend(own_notes.map(|note| tr!("grade.note", note = note)));

    let mut text = joined![Phrase::list(paragraphs, "\n\n"), "\n\n"].plain_text(language);
    text += &findings::failures(marks, report.total(), language);
    text += &findings::differences(marks, language);
    text += &format!("{}\n", check_table(marks, report));
    if !marks.failures.is_empty() {
        text += &format!("{}\n\n", tr!("feedback.advice").plain_text(language));
    }
    // The folders around the student's own are the teacher's business.
    let around = submission
        .place
        .as_ref()
        .and_then(|place| place.parent())
        .map(shown)
        .filter(|it| !it.is_empty());
    output::plain(around.map_or(text.clone(), |around| {
        text.replace(&format!("{around}{MAIN_SEPARATOR}"), "")
    }))
}

/// Each check with the points that it earned, of those that it is worth.
fn check_table(marks: &Marks, report: &Report) -> String {
    let rows = report.checks.marked.iter().map(|check| {
        let weight = report.weights.of(check.id);
        let earned = if marks.has_passed(check) { weight } else { 0.0 };
        vec![
            format!("{earned}/{weight}"),
            check.title.plain_text(report.language),
        ]
    });
    table::aligned(&Vec::from_iter(rows), &[1])
}
