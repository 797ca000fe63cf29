//! Reviews a game of Gomoku. It glances at every position, looks again wherever two neighbours
//! disagree, and searches both the played and the better move deeply before it gives a mark.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;

use super::judge::{Comparison, MISTAKE_COST, SUSPICIOUS_COST};
use super::knowledge::{Knowledge, Search};
use super::{Finding, Review, Scope};
use crate::ai::{Budget, Cancel};
use crate::coach::{Assessment, Coach, after, chance_of, gomoku};
use crate::document::BadMove;
use crate::games::{AnyGame, History, Point, Seat};

/// The nodes for one kind of search. Each round shares out part of what is left of the total,
/// within the bounds for a single search.
struct NodePool {
    left: u64,
    each: RangeInclusive<u64>,
}

const GLANCES: NodePool = NodePool {
    left: 2_000_000,
    each: 8_000..=30_000,
};
const SECOND_LOOKS: NodePool = NodePool {
    left: 8_000_000,
    each: 40_000..=200_000,
};
const CONFIRMATIONS: NodePool = NodePool {
    left: 20_000_000,
    each: 150_000..=1_200_000,
};
/// If the game's course leaves a side less chance than this, no search is needed to agree.
const HOPELESS: f32 = 0.02;
const EFFORT_FACTOR: u64 = 4;
/// Each deeper search may show that the mistake came earlier. That is followed for this many rounds.
const MAX_ROUNDS: usize = 60;

impl NodePool {
    /// The nodes for each of so many `searches`. Half of the pool is kept for later rounds.
    fn take(&mut self, searches: usize) -> u64 {
        let searches = searches.max(1) as u64;
        let each = (self.left / 2 / searches).clamp(*self.each.start(), *self.each.end());
        self.left = self.left.saturating_sub(each * searches);
        each
    }
}

pub(super) struct Reviewer<'a, F> {
    history: &'a History<AnyGame>,
    scope: Scope,
    /// Only its threads and its node limit are used.
    budget: &'a Budget,
    cancel: &'a Cancel,
    report: F,
    knowledge: Knowledge<'a>,
    /// The value of each position, as of the latest round.
    values: Vec<Assessment>,
    /// The seats whose moves are judged strictly. The first round decides this.
    strict_with: Vec<Seat>,
}

impl<'a, F: FnMut(Finding)> Reviewer<'a, F> {
    pub(super) fn new(
        history: &'a History<AnyGame>,
        scope: Scope,
        budget: &'a Budget,
        cancel: &'a Cancel,
        report: F,
    ) -> Self {
        Self {
            history,
            scope,
            budget,
            cancel,
            report,
            knowledge: Knowledge::new(history.moves()),
            values: Vec::new(),
            strict_with: Vec::new(),
        }
    }

    pub(super) fn run(mut self) {
        let (mut glances, mut second_looks, mut confirmations) =
            (GLANCES, SECOND_LOOKS, CONFIRMATIONS);
        self.search(
            (0..=self.history.moves().len())
                .rev()
                .map(Search::Glance)
                .collect(),
            &mut glances,
        );
        self.strict_with = Vec::from_iter(
            Seat::BOTH
                .into_iter()
                .filter(|&seat| self.judges_defence_of(seat)),
        );
        for _ in 0..MAX_ROUNDS {
            let suspects = Vec::from_iter(
                self.judged_moves()
                    .filter(|&index| self.is_suspect(index) && self.mark(index).is_none()),
            );
            (self.report)(Finding::Checking(suspects.len()));
            let searches = BTreeSet::from_iter(
                suspects
                    .into_iter()
                    .flat_map(|index| self.searches_for(index)),
            );
            let (short, deep): (Vec<_>, Vec<_>) = searches
                .into_iter()
                .rev()
                .partition(|search| matches!(search, Search::Others(_)));
            // The short searches come first, since they often clear a move of suspicion.
            match () {
                _ if !short.is_empty() => self.search(short, &mut second_looks),
                _ if !deep.is_empty() && confirmations.left > 0 => {
                    self.search(deep, &mut confirmations)
                }
                _ => break,
            }
            let marks = self
                .judged_moves()
                .filter_map(|index| self.mark(index))
                .collect();
            (self.report)(Finding::BadMoves(marks));
        }
    }

    fn judged_moves(&self) -> std::ops::Range<usize> {
        self.scope.opening..self.history.moves().len()
    }

    /// Compares move `index`, if it leads to a position worth `reached`, with the best that is known.
    fn compare<T>(
        &self,
        index: usize,
        reached: &Assessment,
        judge: impl FnOnce(Comparison) -> T,
    ) -> T {
        let mover = Seat::after(index);
        judge(Comparison {
            mover,
            played: &reached.clone().preceded_by(self.history.moves()[index]),
            better: &self.values[index],
            is_strict: self.strict_with.contains(&mover),
        })
    }

    /// Whether to judge how `seat` defended a lost game. That matters if the opponent has missed
    /// wins, or if the player made no greater mistake.
    fn judges_defence_of(&self, seat: Seat) -> bool {
        let ever = |seat, did: fn(Comparison) -> bool| {
            self.judged_moves().any(|index| {
                Seat::after(index) == seat && self.compare(index, &self.values[index + 1], did)
            })
        };
        ever(seat.other(), |it| it.misses_short_win())
            || !ever(seat, |it| it.cost() >= MISTAKE_COST)
    }

    /// Whether the positions before and after a move disagree, or the move may be bad in another way.
    fn is_suspect(&self, index: usize) -> bool {
        // If the played move is proved to lose, the proof is carried back once the others lose too.
        let ends_proof = |it: Comparison| {
            it.played.win_for(it.mover.other()).is_some() && it.better.forced.is_none()
        };
        let disagrees = |it: Comparison| {
            it.cost().abs() >= SUSPICIOUS_COST || it.is_suspicious() || ends_proof(it)
        };
        self.knowledge.lacks_candidate(index)
            || self.compare(index, &self.values[index + 1], disagrees)
    }

    /// The searches that a suspect move needs next.
    fn searches_for(&self, index: usize) -> Vec<Search> {
        let next = |at: usize| self.knowledge.next_search(at, &self.values[at]);
        let second_look = |at: usize| next(at).filter(|search| matches!(search, Search::Others(_)));
        let mut searches = Vec::from_iter([index, index + 1].into_iter().filter_map(second_look));
        let is_serious =
            |it: Comparison| it.bad_move(index).is_some() || it.cost().abs() >= MISTAKE_COST;
        if searches.is_empty() && self.compare(index, &self.values[index + 1], is_serious) {
            searches.extend(next(index));
            searches.extend(
                self.knowledge
                    .deep(index + 1)
                    .is_none()
                    .then_some(Search::Deep(index + 1)),
            );
        }
        searches
    }

    /// A move is marked only if the game's course and a deep search of its own both speak against it.
    fn mark(&self, index: usize) -> Option<BadMove> {
        let (reached, deep) = (&self.values[index + 1], self.knowledge.deep(index + 1)?);
        let is_confirmed = self.knowledge.is_tested(index, &self.values[index])
            && (reached.chance_of(Seat::after(index)) < HOPELESS
                || self.compare(index, deep, |it| it.is_suspicious()));
        // The deep search's proof comes with its whole line.
        let reached = if deep.forced.is_some() && deep.forced == reached.forced {
            deep
        } else {
            reached
        };
        self.compare(index, reached, |it| it.bad_move(index))
            .filter(|_| is_confirmed)
    }

    /// Runs one round. Its results are taken in order, so that they do not depend on the threads.
    fn search(&mut self, searches: Vec<Search>, pool: &mut NodePool) {
        let scale = EFFORT_FACTOR.pow(self.scope.effort.min(Review::MAX_EFFORT).into());
        let nodes =
            (pool.take(searches.len()) * scale).min(self.budget.max_nodes.unwrap_or(u64::MAX));
        let (history, knowledge, cancel) = (self.history, &self.knowledge, self.cancel);
        let run = |at: usize| {
            run_search(
                searches[at],
                history,
                knowledge,
                &Budget::nodes(nodes),
                cancel,
            )
        };
        let mut results = vec![None; searches.len()];
        in_parallel(
            searches.len(),
            Budget::threads_for(self.budget.threads),
            run,
            |at, result| {
                if let (Search::Glance(moves), Some(Assessment { chance, .. })) =
                    (searches[at], &result)
                {
                    (self.report)(Finding::Chance {
                        moves,
                        chance: *chance,
                    });
                }
                results[at] = result;
            },
        );
        for (search, result) in searches.into_iter().zip(results) {
            self.knowledge.learn(search, result);
        }
        self.values = self.knowledge.values();
        self.report_graph();
    }

    fn report_graph(&mut self) {
        for (moves, value) in self.values.iter().enumerate() {
            // Every move of a side that is proved lost leaves it lost, even if we lack the line.
            let mover = Seat::after(moves);
            let is_won = moves
                .checked_sub(1)
                .is_some_and(|before| self.values[before].win_for(mover).is_some());
            let chance = if is_won {
                chance_of(mover, 1.0)
            } else {
                value.chance
            };
            (self.report)(Finding::Chance { moves, chance });
        }
    }
}

/// Every search starts with an empty table, so that its result depends on no other.
fn run_search(
    search: Search,
    history: &History<AnyGame>,
    knowledge: &Knowledge,
    budget: &Budget,
    cancel: &Cancel,
) -> Option<Assessment> {
    let coach = &mut Coach::default();
    match search {
        _ if cancel.is_cancelled() => None,
        Search::Glance(at) | Search::Deep(at) => {
            Some(coach.assess(&history.position_after(at), budget, cancel))
        }
        Search::Test(at) => {
            let mv = knowledge.candidate(at)?;
            Some(
                coach
                    .assess(&after(&history.position_after(at), mv)?, budget, cancel)
                    .preceded_by(mv),
            )
        }
        Search::Others(at) => {
            let position = history.position_after(at);
            let (game, known) = (position.as_gomoku()?, knowledge.known_moves(at));
            let excluded = Vec::from_iter(known.into_iter().flat_map(Point::try_from));
            Some(gomoku::assess(
                game,
                &coach.gomoku.best_except(game, &excluded, budget, cancel)?,
            ))
        }
    }
}

/// Runs `work` for each index up to `count`, and passes each index and result to `take`.
fn in_parallel<T: Send>(
    count: usize,
    threads: usize,
    work: impl Fn(usize) -> T + Sync,
    mut take: impl FnMut(usize, T),
) {
    let (next, work, (sender, results)) = (&AtomicUsize::new(0), &work, mpsc::channel());
    std::thread::scope(|scope| {
        for sender in std::iter::repeat_n(sender, threads.min(count)) {
            scope.spawn(move || {
                let indexes = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
                for at in indexes.take_while(|&at| at < count) {
                    // Sending cannot fail, because the receiver outlives the threads.
                    let _ = sender.send((at, work(at)));
                }
            });
        }
        results
            .into_iter()
            .for_each(|(at, result)| take(at, result));
    });
}
