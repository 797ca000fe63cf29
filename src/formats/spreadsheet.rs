//! Tables as CSV that a spreadsheet opens without changing anything in them.

/// Without this mark, Excel reads the file in the machine's old code page.
const BYTE_ORDER_MARK: &str = "\u{feff}";
/// A spreadsheet keeps no more digits of a number than this.
const MAX_DIGITS: usize = 15;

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
