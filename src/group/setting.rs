//! Forms and buttons as data, so that every front end offers the same ones.

use crate::text::Phrase;

/// One row of a form for `Rules`.
pub(crate) struct Setting<Rules> {
    pub(crate) name: &'static str,
    pub(crate) label: Phrase,
    pub(crate) about: Phrase,
    /// Each choice, with the rules that choosing it gives.
    pub(crate) choices: Vec<(Phrase, Rules)>,
    pub(crate) chosen: usize,
}

impl<Rules: Copy + PartialEq> Setting<Rules> {
    pub(super) fn new(
        name: &'static str,
        (label, about): (Phrase, Phrase),
        current: Rules,
        choices: impl IntoIterator<Item = (Phrase, Rules)>,
    ) -> Self {
        let choices = Vec::from_iter(choices);
        let chosen = choices.iter().position(|(_, rules)| *rules == current);
        Self {
            name,
            label,
            about,
            chosen: chosen.unwrap_or(0),
            choices,
        }
    }

    pub(crate) fn value(&self) -> Phrase {
        self.choices[self.chosen].0.clone()
    }

    /// The rules `step` choices further on, wrapping round.
    pub(crate) fn stepped(&self, step: isize) -> Rules {
        self.choices[(self.chosen as isize + step).rem_euclid(self.choices.len() as isize) as usize]
            .1
    }

    /// Whether the current value is one of the choices. A client may send any other.
    pub(super) fn offers(&self, current: Rules) -> bool {
        self.choices[self.chosen].1 == current
    }
}

/// Something that a person may do now.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Offer<Command> {
    pub(crate) label: Phrase,
    pub(crate) command: Command,
    /// What to ask first, if the command cannot be undone.
    pub(crate) question: Option<Phrase>,
}

impl<Command> Offer<Command> {
    pub(crate) fn new(label: Phrase, command: Command) -> Self {
        Self {
            label,
            command,
            question: None,
        }
    }

    /// The same offer, with its command wrapped by `wrap`.
    pub(crate) fn map<Outer>(self, wrap: impl FnOnce(Command) -> Outer) -> Offer<Outer> {
        Offer {
            label: self.label,
            command: wrap(self.command),
            question: self.question,
        }
    }

    pub(crate) fn asking(self, question: impl Into<Option<Phrase>>) -> Self {
        Self {
            question: question.into(),
            ..self
        }
    }
}
