//! Asks the terminal for its background colour and for how wide it draws a star.
//!
//! Crossterm would hold all keys back for two seconds while it waited for the answer, which may
//! never come. So the first moments of input are read here, and keys are passed on as they come.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use rustix::event::{PollFd, PollFlags, Timespec, poll};

use crate::store::GlyphChoice;
use crate::ui::{Capabilities, ColourDepth};

const PATIENCE: Duration = Duration::from_millis(100);
/// The bytes of one key follow each other sooner than this.
const WITHIN_A_KEY: Duration = Duration::from_millis(5);

const ASK_BACKGROUND: &str = "\x1b]11;?\x1b\\";
/// Writes a concealed star in the corner, asks where the cursor went, and wipes the line.
const ASK_STAR_WIDTH: &str = "\x1b[H\x1b[8m★\x1b[0m\x1b[6n\r\x1b[K";
const ESCAPE: u8 = 0x1b;

#[derive(Debug, PartialEq)]
pub(super) enum Heard {
    Event(Event),
    WideSymbols,
}

/// Sends the questions without waiting, and tells whether [`listen`] is needed.
pub(super) fn ask(capabilities: Capabilities, glyphs: GlyphChoice) -> io::Result<bool> {
    let mut stdout = io::stdout();
    // Consoles without Unicode would print the question instead of answering it.
    if capabilities.unicode && capabilities.colours != ColourDepth::None {
        stdout.write_all(ASK_BACKGROUND.as_bytes())?;
    }
    let draws_stars =
        glyphs == GlyphChoice::Unicode || glyphs == GlyphChoice::Auto && capabilities.unicode;
    if draws_stars {
        stdout.write_all(ASK_STAR_WIDTH.as_bytes())?;
    }
    stdout.flush()?;
    Ok(draws_stars)
}

/// Passes on what is typed until the cursor's position has come, or patience runs out.
pub(super) fn listen(mut hear: impl FnMut(Heard)) {
    let deadline = Instant::now() + PATIENCE;
    while let Some(first) = deadline
        .checked_duration_since(Instant::now())
        .and_then(read_byte)
    {
        match parse(first, &mut || read_byte(WITHIN_A_KEY)) {
            Some(Token::Event(event)) => hear(Heard::Event(event)),
            Some(Token::CursorColumn(3)) => return hear(Heard::WideSymbols),
            Some(Token::CursorColumn(_)) => return,
            None => {}
        }
    }
}

/// One byte at a time, so that all that follows the answer is left for crossterm.
fn read_byte(wait: Duration) -> Option<u8> {
    let (stdin, mut byte) = (io::stdin(), [0]);
    let ready = poll(
        &mut [PollFd::new(&stdin, PollFlags::IN)],
        Some(&Timespec::try_from(wait).ok()?),
    );
    (ready == Ok(1) && rustix::io::read(&stdin, &mut byte) == Ok(1)).then_some(byte[0])
}

#[derive(Debug, PartialEq)]
enum Token {
    Event(Event),
    CursorColumn(u16),
}

fn parse(first: u8, next: &mut impl FnMut() -> Option<u8>) -> Option<Token> {
    let key = |event| Some(Token::Event(Event::Key(event)));
    if first != ESCAPE {
        return key(character(first, next)?);
    }
    match next() {
        None | Some(ESCAPE) => key(KeyCode::Esc.into()),
        Some(b'[' | b'O') => control_sequence(next),
        Some(second) => {
            let plain = character(second, next)?;
            key(KeyEvent::new(
                plain.code,
                plain.modifiers | KeyModifiers::ALT,
            ))
        }
    }
}

fn character(first: u8, next: &mut impl FnMut() -> Option<u8>) -> Option<KeyEvent> {
    Some(match first {
        b'\r' => KeyCode::Enter.into(),
        0x7f => KeyCode::Backspace.into(),
        1..=26 => KeyEvent::new(
            KeyCode::Char(char::from(b'a' + first - 1)),
            KeyModifiers::CONTROL,
        ),
        _ => {
            let following = (1..first.leading_ones()).map_while(|_| next());
            let bytes: Vec<u8> = std::iter::once(first).chain(following).collect();
            KeyCode::Char(std::str::from_utf8(&bytes).ok()?.chars().next()?).into()
        }
    })
}

fn control_sequence(next: &mut impl FnMut() -> Option<u8>) -> Option<Token> {
    let mut parameters = String::new();
    let last = loop {
        match next()? {
            byte @ 0x40.. => break byte,
            byte => parameters.push(char::from(byte)),
        }
    };
    let numbers: Vec<u16> = parameters
        .trim_start_matches('<')
        .split(';')
        .filter_map(|number| number.parse().ok())
        .collect();
    let code = match (last, &numbers[..]) {
        (b'R', &[_, column]) => return Some(Token::CursorColumn(column)),
        (b'M', &[0, column @ (1..), row @ (1..)]) => {
            let kind = MouseEventKind::Down(MouseButton::Left);
            let click = MouseEvent {
                kind,
                column: column - 1,
                row: row - 1,
                modifiers: KeyModifiers::NONE,
            };
            return Some(Token::Event(Event::Mouse(click)));
        }
        (b'A', _) => KeyCode::Up,
        (b'B', _) => KeyCode::Down,
        (b'C', _) => KeyCode::Right,
        (b'D', _) => KeyCode::Left,
        (b'H', _) | (b'~', [1 | 7]) => KeyCode::Home,
        (b'F', _) | (b'~', [4 | 8]) => KeyCode::End,
        (b'~', [5]) => KeyCode::PageUp,
        (b'~', [6]) => KeyCode::PageDown,
        _ => return None,
    };
    Some(Token::Event(Event::Key(code.into())))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::proptest_config;

    fn tokens(bytes: &[u8]) -> Vec<Token> {
        let (mut bytes, mut tokens) = (bytes.iter().copied(), Vec::new());
        while let Some(first) = bytes.next() {
            tokens.extend(parse(first, &mut || bytes.next()));
        }
        tokens
    }

    fn key(code: KeyCode) -> Token {
        Token::Event(Event::Key(code.into()))
    }

    #[test]
    fn keys_around_the_answer_are_kept() {
        let expected = [
            key(KeyCode::Down),
            key(KeyCode::Char('ห')),
            Token::CursorColumn(3),
            key(KeyCode::Enter),
            key(KeyCode::Esc),
        ];
        assert_eq!(tokens("\x1b[Bห\x1b[1;3R\r\x1b".as_bytes()), expected);
    }

    proptest! {
        #![proptest_config(proptest_config(300))]

        #[test]
        fn typed_text_comes_through_whole(text in "\\PC*") {
            let expected: Vec<Token> = text.chars().map(|c| key(KeyCode::Char(c))).collect();
            prop_assert_eq!(tokens(text.as_bytes()), expected);
        }

        #[test]
        fn noise_yields_no_more_tokens_than_bytes(bytes: Vec<u8>) {
            prop_assert!(tokens(&bytes).len() <= bytes.len());
        }
    }
}
