//! The input thread of a Windows console, which sends events and not bytes.
//!
//! A console does not mark a paste. It types the text, and only the speed gives that away.

use std::io;
use std::time::Duration;

use crossterm::event::{self, Event, KeyCode, KeyModifiers, MouseButton, MouseEventKind};
use termina::event::{KeyCode as Code, KeyEvent, Modifiers};

use crate::app;
use crate::terminal::decoder::MAX_PASTE;
use crate::terminal::{Message, Sender, input};

/// No person types two characters this close together.
const PASTE_GAP: Duration = Duration::from_millis(5);
/// A long paste comes in pieces, so it is over only after this much silence.
const PASTE_END: Duration = Duration::from_millis(100);

#[cfg_attr(
    not(windows),
    expect(dead_code, reason = "only the tests run elsewhere")
)]
pub(super) fn start(sender: Sender) {
    let next_event = |timeout: Option<Duration>| match timeout {
        Some(timeout) if !event::poll(timeout)? => Ok(None),
        _ => event::read().map(Some),
    };
    std::thread::spawn(move || {
        while let Ok(messages) = next_messages(next_event) {
            messages
                .into_iter()
                .for_each(|message| drop(sender.send(message)));
        }
        let _ = sender.send(Message::Terminate);
    });
}

/// Waits for the next key, click or paste. `next_event` gives `None` after a timeout.
fn next_messages(
    mut next_event: impl FnMut(Option<Duration>) -> io::Result<Option<Event>>,
) -> io::Result<Vec<Message>> {
    let (mut text, mut typed, mut timeout) = (String::new(), Vec::new(), None);
    while let Some(event) = next_event(timeout)? {
        if event.is_key_release() {
            continue;
        }
        let Some(character) = character_of(&event) else {
            typed.extend(messages(event));
            break;
        };
        if text.is_empty() {
            (typed, timeout) = (messages(event), Some(PASTE_GAP));
        } else {
            (typed, timeout) = (Vec::new(), Some(PASTE_END));
        }
        if text.len() < MAX_PASTE {
            text.push(character);
        }
    }
    if timeout == Some(PASTE_END) {
        typed.insert(0, Message::App(app::Event::Paste(text)));
    }
    Ok(typed)
}

/// The character that a key would add to a text.
fn character_of(event: &Event) -> Option<char> {
    let key = event.as_key_event()?;
    let holds = |modifier| key.modifiers.contains(modifier);
    match key.code {
        KeyCode::Enter => Some('\n'),
        KeyCode::Tab => Some('\t'),
        // Ctrl and Alt together are AltGr.
        KeyCode::Char(c) if holds(KeyModifiers::CONTROL) == holds(KeyModifiers::ALT) => Some(c),
        _ => None,
    }
}

fn messages(event: Event) -> Vec<Message> {
    let (code, held) = match event {
        Event::Key(key) => (key.code, key.modifiers),
        Event::Mouse(mouse) => match mouse.kind {
            MouseEventKind::Down(MouseButton::Left) => {
                return vec![Message::Click(mouse.column, mouse.row)];
            }
            MouseEventKind::Down(MouseButton::Right) => (KeyCode::Esc, KeyModifiers::NONE),
            MouseEventKind::Moved => return vec![Message::Hover(mouse.column, mouse.row)],
            MouseEventKind::ScrollUp => (KeyCode::Up, KeyModifiers::NONE),
            MouseEventKind::ScrollDown => (KeyCode::Down, KeyModifiers::NONE),
            _ => return Vec::new(),
        },
        // The event has the size of the console's buffer, which may be longer than its window.
        Event::Resize(..) => return super::window().into_iter().map(Message::Resized).collect(),
        Event::FocusGained => return vec![Message::Focused],
        Event::FocusLost | Event::Paste(_) => return Vec::new(),
    };
    let code = match code {
        KeyCode::Up => Code::Up,
        KeyCode::Down => Code::Down,
        KeyCode::Left => Code::Left,
        KeyCode::Right => Code::Right,
        KeyCode::Enter => Code::Enter,
        KeyCode::Esc => Code::Escape,
        KeyCode::Tab => Code::Tab,
        KeyCode::BackTab => Code::BackTab,
        KeyCode::Backspace => Code::Backspace,
        KeyCode::Delete => Code::Delete,
        KeyCode::Home => Code::Home,
        KeyCode::End => Code::End,
        KeyCode::PageUp => Code::PageUp,
        KeyCode::PageDown => Code::PageDown,
        KeyCode::F(number) => Code::Function(number),
        KeyCode::Char(c) => Code::Char(c),
        _ => return Vec::new(),
    };
    let mut modifiers = Modifiers::NONE;
    modifiers.set(Modifiers::ALT, held.contains(KeyModifiers::ALT));
    modifiers.set(Modifiers::CONTROL, held.contains(KeyModifiers::CONTROL));
    input::messages(termina::Event::Key(KeyEvent::new(code, modifiers))).collect()
}

#[cfg(test)]
mod tests {
    use std::collections::VecDeque;

    use KeyCode::*;
    use event::KeyEventKind;

    use super::*;
    use crate::terminal::decoder::Decoder;
    use crate::terminal::decoder::tests::described;

    /// What the app gets from keys that go down and up, each after a pause in milliseconds.
    fn heard(keys: impl IntoIterator<Item = (u64, KeyCode)>) -> String {
        let event = |code, kind| event::KeyEvent::new_with_kind(code, KeyModifiers::NONE, kind);
        let mut events = VecDeque::new();
        for (pause, code) in keys {
            events.push_back((
                Duration::from_millis(pause),
                event(code, KeyEventKind::Press),
            ));
            events.push_back((Duration::ZERO, event(code, KeyEventKind::Release)));
        }
        let mut next_event = |timeout: Option<Duration>| match (events.front(), timeout) {
            (None, None) => Err(io::ErrorKind::UnexpectedEof.into()),
            (Some(&(pause, _)), Some(timeout)) if pause > timeout => Ok(None),
            _ => Ok(events.pop_front().map(|(_, key)| Event::Key(key))),
        };
        let all = std::iter::from_fn(|| next_messages(&mut next_event).ok());
        described(all.flatten().collect())
    }

    #[test]
    fn every_key_means_what_it_does_in_other_terminals() {
        let keys = [
            (Up, "\x1b[A"),
            (Down, "\x1b[B"),
            (Right, "\x1b[C"),
            (Left, "\x1b[D"),
            (Home, "\x1b[H"),
            (End, "\x1b[F"),
            (Delete, "\x1b[3~"),
            (PageUp, "\x1b[5~"),
            (PageDown, "\x1b[6~"),
            (F(5), "\x1b[15~"),
            (Tab, "\t"),
            (BackTab, "\x1b[Z"),
            (Enter, "\r"),
            (Backspace, "\x7f"),
            (Char('ห'), "ห"),
        ];
        for (code, bytes) in keys {
            let meant = described(Decoder::default().feed(bytes.as_bytes()));
            assert!(!meant.is_empty());
            assert_eq!(heard([(0, code)]), meant);
        }
    }

    #[test]
    fn fast_typing_and_held_keys_stay_keys() {
        let keys = [
            (0, Char('u')),
            (30, Char('u')),
            (20, Enter),
            (0, Up),
            (0, Up),
        ];
        assert_eq!(heard(keys), "Char('u') Char('u') Enter Up Up");
    }

    #[test]
    fn a_paste_is_text_even_when_it_comes_in_pieces() {
        let pasted = [(0, Char('q')), (0, Enter), (60, Char('u')), (0, Tab)];
        let keys = pasted.into_iter().chain([(300, Enter)]);
        assert_eq!(heard(keys), r#""q\nu\t" Enter"#);
        assert_eq!(
            heard([(0, Char('h')), (0, Char('8')), (0, Esc)]),
            r#""h8" Escape"#
        );
    }
}
