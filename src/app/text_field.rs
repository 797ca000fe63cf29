//! One line of text that is being typed, with its caret.

use unicode_segmentation::UnicodeSegmentation;

use super::Input;
use crate::keys::{Action, Key, LEFT, RIGHT};

/// The most bytes that can be typed, which is enough for a path.
pub(super) const MAX_BYTES: usize = 1024;

#[derive(Default)]
pub(crate) struct TextField {
    text: String,
    /// An offset in `text`.
    caret: usize,
}

impl TextField {
    /// A field with the caret after its text.
    pub(super) fn new(text: String) -> Self {
        Self {
            caret: text.len(),
            text,
        }
    }

    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    /// The text before the caret, and the rest.
    pub(crate) fn halves(&self) -> (&str, &str) {
        self.text.split_at(self.caret)
    }

    /// The input that a key makes in a field, whatever it is bound to elsewhere.
    pub(super) fn input_for_key(key: Key) -> Option<Input> {
        Some(Input::Action(match key {
            Key::Char(c) => return Some(Input::Character(c)),
            Key::Backspace => Action::Erase,
            Key::Delete => Action::Delete,
            Key::Home | Key::Control('a') => Action::ToStart,
            Key::End | Key::Control('e') => Action::ToEnd,
            _ => return None,
        }))
    }

    pub(super) fn insert(&mut self, text: &str) {
        for c in text.chars().filter(|c| !c.is_control()).take(MAX_BYTES) {
            if self.text.len() < MAX_BYTES {
                self.text.insert(self.caret, c);
                self.caret += c.len_utf8();
            }
        }
    }

    /// Types, erases or moves the caret. A letter with its accents counts as one step.
    pub(super) fn handle(&mut self, input: &Input) {
        let (before, after) = self.halves();
        let previous = self.caret - before.graphemes(true).next_back().map_or(0, str::len);
        let next = self.caret + after.graphemes(true).next().map_or(0, str::len);
        match *input {
            Input::Character(c) => self.insert(&c.to_string()),
            Input::Action(LEFT) => self.caret = previous,
            Input::Action(RIGHT) => self.caret = next,
            Input::Action(Action::ToStart) => self.caret = 0,
            Input::Action(Action::ToEnd) => self.caret = self.text.len(),
            Input::Action(Action::Delete) => self.text.replace_range(self.caret..next, ""),
            Input::Action(Action::Erase) => {
                self.text.replace_range(previous..self.caret, "");
                self.caret = previous;
            }
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_caret_steps_over_whole_letters_and_stops_at_the_ends() {
        let mut field = TextField::new("aที่五".to_owned());
        let mut press = |actions: &[Action]| {
            actions
                .iter()
                .for_each(|&action| field.handle(&Input::Action(action)));
            field.insert("|");
            field.text().to_owned()
        };
        assert_eq!(press(&[RIGHT, LEFT, LEFT]), "a|ที่五");
        assert_eq!(press(&[Action::Erase, Action::Delete]), "a|五");
        assert_eq!(press(&[Action::ToStart, LEFT, Action::Erase]), "|a|五");
        assert_eq!(press(&[Action::ToEnd, Action::Delete]), "|a|五|");
    }
}
