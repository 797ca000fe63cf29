//! Bytes to text, without a byte-order mark and with `\n` line ends.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

use crate::text::Language;

/// What DOS programs put at the end of a file.
const END_OF_FILE: char = '\x1a';

/// Decodes one of our own files: UTF-8, or whatever its byte-order mark says.
pub(crate) fn decode_text(bytes: &[u8]) -> String {
    decode_as(bytes, UTF_8)
}

/// Decodes another program's file by guessing its code page. A label such as SGF's `CA` is ignored,
/// because it is often wrong. The `reader`'s language helps the guess when there is little text.
pub(crate) fn decode_foreign(bytes: &[u8], reader: Language) -> String {
    decode_as(bytes, guess_encoding(bytes, reader))
}

pub(super) fn decode_as(bytes: &[u8], encoding: &'static Encoding) -> String {
    normalise_text(&encoding.decode(bytes).0)
}

pub(crate) fn guess_encoding(bytes: &[u8], reader: Language) -> &'static Encoding {
    /// Guessing is slow, so it looks at no more than this after the first character beyond ASCII.
    const SAMPLE: usize = 1 << 20;
    let end = bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLE);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..end], end == bytes.len());
    detector.guess(reader.encoding_hint(), Utf8Detection::Allow)
}

fn normalise_text(text: &str) -> String {
    let text = text
        .trim_start_matches('\u{feff}')
        .trim_end_matches([END_OF_FILE, '\0']);
    if !text.contains('\r') {
        return text.to_owned();
    }
    // Text that was converted to Windows line ends twice has two carriage returns on each line.
    text.replace("\r\r\n", "\n")
        .replace("\r\n", "\n")
        .replace('\r', "\n")
}

#[cfg(test)]
mod tests {
    use encoding_rs::{BIG5, GBK, WINDOWS_874, WINDOWS_1251, WINDOWS_1252};

    use super::*;

    #[test]
    fn a_byte_order_mark_is_honoured_and_line_ends_are_made_alike() {
        let text = "\u{feff}a = \"五\"\r\nb = 2\r\x1a";
        let little: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for bytes in [text.as_bytes(), &little, &big] {
            assert_eq!(decode_text(bytes), "a = \"五\"\nb = 2\n");
            assert_eq!(
                decode_foreign(bytes, Language::English),
                "a = \"五\"\nb = 2\n"
            );
        }
    }

    #[test]
    fn a_comment_in_an_old_code_page_spares_the_next_line() {
        assert_eq!(decode_text(b"# caf\xE9\na = 1"), "# caf\u{fffd}\na = 1");
    }

    #[test]
    fn one_short_name_tells_a_foreign_files_encoding() {
        for (encoding, name) in [
            (UTF_8, "五子棋"),
            (GBK, "五子棋大师"),
            (BIG5, "五子棋大師"),
            (WINDOWS_1252, "Määttänen"),
            (WINDOWS_1252, "José Müller"),
            (WINDOWS_874, "สมชาย ใจดี"),
            (WINDOWS_1251, "Владимир Сушков"),
        ] {
            let text = format!("(;PB[{name}];B[hh])");
            assert_eq!(
                decode_foreign(&encoding.encode(&text).0, Language::English),
                text
            );
        }
    }

    #[test]
    fn a_chinese_reader_gets_even_the_shortest_chinese_names() {
        for (encoding, name) in [(GBK, "吴镝"), (GBK, "李明"), (BIG5, "許功蓋")] {
            let text = format!("(;PB[{name}];B[hh])");
            assert_eq!(
                decode_foreign(&encoding.encode(&text).0, Language::SimplifiedChinese),
                text
            );
        }
    }

    #[test]
    fn a_long_file_is_decoded_wherever_its_first_words_stand() {
        for (encoding, words) in [(UTF_8, "黑棋胜，"), (GBK, "黑棋胜，"), (BIG5, "黑棋勝，")]
        {
            let text = " ".repeat(1 << 17) + &words.repeat(100);
            assert!(decode_foreign(&encoding.encode(&text).0, Language::English) == text);
        }
    }
}
