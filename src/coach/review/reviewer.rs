//! Reviews a game in three stages: a quick search of every position, a longer one around each
//! suspicious move, and a deep one of the played and the better move before any mark is given.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;

use super::judge::{Comparison, MISTAKE_COST, SUSPICIOUS_COST};
use super::{Finding, Review, Scope};
use crate::ai::{Budget, Cancel};
use crate::coach::{Assessment, Coach, after};
use crate::document::BadMove;
use crate::games::{AnyGame, AnyMove, Game, History, Outcome, Seat};

/// The nodes for one stage. The total is shared evenly, within the bounds for a single search.
struct StageBudget {
    total: u64,
    each: RangeInclusive<u64>,
}

const FIRST_PASS: StageBudget = StageBudget {
    total: 1_000_000,
    each: 8_000..=30_000,
};
const SECOND_PASS: StageBudget = StageBudget {
    total: 3_000_000,
    each: 40_000..=150_000,
};
const CONFIRMATION: StageBudget = StageBudget {
    total: 12_000_000,
    each: 150_000..=1_000_000,
};
const NODES_TO_JUDGE_A_RETRY: u64 = 200_000;
const EFFORT_FACTOR: u64 = 4;
/// A deeper search may show that the mistake came earlier. That is followed for this many rounds.
const MAX_ROUNDS: usize = 4;

struct Reviewer<'a, F> {
    history: &'a History<AnyGame>,
    opening: usize,
    /// Every node budget is multiplied by this.
    scale: u64,
    max_nodes: u64,
    threads: usize,
    cancel: &'a Cancel,
    report: F,
    /// The best assessment so far of each position, by the number of moves played.
    known: Vec<Assessment>,
    /// The seats whose moves are judged strictly. The first stage decides this.
    strict_with: Vec<Seat>,
}

impl Coach {
    /// Reviews a game, and reports findings as they come. From `budget` it uses only the threads,
    /// which do not change the result, and the node limit for each search.
    pub(crate) fn review(
        &mut self,
        history: &History<AnyGame>,
        Scope { effort, opening }: Scope,
        budget: &Budget,
        cancel: &Cancel,
        report: impl FnMut(Finding),
    ) {
        let mut reviewer = Reviewer {
            history,
            opening,
            scale: EFFORT_FACTOR.pow(effort.min(Review::MAX_EFFORT).into()),
            max_nodes: budget.max_nodes.unwrap_or(u64::MAX),
            threads: Budget::threads_for(budget.threads),
            cancel,
            report,
            known: vec![Assessment::UNKNOWN; history.moves().len() + 1],
            strict_with: Vec::new(),
        };
        match history.position() {
            AnyGame::Gomoku(_) => reviewer.search(),
            AnyGame::Bingo(_) | AnyGame::TicTacToe(_) => reviewer.solve(self),
        }
        reviewer.report(Finding::Finished);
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

impl<F: FnMut(Finding)> Reviewer<'_, F> {
    fn report(&mut self, finding: Finding) {
        if !self.cancel.is_cancelled() {
            (self.report)(finding);
        }
    }

    fn update_assessment(&mut self, moves: usize, assessment: Assessment) {
        self.report(Finding::Chance {
            moves,
            chance: assessment.chance,
        });
        self.known[moves] = assessment;
    }

    fn comparison<'c>(
        &self,
        index: usize,
        played: &'c Assessment,
        better: &'c Assessment,
    ) -> Comparison<'c> {
        let mover = Seat::after(index);
        Comparison {
            mover,
            played,
            better,
            is_strict: self.strict_with.contains(&mover),
        }
    }

    /// Compares move `index` with the best that is known before it.
    fn compare<T>(&self, index: usize, judge: impl FnOnce(Comparison) -> T) -> T {
        let played = &self.known[index + 1]
            .clone()
            .preceded_by(self.history.moves()[index]);
        judge(self.comparison(index, played, &self.known[index]))
    }

    /// Reviews a game of Bingo or Tic-Tac-Toe, in which every position has an exact value.
    fn solve(&mut self, coach: &mut Coach) {
        for moves in 0..self.known.len() {
            let exact = coach.assess(
                &self.history.position_after(moves),
                &Budget::nodes(0),
                self.cancel,
            );
            self.update_assessment(moves, exact);
        }
        let mut bad_moves: Vec<_> = (0..self.history.moves().len())
            .filter_map(|index| self.compare(index, |it| it.bad_move(index)))
            .collect();
        if let AnyGame::Bingo(_) = self.history.position() {
            bad_moves = deciding_calls(bad_moves, self.known.last().and_then(|end| end.forced));
        }
        bad_moves
            .into_iter()
            .for_each(|bad_move| self.report(Finding::BadMove(bad_move)));
    }

    fn search(&mut self) {
        self.assess(Vec::from_iter((0..self.known.len()).rev()), &FIRST_PASS);
        self.strict_with = Seat::BOTH
            .into_iter()
            .filter(|&seat| self.judges_defence_of(seat))
            .collect();
        let mut looked_at = BTreeSet::new();
        for _ in 0..MAX_ROUNDS {
            let around = self
                .suspects()
                .into_iter()
                .flat_map(|index| [index, index + 1]);
            let new: Vec<_> = around.filter(|&moves| looked_at.insert(moves)).collect();
            self.assess(new, &SECOND_PASS);
        }
        let (mut confirmed, mut stage_budget) = (BTreeSet::new(), CONFIRMATION);
        for _ in 0..MAX_ROUNDS {
            let new: Vec<_> = self
                .suspects()
                .into_iter()
                .filter(|&index| confirmed.insert(index))
                .collect();
            self.confirm(&new, &stage_budget);
            stage_budget.total /= 3;
        }
    }

    /// Whether to judge how `seat` defended a lost game. That matters if the opponent has missed
    /// wins, or if the player made no greater mistake.
    fn judges_defence_of(&self, seat: Seat) -> bool {
        let ever = |seat, did: fn(Comparison) -> bool| {
            (self.opening..self.history.moves().len())
                .any(|index| Seat::after(index) == seat && self.compare(index, did))
        };
        ever(seat.other(), |it| it.misses_short_win())
            || !ever(seat, |it| it.cost() >= MISTAKE_COST)
    }

    fn suspects(&mut self) -> Vec<usize> {
        let is_suspect = |&index: &usize| self.compare(index, |it| it.is_suspicious());
        let suspects: Vec<_> = (self.opening..self.history.moves().len())
            .rev()
            .filter(is_suspect)
            .collect();
        self.report(Finding::Checking(suspects.len()));
        suspects
    }

    fn assess(&mut self, moves: Vec<usize>, stage_budget: &StageBudget) {
        let positions: Vec<_> = moves
            .iter()
            .map(|&moves| self.history.position_after(moves))
            .collect();
        let budget = self.budget(stage_budget, positions.len());
        let threads = self.threads;
        let cancel = self.cancel;
        assess_all(&positions, &budget, threads, cancel, |at, assessment| {
            self.update_assessment(moves[at], assessment)
        });
    }

    /// Searches the position after each suspect move, and that after the better move.
    fn confirm(&mut self, suspects: &[usize], stage_budget: &StageBudget) {
        let betters: Vec<_> = suspects
            .iter()
            .map(|&index| self.known[index].line[0])
            .collect();
        let both = |(&index, &better): (&usize, &AnyMove)| {
            let before = self.history.position_after(index);
            [self.history.moves()[index], better]
                .map(|mv| after(&before, mv).unwrap_or(before.clone()))
        };
        let positions: Vec<_> = suspects.iter().zip(&betters).flat_map(both).collect();
        let budget = self.budget(stage_budget, positions.len());
        let threads = self.threads;
        let cancel = self.cancel;
        let (mut found, mut waiting) = (vec![[None, None]; suspects.len()], suspects.len());
        let mut results = Vec::new();
        self.report(Finding::Checking(waiting));
        assess_all(&positions, &budget, threads, cancel, |at, assessment| {
            let (suspect, index) = (at / 2, suspects[at / 2]);
            found[suspect][at % 2] = Some(assessment);
            if let [Some(reached), Some(better)] = &found[suspect] {
                let played = reached.clone().preceded_by(self.history.moves()[index]);
                let better = better.clone().preceded_by(betters[suspect]);
                let bad_move = self.comparison(index, &played, &better).bad_move(index);
                bad_move
                    .into_iter()
                    .for_each(|bad_move| self.report(Finding::BadMove(bad_move)));
                waiting -= 1;
                self.report(Finding::Checking(waiting));
                results.push((index, reached.clone(), [played, better]));
            }
        });
        // Sort them so that the result does not depend on threads, as neighbouring moves share a
        // position.
        results.sort_by_key(|&(index, ..)| std::cmp::Reverse(index));
        for (index, reached, [played, better]) in results {
            let mover = Seat::after(index);
            let is_worse =
                better.chance_of(mover) + SUSPICIOUS_COST < self.known[index].chance_of(mover);
            let best = if better.chance_of(mover) >= played.chance_of(mover) {
                better
            } else {
                played
            };
            self.update_assessment(index + 1, reached);
            // Even if both moves lose, another might not, so the position is not proved lost.
            let forced = best
                .forced
                .filter(|&outcome| outcome == Outcome::Win(mover) || !is_worse);
            self.update_assessment(index, Assessment { forced, ..best });
        }
    }

    fn budget(&self, stage_budget: &StageBudget, searches: usize) -> Budget {
        let each = (stage_budget.total / searches.max(1) as u64)
            .clamp(*stage_budget.each.start(), *stage_budget.each.end());
        Budget::nodes(self.max_nodes.min(each * self.scale))
    }
}

/// Assesses the positions on several threads, and passes each index and result to `take`.
fn assess_all(
    positions: &[AnyGame],
    budget: &Budget,
    threads: usize,
    cancel: &Cancel,
    mut take: impl FnMut(usize, Assessment),
) {
    let (next, (sender, results)) = (&AtomicUsize::new(0), mpsc::channel());
    std::thread::scope(|scope| {
        for sender in std::iter::repeat_n(sender, threads.min(positions.len())) {
            scope.spawn(move || {
                let places = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
                for at in places.take_while(|&at| at < positions.len() && !cancel.is_cancelled()) {
                    // Sending cannot fail, because the receiver outlives the threads.
                    let _ =
                        sender.send((at, Coach::default().assess(&positions[at], budget, cancel)));
                }
            });
        }
        results
            .into_iter()
            .for_each(|(at, assessment)| take(at, assessment));
    });
}

/// Keeps only the Bingo calls that decided the game. The perfect result changes hands so often that
/// nobody can follow it. So this keeps the last change, and the one before it if the same side made
/// both.
fn deciding_calls(mut bad_moves: Vec<BadMove>, end: Option<Outcome>) -> Vec<BadMove> {
    let side = bad_moves.last().map(|last| Seat::after(last.index));
    let by_the_other = bad_moves
        .iter()
        .rposition(|bad_move| Some(Seat::after(bad_move.index)) != side);
    bad_moves.drain(..by_the_other.map_or(0, |at| at + 1));
    bad_moves.retain(|bad_move| end != Some(Outcome::Win(Seat::after(bad_move.index))));
    bad_moves
}
