//! The work of a review: a glance at every position, a second look around each suspect move, and a
//! deep search of both the played and the better move before any is marked.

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

/// What a stage may search: so much in all, shared evenly within the bounds for one search.
struct Allowance {
    total: u64,
    each: RangeInclusive<u64>,
}

const GLANCE: Allowance = Allowance {
    total: 1_000_000,
    each: 8_000..=30_000,
};
const SECOND_LOOK: Allowance = Allowance {
    total: 3_000_000,
    each: 40_000..=150_000,
};
const CONFIRMATION: Allowance = Allowance {
    total: 12_000_000,
    each: 150_000..=1_000_000,
};
const NODES_TO_JUDGE_A_RETRY: u64 = 200_000;
const EFFORT_FACTOR: u64 = 4;
/// A search that sees further moves a mistake back. It is followed for so many rounds.
const MOST_ROUNDS: usize = 4;

struct Reviewer<'a, F> {
    history: &'a History<AnyGame>,
    opening: usize,
    /// Multiplies every allowance.
    scale: u64,
    most_nodes: u64,
    threads: usize,
    cancel: &'a Cancel,
    report: F,
    /// By the number of moves played.
    known: Vec<Assessment>,
    /// Settled by the first glance.
    strict_with: Vec<Seat>,
}

impl Coach {
    /// Reports its findings as they come. Of `budget` it heeds the threads, which change only their
    /// order, and the nodes, which no single search exceeds.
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
            scale: EFFORT_FACTOR.pow(effort.min(Review::GREATEST_EFFORT).into()),
            most_nodes: budget.max_nodes.unwrap_or(u64::MAX),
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
        reviewer.tell(Finding::Finished);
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
    fn tell(&mut self, finding: Finding) {
        if !self.cancel.is_cancelled() {
            (self.report)(finding);
        }
    }

    fn learn(&mut self, moves: usize, assessment: Assessment) {
        self.tell(Finding::Chance {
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

    /// For the games whose every position has an exact value.
    fn solve(&mut self, coach: &mut Coach) {
        for moves in 0..self.known.len() {
            let exact = coach.assess(
                &self.history.position_after(moves),
                &Budget::nodes(0),
                self.cancel,
            );
            self.learn(moves, exact);
        }
        let mut bad_moves: Vec<_> = (0..self.history.moves().len())
            .filter_map(|index| self.compare(index, |it| it.bad_move(index)))
            .collect();
        if let AnyGame::Bingo(_) = self.history.position() {
            bad_moves = deciding_calls(bad_moves, self.known.last().and_then(|end| end.forced));
        }
        bad_moves
            .into_iter()
            .for_each(|bad_move| self.tell(Finding::BadMove(bad_move)));
    }

    fn search(&mut self) {
        self.assess(Vec::from_iter((0..self.known.len()).rev()), &GLANCE);
        self.strict_with = Seat::BOTH
            .into_iter()
            .filter(|&seat| self.should_have_resisted(seat))
            .collect();
        let mut looked_at = BTreeSet::new();
        for _ in 0..MOST_ROUNDS {
            let around = self
                .suspects()
                .into_iter()
                .flat_map(|index| [index, index + 1]);
            let new: Vec<_> = around.filter(|&moves| looked_at.insert(moves)).collect();
            self.assess(new, &SECOND_LOOK);
        }
        let (mut confirmed, mut allowance) = (BTreeSet::new(), CONFIRMATION);
        for _ in 0..MOST_ROUNDS {
            let new: Vec<_> = self
                .suspects()
                .into_iter()
                .filter(|&index| confirmed.insert(index))
                .collect();
            self.confirm(&new, &allowance);
            allowance.total /= 3;
        }
    }

    /// How long a lost game is defended matters against an opponent who lets wins slip, and to a
    /// player who has no greater mistake to learn from.
    fn should_have_resisted(&self, seat: Seat) -> bool {
        let ever = |seat, did: fn(Comparison) -> bool| {
            (self.opening..self.history.moves().len())
                .any(|index| Seat::after(index) == seat && self.compare(index, did))
        };
        ever(seat.other(), |it| it.lets_a_short_win_slip())
            || !ever(seat, |it| it.cost() >= MISTAKE_COST)
    }

    fn suspects(&mut self) -> Vec<usize> {
        let is_suspect = |&index: &usize| self.compare(index, |it| it.is_suspicious());
        let suspects: Vec<_> = (self.opening..self.history.moves().len())
            .rev()
            .filter(is_suspect)
            .collect();
        self.tell(Finding::Checking(suspects.len()));
        suspects
    }

    fn assess(&mut self, moves: Vec<usize>, allowance: &Allowance) {
        let positions: Vec<_> = moves
            .iter()
            .map(|&moves| self.history.position_after(moves))
            .collect();
        let (budget, threads, cancel) = (
            self.budget(allowance, positions.len()),
            self.threads,
            self.cancel,
        );
        assess_all(&positions, &budget, threads, cancel, |at, assessment| {
            self.learn(moves[at], assessment)
        });
    }

    /// Searches the position after each suspect move, and that after the better move.
    fn confirm(&mut self, suspects: &[usize], allowance: &Allowance) {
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
        let (budget, threads, cancel) = (
            self.budget(allowance, positions.len()),
            self.threads,
            self.cancel,
        );
        let (mut found, mut waiting) = (vec![[None, None]; suspects.len()], suspects.len());
        let mut results = Vec::new();
        self.tell(Finding::Checking(waiting));
        assess_all(&positions, &budget, threads, cancel, |at, assessment| {
            let (suspect, index) = (at / 2, suspects[at / 2]);
            found[suspect][at % 2] = Some(assessment);
            if let [Some(reached), Some(better)] = &found[suspect] {
                let (played, better) = (
                    reached.clone().preceded_by(self.history.moves()[index]),
                    better.clone().preceded_by(betters[suspect]),
                );
                let bad_move = self.comparison(index, &played, &better).bad_move(index);
                bad_move
                    .into_iter()
                    .for_each(|bad_move| self.tell(Finding::BadMove(bad_move)));
                waiting -= 1;
                self.tell(Finding::Checking(waiting));
                results.push((index, reached.clone(), [played, better]));
            }
        });
        // In a fixed order, since neighbouring suspects share a position.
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
            self.learn(index + 1, reached);
            // Two moves that lose do not prove that all do.
            let forced = best
                .forced
                .filter(|&outcome| outcome == Outcome::Win(mover) || !is_worse);
            self.learn(index, Assessment { forced, ..best });
        }
    }

    fn budget(&self, allowance: &Allowance, searches: usize) -> Budget {
        let each = (allowance.total / searches.max(1) as u64)
            .clamp(*allowance.each.start(), *allowance.each.end());
        Budget::nodes(self.most_nodes.min(each * self.scale))
    }
}

/// Hands each position's place and assessment to `take`, as they come in.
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
                    // The receiver outlives the scope.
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

/// In Bingo the perfect result changes hands at every other call, which no person can follow. The
/// game was decided by the last such change, and by the one before if the same side made it.
fn deciding_calls(mut bad_moves: Vec<BadMove>, end: Option<Outcome>) -> Vec<BadMove> {
    let side = bad_moves.last().map(|last| Seat::after(last.index));
    let by_the_other = bad_moves
        .iter()
        .rposition(|bad_move| Some(Seat::after(bad_move.index)) != side);
    bad_moves.drain(..by_the_other.map_or(0, |at| at + 1));
    bad_moves.retain(|bad_move| end != Some(Outcome::Win(Seat::after(bad_move.index))));
    bad_moves
}
