//! Columns of text that line up in a terminal.

use unicode_width::UnicodeWidthStr;

use crate::text::{Language, Phrase, ToPhrase};

const COLUMN_GAP: usize = 2;

pub(super) fn headings(
    phrases: impl IntoIterator<Item = Phrase>,
    language: Language,
) -> Vec<String> {
    let worded = |phrase: Phrase| phrase.in_language(language).into_owned();
    phrases.into_iter().map(worded).collect()
}

pub(super) fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

/// The rows are all of one length. The `word_columns` stand to the left, and figures to the right.
pub(super) fn aligned(rows: &[Vec<String>], word_columns: &[usize]) -> String {
    let widest = |column: usize| rows.iter().map(|row| row[column].width()).max();
    let widths: Vec<usize> = (0..rows.first().map_or(0, Vec::len))
        .flat_map(widest)
        .collect();
    let line = |row: &Vec<String>| {
        let cells = row.iter().enumerate().map(|(column, cell)| {
            let padding = " ".repeat(widths[column] - cell.width());
            match word_columns.contains(&column) {
                true => format!("{cell}{padding}"),
                false => format!("{padding}{cell}"),
            }
        });
        let line = Vec::from_iter(cells).join(&" ".repeat(COLUMN_GAP));
        format!("{}\n", line.trim_end())
    };
    rows.iter().map(line).collect()
}
