//! The list of a class's students, as a spreadsheet or a course site has saved it.

#[cfg(test)]
mod tests;

use std::collections::HashSet;

use super::directory::is_number;
use super::{Directory, Submission};
use crate::formats::spreadsheet::{self, Rows};
use crate::players::numbered_duplicates;
use crate::text::{Language, Phrase, printable, printable_name, tr};

/// A row with one of these words among its cells is the row of headings.
const HEADING_WORDS: [&str; 24] = [
    "id",
    "name",
    "names",
    "number",
    "no",
    "student",
    "students",
    "username",
    "login",
    "email",
    "surname",
    "identifier",
    "学号",
    "學號",
    "姓名",
    "名字",
    "学生",
    "學生",
    "用户名",
    "帳號",
    "รหัส",
    "ชื่อ",
    "นักศึกษา",
    "นักเรียน",
];
/// A title and the headings are looked for in this many rows.
const MAX_TOP_ROWS: usize = 10;
/// Canvas puts a row of this name under its headings.
const NO_STUDENT: &str = "Points Possible";

pub(crate) struct Roster {
    /// One for each column. It is empty where a column has none.
    headings: Vec<String>,
    rows: Rows,
    /// The column, among those of a [`Directory`], with the names that submissions go by.
    key: usize,
}

impl Roster {
    pub(crate) fn read(bytes: &[u8], reader: Language) -> Result<Self, Phrase> {
        let mut rows = spreadsheet::read(bytes, reader)?;
        if rows.iter().flatten().any(|cell| cell.contains('\0')) {
            return Err(tr!("roster.no_table"));
        }
        rows.iter_mut()
            .flatten()
            .for_each(|cell| *cell = cleaned(cell));
        let mut seen = HashSet::new();
        rows.retain(|row| {
            row.concat().contains(char::is_alphanumeric)
                && row[0] != NO_STUDENT
                && !row[0].starts_with("# ")
                && seen.insert(row.clone())
        });
        let width = rows
            .iter()
            .filter_map(|row| row.iter().rposition(|cell| !cell.is_empty()))
            .max()
            .map_or(0, |last| last + 1);
        rows.iter_mut()
            .for_each(|row| row.resize(width, String::new()));
        let headings = heading_row(&rows).and_then(|at| rows.drain(..=at).next_back());
        if rows.is_empty() {
            return Err(tr!("roster.empty"));
        }
        Ok(Self {
            headings: headings.unwrap_or(vec![String::new(); width]),
            rows,
            key: 0,
        })
    }

    /// The number and heading of each column that holds anything, except the one of the names.
    pub(crate) fn other_columns(&self) -> impl Iterator<Item = (usize, &str)> {
        let is_used = |&(column, heading): &(usize, &str)| {
            column != self.key
                && (!heading.is_empty() || self.rows.iter().any(|row| !row[column].is_empty()))
        };
        self.headings
            .iter()
            .map(String::as_str)
            .enumerate()
            .filter(is_used)
    }

    pub(crate) fn row(&self, row: usize) -> &[String] {
        &self.rows[row]
    }

    /// Those of a student's cells that no other student has.
    pub(crate) fn unique_cells(&self, row: usize) -> Vec<String> {
        let is_unique = |&(column, cell): &(usize, &String)| {
            self.rows
                .iter()
                .filter(|other| other[column] == *cell)
                .count()
                == 1
        };
        self.rows[row]
            .iter()
            .enumerate()
            .filter(is_unique)
            .map(|(_, cell)| cell.clone())
            .collect()
    }

    /// One submission for each student, in the roster's order and under its names, and then those
    /// that match nobody. A student who has handed in nothing gets an empty one.
    pub(crate) fn match_up(
        &mut self,
        submissions: Vec<Submission>,
    ) -> Result<Vec<Submission>, Phrase> {
        let (directory, clues) = (
            Directory::new(&self.rows),
            Vec::from_iter(submissions.iter().map(Submission::clues)),
        );
        let matched;
        (self.key, matched) = directory.best_column(&clues);
        let mut cells = self.rows.iter().flat_map(|row| row.iter().enumerate());
        if let Some((_, rounded)) =
            cells.find(|&(column, cell)| is_rounded(cell) && (column == self.key || matched == 0))
        {
            return Err(tr!("roster.rounded", number = rounded));
        }
        let found = Vec::from_iter(clues.iter().map(|clues| directory.find(clues, self.key)));
        let mut class = Vec::from_iter(
            (0..self.rows.len()).map(|row| Submission::missing(self.name_in(row), row)),
        );
        for ((mut submission, fit), clues) in submissions.into_iter().zip(&found).zip(&clues) {
            // A file that merely has somebody's number in it does not displace that student's own.
            let is_displaced = |&(rank, row): &(usize, usize)| {
                rank >= submission.own_names().len()
                    && found
                        .iter()
                        .flatten()
                        .any(|other| other.1 == row && other.0 < rank)
            };
            match fit.filter(|fit| !is_displaced(fit)) {
                Some((_, row)) => class[row].take_over(submission),
                None => {
                    let namesakes = if fit.is_none() {
                        directory.namesakes(clues)
                    } else {
                        &[]
                    };
                    let names = Phrase::list(namesakes.iter().map(|&row| &class[row].name), "; ");
                    submission.roster_note = Some(match namesakes {
                        [] => tr!("roster.matches_nobody"),
                        _ => tr!("roster.matches_several", names = names),
                    });
                    for student in namesakes
                        .iter()
                        .filter(|&&row| found.iter().flatten().all(|fit| fit.1 != row))
                    {
                        class[*student].roster_note = Some(tr!("roster.has_namesake"));
                    }
                    class.push(submission);
                }
            }
        }
        let names = numbered_duplicates(class.iter().map(|student| student.name.clone()));
        class
            .iter_mut()
            .zip(names)
            .for_each(|(student, name)| student.name = name);
        Ok(class)
    }

    /// A student who shares their name also gets a cell that is theirs alone, such as their number.
    /// Then a submission under the bare name can never land in either's row.
    fn name_in(&self, row: usize) -> String {
        let key = |cells: &Vec<String>| Directory::cell(cells, self.key, self.headings.len());
        let name = key(&self.rows[row]);
        if !name.is_empty() && self.rows.iter().filter(|&other| key(other) == name).count() == 1 {
            return printable_name(&name);
        }
        let own = self
            .unique_cells(row)
            .into_iter()
            .find(|cell| !cell.is_empty());
        printable_name(&format!(
            "{name} {}",
            own.unwrap_or(format!("#{}", row + 1))
        ))
    }
}

fn filled(row: &[String]) -> usize {
    row.iter().filter(|cell| !cell.is_empty()).count()
}

/// A cell without what Excel adds to keep a number as text, or to show it as a quantity.
fn cleaned(cell: &str) -> String {
    let cell = printable(
        cell.trim_matches(|c: char| c.is_whitespace() || c == '\u{200b}' || c == '\u{feff}'),
    );
    let quoted = cell
        .strip_prefix('=')
        .unwrap_or(&cell)
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'));
    let cell = quoted.or(cell.strip_prefix('\'')).unwrap_or(&cell);
    match cell.split_once('.') {
        Some((whole, zeros))
            if is_number(whole) && is_number(zeros) && zeros.trim_matches('0').is_empty() =>
        {
            whole.to_owned()
        }
        _ => cell.to_owned(),
    }
}

/// Whether this is a long number that Excel has saved as `2.02E+11`, which has lost its last digits.
fn is_rounded(cell: &str) -> bool {
    cell.split_once("E+")
        .is_some_and(|(start, power)| is_number(&start.replace(['.', ','], "")) && is_number(power))
}

/// The row of headings, which may stand under a title. A roster need not have one.
fn heading_row(rows: &Rows) -> Option<usize> {
    let has_digit = |cell: &String| cell.contains(|c: char| c.is_ascii_digit());
    let is_heading = |cell: &String| {
        let cell = cell.to_lowercase();
        let has = |&word: &&str| {
            if word.is_ascii() {
                cell.split(|c: char| !c.is_alphanumeric())
                    .any(|own| own == word)
            } else {
                cell.contains(word)
            }
        };
        !has_digit(&cell) && !cell.contains('@') && HEADING_WORDS.iter().any(has)
    };
    // A title is narrower than the table.
    let usual = filled(&rows[..].get(rows.len() / 2)?[..]);
    let first = rows
        .iter()
        .take(MAX_TOP_ROWS)
        .position(|row| filled(row) >= usual.min(2))?;
    let is_number_column =
        |column: usize| 2 * rows.iter().filter(|row| has_digit(&row[column])).count() >= rows.len();
    let lacks_its_number = |row: &[String]| {
        (0..row.len()).any(|column| {
            !row[column].is_empty() && !has_digit(&row[column]) && is_number_column(column)
        })
    };
    let has_no_number = |row: &[String]| !row.iter().any(|cell| is_number(cell));
    let is_headings = |&at: &usize| rows[at].iter().any(is_heading) && has_no_number(&rows[at]);
    let worded = (first..rows.len().min(first + 3)).find(is_headings);
    worded
        .or((lacks_its_number(&rows[first]) && has_no_number(&rows[first])).then_some(first))
        .or(first.checked_sub(1))
}
