//! The screen for one lesson: its steps, one after the other.

use super::attempt::{Attempt, Stage};
use super::play::Play;
use super::popup::{Choice, Dialog};
use super::selection::Pick;
use super::{Answer, Controller, Input, Screen, Selection, Session, Transition};
use crate::coach::{Lesson, LessonStep, lessons};
use crate::keys::Action;

pub(crate) struct LessonScreen {
    /// The lesson's index in [`lessons`].
    pub(crate) index: usize,
    pub(crate) step_index: usize,
    pub(crate) attempt: Attempt,
    pub(crate) afterwards: Selection,
}

impl LessonScreen {
    pub(super) fn new(index: usize, step_index: usize) -> Self {
        let attempt = Attempt::new(lessons()[index].steps[step_index].exercise.clone());
        Self {
            index,
            step_index,
            attempt,
            afterwards: Selection::default(),
        }
    }

    pub(super) fn open(index: usize) -> Transition {
        Screen::Lesson(Box::new(Self::new(index, 0))).open()
    }

    pub(crate) fn lesson(&self) -> &'static Lesson {
        &lessons()[self.index]
    }

    pub(crate) fn step(&self) -> &'static LessonStep {
        &self.lesson().steps[self.step_index]
    }

    pub(crate) fn is_finished(&self) -> bool {
        self.attempt.stage == Stage::Solved && self.step_index + 1 == self.lesson().steps.len()
    }

    /// The next lesson of the same game.
    fn next_lesson(&self) -> Option<usize> {
        let next = lessons().get(self.index + 1)?;
        (next.game() == self.lesson().game()).then_some(self.index + 1)
    }

    /// The actions that are offered once the lesson is finished.
    pub(crate) fn choices(&self) -> Vec<Action> {
        let onward = self.next_lesson().map(|_| Action::NextLesson);
        let all = onward.into_iter().chain([Action::NewGame, Action::Leave]);
        all.filter(|_| self.is_finished()).collect()
    }

    fn menu(&self) -> Dialog {
        use Action::*;
        let actions = [Resume, Hint, TryAgain, NextLesson, Help, Leave, MainMenu];
        let applies = |&action: &Action| action != NextLesson || self.next_lesson().is_some();
        Dialog::menu(
            self.lesson().title(),
            actions
                .into_iter()
                .filter(applies)
                .map(Choice::from)
                .collect(),
        )
    }
}

impl Controller for LessonScreen {
    fn show(&mut self, session: &mut Session) {
        self.attempt.ask_for_judgement(session);
    }

    fn answer(&mut self, answer: Answer, session: &mut Session) {
        self.attempt.take_answer(answer);
        if self.is_finished() {
            session.record_puzzle(self.lesson().id(), true);
        }
    }

    fn handle(&mut self, input: Input, session: &mut Session) -> Transition {
        use Action::*;
        let choices = self.choices();
        match (input, &self.attempt.stage) {
            (Input::Action(Back), _) if self.attempt.cursor.digits.is_empty() => {
                return self.menu().show();
            }
            (Input::Action(Leave), _) => return Transition::Back,
            (Input::Action(NextLesson), _) if let Some(next) = self.next_lesson() => {
                self.attempt.restart(session);
                *self = Self::new(next, 0);
            }
            (Input::Action(NewGame), _) if self.is_finished() => {
                return Play::from_settings(self.lesson().game(), session).begin();
            }
            (Input::Aim(_), Stage::Failed(_)) => {}
            // Whatever the player does next takes the wrong move back, but it plays no other.
            (input, Stage::Failed(_)) => {
                self.attempt.take_back();
                if !matches!(input, Input::Action(Choose) | Input::Move(_)) {
                    return self.attempt.handle(&input, session);
                }
            }
            (Input::Action(TryAgain | Undo), _) => self.attempt.restart(session),
            (input, Stage::Solved) if self.is_finished() => {
                if self.afterwards.handle(&input, choices.len()) == Some(Pick::Chosen) {
                    return self.handle(Input::Action(choices[self.afterwards.row()]), session);
                }
            }
            (Input::Action(Choose), Stage::Solved) => {
                *self = Self::new(self.index, self.step_index + 1)
            }
            (_, Stage::Solved) => {}
            (input, _) => return self.attempt.handle(&input, session),
        }
        Transition::Stay
    }
}
