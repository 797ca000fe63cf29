//! Config text as editors save it, and back again without changing a byte.

const BYTE_ORDER_MARK: char = '\u{FEFF}';

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Encoding {
    Utf8,
    Utf16Little,
    Utf16Big,
    /// Some old code page. Keys and values are ASCII, so each byte can stand for itself.
    Bytes,
}

/// How a file was stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Stored {
    encoding: Encoding,
    byte_order_mark: bool,
    /// Lines end in a carriage return alone, which TOML does not allow.
    bare_returns: bool,
}

impl Stored {
    pub(super) const PLAIN: Self = Self {
        encoding: Encoding::Utf8,
        byte_order_mark: false,
        bare_returns: false,
    };

    pub(super) fn decode(bytes: &[u8]) -> (String, Self) {
        let utf16 = |unit: fn([u8; 2]) -> u16| {
            let (pairs, _) = bytes.as_chunks();
            String::from_utf16_lossy(&pairs.iter().copied().map(unit).collect::<Vec<_>>())
        };
        let (text, encoding) = match bytes {
            [0xFF, 0xFE, ..] | [1..=0xFF, 0, ..] => {
                (utf16(u16::from_le_bytes), Encoding::Utf16Little)
            }
            [0xFE, 0xFF, ..] | [0, 1..=0xFF, ..] => (utf16(u16::from_be_bytes), Encoding::Utf16Big),
            _ => match str::from_utf8(bytes) {
                Ok(text) => (text.to_owned(), Encoding::Utf8),
                Err(_) => (
                    bytes.iter().copied().map(char::from).collect(),
                    Encoding::Bytes,
                ),
            },
        };
        let unmarked = text.strip_prefix(BYTE_ORDER_MARK);
        let stored = Self {
            encoding,
            byte_order_mark: unmarked.is_some(),
            bare_returns: text.contains('\r') && !text.contains('\n'),
        };
        let text = unmarked.unwrap_or(&text);
        match stored.bare_returns {
            true => (text.replace('\r', "\n"), stored),
            false => (text.to_owned(), stored),
        }
    }

    pub(super) fn encode(self, text: &str) -> Vec<u8> {
        let mark = self.byte_order_mark.then_some(BYTE_ORDER_MARK);
        let mut text: String = mark.into_iter().chain(text.chars()).collect();
        if self.bare_returns {
            text = text.replace('\n', "\r");
        }
        match self.encoding {
            Encoding::Utf8 => text.into_bytes(),
            Encoding::Utf16Little => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Encoding::Utf16Big => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            Encoding::Bytes => text.chars().flat_map(byte_or_escape).collect(),
        }
    }
}

/// Only a new string value can hold a wider character, and there TOML has an escape for it.
fn byte_or_escape(c: char) -> Vec<u8> {
    match u8::try_from(c) {
        Ok(byte) => vec![byte],
        Err(_) => format!("\\U{:08X}", u32::from(c)).into_bytes(),
    }
}
