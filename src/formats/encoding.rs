//! Bytes to text, for files that do not say how they were written.

use std::borrow::Cow;

use encoding_rs::{BIG5, Encoding, GB18030, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// Enough of a file to tell its encoding by.
const SAMPLE_BYTES: usize = 4096;
/// What DOS programs put at the end of a file.
const END_OF_FILE: char = '\x1a';

/// The text of a file in any common encoding, without a byte-order mark and with `\n` line ends.
pub(crate) fn decode_text(bytes: &[u8]) -> String {
    decode_as(bytes, guess(bytes))
}

pub(crate) fn is_utf16(bytes: &[u8]) -> bool {
    [UTF_16LE, UTF_16BE].contains(&guess(bytes))
}

pub(super) fn decode_as(bytes: &[u8], encoding: &'static Encoding) -> String {
    let (mut text, ..) = encoding.decode(bytes);
    if text.contains('\r') {
        // Text that passed through Windows twice has two returns to a line.
        let unix = text.replace("\r\r\n", "\n").replace("\r\n", "\n");
        text = Cow::Owned(unix.replace('\r', "\n"));
    }
    text.trim_start_matches('\u{feff}')
        .trim_end_matches([END_OF_FILE, '\0'])
        .to_owned()
}

pub(super) fn guess(bytes: &[u8]) -> &'static Encoding {
    let marked = Encoding::for_bom(bytes).map(|(encoding, _)| encoding);
    marked
        .or_else(|| unmarked_utf16(bytes))
        .or_else(|| str::from_utf8(bytes).ok().map(|_| UTF_8))
        .unwrap_or_else(|| legacy(bytes))
}

/// Our files are mostly ASCII, which in UTF-16 makes every other byte zero.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let units = || bytes.chunks_exact(2).take(SAMPLE_BYTES / 2);
    let mostly_zero = |half: usize| {
        let zero = |unit: &&[u8]| unit[half] == 0 && unit[1 - half] != 0;
        3 * units().filter(zero).count() > units().count()
    };
    [UTF_16BE, UTF_16LE]
        .into_iter()
        .enumerate()
        .find_map(|(half, encoding)| mostly_zero(half).then_some(encoding))
}

/// Picks the encoding under which the most byte pairs are everyday Chinese characters.
fn legacy(bytes: &[u8]) -> &'static Encoding {
    let from_first = bytes.iter().skip_while(|byte| byte.is_ascii());
    let mut sample = from_first.take(SAMPLE_BYTES).copied();
    let (mut simplified, mut traditional, mut high_pairs) = (0, 0, 0);
    while let Some(lead) = sample.find(|byte| !byte.is_ascii()) {
        let trail = sample.next().unwrap_or_default();
        high_pairs += usize::from(!trail.is_ascii());
        simplified += usize::from(matches!((lead, trail), (0xA1..=0xA3 | 0xB0..=0xD7, 0xA1..)));
        traditional += usize::from(matches!((lead, trail), (0xA1..=0xC6, 0x40..=0x7E | 0xA1..)));
    }
    let fits = |encoding: &'static Encoding| !encoding.decode_without_bom_handling(bytes).1;
    if high_pairs == 0 {
        WINDOWS_1252
    } else if traditional > simplified && fits(BIG5) {
        BIG5
    } else if fits(GB18030) {
        GB18030
    } else {
        WINDOWS_1252
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn unicode_reads_with_or_without_a_mark() {
        for text in ["a = \"五\"\r\nb = 2\r", "\u{feff}a = \"五\"\nb = 2\n"] {
            let little: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
            let big: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
            for bytes in [text.as_bytes(), &little, &big] {
                assert_eq!(decode_text(bytes), "a = \"五\"\nb = 2\n");
            }
        }
    }

    #[test]
    fn legacy_encodings_are_told_apart() {
        for (encoding, text) in [
            (GB18030, "PB[五子棋大师]"),
            (BIG5, "PB[五子棋大師]"),
            (WINDOWS_1252, "PB[José Müller]"),
        ] {
            assert_eq!(decode_text(&encoding.encode(text).0), text);
        }
    }
}
