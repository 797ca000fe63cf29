//! `--csv`: a table that opens cleanly in a spreadsheet, and that a later run updates.

use std::path::{Path, PathBuf};

use clap::ValueHint;

use super::{Failure, Printer, Result, wrong_usage};
use crate::formats::{MAX_FILE_BYTES, decode_foreign, spreadsheet};
use crate::players::is_python_file;
use crate::store::{self, StoreError, shown};
use crate::text::tr;

pub(super) const NAME: &str = "name";

#[derive(Debug, clap::Args)]
pub(super) struct CsvFile {
    /// Write the results to this file, for a spreadsheet. An earlier one is updated
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub(super) csv: Option<PathBuf>,
    /// Replace the --csv file, whatever it holds
    #[arg(long, requires = "csv")]
    force: bool,
}

/// The table in a CSV file, including any rows and columns that people have added.
pub(super) struct Sheet {
    rows: Vec<Vec<String>>,
    /// The index of the row of headings. There may be a title above it.
    top: usize,
    delimiter: u8,
}

impl CsvFile {
    /// Opens the table in the file if it has the column `marker_column`, and otherwise starts a new one.
    /// It is an error if the file cannot be written, or holds something else.
    pub(super) fn open(
        &self,
        headings: &[&str],
        marker_column: &str,
        printer: Printer,
    ) -> Result<Option<Sheet>> {
        let Some(file) = &self.csv else {
            return Ok(None);
        };
        // This catches `--csv class/*/stu/agent.py`, where the spreadsheet's name was forgotten.
        if is_python_file(file) {
            return wrong_usage!("tournament.csv_is_code", file = shown(file));
        }
        let has_home = file
            .parent()
            .is_some_and(|folder| Path::new(".").join(folder).is_dir());
        if !has_home || file.is_dir() {
            return Err(tr!("tournament.csv_nowhere", file = shown(file)).into());
        }
        let text = match file.is_file() && !self.force {
            true => decode_foreign(&store::read_bytes(file, MAX_FILE_BYTES as u64)?, printer.0),
            false => String::new(),
        };
        if text.trim().is_empty() {
            let rows = vec![headings.iter().map(|&heading| heading.to_owned()).collect()];
            return Ok(Some(Sheet {
                rows,
                top: 0,
                delimiter: b',',
            }));
        }
        let sheet = spreadsheet::DELIMITERS
            .iter()
            .find_map(|&delimiter| Sheet::parse(&text, delimiter, marker_column));
        sheet.map(Some).ok_or_else(|| self.needs_force())
    }

    pub(super) fn needs_force(&self) -> Failure {
        StoreError::NeedsForce(self.csv.clone().unwrap_or_default()).into()
    }

    pub(super) fn write(&self, sheet: &Sheet) -> Result {
        // Excel takes tabs only from a file in UTF-16.
        let bytes = spreadsheet::write(
            &sheet.rows,
            if sheet.delimiter == b';' { b';' } else { b',' },
        );
        Ok(self
            .csv
            .iter()
            .try_for_each(|file| store::write_atomically(file, &bytes))?)
    }
}

impl Sheet {
    fn parse(text: &str, delimiter: u8, marker_column: &str) -> Option<Self> {
        let rows = spreadsheet::read_csv(text, delimiter);
        let top = rows.iter().position(|row| {
            [NAME, marker_column]
                .iter()
                .all(|heading| column(row, heading).is_some())
        })?;
        Some(Self {
            rows,
            top,
            delimiter,
        })
    }

    /// Each row that has a name, with the name as it was before [`spreadsheet::text`] escaped it.
    pub(super) fn names(&self) -> impl Iterator<Item = (usize, &str)> {
        let column = column(&self.rows[self.top], NAME);
        let rows = self.rows.iter().enumerate().skip(self.top + 1);
        let named = rows.filter_map(move |(at, row)| Some((at, row.get(column?)?.trim())));
        named
            .filter(|(_, name)| !name.is_empty())
            .map(|(at, name)| (at, name.strip_prefix('\'').unwrap_or(name)))
    }

    pub(super) fn headings(&self) -> &[String] {
        &self.rows[self.top]
    }

    pub(super) fn has_column(&self, heading: &str) -> bool {
        column(self.headings(), heading).is_some()
    }

    /// Adds a column to the right of everything.
    pub(super) fn add_column(&mut self, heading: &str) {
        let width = self.rows.iter().map(Vec::len).max().unwrap_or(0);
        self.rows[self.top..]
            .iter_mut()
            .for_each(|row| row.resize(width + 1, String::new()));
        self.rows[self.top][width] = heading.to_owned();
    }

    /// One cell. It is empty if the sheet has no such column.
    pub(super) fn get(&self, row: usize, heading: &str) -> &str {
        let cell = column(self.headings(), heading).and_then(|column| self.rows[row].get(column));
        cell.map_or("", |cell| cell.trim())
    }

    pub(super) fn add_row(&mut self, name: &str) -> usize {
        self.rows
            .push(vec![String::new(); self.rows[self.top].len()]);
        let row = self.rows.len() - 1;
        self.set(row, NAME, spreadsheet::text(name));
        row
    }

    /// Sets one cell. If somebody has deleted that column, it is not added again.
    pub(super) fn set(&mut self, row: usize, heading: &str, value: String) {
        if let Some(column) = column(&self.rows[self.top], heading) {
            let cells = &mut self.rows[row];
            cells.resize(cells.len().max(column + 1), String::new());
            cells[column] = value;
        }
    }

    /// Rearranges `rows` into the given order, using only the places that they already occupy.
    pub(super) fn reorder(&mut self, rows: &[usize]) {
        let moved = Vec::from_iter(rows.iter().map(|&row| self.rows[row].clone()));
        let mut places = rows.to_vec();
        places.sort_unstable();
        places
            .into_iter()
            .zip(moved)
            .for_each(|(place, row)| self.rows[place] = row);
    }
}

fn column(headings: &[String], heading: &str) -> Option<usize> {
    headings
        .iter()
        .position(|it| it.trim().eq_ignore_ascii_case(heading))
}
