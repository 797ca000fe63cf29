//! Choosing a puzzle: the one of the day, or one of a grade.

use std::ops::Range;

use super::keys::Action;
use super::selection::{Pick, next_in_order};
use super::solving::Solving;
use super::{Controller, Input, Next, Screen, Selection, Session};
use crate::coach::{puzzle_of_the_day, puzzles};

pub(crate) const GRADES: usize = 5;

/// Row 0 is the puzzle of the day, and each later row is the grade of that number.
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
    pub(crate) fn offered(&self, row: usize, session: &Session) -> usize {
        if row == 0 {
            return puzzle_of_the_day(session.today);
        }
        let unsolved = || {
            of_grade(row).find(|&index| !session.puzzle_progress.is_solved(&puzzles()[index].id))
        };
        self.leafed_to[row - 1]
            .or_else(unsolved)
            .unwrap_or(of_grade(row).start)
    }
}

impl Controller for PuzzleList {
    fn show(&mut self, _: &mut Session) {
        self.leafed_to = Default::default();
    }

    fn handle(&mut self, input: Input, session: &mut Session) -> Next {
        let pick = self.selection.handle(&input, GRADES + 1);
        let row = self.selection.row();
        let offered = self.offered(row, session);
        match pick {
            Some(Pick::Chosen) => return Screen::Solving(Box::new(Solving::new(offered))).open(),
            Some(Pick::Adjusted(step)) if row > 0 => {
                self.leafed_to[row - 1] = Some(next_in_order(of_grade(row), offered, step))
            }
            None if input == Input::Action(Action::Back) => return Next::Back,
            _ => {}
        }
        Next::Stay
    }
}
