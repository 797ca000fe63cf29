//! A whole game, assessed move by move.

#[cfg(test)]
mod tests;

use std::time::Duration;

use super::assessment::{NOTICEABLE_COST, Step};
use super::{Assessment, Coach, Flaw};
use crate::ai::{Budget, Cancel};
use crate::games::{AnyGame, AnyMove, Game, History, Outcome, Seat};

/// What the search may spend on a game, shared among its positions within the bounds below.
const TIME_FOR_A_GAME: Duration = Duration::from_millis(3300);
const LEAST_FOR_A_POSITION: Duration = Duration::from_millis(25);
const MOST_FOR_A_POSITION: Duration = Duration::from_millis(150);

/// The assessments that have arrived so far, and what follows from them.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Review {
    moves: Vec<AnyMove>,
    loser: Option<Seat>,
    /// By the number of moves played, so one more than there are moves.
    assessments: Vec<Option<Assessment>>,
}

impl Review {
    /// `outcome` may be one that the board does not show, such as a resignation.
    pub(crate) fn new(history: &History<AnyGame>, outcome: Option<Outcome>) -> Self {
        Self {
            moves: history.moves().to_vec(),
            loser: match outcome {
                Some(Outcome::Win(winner)) => Some(winner.other()),
                _ => None,
            },
            assessments: vec![None; history.moves().len() + 1],
        }
    }

    pub(crate) fn record(&mut self, moves_played: usize, assessment: Assessment) {
        if let Some(slot) = self.assessments.get_mut(moves_played) {
            *slot = Some(assessment);
        }
    }

    pub(crate) fn assessment(&self, moves_played: usize) -> Option<&Assessment> {
        self.assessments.get(moves_played)?.as_ref()
    }

    /// The positions that are assessed, and all of them.
    pub(crate) fn progress(&self) -> (usize, usize) {
        (
            self.assessments.iter().flatten().count(),
            self.assessments.len(),
        )
    }

    pub(crate) fn is_complete(&self) -> bool {
        self.assessments.iter().all(Option::is_some)
    }

    /// `move_index` counts from 0.
    pub(crate) fn flaw(&self, move_index: usize) -> Option<Flaw> {
        self.step(move_index)?.flaw()
    }

    /// The best play in place of that move. Empty where the move was as good.
    pub(crate) fn better_line(&self, move_index: usize) -> &[AnyMove] {
        self.costly_step(move_index)
            .map_or(&[], |step| &step.before.line)
    }

    /// The loser's worst move; anybody's in a drawn or unfinished game. Of equals, the latest,
    /// since the earlier ones were forgiven. It may be too small a slip to count as a flaw.
    pub(crate) fn costliest(&self) -> Option<usize> {
        let steps =
            (0..self.moves.len()).filter_map(|index| Some((index, self.costly_step(index)?)));
        steps
            .filter(|(_, step)| self.loser.is_none_or(|loser| loser == step.mover))
            .max_by(|(_, a), (_, b)| a.flaw().cmp(&b.flaw()).then(a.cost().total_cmp(&b.cost())))
            .map(|(index, _)| index)
    }

    fn costly_step(&self, move_index: usize) -> Option<Step<'_>> {
        self.step(move_index)
            .filter(|step| step.flaw().is_some() || step.cost() >= NOTICEABLE_COST)
    }

    fn step(&self, move_index: usize) -> Option<Step<'_>> {
        Some(Step {
            mover: Seat::after(move_index),
            mv: *self.moves.get(move_index)?,
            before: self.assessment(move_index)?,
            after: self.assessment(move_index + 1)?,
        })
    }
}

impl Coach {
    /// Reports each position once, with the number of moves played. It starts at the end,
    /// because what a search learns there serves the positions before it.
    pub(crate) fn review(
        &mut self,
        history: &History<AnyGame>,
        threads: usize,
        cancel: &Cancel,
        report: impl FnMut(usize, Assessment),
    ) {
        let share = TIME_FOR_A_GAME / (history.moves().len() as u32 + 1);
        let time = share.clamp(LEAST_FOR_A_POSITION, MOST_FOR_A_POSITION);
        self.review_within(history, &Budget::new(time, threads), cancel, report);
    }

    fn review_within(
        &mut self,
        history: &History<AnyGame>,
        budget: &Budget,
        cancel: &Cancel,
        mut report: impl FnMut(usize, Assessment),
    ) {
        if let AnyGame::Bingo(start) = history.position_after(0) {
            // One solution from the start serves every later position.
            self.bingo.perfect_outcome(&start, cancel);
        }
        let mut later: Option<Assessment> = None;
        for moves_played in (0..=history.moves().len()).rev() {
            let position = history.position_after(moves_played);
            let mut assessment = self.assess(&position, budget, cancel);
            if let Some(later) = later {
                let played = history.moves()[moves_played];
                assessment = with_hindsight(assessment, position.to_move(), played, later);
            }
            if cancel.is_cancelled() {
                return;
            }
            later = Some(assessment.clone());
            report(moves_played, assessment);
        }
    }
}

/// A position is worth at least what the move that was played made of it.
fn with_hindsight(
    found: Assessment,
    mover: Seat,
    played: AnyMove,
    mut later: Assessment,
) -> Assessment {
    if found.forced.is_some() || later.chance_of(mover) <= found.chance_of(mover) {
        return found;
    }
    later.line.insert(0, played);
    // A forced draw after one move proves nothing about the other moves.
    later.forced = later
        .forced
        .filter(|&outcome| outcome == Outcome::Win(mover));
    later
}
