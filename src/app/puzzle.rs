//! The screen for solving a puzzle: one of the collection, or one of the player's own mistakes.

use super::attempt::{Attempt, Stage};
use super::popup::{Choice, Dialog};
use super::selection::Pick;
use super::study::Study;
use super::{Answer, Controller, Input, Screen, Selection, Session, Transition, WorkerSlot};
use crate::coach::{Exercise, OwnPuzzle, puzzles};
use crate::games::BoardView;
use crate::keys::Action;
use crate::referee::NodeId;
use crate::text::tr;

pub(crate) struct PuzzleScreen {
    pub(crate) source: Source,
    pub(crate) attempt: Attempt,
    /// How much this attempt changed the rating.
    pub(crate) rating_change: i64,
    pub(crate) afterwards: Selection,
}

/// Where a puzzle comes from, which decides what follows it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Source {
    /// The puzzle at `index` in [`puzzles`]. If it `is_rated`, the next is picked to suit the rating.
    Collection { index: usize, is_rated: bool },
    /// The player's own mistake with this id.
    Own(String),
    /// The mistake of the game that has just ended. It is not recorded, so that it comes back later.
    LastGame,
}

impl PuzzleScreen {
    fn new(source: Source, exercise: Exercise) -> Self {
        Self {
            source,
            attempt: Attempt::new(exercise),
            rating_change: 0,
            afterwards: Selection::default(),
        }
    }

    pub(super) fn of_collection(index: usize, is_rated: bool) -> Self {
        Self::new(
            Source::Collection { index, is_rated },
            puzzles()[index].exercise(),
        )
    }

    pub(super) fn of_own(own: OwnPuzzle) -> Self {
        Self::new(Source::Own(own.id), own.exercise)
    }

    pub(super) fn of_last_game(exercise: Exercise) -> Self {
        Self::new(Source::LastGame, exercise)
    }

    pub(super) fn open(self) -> Transition {
        Screen::Puzzle(Box::new(self)).open()
    }

    /// The actions that are offered once the attempt has ended.
    pub(crate) fn choices(&self, session: &Session) -> Vec<Action> {
        use Action::*;
        let onward = if self.has_next(session) {
            NextPuzzle
        } else {
            Leave
        };
        let mut choices = match self.attempt.stage {
            Stage::Choosing | Stage::Judging => return Vec::new(),
            Stage::Solved => vec![onward, TryAgain, Analyse, Leave],
            Stage::Failed(_) => vec![TryAgain, ShowAnswer, onward, Analyse],
            Stage::Answered => vec![TryAgain, onward, Analyse, Leave],
        };
        choices.pop_if(|last| *last == onward);
        choices.retain(|&action| action != Analyse || self.can_analyse());
        choices
    }

    fn can_analyse(&self) -> bool {
        self.attempt.record().position_for(None).is_fully_visible()
    }

    fn has_next(&self, session: &Session) -> bool {
        match &self.source {
            Source::Collection { .. } => true,
            Source::Own(id) => session.own_puzzles.iter().any(|own| own.id != *id),
            Source::LastGame => false,
        }
    }

    fn next(&self, session: &Session) -> Option<Self> {
        match self.source {
            Source::Collection {
                index,
                is_rated: true,
            } => Some(Self::of_collection(
                session.puzzle_progress.next(Some(index)),
                true,
            )),
            Source::Collection { index, .. } => {
                let count = puzzles().len();
                let mut later = (1..=count).map(|ahead| (index + ahead) % count);
                let unsolved =
                    later.find(|&index| !session.puzzle_progress.is_solved(&puzzles()[index].id));
                Some(Self::of_collection(
                    unsolved.unwrap_or((index + 1) % count),
                    false,
                ))
            }
            Source::Own(ref id) => {
                let later = session.own_puzzles.iter().skip_while(|own| own.id != *id);
                later
                    .chain(&session.own_puzzles)
                    .find(|own| own.id != *id)
                    .cloned()
                    .map(Self::of_own)
            }
            Source::LastGame => None,
        }
    }

    /// Opens the analysis board, with the attempt as the main line and the answer as a variation.
    fn analyse(&mut self) -> Transition {
        self.attempt.helped = true;
        let (mut record, exercise) = (self.attempt.record(), &self.attempt.exercise);
        let answer = [exercise.history.moves(), &exercise.line].concat();
        let explore = |node, &mv| record.explore(node, mv);
        answer
            .iter()
            .try_fold(NodeId::START, explore)
            .expect("an exercise's line is legal");
        Study::of(record.into(), exercise.history.moves().len()).open()
    }

    fn record_result(&mut self, session: &mut Session) {
        let id = match &self.source {
            Source::Collection { index, .. } => puzzles()[*index].id.clone(),
            Source::Own(id) => id.clone(),
            Source::LastGame => return,
        };
        let before = session.puzzle_progress.rating();
        session.record_puzzle(
            id,
            self.attempt.stage == Stage::Solved && !self.attempt.helped,
        );
        self.rating_change = i64::from(session.puzzle_progress.rating()) - i64::from(before);
    }

    fn menu(&self, session: &Session) -> Dialog {
        use Action::*;
        let actions = [
            Resume, Hint, TryAgain, ShowAnswer, NextPuzzle, Help, Leave, MainMenu,
        ];
        // The answer is on the Give up key, so its row must show that key.
        let choice = |action: Action| match action {
            ShowAnswer => Choice::new(action.label(), Input::Action(GiveUp)),
            _ => action.into(),
        };
        let applies = |&action: &Action| action != NextPuzzle || self.has_next(session);
        Dialog::menu(
            tr!("puzzles.title"),
            actions.into_iter().filter(applies).map(choice).collect(),
        )
    }
}

impl Controller for PuzzleScreen {
    fn show(&mut self, session: &mut Session) {
        self.attempt.ask_for_judgement(session);
    }

    fn answer(&mut self, answer: Answer, session: &mut Session) {
        self.attempt.take_answer(answer);
        if self.attempt.is_over() {
            self.record_result(session);
        }
    }

    fn handle(&mut self, input: Input, session: &mut Session) -> Transition {
        use Action::*;
        let choices = self.choices(session);
        match input {
            Input::Action(Back) if self.attempt.cursor.digits.is_empty() => {
                return self.menu(session).show();
            }
            Input::Action(Analyse) if self.attempt.is_over() && self.can_analyse() => {
                return self.analyse();
            }
            Input::Action(Leave) => return Transition::Back,
            Input::Action(TryAgain | Undo) => {
                self.attempt.restart(session);
                (self.rating_change, self.afterwards) = Default::default();
            }
            Input::Action(NextPuzzle | NewGame) if let Some(next) = self.next(session) => {
                session.stop_thinking(WorkerSlot::Coach);
                *self = next;
            }
            Input::Action(ShowAnswer | GiveUp) => {
                self.attempt.give_up(session);
                self.afterwards = Selection::default();
                self.record_result(session);
            }
            input if !self.attempt.is_over() => return self.attempt.handle(&input, session),
            input => {
                if self.afterwards.handle(&input, choices.len()) == Some(Pick::Chosen) {
                    return self.handle(Input::Action(choices[self.afterwards.row()]), session);
                }
            }
        }
        Transition::Stay
    }
}
