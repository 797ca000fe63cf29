//! Menus, questions, messages and prompts that lie over a screen.

use super::selection::Pick;
use super::text_field::{MAX_BYTES, TextField};
use super::{Input, Selection, Session, Transition};
use crate::group::Offer;
use crate::keys::{Action, Key};
use crate::lobby::ClientMessage;
use crate::text::{Phrase, tr};

/// A menu of actions shows no more rows than this at once.
const MAX_ACTIONS: usize = 8;

pub(crate) enum Popup {
    Dialog(Dialog),
    Prompt(Prompt),
}

pub(super) enum Reaction {
    Stay,
    /// Close the popup, and pass this input to the screen under it.
    Close(Option<Input>),
}

/// Some text and a list of choices.
pub(crate) struct Dialog {
    pub(crate) title: Phrase,
    pub(crate) text: Phrase,
    pub(crate) choices: Vec<Choice>,
    pub(crate) selection: Selection,
    /// If true, `y` picks the first choice and `n` the second.
    pub(crate) yes_or_no: bool,
}

pub(crate) struct Choice {
    pub(crate) label: Phrase,
    /// What the choice sends to the screen. With `None` it only closes the dialog.
    pub(crate) input: Option<Input>,
    /// It is shown while the choice is selected.
    pub(crate) about: Phrase,
    /// The choices that take the place of the dialog's own when this one is chosen.
    further: Vec<Choice>,
}

/// A question that is answered in one line of text.
pub(crate) struct Prompt {
    pub(crate) purpose: Purpose,
    pub(crate) field: TextField,
    /// The text is a suggestion, which typing replaces.
    pub(crate) suggested: bool,
    /// Why the last answer did not work.
    pub(crate) error: Option<Phrase>,
}

/// The answer to a prompt.
pub(crate) type Typed = (Purpose, String);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    Move,
    SaveName,
    NewName,
    FileToOpen,
    /// The file for a picture or a diagram.
    ExportName,
    /// The file or folder for the explorer.
    Collection,
    /// The player whose games the explorer counts.
    ExploredPlayer,
    Comment,
    /// The name of a player.
    Name,
    Room,
    /// The name under which to play at a party.
    PartyName,
    /// A number on one's own card at a party.
    Number,
    PrintedCard,
    /// The name of somebody who plays a tournament on a real board.
    Entrant,
    TournamentName,
}

impl Popup {
    /// The input that this popup makes of a key, if any. `latin` is the key on a US layout.
    pub(super) fn input_for_key(&self, typed: Key, latin: Key) -> Option<Input> {
        match (self, typed, latin) {
            (
                Self::Prompt(Prompt {
                    purpose: Purpose::Move | Purpose::Number | Purpose::PrintedCard,
                    ..
                }),
                _,
                Key::Char(c),
            ) => Some(Input::Character(c)),
            (Self::Prompt(_), ..) => TextField::input_for_key(typed),
            (Self::Dialog(dialog), _, Key::Char('y' | 'Y')) if dialog.yes_or_no => {
                Some(Input::Row(0))
            }
            (Self::Dialog(dialog), _, Key::Char('n' | 'N')) if dialog.yes_or_no => {
                Some(Input::Row(1))
            }
            _ => None,
        }
    }

    pub(super) fn handle(&mut self, input: &Input) -> Reaction {
        match self {
            _ if *input == Input::Action(Action::Back) => Reaction::Close(None),
            Self::Dialog(dialog) => dialog.handle(input),
            Self::Prompt(prompt) => prompt.handle(input),
        }
    }
}

impl Choice {
    pub(super) fn new(label: Phrase, input: Input) -> Self {
        Self {
            input: Some(input),
            ..Self::closing(label)
        }
    }

    /// A choice that does what the key of `action` does, if it `applies`.
    pub(super) fn keyed(applies: bool, label: Phrase, action: Action) -> Option<Self> {
        applies.then(|| Self::new(label, Input::Action(action)))
    }

    fn closing(label: Phrase) -> Self {
        Self {
            label,
            input: None,
            about: Phrase::default(),
            further: Vec::new(),
        }
    }

    pub(super) fn about(self, about: Phrase) -> Self {
        Self { about, ..self }
    }

    /// This choice's input, and those of the choices behind it.
    pub(crate) fn inputs(&self) -> Vec<&Input> {
        self.input
            .iter()
            .chain(self.further.iter().flat_map(Self::inputs))
            .collect()
    }
}

impl From<Action> for Choice {
    fn from(action: Action) -> Self {
        Self::new(action.label(), Input::Action(action))
    }
}

impl From<Offer<ClientMessage>> for Choice {
    fn from(offer: Offer<ClientMessage>) -> Self {
        Self::new(offer.label.clone(), Input::Offer(Box::new(offer)))
    }
}

/// At most `rows` choices, of which the last leads on to those that do not fit.
fn folded(mut choices: Vec<Choice>, rows: usize) -> Vec<Choice> {
    if choices.len() > rows {
        let further = folded(choices.split_off(rows - 1), MAX_ACTIONS);
        choices.push(Choice {
            further,
            ..Choice::closing(tr!("dialog.more"))
        });
    }
    choices
}

impl Dialog {
    /// A short menu of `actions`, the most wanted first, that always ends with the `exits`.
    pub(super) fn actions(title: Phrase, actions: Vec<Choice>, exits: Vec<Choice>) -> Self {
        let mut choices = folded(actions, MAX_ACTIONS - exits.len());
        choices.extend(exits);
        Self::menu(title, choices)
    }
    pub(super) fn menu(title: Phrase, choices: Vec<Choice>) -> Self {
        Self {
            title,
            text: Phrase::default(),
            choices,
            selection: Selection::default(),
            yes_or_no: false,
        }
    }

    pub(super) fn selecting(self, row: usize) -> Self {
        Self {
            selection: Selection::at(row),
            ..self
        }
    }

    pub(super) fn message(title: Phrase, text: Phrase) -> Self {
        Self {
            text,
            ..Self::menu(title, vec![Choice::closing(tr!("dialog.close"))])
        }
    }

    /// A yes-or-no question with No selected, so that pressing Enter by accident does no harm.
    pub(super) fn question(title: Phrase, text: Phrase, on_yes: Input) -> Self {
        let choices = vec![
            Choice::new(tr!("dialog.yes"), on_yes),
            Choice::closing(tr!("dialog.no")),
        ];
        Self {
            text,
            yes_or_no: true,
            selection: Selection::at(1),
            ..Self::menu(title, choices)
        }
    }

    pub(super) fn show(self) -> Transition {
        Transition::Popup(Popup::Dialog(self))
    }

    fn handle(&mut self, input: &Input) -> Reaction {
        if self.selection.handle(input, self.choices.len()) == Some(Pick::Chosen) {
            let chosen = &mut self.choices[self.selection.row()];
            if chosen.further.is_empty() {
                return Reaction::Close(chosen.input.clone());
            }
            (self.choices, self.selection) =
                (std::mem::take(&mut chosen.further), Selection::default());
            return Reaction::Stay;
        }
        let is_hotkey = self
            .choices
            .iter()
            .any(|choice| choice.inputs().contains(&input));
        if is_hotkey {
            Reaction::Close(Some(input.clone()))
        } else {
            Reaction::Stay
        }
    }
}

/// Asks the user to confirm `action`.
pub(super) fn ask(action: Action, question: Phrase) -> Transition {
    Dialog::question(action.label(), question, Input::Confirmed(action)).show()
}

/// Sends the command of an offer, once its question has been answered.
pub(super) fn take_offer(mut offer: Offer<ClientMessage>, session: &mut Session) -> Transition {
    match offer.question.take() {
        Some(question) => {
            Dialog::question(offer.label.clone(), question, Input::Offer(Box::new(offer))).show()
        }
        None => {
            session.send_to_lobby(offer.command);
            Transition::Stay
        }
    }
}

impl Prompt {
    /// A prompt that goes on from `text`, with the reason why that did not work, if there is one.
    pub(super) fn resume((purpose, text): Typed, error: Option<Phrase>) -> Transition {
        Transition::Popup(Popup::Prompt(Self {
            purpose,
            field: TextField::new(text),
            suggested: false,
            error,
        }))
    }

    pub(super) fn show(purpose: Purpose, suggestion: String) -> Transition {
        Transition::Popup(Popup::Prompt(Self {
            purpose,
            suggested: !suggestion.is_empty() && purpose != Purpose::Comment,
            field: TextField::new(suggestion),
            error: None,
        }))
    }

    pub(super) fn has_room_for(&self, text: &str) -> bool {
        text.len() <= MAX_BYTES && !text.trim().contains(['\r', '\n'])
    }

    /// Inserts the first line of the text. A comment takes every line.
    pub(super) fn paste(&mut self, text: &str) {
        let lines = text
            .trim()
            .split(['\r', '\n'])
            .filter(|line| !line.is_empty());
        let wanted = if self.purpose == Purpose::Comment {
            MAX_BYTES
        } else {
            1
        };
        let line = Vec::from_iter(lines.take(wanted)).join(" ");
        for c in line.chars().take(MAX_BYTES) {
            self.handle(&Input::Character(c));
        }
    }

    fn handle(&mut self, input: &Input) -> Reaction {
        match *input {
            Input::Action(Action::Choose) => {
                let text = self.field.text().trim();
                return Reaction::Close(
                    (!text.is_empty()
                        || matches!(
                            self.purpose,
                            Purpose::Comment | Purpose::Name | Purpose::ExploredPlayer
                        ))
                    .then(|| Input::Typed(self.purpose, text.to_owned())),
                );
            }
            Input::Character(c) if self.suggested && !c.is_control() => {
                self.field = TextField::default()
            }
            _ => {}
        }
        self.field.handle(input);
        self.suggested = false;
        Reaction::Stay
    }
}
