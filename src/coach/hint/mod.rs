//! The best move, and a true reason for it.

mod reason;
#[cfg(test)]
mod tests;

pub(crate) use reason::Reason;

use super::{Highlight, Verdict, after};
use crate::games::{AnyMove, AnyView, Game, Outcome};
use crate::referee::Choice;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Advice {
    Move(Hint),
    Choice(Choice),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Hint {
    pub(crate) mv: AnyMove,
    pub(crate) reason: Reason,
}

impl Hint {
    /// The lines that the reason speaks of.
    pub(crate) fn highlights(&self, view: &AnyView) -> Vec<Highlight> {
        let seats = [view.to_move(), view.to_move().other()];
        let concerned = seats
            .into_iter()
            .zip(self.reason.concerns())
            .filter(|&(_, is_concerned)| is_concerned);
        concerned
            .map(|(seat, _)| Highlight::of_lines(view, seat, self.mv))
            .collect()
    }
}

/// The reason for a best move, in a game whose result under perfect play is known.
pub(super) fn reason_in_solved_game<G: Game>(
    game: &G,
    best: G::Move,
    mut perfect_outcome: impl FnMut(&G) -> Option<Outcome>,
) -> Option<Reason> {
    let mut verdict = |mv| {
        Some(Verdict::of(
            perfect_outcome(&after(game, mv)?)?,
            game.to_move(),
        ))
    };
    Some(match verdict(best)? {
        Verdict::Won if after(game, best)?.outcome().is_some() => Reason::Wins,
        Verdict::Won => Reason::ForcesWin,
        Verdict::Lost => Reason::Resists,
        Verdict::Drawn => {
            let mut others = game.legal_moves();
            others.retain(|&other| other != best);
            if !others.is_empty()
                && others
                    .into_iter()
                    .all(|other| verdict(other) == Some(Verdict::Lost))
            {
                Reason::OnlyDefence
            } else {
                Reason::HoldsDraw
            }
        }
    })
}
