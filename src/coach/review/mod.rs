//! A whole game, assessed move by move. Every budget counts nodes, so a game always gets the same marks.

mod explain;
mod judge;
mod reviewer;
#[cfg(test)]
mod tests;

pub(crate) use explain::explain;

use std::cmp::Reverse;

use super::chance_of;
use crate::document::{BadMove, Document, ReviewResult, Severity};
use crate::games::{AnyMove, Seat};

/// A smaller loss of chances is within the noise of a short search.
const NOTICEABLE_COST: f32 = 0.05;

/// A result that the reviewer reports while it works.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Finding {
    /// The first seat's chance after so many moves. A deeper search may replace it.
    Chance {
        moves: usize,
        chance: f32,
    },
    /// This many suspicious moves are now being checked.
    Checking(usize),
    BadMove(BadMove),
    Finished,
}

/// What the reviewer is asked for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Scope {
    pub(crate) effort: u8,
    /// This many first moves belong to the opening rule, and are not judged.
    pub(crate) opening: usize,
}

/// The review of a game, which may still be in progress.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Review {
    effort: u8,
    opening: usize,
    chances: Vec<Option<f32>>,
    bad_moves: Vec<BadMove>,
    suspects: usize,
    is_finished: bool,
    loser: Option<Seat>,
}

/// How one side played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Summary {
    pub(crate) mistakes: usize,
    pub(crate) blunders: usize,
    /// The percentage of its moves that lost almost no winning chance.
    pub(crate) accuracy: usize,
}

impl Review {
    /// Each effort takes four times as long as the one before.
    pub(crate) const MAX_EFFORT: u8 = 3;

    /// The review that is stored in `document`, or else an empty one.
    pub(crate) fn of(document: &Document) -> Self {
        let record = &document.record;
        let blank = Self {
            effort: 0,
            opening: record.opening_length(),
            chances: vec![None; record.moves().len() + 1],
            bad_moves: Vec::new(),
            suspects: 0,
            is_finished: false,
            loser: record
                .outcome()
                .and_then(|outcome| Some(outcome.winner()?.other())),
        };
        let Some(ReviewResult {
            effort,
            chances,
            bad_moves,
            ..
        }) = document.review().cloned()
        else {
            return blank;
        };
        Self {
            effort,
            chances: chances.into_iter().map(Some).collect(),
            bad_moves,
            is_finished: true,
            ..blank
        }
    }

    pub(crate) fn add_finding(&mut self, finding: Finding) {
        match finding {
            Finding::Chance { moves, chance } => {
                let rounded = (chance * ReviewResult::PRECISION).round() / ReviewResult::PRECISION;
                self.chances
                    .get_mut(moves)
                    .into_iter()
                    .for_each(|slot| *slot = Some(rounded));
            }
            Finding::Checking(suspects) => self.suspects = suspects,
            Finding::BadMove(bad_move) => {
                self.bad_moves.retain(|old| old.index != bad_move.index);
                self.bad_moves.insert(
                    self.bad_moves
                        .partition_point(|old| old.index < bad_move.index),
                    bad_move,
                );
            }
            Finding::Finished => (self.suspects, self.is_finished) = (0, true),
        }
    }

    /// Restarts the review at the next effort, unless it is at the greatest. The old graph stays
    /// for now.
    pub(crate) fn deepen(&mut self) -> bool {
        let can = self.effort < Self::MAX_EFFORT;
        if can {
            (self.effort, self.suspects, self.is_finished) = (self.effort + 1, 0, false);
            self.bad_moves.clear();
        }
        can
    }

    pub(crate) fn scope(&self) -> Scope {
        Scope {
            effort: self.effort,
            opening: self.opening,
        }
    }

    pub(crate) fn is_finished(&self) -> bool {
        self.is_finished
    }

    /// How many positions have been assessed, and how many there are.
    pub(crate) fn progress(&self) -> (usize, usize) {
        (self.chances.iter().flatten().count(), self.chances.len())
    }

    /// How many moves are still being checked.
    pub(crate) fn suspects(&self) -> usize {
        self.suspects
    }

    pub(crate) fn result(&self, moves: &[AnyMove]) -> Option<ReviewResult> {
        let chances = self.chances.iter().copied().collect::<Option<_>>()?;
        self.is_finished.then(|| ReviewResult {
            moves: moves.to_vec(),
            effort: self.effort,
            chances,
            bad_moves: self.bad_moves.clone(),
        })
    }

    pub(crate) fn chance(&self, seat: Seat, moves_played: usize) -> Option<f32> {
        Some(chance_of(seat, (*self.chances.get(moves_played)?)?))
    }

    /// The marked moves, in the order of the game.
    pub(crate) fn bad_moves(&self) -> &[BadMove] {
        &self.bad_moves
    }

    /// The mark of the move at `index`, counted from 0.
    pub(crate) fn bad_move(&self, index: usize) -> Option<&BadMove> {
        self.bad_moves
            .iter()
            .find(|bad_move| bad_move.index == index)
    }

    /// The index of the move that `learner` can learn most from, or else the loser, or else anybody.
    /// That is the one about the shortest forced win, or else the worst. Among equal ones it is the
    /// latest, since the earlier ones went unpunished.
    pub(crate) fn most_instructive_move(&self, learner: Option<Seat>) -> Option<usize> {
        let is_by =
            |seat: Option<Seat>, bad_move: &BadMove| seat == Some(Seat::after(bad_move.index));
        let rank = |bad_move: &BadMove| {
            let win = bad_move.win_at_stake().map(|(line, _)| Reverse(line.len()));
            (
                is_by(learner, bad_move),
                is_by(self.loser, bad_move),
                win,
                bad_move.severity,
            )
        };
        let best = self.bad_moves.iter().max_by(|a, b| {
            rank(a)
                .cmp(&rank(b))
                .then(self.cost(a.index).total_cmp(&self.cost(b.index)))
        });
        best.map(|bad_move| bad_move.index)
    }

    pub(crate) fn summary(&self, seat: Seat) -> Summary {
        let own =
            || (self.opening..self.chances.len() - 1).filter(|&index| Seat::after(index) == seat);
        let count = |severity| {
            own()
                .filter(|&index| {
                    self.bad_move(index)
                        .is_some_and(|bad_move| bad_move.severity == severity)
                })
                .count()
        };
        let sound = own()
            .filter(|&index| self.bad_move(index).is_none() && self.cost(index) < NOTICEABLE_COST);
        Summary {
            mistakes: count(Severity::Mistake),
            blunders: count(Severity::Blunder),
            accuracy: (100 * sound.count())
                .checked_div(own().count())
                .unwrap_or(100),
        }
    }

    /// The chance that the mover lost by this move.
    fn cost(&self, index: usize) -> f32 {
        let [before, after] =
            [index, index + 1].map(|moves| self.chance(Seat::after(index), moves));
        before
            .zip(after)
            .map_or(0.0, |(before, after)| before - after)
    }
}
