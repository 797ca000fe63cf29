//! Bingo's opponents.

mod greedy;
mod prospects;
mod solver;
#[cfg(test)]
mod tests;

pub(super) use greedy::greedy_call;
pub(crate) use prospects::Prospects;
use rand::RngExt;
use rand::seq::IndexedRandom;
use solver::Solution;

use super::attention::{Attention, all_best};
use super::{Cancel, Random};
use crate::games::bingo::{Bingo, Number, NumberSet};
use crate::games::{Game, Outcome, Seat};
use crate::referee::Difficulty;

/// Cheap to make. It solves a deal when it first needs to, and keeps the latest solution.
#[derive(Default)]
pub(crate) struct Caller {
    solution: Option<Solution>,
}

impl Caller {
    /// The call of an opponent at `level`, or `None` if the game is over.
    pub(super) fn choose(
        &mut self,
        game: &Bingo,
        level: Difficulty,
        cancel: &Cancel,
        random: &mut Random,
    ) -> Option<Number> {
        let attention = Attention::of(level);
        let calls = if random.random_bool(attention.foresight) {
            self.best_calls(game, cancel)
        } else {
            noticed_calls(game, attention, random)
        };
        calls.choose(random).copied()
    }

    /// The expert's calls, all equally good, from what the caller may see.
    pub(crate) fn best_calls(&mut self, game: &Bingo, cancel: &Cancel) -> Vec<Number> {
        let solved = (!game.setup().hidden()).then(|| self.perfect_calls(game, cancel));
        solved.flatten().unwrap_or_else(|| {
            let promise = prospects(game, game.to_move()).promise();
            all_best(game.legal_moves(), |number| promise[number.index()])
        })
    }

    /// How the game ends if both sides see both cards and play perfectly. `None` if cancelled.
    pub(crate) fn perfect_outcome(&mut self, game: &Bingo, cancel: &Cancel) -> Option<Outcome> {
        game.outcome()
            .or_else(|| Some(self.solve(game, cancel)?.outcome(game.called())))
    }

    /// The best calls for one who sees both cards, even hidden ones. `None` if cancelled.
    pub(crate) fn perfect_calls(&mut self, game: &Bingo, cancel: &Cancel) -> Option<Vec<Number>> {
        let solution = self.solve(game, cancel)?;
        let caller = game.to_move();
        let worth = |called: NumberSet| match solution.outcome(called) {
            Outcome::Win(winner) if winner == caller => 1,
            Outcome::Win(_) => -1,
            Outcome::Draw => 0,
        };
        let [own, theirs] = [caller, caller.other()].map(|seat| prospects(game, seat));
        let (own_finishes, their_finishes) = (own.finishing_calls(), theirs.finishing_calls());
        let promise = own.promise();
        Some(all_best(game.legal_moves(), |&number| {
            let called = game.called().with(number);
            let ends_game = own_finishes.contains(number) || their_finishes.contains(number);
            let replies = NumberSet::ALL.minus(called).iter().filter(|_| !ends_game);
            let traps = replies
                .filter(|&reply| worth(called.with(reply)) > worth(called))
                .count();
            // A win is taken at once; anything less is put off, for the opponent may yet err.
            let timely = ends_game == (worth(called) > 0);
            (worth(called), timely, traps, promise[number.index()])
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
pub(crate) fn prospects(game: &Bingo, seat: Seat) -> Prospects {
    Prospects::of(game.card(seat), game.called(), game.setup().lines())
}

/// The calls that look best to a player who overlooks things.
fn noticed_calls(game: &Bingo, attention: Attention, random: &mut Random) -> Vec<Number> {
    let caller = game.to_move();
    let mut finishes = |seat, chance| match random.random_bool(chance) {
        true => prospects(game, seat).finishing_calls(),
        false => NumberSet::default(),
    };
    let wins = finishes(caller, attention.win);
    let dangers = match game.setup().hidden() {
        true => NumberSet::default(),
        false => finishes(caller.other(), attention.danger),
    };
    let is_noticed = |line: &NumberSet| {
        line.minus(game.called()).is_empty() || random.random_bool(attention.line)
    };
    let lines: Vec<_> = game
        .card(caller)
        .lines()
        .iter()
        .copied()
        .filter(is_noticed)
        .collect();
    let promise = Prospects::among(&lines, game.called(), game.setup().lines()).promise();
    all_best(game.legal_moves(), |&number| {
        (
            wins.contains(number),
            !dangers.contains(number),
            promise[number.index()],
        )
    })
}
