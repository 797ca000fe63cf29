//! Choosing a puzzle: the one that suits the rating, the one of the day, or one of a grade.

use std::ops::Range;

use super::puzzle::PuzzleScreen;
use super::selection::{Pick, next_in_order};
use super::{Controller, Input, Selection, Session, Transition};
use crate::coach::{Grade, puzzle_of_the_day, puzzles};
use crate::keys::Action;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Row {
    ForYou,
    OfTheDay,
    Grade(Grade),
}

impl Row {
    pub(crate) fn all() -> Vec<Self> {
        [Self::ForYou, Self::OfTheDay]
            .into_iter()
            .chain(Grade::EASIEST_FIRST.map(Self::Grade))
            .collect()
    }
}

#[derive(Default)]
pub(crate) struct PuzzleList {
    pub(crate) selection: Selection,
    /// The puzzle that the player has selected with the arrows in each grade.
    selected_puzzle: [Option<usize>; Grade::EASIEST_FIRST.len()],
}

/// The indexes in [`puzzles`] of one grade.
pub(crate) fn of_grade(grade: Grade) -> Range<usize> {
    puzzles().partition_point(|puzzle| puzzle.grade < grade)
        ..puzzles().partition_point(|puzzle| puzzle.grade <= grade)
}

impl PuzzleList {
    /// The puzzle that a row would start: in a grade, the selected or the first unsolved one.
    pub(crate) fn offered(&self, row: Row, session: &Session) -> usize {
        let progress = &session.puzzle_progress;
        match row {
            Row::ForYou => progress.next(None),
            Row::OfTheDay => puzzle_of_the_day(session.today),
            Row::Grade(grade) => self.selected_puzzle[grade as usize]
                .or_else(|| {
                    of_grade(grade).find(|&index| !progress.is_solved(&puzzles()[index].id))
                })
                .unwrap_or(of_grade(grade).start),
        }
    }

    pub(crate) fn selected(&self) -> Row {
        Row::all()[self.selection.row()]
    }
}

impl Controller for PuzzleList {
    fn show(&mut self, _: &mut Session) {
        self.selected_puzzle = Default::default();
    }

    fn handle(&mut self, input: Input, session: &mut Session) -> Transition {
        let pick = self.selection.handle(&input, Row::all().len());
        let (row, offered) = (self.selected(), self.offered(self.selected(), session));
        match (pick, row) {
            (Some(Pick::Chosen), _) => {
                let is_rated = !matches!(row, Row::Grade(_));
                return PuzzleScreen::of_collection(offered, is_rated).open();
            }
            (Some(Pick::Adjusted(step)), Row::Grade(grade)) => {
                self.selected_puzzle[grade as usize] =
                    Some(next_in_order(of_grade(grade), offered, step))
            }
            (None, Row::Grade(grade)) if input == Input::Action(Action::Focus) => {
                let rule = |index: usize| puzzles()[index].position.rule();
                let others = of_grade(grade).filter(|&index| rule(index) != rule(offered));
                self.selected_puzzle[grade as usize] = others
                    .min_by_key(|&index| session.puzzle_progress.is_solved(&puzzles()[index].id));
            }
            (None, _) if input == Input::Action(Action::Back) => return Transition::Back,
            _ => {}
        }
        Transition::Stay
    }
}
