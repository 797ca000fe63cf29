//! What the searches of a review have found, and the graph that follows from it.
//!
//! A position is worth the better of two things: the game's own move, valued by what came of it, and
//! the best other move that a search has found. So values are carried from the last move to the
//! first, and the graph can only fall for the side that moves.

use super::judge::{MUCH_LONGER, SUSPICIOUS_COST};
use crate::coach::Assessment;
use crate::games::{AnyMove, Outcome, Seat};

/// A move is tested in place of a refuted one until this many have been.
const MAX_TESTED: usize = 3;

/// One search, of the position after so many moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Search {
    /// A short search of every move.
    Glance(usize),
    /// A longer search of the moves that were neither played nor tested.
    Others(usize),
    /// A deep search of every move.
    Deep(usize),
    /// A deep search of the position after the best of those others.
    Test(usize),
}

#[derive(Clone, Default)]
struct Position {
    /// The best of the moves that have not been tested.
    candidate: Option<Assessment>,
    /// Whether `candidate` is only a glance's, or is still to be found.
    needs_search: bool,
    /// The last tested move loses much sooner than it seemed to. [`Search::Others`] cannot rank lost
    /// moves, since the first win that it finds against each is seldom the quickest.
    needs_tougher_defence: bool,
    /// The moves that have had a deep search of their own.
    tested: Vec<Assessment>,
    /// The result of a deep search here.
    deep: Option<Assessment>,
    /// The last tested move was proved to lose when it was the best, so all untested moves lose.
    untested_moves_lose: bool,
    /// A search of every move has proved the position lost.
    is_lost: bool,
}

pub(super) struct Knowledge<'a> {
    moves: &'a [AnyMove],
    positions: Vec<Position>,
}

impl<'a> Knowledge<'a> {
    pub(super) fn new(moves: &'a [AnyMove]) -> Self {
        Self {
            moves,
            positions: vec![Position::default(); moves.len() + 1],
        }
    }

    /// The moves that [`Search::Others`] leaves out.
    pub(super) fn known_moves(&self, at: usize) -> Vec<AnyMove> {
        let tested = self.positions[at].tested.iter().map(|it| it.line[0]);
        tested.chain(self.moves.get(at).copied()).collect()
    }

    /// The move for [`Search::Test`].
    pub(super) fn candidate(&self, at: usize) -> Option<AnyMove> {
        self.positions[at].candidate.as_ref()?.line.first().copied()
    }

    pub(super) fn deep(&self, at: usize) -> Option<&Assessment> {
        self.positions[at].deep.as_ref()
    }

    pub(super) fn is_tested(&self, at: usize, assessment: &Assessment) -> bool {
        self.positions[at].tested.contains(assessment)
    }

    /// The search that would make `value`, the present value of a position, more certain.
    pub(super) fn next_search(&self, at: usize, value: &Assessment) -> Option<Search> {
        let position = &self.positions[at];
        let is_other_move = self
            .candidate(at)
            .is_some_and(|mv| Some(&mv) != self.moves.get(at));
        match &position.candidate {
            None if position.needs_search => Some(Search::Others(at)),
            None => (position.needs_tougher_defence && position.deep.is_none())
                .then_some(Search::Deep(at)),
            Some(candidate) if candidate != value || at == self.moves.len() => None,
            Some(candidate) if position.needs_search && candidate.forced.is_none() => {
                Some(Search::Others(at))
            }
            Some(_) => is_other_move.then_some(Search::Test(at)),
        }
    }

    /// Whether a position waits for another move to be found, since its last was refuted.
    pub(super) fn lacks_candidate(&self, at: usize) -> bool {
        self.positions[at].needs_search && self.positions[at].candidate.is_none()
    }

    /// Takes the result of a search. There is none where no move was left to search.
    pub(super) fn learn(&mut self, search: Search, result: Option<Assessment>) {
        match (search, result) {
            (Search::Others(at), other) => {
                (
                    self.positions[at].candidate,
                    self.positions[at].needs_search,
                ) = (other, false)
            }
            (Search::Glance(at), Some(best)) => {
                self.positions[at].needs_search = true;
                self.offer(at, best.clone());
                self.follow_proof(at, &best);
            }
            (Search::Deep(at), Some(best)) => {
                self.follow_proof(at, &best);
                // Where the line leaves the game, it shows a move that the side to move there had.
                let shared = self.shared_moves(at, &best);
                if shared < best.line.len() && at + shared < self.moves.len() || shared == 0 {
                    self.positions[at + shared].needs_search = false;
                    self.offer(at + shared, best.after(shared));
                }
                self.positions[at].deep = Some(best);
            }
            (Search::Test(at), Some(tested)) => {
                let (position, mover) = (&mut self.positions[at], Seat::after(at));
                let hoped = position.candidate.take();
                position.untested_moves_lose =
                    (hoped.as_ref()).is_some_and(|it| it.win_for(mover.other()).is_some());
                let lasts = |it: &Assessment| it.win_for(mover.other()).unwrap_or(usize::MAX);
                position.needs_tougher_defence = (hoped.as_ref())
                    .is_some_and(|it| lasts(it).saturating_sub(lasts(&tested)) > MUCH_LONGER);
                let hoped = hoped.map_or(0.0, |it| it.chance_of(mover));
                let is_refuted = hoped - tested.chance_of(mover) >= 2.0 * SUSPICIOUS_COST;
                position.tested.push(tested);
                position.needs_search = is_refuted && position.tested.len() < MAX_TESTED;
            }
            (_, None) => {}
        }
    }

    /// How many moves of a line from position `at` were really played.
    fn shared_moves(&self, at: usize, best: &Assessment) -> usize {
        best.line
            .iter()
            .zip(&self.moves[at..])
            .take_while(|(one, other)| one == other)
            .count()
    }

    /// A proof holds for as long as the game follows its line.
    fn follow_proof(&mut self, at: usize, best: &Assessment) {
        let Some(Outcome::Win(winner)) = best.forced else {
            return;
        };
        for played in 0..=self
            .shared_moves(at, best)
            .min(best.line.len().saturating_sub(1))
        {
            self.positions[at + played].is_lost |= Seat::after(at + played) != winner;
            self.offer(at + played, best.after(played));
        }
    }

    /// Makes `best` the candidate of a position, unless more is known there already.
    fn offer(&mut self, at: usize, best: Assessment) {
        let position = &mut self.positions[at];
        let is_known = |known: &Assessment| {
            known.line.first() == best.line.first()
                && (known.forced.is_some() || best.forced.is_none())
        };
        let is_outdone = |old: &Assessment| {
            old.forced.is_some()
                && (best.forced.is_none()
                    || best.length > old.length && old.line.len() == old.length)
        };
        if !position.tested.iter().any(is_known)
            && !position.candidate.as_ref().is_some_and(is_outdone)
        {
            position
                .tested
                .retain(|tested| tested.line.first() != best.line.first());
            position.candidate = Some(best);
        }
    }

    /// The best assessment of each position, by the number of moves played.
    pub(super) fn values(&self) -> Vec<Assessment> {
        let mut values: Vec<Assessment> = Vec::with_capacity(self.positions.len());
        for (at, position) in self.positions.iter().enumerate().rev() {
            let played = values
                .last()
                .map(|next| next.clone().preceded_by(self.moves[at]));
            values.push(position.value(played, Seat::after(at)));
        }
        values.reverse();
        values
    }
}

impl Position {
    /// `played` is the game's own move, which the last position lacks.
    fn value(&self, played: Option<Assessment>, mover: Seat) -> Assessment {
        let loses = |it: &Assessment| it.win_for(mover.other()).is_some();
        // A search of this position has also seen the played move, and may know a quicker refutation.
        let played = played.filter(|played| {
            self.candidate
                .as_ref()
                .is_none_or(|own| !loses(own) || own.line.first() != played.line.first())
        });
        let all = played.iter().chain(&self.tested).chain(&self.candidate);
        let best = all
            .filter(|it| !self.is_lost || loses(it))
            .max_by(|one, other| one.compare_for(other, mover));
        let mut best = best.cloned().unwrap_or(Assessment::UNKNOWN);
        // Even if each known move loses, another might not.
        if loses(&best) && !self.is_lost && !self.untested_moves_lose && self.candidate.is_none() {
            best.forced = None;
        }
        best
    }
}
