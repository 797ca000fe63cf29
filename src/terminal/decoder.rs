//! Decodes the bytes from a terminal into messages.
//!
//! Termina parses the escape sequences. This adds timeouts, and a limit on pastes.

use std::time::Duration;

use termina::Parser;

use super::pictures::Reply;
use super::{Message, input};
use crate::app::Event;

const ESC: u8 = 0x1b;
const BELL: u8 = 0x07;
const PASTE_START: &[u8] = b"\x1b[200~";
const PASTE_END: &[u8] = b"\x1b[201~";
const KITTY_REPLY: &[u8] = b"\x1b_";
pub(super) const MAX_PASTE: usize = 16 << 20;
const MAX_SEQUENCE: usize = 4096;

pub(super) struct Decoder {
    max_paste: usize,
    parser: Parser,
    /// The bytes that have come since the last event.
    unfinished: Vec<u8>,
    /// The last input was an Esc that timed out.
    follows_escape: bool,
    messages: Vec<Message>,
}

impl Default for Decoder {
    fn default() -> Self {
        Self::with_pastes_up_to(MAX_PASTE)
    }
}

impl Decoder {
    pub(super) fn with_pastes_up_to(max_paste: usize) -> Self {
        Self {
            max_paste,
            parser: Parser::default(),
            unfinished: Vec::new(),
            follows_escape: false,
            messages: Vec::new(),
        }
    }

    pub(super) fn feed(&mut self, bytes: &[u8]) -> Vec<Message> {
        // No person types this fast, so a slow line has cut a sequence after its first byte.
        if std::mem::take(&mut self.follows_escape)
            && matches!(
                bytes,
                [b'[' | b']', _, ..] | [b'_', b'G', _, ..] | [b'P', b'>', _, ..]
            )
        {
            self.parse(ESC);
        }
        for &byte in bytes {
            if self.unfinished.starts_with(PASTE_START) {
                self.paste(byte);
            } else {
                self.parse(byte);
            }
        }
        std::mem::take(&mut self.messages)
    }

    /// How long a silence may last before [`Self::time_out`] is due.
    pub(super) fn timeout(&self) -> Option<Duration> {
        match self.unfinished[..] {
            [] => None,
            // Only a pause distinguishes the Esc key from the start of a sequence.
            [ESC] => Some(Duration::from_millis(25)),
            _ => Some(Duration::from_secs(2)),
        }
    }

    pub(super) fn time_out(&mut self) -> Vec<Message> {
        self.follows_escape = self.unfinished == [ESC];
        self.finish();
        std::mem::take(&mut self.messages)
    }

    fn parse(&mut self, byte: u8) {
        if !may_follow(&self.unfinished, byte) {
            self.finish();
        }
        self.unfinished.push(byte);
        if let Some(reply) = Reply::parse(&self.unfinished) {
            self.messages.push(Message::Reply(reply));
            self.parser = Parser::default();
            self.unfinished.clear();
        } else if self.unfinished.starts_with(KITTY_REPLY) {
            // Reset termina, which would read this reply as Alt-_ and typed text.
            self.parser = Parser::default();
        } else {
            self.parser.parse(&[byte], true);
            if let Some(event) = self.parser.pop() {
                self.messages.extend(input::messages(event));
                self.unfinished.clear();
            }
        }
    }

    fn paste(&mut self, byte: u8) {
        self.unfinished.push(byte);
        if self.unfinished.ends_with(PASTE_END) {
            self.unfinished
                .truncate(self.unfinished.len() - PASTE_END.len());
            self.finish();
        } else if self.unfinished.len() == PASTE_START.len() + self.max_paste + PASTE_END.len() {
            // Past the limit, only enough is kept to notice the end.
            self.unfinished.remove(PASTE_START.len() + self.max_paste);
        }
    }

    /// Decodes what it can of an unfinished sequence, and resets the parser.
    fn finish(&mut self) {
        let mut parser = std::mem::take(&mut self.parser);
        if let Some(pasted) = std::mem::take(&mut self.unfinished).strip_prefix(PASTE_START) {
            let text = String::from_utf8_lossy(pasted).into_owned();
            self.messages.push(Message::App(Event::Paste(text)));
        } else {
            parser.parse(&[], false);
            self.messages
                .extend(parser.pop().into_iter().flat_map(input::messages));
        }
    }
}

/// Whether `byte` can continue the sequence. Alt-[, Alt-], Alt-_ and Alt-P look like the start of
/// one, and must not swallow the next key.
fn may_follow(unfinished: &[u8], byte: u8) -> bool {
    match unfinished {
        [] => true,
        [ESC] => byte != ESC,
        [ESC, b'['] if byte >= b'e' => false,
        [ESC, b']' | b'P'] => byte.is_ascii_digit() || byte == b'>',
        [ESC, b'_'] => byte == b'G',
        [.., BELL] | [.., ESC, b'\\'] => false,
        _ if unfinished.len() == MAX_SEQUENCE => false,
        [ESC, b']' | b'P' | b'_', ..] => byte >= b' ' || byte == ESC || byte == BELL,
        [ESC, ..] => byte >= b' ',
        // Part of a character, or a stray byte of another encoding.
        _ => !byte.is_ascii(),
    }
}

#[cfg(test)]
pub(super) mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::proptest_config;

    /// What terminals send, and what each means.
    const SAMPLES: [(&str, &str); 28] = [
        ("q", "Char('q')"),
        ("ห", "Char('ห')"),
        ("\r", "Enter"),
        ("\n", "Enter"),
        ("\x7f", "Backspace"),
        ("\x03", "Control('c')"),
        ("\x1a", "Suspend"),
        ("\x1b[A", "Up"),
        ("\x1bOB", "Down"),
        ("\x1b[6~", "PageDown"),
        ("\x1bu", "Escape Char('u')"),
        ("\x1b\x1b[C", "Escape Right"),
        ("\x1b[<0;5;3M\x1b[<0;5;3m", "Click(4,2)"),
        ("\x1b[<65;5;3M", "Down"),
        ("\x1b[<35;5;3M", "Hover(4,2)"),
        ("\x1b[E", ""),
        ("\x1b[1;2R", "Wide(false)"),
        ("\x1b[1;3R", "Wide(true)"),
        ("\x1b]11;rgb:ffff/ffff/dddd\x1b\\", "Light(true)"),
        ("\x1b]11;rgb:1e/1e/2e\x07", "Light(false)"),
        ("\x1b]11;rgba:0/0/0/0\x1b\\", ""),
        ("\x1bP>|kitty(0.40)\x1b\\", r#"Name("kitty(0.40)")"#),
        ("\x1b_Gi=1;OK\x1b\\", "Kitty"),
        ("\x1b_Gi=1;ENOTSUPPORTED:quit\x1b\\", ""),
        ("\x1b[?1;3;0S", "SixelColours(None)"),
        ("\x1b[6;18;9t", "CellPixels(Size { width: 9, height: 18 })"),
        ("\x1b[?62;4c", "Attributes { has_sixel: true }"),
        ("\x1b[200~g\r\x1b[Aq\x1b[201~", r#""g\r\u{1b}[Aq""#),
    ];

    pub(in crate::terminal) fn described(messages: Vec<Message>) -> String {
        let describe = |message| match message {
            Message::App(Event::Key(key)) => format!("{key:?}"),
            Message::App(Event::Paste(text)) => format!("{text:?}"),
            Message::Click(column, row) => format!("Click({column},{row})"),
            Message::WideSymbols(is_wide) => format!("Wide({is_wide})"),
            Message::LightBackground(is_light) => format!("Light({is_light})"),
            Message::Hover(column, row) => format!("Hover({column},{row})"),
            Message::Reply(reply) => format!("{reply:?}"),
            Message::Suspend => "Suspend".to_owned(),
            _ => unreachable!("no bytes mean this"),
        };
        messages
            .into_iter()
            .map(describe)
            .collect::<Vec<_>>()
            .join(" ")
    }

    fn decoded(bytes: impl AsRef<[u8]>) -> String {
        described(Decoder::default().feed(bytes.as_ref()))
    }

    #[test]
    fn a_lone_escape_is_a_key_after_a_silence() {
        let mut decoder = Decoder::default();
        assert_eq!(described(decoder.feed(b"\x1b\x1b")), "Escape");
        assert!(decoder.timeout().is_some());
        assert_eq!(described(decoder.time_out()), "Escape");
        assert_eq!(decoder.timeout(), None);
    }

    #[test]
    fn a_reply_that_stalls_after_its_first_byte_is_still_a_reply() {
        for (rest, meaning) in [("]11;rgb:f/f/f\x07", "Light(true)"), ("]", "Char(']')")] {
            let mut decoder = Decoder::default();
            decoder.feed(&[ESC]);
            decoder.time_out();
            assert_eq!(described(decoder.feed(rest.as_bytes())), meaning);
        }
    }

    #[test]
    fn a_key_that_looks_like_the_start_of_a_sequence_swallows_no_other() {
        for start in [&b"\x1b["[..], b"\x1b]", b"\x1bP", b"\x1b_", b"\xe9"] {
            for key in ["u", "\r", "\x03", "\x1b[A", "\x1b[200~g\r\x1b[201~"] {
                assert_eq!(decoded([start, key.as_bytes()].concat()), decoded(key));
            }
        }
    }

    #[test]
    fn a_paste_with_no_end_is_over_after_a_silence() {
        let mut decoder = Decoder::default();
        assert_eq!(described(decoder.feed(b"\x1b[200~h8")), "");
        assert!(decoder.timeout().is_some());
        assert_eq!(described(decoder.time_out()), r#""h8""#);
        assert_eq!(described(decoder.feed(b"q")), "Char('q')");
    }

    #[test]
    fn what_is_pasted_past_the_limit_is_dropped() {
        let pasted = "g".repeat(MAX_PASTE + 99);
        let bytes = [PASTE_START, pasted.as_bytes(), PASTE_END, b"\r"].concat();
        let mut messages = Decoder::default().feed(&bytes);
        assert_eq!(described(messages.split_off(1)), "Enter");
        assert!(
            matches!(&messages[0], Message::App(Event::Paste(text)) if *text == pasted[..MAX_PASTE])
        );
    }

    /// Random bytes alone would seldom get far into a sequence.
    fn noise() -> impl Strategy<Value = Vec<u8>> {
        let piece = prop_oneof![
            prop::collection::vec(any::<u8>(), 1),
            "\x1b[\\[\\]PO_]?|[0-9;:<>?$ ]{1,4}|[GStMmRucnyq~\x07\\\\]|\x1b\\[20[01]~"
                .prop_map(String::into_bytes),
        ];
        prop::collection::vec(piece, 0..60).prop_map(|pieces| pieces.concat())
    }

    proptest! {
        #![proptest_config(proptest_config(2000))]

        #[test]
        fn keys_and_replies_mean_the_same_in_any_order_and_in_any_pieces(
            samples in prop::collection::vec(prop::sample::select(&SAMPLES[..]), 0..12),
            piece_length in 1..40usize,
        ) {
            let (sent, mut meant): (String, Vec<&str>) = samples.into_iter().unzip();
            meant.retain(|meaning| !meaning.is_empty());
            let mut decoder = Decoder::default();
            let messages = sent.as_bytes().chunks(piece_length).flat_map(|piece| decoder.feed(piece));
            prop_assert_eq!(described(messages.collect()), meant.join(" "));
        }

        #[test]
        fn typed_text_comes_through_whole(text in "\\PC*") {
            let keys: Vec<String> = text.chars().map(|c| format!("Char({c:?})")).collect();
            prop_assert_eq!(decoded(&text), keys.join(" "));
        }

        #[test]
        fn pasted_text_is_never_keys(text in "(\\PC|[\r\x03\x1b]|\x1b\\[200~|\x1b\\[20A)*") {
            prop_assert_eq!(decoded(format!("\x1b[200~{text}\x1b[201~")), format!("{text:?}"));
        }

        #[test]
        fn after_any_noise_a_silence_brings_the_keyboard_back(noise in noise()) {
            let mut decoder = Decoder::default();
            decoder.feed(&noise);
            if decoder.timeout().is_some() {
                decoder.time_out();
            }
            prop_assert_eq!(described(decoder.feed(b"A")), "Char('A')");
        }
    }
}
