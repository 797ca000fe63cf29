//! Columns of text that line up in a terminal.

use std::io::{self, IsTerminal};

use unicode_width::UnicodeWidthStr;

use crate::text::wrap::elide;
use crate::text::{Language, Phrase, ToPhrase};

const COLUMN_GAP: usize = 2;
/// A column of text is never cut narrower than this, however narrow the terminal is.
const MIN_TEXT_WIDTH: usize = 10;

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

/// Formats equally long rows as a table. `word_columns` are aligned left, and the rest right.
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

/// The columns of the terminal. A file or a pipe has no limit.
pub(super) fn room() -> usize {
    let size = io::stdout().is_terminal().then(crossterm::terminal::size);
    size.and_then(Result::ok)
        .map_or(usize::MAX, |(columns, _)| columns.into())
}

pub(super) fn fits(table: &str, room: usize) -> bool {
    table.lines().all(|line| line.width() <= room)
}

/// Like [`aligned`], but shortens the longest words if the table would be wider than `room`.
pub(super) fn fitted(rows: &[Vec<String>], word_columns: &[usize], room: usize) -> String {
    let cut_to = |width: usize| {
        let mut rows = rows.to_vec();
        for row in &mut rows {
            for &column in word_columns {
                row[column] = elide(&row[column], width);
            }
        }
        aligned(&rows, word_columns)
    };
    let whole = aligned(rows, word_columns);
    let cuts = (MIN_TEXT_WIDTH..room).rev().map(cut_to);
    let mut tables = std::iter::once(whole.clone()).chain(cuts);
    tables.find(|table| fits(table, room)).unwrap_or(whole)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_name_is_cut_only_where_the_table_would_wrap() {
        let rows = [
            ["Lee, Bo_12345_assignsubmission_file", "7"],
            ["王小明", "12"],
        ];
        let rows = rows.map(|row| Vec::from(row.map(String::from)));
        assert_eq!(fitted(&rows, &[0], usize::MAX), aligned(&rows, &[0]));
        assert_eq!(
            fitted(&rows, &[0], 20),
            "Lee, Bo_…on_file   7\n王小明            12\n"
        );
    }
}
