//! A whole game, assessed move by move. Every budget counts nodes, so a game always gets the same marks.

mod annotate;
mod exact;
mod explain;
mod judge;
mod knowledge;
mod reviewer;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;

use explain::explain;
use judge::Comparison;
use reviewer::Reviewer;

use super::{Coach, after, chance_of};
use crate::ai::{Budget, Cancel};
use crate::document::{BadMove, Document, ReviewResult};
use crate::games::{AnyGame, AnyMove, Game, GameKind, History, Seat};
use crate::referee::Severity;
use crate::text::{Phrase, tr};

/// A smaller loss of chances is within the noise of a short search.
const NOTICEABLE_COST: f32 = 0.05;
/// A side with no more chance than this has no defence that we can find.
const LOST: f32 = 0.1;
const NODES_TO_JUDGE_A_RETRY: u64 = 200_000;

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
    /// All the moves that have been confirmed as bad so far, in the order of the game.
    BadMoves(Vec<BadMove>),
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

impl Coach {
    /// Reviews a game, and reports findings as they come. From `budget` it uses only the threads,
    /// which do not change the result, and the node limit for each search.
    pub(crate) fn review(
        &mut self,
        history: &History<AnyGame>,
        scope: Scope,
        budget: &Budget,
        cancel: &Cancel,
        mut report: impl FnMut(Finding),
    ) {
        let mut report = |finding| {
            if !cancel.is_cancelled() {
                report(finding);
            }
        };
        match history.position() {
            AnyGame::Gomoku(_) => Reviewer::new(history, scope, budget, cancel, &mut report).run(),
            AnyGame::Bingo(_) | AnyGame::TicTacToe(_) => {
                exact::review(self, history, cancel, &mut report)
            }
        }
        report(Finding::Finished);
    }

    /// Whether `tried` is about as good as `better`.
    pub(crate) fn judge_retry(
        &mut self,
        before: &AnyGame,
        tried: AnyMove,
        better: AnyMove,
        budget: &Budget,
        cancel: &Cancel,
    ) -> bool {
        let budget = Budget::nodes(budget.max_nodes.unwrap_or(NODES_TO_JUDGE_A_RETRY));
        let mut assess = |mv| {
            Some(
                self.assess(&after(before, mv)?, &budget, cancel)
                    .preceded_by(mv),
            )
        };
        tried == better
            || assess(tried)
                .zip(assess(better))
                .is_some_and(|(played, better)| {
                    !Comparison {
                        mover: before.to_move(),
                        played: &played,
                        better: &better,
                        is_strict: true,
                    }
                    .is_suspicious()
                })
    }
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
            Finding::BadMoves(bad_moves) => self.bad_moves = bad_moves,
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

    /// The index of the move that lost the game: the last one after which the loser had no defence
    /// that we can find. If the loser stood that badly from the start, it is the last before the
    /// loss was proved.
    pub(crate) fn turning_point(&self) -> Option<usize> {
        let last = self.chances.len() - 1;
        let is_proved_lost = |&seat: &Seat| self.chance(seat, last) == Some(0.0);
        let loser = self
            .loser
            .or(Seat::BOTH.into_iter().find(is_proved_lost))
            .filter(|_| self.is_finished)?;
        [LOST, 0.0].into_iter().find_map(|lost| {
            let held =
                (self.opening..=last).rfind(|&moves| self.chance(loser, moves) > Some(lost))?;
            (held < last && Seat::after(held) == loser).then_some(held)
        })
    }

    /// What there is to say of move `index`, if it is bad, is the turning point or makes a row that
    /// does not win. `name` gives a move's name.
    pub(crate) fn comment_on(
        &self,
        history: &History<AnyGame>,
        index: usize,
        name: impl Fn(AnyMove) -> String,
    ) -> Option<Phrase> {
        let is_turning_point = self.turning_point() == Some(index);
        let judgement = match self
            .bad_move(index)
            .map(|bad_move| explain(history, bad_move, &name))
        {
            // In Bingo, the reason says so itself.
            Some(reason) if is_turning_point && history.position().kind() != GameKind::Bingo => {
                Some(Phrase::list([reason, tr!("review.turned")], " "))
            }
            None if is_turning_point => Some(tr!(
                "review.turned_unproved",
                played = name(history.moves()[index])
            )),
            reason => reason,
        };
        let void_row = history
            .position_after(index + 1)
            .as_gomoku()
            .and_then(|game| game.explain_void_row(history.moves()[index]));
        let sentences = void_row.into_iter().chain(judgement);
        sentences.reduce(|first, second| Phrase::list([first, second], " "))
    }

    /// The index of the move that `learner` can learn most from, or else the loser, or else anybody.
    /// That is the one about the shortest forced win, or else the worst. Among equal ones it is the
    /// latest, since the earlier ones went unpunished. Without any mark, it is the turning point.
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
            .or_else(|| self.turning_point())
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
