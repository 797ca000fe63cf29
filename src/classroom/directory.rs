//! Finds a student in a table, by whatever a submission is called.

use std::collections::HashMap;

use unicode_normalization::UnicodeNormalization;

/// A shorter number is as likely a seat or a mark as a student's.
const MIN_DIGITS: usize = 3;
/// Inside a longer name, a shorter number is as likely a course's or a version's.
const MIN_DIGITS_IN_A_NAME: usize = 4;

/// An index of the cells of a table with one student in each row.
pub(crate) struct Directory {
    columns: Vec<Column>,
}

#[derive(Default)]
struct Column {
    /// The rows by their cell, and by other ways to write it.
    exact: HashMap<String, Vec<usize>>,
    loose: HashMap<String, Vec<usize>>,
}

impl Directory {
    /// Indexes each column, and then each two neighbours as one, which may be a first and a last name.
    pub(crate) fn new(rows: &[Vec<String>]) -> Self {
        let width = rows.iter().map(Vec::len).max().unwrap_or(0);
        let column = |column| Column::new(rows.iter().map(|row| Self::cell(row, column, width)));
        Self {
            columns: (0..(2 * width).saturating_sub(1)).map(column).collect(),
        }
    }

    /// The text of one of the indexed columns, in a table of this `width`.
    pub(super) fn cell(row: &[String], column: usize, width: usize) -> String {
        let cell = |column: usize| row.get(column).map_or("", String::as_str);
        match column.checked_sub(width) {
            Some(first) => format!("{} {}", cell(first), cell(first + 1))
                .trim()
                .to_owned(),
            None => cell(column).to_owned(),
        }
    }

    /// The column in which most students are found, each by their `clues`, and how many that is.
    /// Among equals it is the one that tells most rows apart.
    pub(super) fn best_column(&self, students: &[Vec<String>]) -> (usize, usize) {
        let votes = |column: &Column| {
            let surest = students
                .iter()
                .filter(|clues| column.find(&clues[0]).is_some());
            (
                students
                    .iter()
                    .filter(|clues| clues.iter().any(|clue| column.find(clue).is_some()))
                    .count(),
                surest.count(),
                column.exact.len(),
            )
        };
        let best = self
            .columns
            .iter()
            .map(votes)
            .enumerate()
            .rev()
            .max_by_key(|&(_, votes)| votes);
        best.map_or((0, 0), |(column, votes)| (column, votes.0))
    }

    /// The index of the first clue that fits exactly one row, and that row. `main` is the column
    /// that is tried first.
    pub(crate) fn find(&self, clues: &[String], main: usize) -> Option<(usize, usize)> {
        clues.iter().enumerate().find_map(|(rank, clue)| {
            let is_telling = clue.len() >= MIN_DIGITS || !is_number(clue);
            let others = self.columns.iter().filter(|_| is_telling);
            Some((
                rank,
                self.columns
                    .get(main)
                    .into_iter()
                    .chain(others)
                    .find_map(|column| column.find(clue))?,
            ))
        })
    }

    /// The rows that share the first of `clues` that fits any.
    pub(super) fn namesakes(&self, clues: &[String]) -> &[usize] {
        let mut fitting = clues
            .iter()
            .filter(|clue| !is_number(clue))
            .flat_map(|clue| self.columns.iter().map(|column| column.rows(clue)));
        fitting.find(|rows| !rows.is_empty()).unwrap_or_default()
    }
}

impl Column {
    fn new(cells: impl Iterator<Item = String>) -> Self {
        let mut column = Self::default();
        for (row, cell) in cells.enumerate().filter(|(_, cell)| !cell.is_empty()) {
            column
                .exact
                .entry(words(&cell).concat())
                .or_default()
                .push(row);
            for spelling in spellings(&cell) {
                let rows = column.loose.entry(spelling).or_default();
                rows.extend((rows.last() != Some(&row)).then_some(row));
            }
        }
        column
    }

    fn rows(&self, clue: &str) -> &[usize] {
        let key = words(clue).concat();
        let rows = self
            .exact
            .get(&key)
            .or_else(|| self.loose.get(key.trim_start_matches('0')));
        rows.filter(|_| !key.is_empty()).map_or(&[], Vec::as_slice)
    }

    fn find(&self, clue: &str) -> Option<usize> {
        let &[only] = self.rows(clue) else {
            return None;
        };
        Some(only)
    }
}

/// The words of a name, without letter case, accents or punctuation.
fn words(name: &str) -> Vec<String> {
    let plain: String = name
        .nfkd()
        .filter(|c| !('\u{300}'..='\u{36F}').contains(c))
        .collect();
    let words = plain.split(|c: char| c.is_whitespace() || c.is_ascii_punctuation() || c == '’');
    words
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
        .collect()
}

/// What else a cell may be called: its name with the surname at the other end, the start of an email
/// address, the number in `Participant 123`, or a number without the zeros that Excel drops.
fn spellings(cell: &str) -> Vec<String> {
    let words = words(cell.split('@').next().unwrap_or(cell));
    let turned = (0..words.len()).map(|at| [&words[at..], &words[..at]].concat().concat());
    let label = cell.trim_end_matches(|c: char| c.is_ascii_digit());
    let is_labelled =
        cell.len() >= label.len() + MIN_DIGITS && !label.contains(|c: char| c.is_ascii_digit());
    turned
        .chain(is_labelled.then(|| cell[label.len()..].to_owned()))
        .map(|key| key.trim_start_matches('0').to_owned())
        .collect()
}

pub(super) fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// The parts of a name such as `hw1_2400017王小明` that may be a student's: long numbers, and then
/// words in another script.
pub(super) fn telling_parts(name: &str) -> Vec<String> {
    let codes = name.split(|c: char| !c.is_ascii_alphanumeric());
    let numbers = name.split(|c: char| !c.is_ascii_digit());
    let is_long =
        |part: &&str| part.bytes().filter(u8::is_ascii_digit).count() >= MIN_DIGITS_IN_A_NAME;
    let names = name
        .split(|c: char| c.is_ascii() || !c.is_alphabetic())
        .filter(|part| part.chars().count() > 1);
    codes
        .chain(numbers)
        .filter(is_long)
        .chain(names)
        .map(str::to_owned)
        .collect()
}
