//! The input thread: crossterm's events, turned into messages.

use std::{io, thread};

use crossterm::event::{
    self, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind,
};

use super::{Message, Sender};
use crate::app::{Event, Key};
use crate::store::GlyphChoice;
use crate::ui::Capabilities;

/// No colour report is longer than this.
const LONGEST_REPORT: usize = 32;

/// Starts reading input. The terminal's answers to the probe arrive among it.
#[cfg_attr(
    not(unix),
    expect(unused_variables, reason = "only Unix terminals are probed")
)]
pub(super) fn start(
    capabilities: Capabilities,
    glyphs: GlyphChoice,
    sender: Sender,
) -> io::Result<()> {
    #[cfg(unix)]
    let is_probing = super::probe::ask(capabilities, glyphs)?;
    thread::spawn(move || {
        let mut translator = Translator::default();
        #[cfg(unix)]
        if is_probing {
            super::probe::listen(|heard| match heard {
                super::probe::Heard::Event(event) => translator.forward(&event, &sender),
                super::probe::Heard::WideSymbols => drop(sender.send(Message::WideSymbols)),
            });
        }
        // Crossterm hears of resizes only from its first poll on; one before it must not be lost.
        let _ = event::poll(std::time::Duration::ZERO);
        let _ = sender.send(Message::Resized);
        while let Ok(event) = event::read() {
            translator.forward(&event, &sender);
        }
        let _ = sender.send(Message::Terminate);
    });
    Ok(())
}

/// The report of the background colour reaches us as keys, however late it comes: Alt-],
/// the text, then Alt-\ or Ctrl-G. It must not be played.
#[derive(Default)]
struct Translator {
    report: Option<String>,
}

impl Translator {
    fn forward(&mut self, event: &event::Event, sender: &Sender) {
        for message in self.translate(event) {
            // The loop has ended, and so will the process.
            let _ = sender.send(message);
        }
    }

    fn translate(&mut self, event: &event::Event) -> Vec<Message> {
        match *event {
            // Windows also reports releases.
            event::Event::Key(key) if key.kind != KeyEventKind::Release => self.key(key),
            event::Event::Mouse(mouse) => match mouse.kind {
                MouseEventKind::Down(MouseButton::Left) => vec![Message::Click {
                    column: mouse.column,
                    row: mouse.row,
                }],
                MouseEventKind::Down(MouseButton::Right) => vec![pressed(Key::Escape)],
                MouseEventKind::ScrollUp => vec![pressed(Key::Up)],
                MouseEventKind::ScrollDown => vec![pressed(Key::Down)],
                _ => Vec::new(),
            },
            event::Event::Resize(..) => vec![Message::Resized],
            _ => Vec::new(),
        }
    }

    fn key(&mut self, key: KeyEvent) -> Vec<Message> {
        let (alt, control) = (
            key.modifiers.contains(KeyModifiers::ALT),
            key.modifiers.contains(KeyModifiers::CONTROL),
        );
        match (self.report.take(), key.code, alt, control) {
            (_, KeyCode::Char(']'), true, false) => self.report = Some(String::new()),
            (Some(report), KeyCode::Char('\\'), true, _)
            | (Some(report), KeyCode::Char('g'), _, true) => {
                return is_light(&report)
                    .map(Message::LightBackground)
                    .into_iter()
                    .collect();
            }
            (Some(report), KeyCode::Char(c), false, false)
                if could_be_report(&format!("{report}{c}")) =>
            {
                self.report = Some(format!("{report}{c}"));
            }
            (_, KeyCode::Char('c'), false, true) => return vec![pressed(Key::Interrupt)],
            #[cfg(unix)]
            (_, KeyCode::Char('z'), false, true) => return vec![Message::Suspend],
            // Some terminals send these for Backspace and Enter.
            (_, KeyCode::Char('h'), false, true) => return vec![pressed(Key::Backspace)],
            (_, KeyCode::Char('j'), false, true) => return vec![pressed(Key::Enter)],
            (_, _, false, true) => {}
            // Esc and a key in quick succession look like Alt. With Ctrl too it is AltGr.
            (_, code, ..) => {
                let escape = (alt && !control).then_some(Key::Escape);
                return escape
                    .into_iter()
                    .chain(plain_key(code))
                    .map(pressed)
                    .collect();
            }
        }
        Vec::new()
    }
}

fn pressed(key: Key) -> Message {
    Message::App(Event::Key(key))
}

fn plain_key(code: KeyCode) -> Option<Key> {
    Some(match code {
        KeyCode::Up => Key::Up,
        KeyCode::Down => Key::Down,
        KeyCode::Left => Key::Left,
        KeyCode::Right => Key::Right,
        KeyCode::Enter => Key::Enter,
        KeyCode::Esc => Key::Escape,
        KeyCode::Backspace => Key::Backspace,
        KeyCode::Home => Key::Home,
        KeyCode::End => Key::End,
        KeyCode::PageUp => Key::PageUp,
        KeyCode::PageDown => Key::PageDown,
        KeyCode::Char(c) => Key::Char(c),
        _ => return None,
    })
}

const REPORT_START: &str = "11;rgb";

fn could_be_report(text: &str) -> bool {
    text.len() <= LONGEST_REPORT
        && (REPORT_START.starts_with(text) || text.starts_with(REPORT_START))
}

/// Reads `11;rgb:ffff/ffff/dddd`, in which a channel has one to four digits.
fn is_light(report: &str) -> Option<bool> {
    const LUMA_WEIGHTS: [f32; 3] = [0.299, 0.587, 0.114];
    let channels = report.split_once(':')?.1.split('/');
    let weighted = channels.zip(LUMA_WEIGHTS).map(|(digits, weight)| {
        let most = 16f32.powi(digits.len() as i32) - 1.0;
        Some(weight * f32::from(u16::from_str_radix(digits, 16).ok()?) / most)
    });
    Some(weighted.sum::<Option<f32>>()? > 0.5)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn keys_from(events: impl IntoIterator<Item = KeyEvent>) -> Vec<Key> {
        let mut translator = Translator::default();
        let messages = events
            .into_iter()
            .flat_map(|key| translator.translate(&event::Event::Key(key)));
        let key = |message| match message {
            Message::App(Event::Key(key)) => Some(key),
            _ => None,
        };
        messages.filter_map(key).collect()
    }

    #[test]
    fn releases_are_dropped_and_repeats_kept() {
        let kinds = [
            KeyEventKind::Press,
            KeyEventKind::Repeat,
            KeyEventKind::Release,
        ];
        let events =
            kinds.map(|kind| KeyEvent::new_with_kind(KeyCode::Down, KeyModifiers::NONE, kind));
        assert_eq!(keys_from(events), [Key::Down, Key::Down]);
    }

    #[test]
    fn alt_bracket_from_a_person_swallows_no_hotkey() {
        let events = [
            KeyEvent::new(KeyCode::Char(']'), KeyModifiers::ALT),
            KeyCode::Char('u').into(),
        ];
        assert_eq!(keys_from(events), [Key::Char('u')]);
    }

    #[test]
    fn colour_reports_of_any_precision_are_read() {
        assert_eq!(is_light("11;rgb:ffff/ffff/dddd"), Some(true));
        assert_eq!(is_light("11;rgb:1e/1e/2e"), Some(false));
        assert_eq!(is_light("11;rgb:x"), None);
    }
}
