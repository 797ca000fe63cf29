//! The input thread of a Windows console, which sends events and not bytes.

use std::thread;

use crossterm::event::{self, Event, KeyCode, KeyModifiers, MouseButton, MouseEventKind};
use termina::event::{KeyCode as Code, KeyEvent, Modifiers};

use crate::terminal::{Message, Sender, input};

pub(super) fn start(sender: Sender) {
    thread::spawn(move || {
        while let Ok(event) = event::read() {
            messages(event)
                .into_iter()
                .for_each(|message| drop(sender.send(message)));
        }
        let _ = sender.send(Message::Terminate);
    });
}

fn messages(event: Event) -> Vec<Message> {
    let (code, held) = match event {
        Event::Key(key) if key.kind != event::KeyEventKind::Release => (key.code, key.modifiers),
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
        _ => return Vec::new(),
    };
    let code = match code {
        KeyCode::Up => Code::Up,
        KeyCode::Down => Code::Down,
        KeyCode::Left => Code::Left,
        KeyCode::Right => Code::Right,
        KeyCode::Enter => Code::Enter,
        KeyCode::Esc => Code::Escape,
        KeyCode::Backspace => Code::Backspace,
        KeyCode::Home => Code::Home,
        KeyCode::End => Code::End,
        KeyCode::PageUp => Code::PageUp,
        KeyCode::PageDown => Code::PageDown,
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
    use event::KeyEventKind::{Press, Release, Repeat};

    use super::*;

    #[test]
    fn releases_are_dropped_and_repeats_kept() {
        let down = |kind| event::KeyEvent::new_with_kind(KeyCode::Down, KeyModifiers::NONE, kind);
        let counts = [Press, Repeat, Release].map(|kind| messages(Event::Key(down(kind))).len());
        assert_eq!(counts, [1, 1, 0]);
    }
}
