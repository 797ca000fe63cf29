//! `--csv`: a table that opens cleanly in a spreadsheet.

use std::io;
use std::path::Path;

use super::{Failure, Result};
use crate::players::is_python_file;
use crate::store::{self, shown};
use crate::text::tr;

/// Without it, Excel reads the file in the machine's old code page.
const BYTE_ORDER_MARK: &str = "\u{feff}";
/// A spreadsheet keeps no more digits of a number than this.
const MOST_DIGITS: usize = 15;

/// Refuses, before the long work begins, a file that could not or should not be written.
pub(super) fn check(file: Option<&Path>) -> Result {
    let Some(file) = file else { return Ok(()) };
    // As in `--csv class/*/stu/agent.py`, where the spreadsheet's name was forgotten.
    if is_python_file(file) {
        return Err(Failure::Usage(tr!(
            "tournament.csv_is_code",
            file = shown(file)
        )));
    }
    let has_home = file
        .parent()
        .is_some_and(|folder| Path::new(".").join(folder).is_dir());
    match has_home && !file.is_dir() {
        true => Ok(()),
        false => Err(tr!("tournament.csv_nowhere", file = shown(file)).into()),
    }
}

pub(super) fn write(file: &Path, rows: impl IntoIterator<Item = Vec<String>>) -> Result {
    let mut csv = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .from_writer(Vec::from(BYTE_ORDER_MARK));
    for row in rows {
        csv.write_record(row).map_err(io::Error::from)?;
    }
    let bytes = csv.into_inner().map_err(|error| error.into_error())?;
    Ok(store::write_atomically(file, bytes)?)
}

/// A name, with an apostrophe where a spreadsheet would run it, or lose some of its digits.
pub(super) fn text(name: &str) -> String {
    let is_formula = name.starts_with(['=', '+', '-', '@']);
    let is_number = name.bytes().all(|byte| byte.is_ascii_digit());
    let loses_digits = name.len() > MOST_DIGITS || name.len() > 1 && name.starts_with('0');
    match is_formula || is_number && loses_digits {
        true => format!("'{name}"),
        false => name.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_a_spreadsheet_would_change_is_guarded() {
        let names = [
            "=1+1",
            "@x",
            "-2",
            "007",
            "1234567890123456",
            "2400017",
            "0",
            "0x",
            "小明",
        ];
        assert_eq!(
            names.map(text).join(" "),
            "'=1+1 '@x '-2 '007 '1234567890123456 2400017 0 0x 小明"
        );
    }
}
