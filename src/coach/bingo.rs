//! The coach at Bingo. It advises from what the player sees, and no more.

use super::assessment::{Assessment, play_out};
use super::hint::{Hint, Reason, reason_in_solved_game};
use super::{Remedy, Warning, after};
use crate::ai::Cancel;
use crate::ai::bingo::{BingoPlayer, CardChances, chances_of, visible_chances};
use crate::games::bingo::{Bingo, Number, View};
use crate::games::{Game, Outcome, Seat};
use crate::text::{Phrase, tr};

/// The fewest calls that would finish the card of `seat`, if it is face up.
pub(crate) fn calls_to_win(view: &View, seat: Seat) -> Option<usize> {
    Some(visible_chances(view, seat)?.calls_to_win())
}

pub(super) fn warning(view: &View) -> Option<Warning> {
    let caller = view.to_move();
    let own = visible_chances(view, caller)?.winning_calls();
    let theirs = visible_chances(view, caller.other())?.winning_calls();
    if !own.minus(theirs).is_empty() {
        return None;
    }
    let card = view.card(caller)?;
    let cells = theirs.iter().map(|number| card.cell_of(number));
    let numbers = Phrase::list(theirs.iter(), ", ");
    let message = tr!("guide.their_card", count = theirs.len(), numbers = numbers);
    Warning::about(caller.other(), cells.collect(), message, Remedy::AvoidCall)
}

pub(super) fn assess(solver: &mut BingoPlayer, game: &Bingo, cancel: &Cancel) -> Assessment {
    let Some(outcome) = solver.perfect_outcome(game, cancel) else {
        return Assessment::UNKNOWN;
    };
    let best_calls = |game: &Bingo| solver.perfect_calls(game, cancel).unwrap_or_default();
    Assessment::proved(outcome, play_out(game, best_calls))
}

pub(super) fn hint(solver: &mut BingoPlayer, view: &View, cancel: &Cancel) -> Option<Hint> {
    let number = *solver.best_calls(view, cancel).first()?;
    let reason = reason(solver, view, number, cancel)?;
    Some(Hint {
        mv: number.into(),
        reason,
    })
}

fn reason(
    solver: &mut BingoPlayer,
    view: &View,
    number: Number,
    cancel: &Cancel,
) -> Option<Reason> {
    let caller = view.to_move();
    let left =
        CardChances::of(view.card(caller)?, view.called.with(number), view.lines).calls_to_win();
    let nearer = (left < calls_to_win(view, caller)?).then_some(Reason::Nearer(left));
    let Some(game) = Bingo::seen_in(view) else {
        return Some(match left {
            0 => Reason::FinishesCard,
            _ => nearer.unwrap_or(Reason::MostPromising),
        });
    };
    let solved = reason_in_solved_game(&game, number, |game| solver.perfect_outcome(game, cancel))?;
    let [own, theirs] =
        [caller, caller.other()].map(|seat| chances_of(&game, seat).winning_calls());
    let avoids = theirs.minus(own).iter().next().map(Reason::Avoids);
    Some(match solved {
        _ if after(&game, number)?.outcome() == Some(Outcome::Draw) => Reason::FinishesBothCards,
        Reason::HoldsDraw => avoids.or(nearer).unwrap_or(solved),
        _ => solved,
    })
}
