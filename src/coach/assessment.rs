//! The engine's judgement of one position.

use std::cmp::{Ordering, Reverse};
use std::iter;

use crate::games::{AnyMove, Game, Outcome, Seat};

const EVEN: f32 = 0.5;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Assessment {
    /// The winning chance of [`Seat::First`], from 0 to 1. A draw counts as a half.
    pub(crate) chance: f32,
    /// The best play for both sides.
    pub(crate) line: Vec<AnyMove>,
    /// How the game ends with best play, where that is proved.
    pub(crate) forced: Option<Outcome>,
    /// If the result is proved, the most moves of both sides that it takes.
    pub(crate) length: usize,
}

impl Assessment {
    pub(super) const UNKNOWN: Self = Self {
        chance: EVEN,
        line: Vec::new(),
        forced: None,
        length: 0,
    };

    pub(crate) fn chance_of(&self, seat: Seat) -> f32 {
        chance_of(seat, self.chance)
    }

    pub(super) fn proved(outcome: Outcome, line: Vec<AnyMove>) -> Self {
        let chance = match outcome {
            Outcome::Win(Seat::First) => 1.0,
            Outcome::Win(Seat::Second) => 0.0,
            Outcome::Draw => EVEN,
        };
        Self {
            chance,
            length: line.len(),
            line,
            forced: Some(outcome),
        }
    }

    /// The moves of both sides within which `seat` is proved to win.
    pub(super) fn win_for(&self, seat: Seat) -> Option<usize> {
        (self.forced == Some(Outcome::Win(seat))).then_some(self.length)
    }

    /// Orders assessments from worst to best for `seat`. A quicker win and a slower loss are better.
    pub(super) fn compare_for(&self, other: &Self, seat: Seat) -> Ordering {
        let proof = |it: &Self| {
            (
                it.win_for(seat).map(Reverse),
                it.win_for(seat.other()).unwrap_or(usize::MAX),
            )
        };
        self.chance_of(seat)
            .total_cmp(&other.chance_of(seat))
            .then(proof(self).cmp(&proof(other)))
    }

    /// This assessment for the position after the first `moves` of its line.
    pub(super) fn after(&self, moves: usize) -> Self {
        Self {
            line: self.line[moves..].to_vec(),
            length: self.length.saturating_sub(moves),
            ..*self
        }
    }

    /// This assessment for the position before `mv`, with `mv` added to the front of the line.
    pub(super) fn preceded_by(mut self, mv: AnyMove) -> Self {
        self.line.insert(0, mv);
        self.length += 1;
        self
    }
}

/// Converts the first seat's chance into that of `seat`, or back.
pub(crate) fn chance_of(seat: Seat, chance: f32) -> f32 {
    match seat {
        Seat::First => chance,
        Seat::Second => 1.0 - chance,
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
