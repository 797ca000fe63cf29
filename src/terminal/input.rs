//! Converts the terminal library's events into our messages.

use termina::Event;
use termina::escape::csi::{Csi, Cursor};
use termina::escape::osc::{ColorOrQuery, DynamicColorNumber, Osc};
use termina::event::{KeyCode, KeyEvent, Modifiers, MouseButton, MouseEventKind};

use super::Message;
use crate::app;
use crate::keys::Key;

pub(super) fn messages(event: Event) -> impl Iterator<Item = Message> {
    // Esc and a key in quick succession look like Alt. With Ctrl too it is AltGr.
    let is_after_escape =
        matches!(event, Event::Key(key) if key.modifiers - Modifiers::SHIFT == Modifiers::ALT);
    let escape = is_after_escape.then(|| key_to_message(Key::Escape));
    escape.into_iter().chain(message(event))
}

fn message(event: Event) -> Option<Message> {
    Some(match event {
        Event::Key(key) => return key_message(key),
        Event::Mouse(mouse) => match mouse.kind {
            MouseEventKind::Down(MouseButton::Left) => Message::Click(mouse.column, mouse.row),
            MouseEventKind::Down(MouseButton::Right) => key_to_message(Key::Escape),
            MouseEventKind::Moved => Message::Hover(mouse.column, mouse.row),
            MouseEventKind::ScrollUp => key_to_message(Key::Up),
            MouseEventKind::ScrollDown => key_to_message(Key::Down),
            _ => return None,
        },
        Event::FocusIn => Message::Focused,
        Event::Csi(Csi::Cursor(Cursor::ActivePositionReport { col, .. })) => {
            Message::WideSymbols(col.get_zero_based() == 2)
        }
        Event::Osc(Osc::ChangeDynamicColors(DynamicColorNumber::TextBackgroundColor, colours))
            if let [ColorOrQuery::Color(colour)] = colours[..] =>
        {
            let [red, green, blue] = [colour.red, colour.green, colour.blue].map(f32::from);
            Message::LightBackground(0.299 * red + 0.587 * green + 0.114 * blue > 127.5)
        }
        _ => return None,
    })
}

fn key_message(key: KeyEvent) -> Option<Message> {
    let control = key.modifiers - Modifiers::SHIFT == Modifiers::CONTROL;
    Some(key_to_message(match (key.code, control) {
        (KeyCode::Char('z'), true) => return Some(Message::Suspend),
        // Some terminals send Ctrl-H for Backspace, and Ctrl-J for Enter.
        (KeyCode::Backspace, false) | (KeyCode::Char('h'), true) => Key::Backspace,
        (KeyCode::Enter, false) | (KeyCode::Char('j'), true) => Key::Enter,
        (KeyCode::Tab | KeyCode::BackTab, false) => Key::Tab,
        (KeyCode::Up, false) => Key::Up,
        (KeyCode::Down, false) => Key::Down,
        (KeyCode::Left, false) => Key::Left,
        (KeyCode::Right, false) => Key::Right,
        (KeyCode::Escape, false) => Key::Escape,
        (KeyCode::Home, false) => Key::Home,
        (KeyCode::End, false) => Key::End,
        (KeyCode::PageUp, false) => Key::PageUp,
        (KeyCode::PageDown, false) => Key::PageDown,
        (KeyCode::Delete, false) => Key::Delete,
        (KeyCode::Function(number), false) => Key::Function(number),
        (KeyCode::Char(c), false) => Key::Char(c),
        (KeyCode::Char(letter), true) => Key::Control(letter.to_ascii_lowercase()),
        _ => return None,
    }))
}

fn key_to_message(key: Key) -> Message {
    Message::App(app::Event::Key(key))
}
