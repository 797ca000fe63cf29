//! Bingo's opponents.

mod greedy;
mod prospects;
mod solver;
#[cfg(test)]
mod tests;

pub(super) use greedy::greedy_call;
pub(crate) use prospects::CardChances;
use rand::RngExt;
use rand::seq::IndexedRandom;
use solver::Solution;

use super::attention::{NoticeChances, all_best};
use super::{Cancel, Random};
use crate::games::bingo::{Bingo, Number, NumberSet, View};
use crate::games::{Game, Outcome, Seat};
use crate::referee::Difficulty;

/// The computer's Bingo player. It solves a deal when it first needs to, and keeps the solution.
#[derive(Default)]
pub(crate) struct BingoPlayer {
    solution: Option<Solution>,
}

impl BingoPlayer {
    /// The call of an opponent at `level`, or `None` if the game is over.
    pub(super) fn choose(
        &mut self,
        view: &View,
        level: Difficulty,
        cancel: &Cancel,
        random: &mut Random,
    ) -> Option<Number> {
        let attention = NoticeChances::of(level);
        let calls = if random.random_bool(attention.foresight) {
            self.best_calls(view, cancel)
        } else {
            imperfect_best_calls(view, attention, random)?
        };
        calls.choose(random).copied()
    }

    /// The expert's calls, all equally good.
    pub(crate) fn best_calls(&mut self, view: &View, cancel: &Cancel) -> Vec<Number> {
        let solved = Bingo::seen_in(view).and_then(|game| self.perfect_calls(&game, cancel));
        let promising = || {
            let call_weights = visible_chances(view, view.to_move())?.call_weights();
            Some(all_best(view.legal_moves(), |number| {
                call_weights[number.index()]
            }))
        };
        solved.or_else(promising).unwrap_or_default()
    }

    /// How the game ends if both sides see both cards and play perfectly. `None` if cancelled.
    pub(crate) fn perfect_outcome(&mut self, game: &Bingo, cancel: &Cancel) -> Option<Outcome> {
        game.outcome()
            .or_else(|| Some(self.solve(game, cancel)?.outcome(game.called())))
    }

    /// The best calls for a player who sees both cards, even hidden ones. `None` if cancelled.
    pub(crate) fn perfect_calls(&mut self, game: &Bingo, cancel: &Cancel) -> Option<Vec<Number>> {
        let solution = self.solve(game, cancel)?;
        let caller = game.to_move();
        let worth = |called: NumberSet| match solution.outcome(called) {
            Outcome::Win(winner) if winner == caller => 1,
            Outcome::Win(_) => -1,
            Outcome::Draw => 0,
        };
        let [own, theirs] = [caller, caller.other()].map(|seat| chances_of(game, seat));
        let (own_finishes, their_finishes) = (own.winning_calls(), theirs.winning_calls());
        let call_weights = own.call_weights();
        Some(all_best(game.legal_moves(), |&number| {
            let called = game.called().with(number);
            let ends_game = own_finishes.contains(number) || their_finishes.contains(number);
            let replies = NumberSet::ALL.minus(called).iter().filter(|_| !ends_game);
            let traps = replies
                .filter(|&reply| worth(called.with(reply)) > worth(called))
                .count();
            // A win is taken at once. A draw or a loss is delayed, since the opponent may still go
            // wrong.
            let timely = ends_game == (worth(called) > 0);
            (worth(called), timely, traps, call_weights[number.index()])
        }))
    }

    fn solve(&mut self, game: &Bingo, cancel: &Cancel) -> Option<&Solution> {
        self.solution.take_if(|solution| !solution.covers(game));
        if self.solution.is_none() {
            self.solution = Solution::of(game, cancel);
        }
        self.solution.as_ref()
    }
}

/// How near the card of `seat` is to winning.
pub(crate) fn chances_of(game: &Bingo, seat: Seat) -> CardChances {
    CardChances::of(game.card(seat), game.called(), game.setup().lines())
}

/// How near the card of `seat` is to winning, or `None` if it is face down.
pub(crate) fn visible_chances(view: &View, seat: Seat) -> Option<CardChances> {
    Some(CardChances::of(view.card(seat)?, view.called, view.lines))
}

/// The calls that look best to a player who overlooks things.
fn imperfect_best_calls(
    view: &View,
    attention: NoticeChances,
    random: &mut Random,
) -> Option<Vec<Number>> {
    let caller = view.to_move();
    let mut finishes = |seat, chance| match view.card(seat) {
        Some(card) if random.random_bool(chance) => {
            CardChances::of(card, view.called, view.lines).winning_calls()
        }
        _ => NumberSet::default(),
    };
    let wins = finishes(caller, attention.win);
    let dangers = finishes(caller.other(), attention.danger);
    let is_noticed =
        |line: &NumberSet| line.minus(view.called).is_empty() || random.random_bool(attention.line);
    let lines = view.card(caller)?.lines().iter().copied();
    let lines: Vec<_> = lines.filter(is_noticed).collect();
    let call_weights = CardChances::from_lines(&lines, view.called, view.lines).call_weights();
    Some(all_best(view.legal_moves(), |&number| {
        (
            wins.contains(number),
            !dangers.contains(number),
            call_weights[number.index()],
        )
    }))
}
