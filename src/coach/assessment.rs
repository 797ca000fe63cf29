//! How one position stands, and how much a move from it gave away.

use std::iter;

use super::{Coach, after};
use crate::ai::{Budget, Cancel};
use crate::games::{AnyGame, AnyMove, Game, Outcome, Seat};

const EVEN: f32 = 0.5;
const MISTAKE_COST: f32 = 0.15;
const BLUNDER_COST: f32 = 0.30;
/// A smaller change of chances is within the noise of a short search.
pub(super) const NOTICEABLE_COST: f32 = 0.05;
/// In moves of both sides.
const SHORT_WIN: usize = 9;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Assessment {
    /// For [`Seat::First`], from 0 to 1, a draw counting half.
    pub(crate) chance: f32,
    /// The best play for both sides.
    pub(crate) line: Vec<AnyMove>,
    /// How the game ends with best play, where that is proved.
    pub(crate) forced: Option<Outcome>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Flaw {
    /// `?`
    Mistake,
    /// `??`
    Blunder,
}

impl Assessment {
    pub(super) const UNKNOWN: Self = Self {
        chance: EVEN,
        line: Vec::new(),
        forced: None,
    };

    pub(crate) fn chance_of(&self, seat: Seat) -> f32 {
        match seat {
            Seat::First => self.chance,
            Seat::Second => 1.0 - self.chance,
        }
    }

    pub(super) fn proved(outcome: Outcome, line: Vec<AnyMove>) -> Self {
        let chance = match outcome {
            Outcome::Win(Seat::First) => 1.0,
            Outcome::Win(Seat::Second) => 0.0,
            Outcome::Draw => EVEN,
        };
        Self {
            chance,
            line,
            forced: Some(outcome),
        }
    }
}

/// One move, between the assessments of the positions on either side of it.
#[derive(Clone, Copy)]
pub(super) struct Step<'a> {
    pub(super) mover: Seat,
    pub(super) mv: AnyMove,
    pub(super) before: &'a Assessment,
    pub(super) after: &'a Assessment,
}

impl Step<'_> {
    /// Nobody is blamed without a better move to show.
    fn has_better(self) -> bool {
        self.before
            .line
            .first()
            .is_some_and(|&best| best != self.mv)
    }

    /// The winning chance that the mover lost.
    pub(super) fn cost(self) -> f32 {
        match self.has_better() {
            true => self.before.chance_of(self.mover) - self.after.chance_of(self.mover),
            false => 0.0,
        }
    }

    pub(super) fn flaw(self) -> Option<Flaw> {
        let decisive = |assessment: &Assessment, other: &Assessment, winner: Seat| {
            let wins = |assessment: &Assessment| assessment.forced == Some(Outcome::Win(winner));
            // A long win that one search proves may be just out of the other's reach.
            let is_beyond_doubt =
                assessment.line.len() <= SHORT_WIN || self.cost() >= NOTICEABLE_COST;
            wins(assessment) && !wins(other) && is_beyond_doubt
        };
        let threw_away_win = decisive(self.before, self.after, self.mover);
        let allowed_win = decisive(self.after, self.before, self.mover.other());
        match self.cost() {
            _ if !self.has_better() => None,
            _ if threw_away_win || allowed_win => Some(Flaw::Blunder),
            BLUNDER_COST.. => Some(Flaw::Blunder),
            MISTAKE_COST.. => Some(Flaw::Mistake),
            _ => None,
        }
    }
}

impl Coach {
    /// Whether `tried` is about as good as the best move, so that a review would not mark it.
    pub(crate) fn judge_retry(
        &mut self,
        before: &AnyGame,
        tried: AnyMove,
        budget: &Budget,
        cancel: &Cancel,
    ) -> bool {
        let Some(next) = after(before, tried) else {
            return false;
        };
        let half = Budget {
            time: budget.time / 2,
            ..*budget
        };
        let step = Step {
            mover: before.to_move(),
            mv: tried,
            before: &self.assess(before, &half, cancel),
            after: &self.assess(&next, &half, cancel),
        };
        step.flaw().is_none()
    }
}

/// The moves to the end, when each side takes the first of its `best_moves`.
pub(super) fn play_out<G: Game<Move: Into<AnyMove>>>(
    start: &G,
    mut best_moves: impl FnMut(&G) -> Vec<G::Move>,
) -> Vec<AnyMove> {
    let mut game = start.clone();
    iter::from_fn(|| {
        let mv = *best_moves(&game).first()?;
        game.play(mv).ok()?;
        Some(mv.into())
    })
    .collect()
}
