//! Characters that arrive from keyboards, files and other programs.

/// Removes control characters, so that somebody else's text is safe to print on one line.
pub(crate) fn printable(text: &str) -> String {
    let reorders_text = |c| matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    text.chars()
        .map(|c| match c {
            '\t' | '\n' | '\r' | '\u{2028}' | '\u{2029}' => ' ',
            c if c.is_control() || reorders_text(c) => char::REPLACEMENT_CHARACTER,
            c => c,
        })
        .collect()
}

/// Somebody's name, made safe to print and short enough to show.
pub(crate) fn printable_name(name: &str) -> String {
    const LONGEST: usize = 100;
    printable(&name.trim().chars().take(LONGEST).collect::<String>())
}

/// Turns the full-width forms of a Chinese input method, and Thai digits, into ASCII.
pub(crate) fn fold_to_ascii(c: char) -> char {
    let shift = |first: char, onto: u8| char::from(onto + (c as u32 - first as u32) as u8);
    match c {
        '！'..='～' => shift('！', b'!'),
        '๐'..='๙' => shift('๐', b'0'),
        '\u{3000}' => ' ',
        _ => c,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escape_sequences_lose_their_power() {
        assert_eq!(printable("a\x1b[2J\u{9b}b\n五"), "a\u{fffd}[2J\u{fffd}b 五");
    }

    #[test]
    fn wide_letters_and_thai_digits_fold() {
        let folded: String = "Ｈ\u{3000}ｈ８？๑๗五".chars().map(fold_to_ascii).collect();
        assert_eq!(folded, "H h8?17五");
    }
}
