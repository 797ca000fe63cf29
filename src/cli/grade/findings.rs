//! Describes what went wrong in one submission, so that its author can fix it.

use unicode_width::UnicodeWidthStr;

use crate::classroom::{Finding, Marks, QUIT, StudentAnswer};
use crate::cli::table;
use crate::text::{Language, Phrase, ToPhrase, joined, printable, tr};

const INDENT: &str = "    ";
/// An answer is cut to this many lines, which is just enough for the largest board.
const MAX_LINES: usize = 30;
const MAX_COLUMNS: usize = 60;
const LINES_OF_A_DIFFERENCE: usize = 2;

/// A paragraph for each cause of a failure.
pub(super) fn failures(marks: &Marks, total: usize, language: Language) -> String {
    let explain = |(finding, count): (&Finding, usize)| {
        let check = match count {
            1 => title(finding),
            _ if count == total => tr!("grade.every_check"),
            _ => tr!("grade.and_more", check = title(finding), count = count - 1),
        };
        let heading = tr!("grade.failed", check = check);
        paragraph(&heading, &details(finding, MAX_LINES, language), language)
    };
    by_cause(&marks.failures).into_iter().map(explain).collect()
}

/// A short paragraph for each difference.
pub(super) fn differences(marks: &Marks, language: Language) -> String {
    let explain = |finding: &Finding| {
        let heading = tr!("grade.differs", check = title(finding));
        paragraph(
            &heading,
            &details(finding, LINES_OF_A_DIFFERENCE, language),
            language,
        )
    };
    marks.differences.iter().map(explain).collect()
}

/// One line for all the differences, if there are any.
pub(super) fn differences_in_brief(marks: &Marks, language: Language) -> String {
    let ids = marks.differences.iter().map(|finding| finding.check.id);
    match marks.differences.is_empty() {
        true => String::new(),
        false => paragraph(
            &tr!("grade.differs", check = Phrase::list(ids, ", ")),
            "",
            language,
        ),
    }
}

fn paragraph(heading: &Phrase, details: &str, language: Language) -> String {
    let indented = details.lines().map(|line| format!("{INDENT}{line}"));
    let body: String = indented
        .map(|line| line.trim_end().to_owned() + "\n")
        .collect();
    format!("{}\n{body}\n", heading.in_language(language))
}

fn title(finding: &Finding) -> Phrase {
    joined![finding.check.title, " [", finding.check.id, "]"]
}

/// The finding with the shortest script for each cause, and how many checks that cause failed.
fn by_cause<'a>(findings: &'a [Finding<'a>]) -> Vec<(&'a Finding<'a>, usize)> {
    let mut causes: Vec<(&Finding, usize)> = Vec::new();
    for finding in findings {
        let shares_cause = |(other, _): &&mut (&Finding, usize)| match finding.got {
            StudentAnswer::Text(_) => {
                (&other.commands, &other.got) == (&finding.commands, &finding.got)
            }
            StudentAnswer::NoText(_) | StudentAnswer::Fault(_) => other.got == finding.got,
        };
        match causes.iter_mut().find(shares_cause) {
            Some((shown, count)) => {
                *count += 1;
                if finding.commands.len() < shown.commands.len() {
                    *shown = finding;
                }
            }
            None => causes.push((finding, 1)),
        }
    }
    causes
}

fn details(finding: &Finding, max_lines: usize, language: Language) -> String {
    let said = |phrase: Phrase| phrase.in_language(language).into_owned() + "\n";
    let commands = finding
        .commands
        .iter()
        .map(|command| match command.as_str() {
            QUIT => said(joined![QUIT, "  ", tr!("grade.fresh_process")]),
            command => format!("{command}\n"),
        });
    let compared = |got| side_by_side(&finding.expected, got, max_lines, language);
    let outcome = match &finding.got {
        StudentAnswer::Text(got) => compared(got),
        StudentAnswer::NoText(got) => compared(got) + &said(tr!("grade.no_text")),
        StudentAnswer::Fault(why) => said(why.clone()),
    };
    match finding.commands.is_empty() {
        true => outcome,
        false => format!("{}\n{outcome}", commands.collect::<String>()),
    }
}

/// Shows both answers side by side. `!` marks the lines that differ, and `^` the first difference.
fn side_by_side(expected: &str, got: &str, max_lines: usize, language: Language) -> String {
    let [ours, theirs] = [expected, got].map(|text| {
        let cut = |line: &str| printable(&line.chars().take(MAX_COLUMNS).collect::<String>());
        let more = text.lines().nth(max_lines).map(|_| "...");
        Vec::from_iter(text.lines().take(max_lines).chain(more).map(cut))
    });
    let line = |lines: &[String], at: usize| lines.get(at).cloned().unwrap_or_default();
    let mut pairs = Vec::from_iter(
        (0..ours.len().max(theirs.len())).map(|at| [line(&ours, at), line(&theirs, at)]),
    );
    // Trailing spaces are pointed out only where they are all that differs.
    if pairs
        .iter()
        .any(|[ours, theirs]| ours.trim_end() != theirs.trim_end())
    {
        for line in pairs.as_flattened_mut() {
            line.truncate(line.trim_end().len());
        }
    }
    // If one answer is a board and the other a word, there is no single place to mark.
    let are_symmetric = (ours.len() > 1) == (theirs.len() > 1);
    let first_difference = pairs
        .iter()
        .position(|[ours, theirs]| are_symmetric && ours != theirs);
    let headings = [
        Phrase::default(),
        tr!("grade.expected"),
        "|".to_phrase(),
        tr!("grade.got"),
    ];
    let mut rows = vec![table::headings(headings, language)];
    for (at, [ours, theirs]) in pairs.iter().enumerate() {
        let sign = if ours == theirs { " " } else { "!" };
        rows.push([sign, ours, "|", theirs].map(String::from).into());
        if Some(at) == first_difference {
            rows.push(
                ["", "", "|", &carets(ours, theirs)]
                    .map(String::from)
                    .into(),
            );
        }
    }
    table::aligned(&rows, &[0, 1, 2, 3])
}

fn carets(expected: &str, got: &str) -> String {
    let (mut expected, mut got) = (expected.chars(), got.chars());
    let pairs = std::iter::repeat_with(|| (expected.next(), got.next()));
    let marks = pairs
        .take_while(|&pair| pair != (None, None))
        .map(|(ours, theirs)| {
            let width = theirs.map_or(1, |c| c.to_string().width());
            (if ours == theirs { " " } else { "^" }).repeat(width)
        });
    marks.collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_difference_is_marked_and_cannot_steer_the_terminal() {
        assert_eq!(
            side_by_side(
                "  a b\nA B  \nB    ",
                "  a b\nA W\nB \x1b",
                3,
                Language::English
            ),
            "   expected  |  got
     a b     |    a b
!  A B       |  A W
             |    ^
!  B         |  B \u{fffd}
"
        );
    }
}
