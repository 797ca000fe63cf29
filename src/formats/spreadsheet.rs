//! Tables as spreadsheets save them, and as CSV that they open without changing anything.

use std::io::Cursor;

use calamine::{Data, Reader, Sheets};

use super::decode_foreign;
use crate::text::{Language, Phrase, printable, tr};

pub(crate) type Rows = Vec<Vec<String>>;

/// Spreadsheets use a tab, a semicolon or a comma, depending on the country and the format.
pub(crate) const DELIMITERS: [u8; 3] = *b"\t;,";
/// How a workbook begins: `.xlsx` and `.ods` as a zip, and `.xls` as a compound file.
const WORKBOOK_SIGNS: [&[u8]; 2] = [b"PK\x03\x04", b"\xD0\xCF\x11\xE0"];
const MAX_ROWS: usize = 100_000;
const MAX_COLUMNS: usize = 1000;

/// Without this mark, Excel reads the file in the machine's old code page.
const BYTE_ORDER_MARK: &str = "\u{feff}";
/// A spreadsheet keeps no more digits of a number than this.
const MAX_DIGITS: usize = 15;

/// Reads a workbook's first sheet, or CSV in any encoding and with any delimiter.
pub(crate) fn read(bytes: &[u8], reader: Language) -> Result<Rows, Phrase> {
    let rows = match WORKBOOK_SIGNS.iter().any(|sign| bytes.starts_with(sign)) {
        true => read_workbook(bytes)
            .map_err(|error| tr!("unopened.workbook", cause = printable(&error.to_string())))?,
        false => read_any_csv(&decode_foreign(bytes, reader)),
    };
    match rows.len() > MAX_ROWS || rows.iter().any(|row| row.len() > MAX_COLUMNS) {
        true => Err(tr!(
            "unopened.table_too_large",
            rows = MAX_ROWS,
            columns = MAX_COLUMNS
        )),
        false => Ok(rows),
    }
}

fn read_workbook(bytes: &[u8]) -> Result<Rows, calamine::Error> {
    let mut workbook = calamine::open_workbook_auto_from_rs(Cursor::new(bytes))?;
    let first = workbook
        .sheet_names()
        .into_iter()
        .next()
        .unwrap_or_default();
    let Sheets::Xlsx(workbook) = &mut workbook else {
        let cells = workbook.worksheet_range(&first)?;
        return Ok(cells
            .rows()
            .map(|row| row.iter().map(Data::to_string).collect())
            .collect());
    };
    // One stray cell far away would make a whole range of billions, so this goes cell by cell.
    let (mut cells, mut rows) = (workbook.worksheet_cells_reader(&first)?, Rows::new());
    while let Some(cell) = cells.next_cell()? {
        let ((row, column), text) = (
            cell.get_position(),
            Data::from(cell.get_value().clone()).to_string(),
        );
        let (row, column) = (MAX_ROWS.min(row as usize), MAX_COLUMNS.min(column as usize));
        if !text.is_empty() {
            rows.resize(rows.len().max(row + 1), Vec::new());
            let cells = &mut rows[row];
            cells.resize(cells.len().max(column + 1), String::new());
            cells[column] = text;
        }
    }
    Ok(rows)
}

/// Takes the delimiter that splits the most lines.
fn read_any_csv(text: &str) -> Rows {
    // Excel reads a first line such as `sep=;`, and some sites write one.
    let text = text
        .strip_prefix("sep=")
        .and_then(|rest| rest.split_once('\n'))
        .map_or(text, |(_, rest)| rest);
    let split_lines = |rows: &Rows| rows.iter().filter(|row| row.len() > 1).count();
    let readings = DELIMITERS
        .into_iter()
        .rev()
        .map(|delimiter| read_csv(text, delimiter));
    let best = readings.max_by_key(split_lines).unwrap_or_default();
    // A single column may have a comma in a few of its names.
    match 2 * split_lines(&best) > best.len() {
        true => best,
        false => read_csv(text, 0),
    }
}

pub(crate) fn read_csv(text: &str, delimiter: u8) -> Rows {
    let mut builder = csv::ReaderBuilder::new();
    let reader = builder
        .has_headers(false)
        .flexible(true)
        .delimiter(delimiter)
        .from_reader(text.as_bytes());
    // Reading cannot fail, since the text is valid and rows may differ in length.
    reader
        .into_records()
        .flatten()
        .map(|row| row.iter().map(str::to_owned).collect())
        .collect()
}

pub(crate) fn write(rows: &[Vec<String>], delimiter: u8) -> String {
    let mut csv = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .flexible(true)
        .delimiter(delimiter)
        .from_writer(Vec::from(BYTE_ORDER_MARK));
    for row in rows {
        csv.write_record(row).expect("a vector takes any bytes");
    }
    let bytes = csv.into_inner().expect("a vector takes any bytes");
    String::from_utf8(bytes).expect("every cell is text")
}

/// Escapes a name with an apostrophe if a spreadsheet would run it as a formula or round it.
pub(crate) fn text(name: &str) -> String {
    let is_formula = name.starts_with(['=', '+', '-', '@']);
    let is_number = name.bytes().all(|byte| byte.is_ascii_digit());
    let loses_digits = name.len() > MAX_DIGITS || name.len() > 1 && name.starts_with('0');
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
