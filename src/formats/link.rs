//! The moves in a link to a website's board. A link is only ever read as text.

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;

use super::move_string::{normalise_line, points_in_word, words};

pub(super) fn is_link(word: &str) -> bool {
    word.contains("://") || word.starts_with("www.")
}

/// The file that PlayOK's `...?g=gm.BASE64` holds. The Base64 may be URL-safe and unpadded.
pub(super) fn file_in(link: &str) -> Option<Vec<u8>> {
    let encoded = link.split_once("g=gm.")?.1.split(['#', '&']).next()?;
    let encoded = percent_encoding::percent_decode_str(encoded).decode_utf8_lossy();
    let standard = encoded
        .trim_end_matches(['=', '.'])
        .replace('-', "+")
        .replace('_', "/");
    STANDARD_NO_PAD.decode(standard).ok()
}

/// The moves at the end of a link, as in `.../#/h8i9` or `...?g=gm+h8i9#2`.
pub(super) fn moves_in(link: &str) -> Option<String> {
    /// A single move may really be a page's name or a game's number, as in `gm123456`.
    const FEWEST: usize = 2;
    let decoded = percent_encoding::percent_decode_str(link).decode_utf8_lossy();
    let mut parts = decoded
        .split(['/', '?', '#', '&', '='])
        .skip_while(|part| !part.contains('.'))
        .skip(1);
    parts.find_map(|part| {
        let part = normalise_line(part.strip_prefix("gm").unwrap_or(part)).replace('+', " ");
        let count =
            words(&part).try_fold(0, |count, word| Some(count + points_in_word(word)?.len()))?;
        (count >= FEWEST || count > 0 && decoded.ends_with(&format!("#/{part}"))).then_some(part)
    })
}
