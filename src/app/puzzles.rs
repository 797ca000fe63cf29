//! Choosing a puzzle: the one that suits the rating, the one of the day, or one of a grade.

use std::ops::Range;

use super::keys::Action;
use super::selection::{Pick, next_in_order};
use super::solving::Solving;
use super::{Controller, Input, Next, Screen, Selection, Session};
use crate::coach::{puzzle_of_the_day, puzzles};

const GRADES: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Row {
    ForYou,
    OfTheDay,
    /// From 1.
    Grade(usize),
}

impl Row {
    pub(crate) fn all() -> Vec<Self> {
        [Self::ForYou, Self::OfTheDay]
            .into_iter()
            .chain((1..=GRADES).map(Self::Grade))
            .collect()
    }
}

#[derive(Default)]
pub(crate) struct PuzzleList {
    pub(crate) selection: Selection,
    /// Where the player has leafed to within each grade.
    leafed_to: [Option<usize>; GRADES],
}

/// The places in [`puzzles`] of one grade.
pub(crate) fn of_grade(grade: usize) -> Range<usize> {
    let before = |grade| puzzles().partition_point(|puzzle| usize::from(puzzle.grade) < grade);
    before(grade)..before(grade + 1)
}

impl PuzzleList {
    /// The puzzle that a row offers: in a grade, the first unsolved one until the player leafs on.
    pub(crate) fn offered(&self, row: Row, session: &Session) -> usize {
        let progress = &session.puzzle_progress;
        match row {
            Row::ForYou => progress.next(None),
            Row::OfTheDay => puzzle_of_the_day(session.today),
            Row::Grade(grade) => self.leafed_to[grade - 1]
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
        self.leafed_to = Default::default();
    }

    fn handle(&mut self, input: Input, session: &mut Session) -> Next {
        let pick = self.selection.handle(&input, Row::all().len());
        let (row, offered) = (self.selected(), self.offered(self.selected(), session));
        match (pick, row) {
            (Some(Pick::Chosen), _) => {
                let is_rated = !matches!(row, Row::Grade(_));
                return Screen::Solving(Box::new(Solving::new(offered, is_rated))).open();
            }
            (Some(Pick::Adjusted(step)), Row::Grade(grade)) => {
                self.leafed_to[grade - 1] = Some(next_in_order(of_grade(grade), offered, step))
            }
            (None, Row::Grade(grade)) if input == Input::Action(Action::Focus) => {
                let rule = |index: usize| puzzles()[index].position.rule();
                let others = of_grade(grade).filter(|&index| rule(index) != rule(offered));
                self.leafed_to[grade - 1] = others
                    .min_by_key(|&index| session.puzzle_progress.is_solved(&puzzles()[index].id));
            }
            (None, _) if input == Input::Action(Action::Back) => return Next::Back,
            _ => {}
        }
        Next::Stay
    }
}
