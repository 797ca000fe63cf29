//! What a node reads from the transposition table, and what it writes there.

use super::Searcher;
use super::node::Node;
use super::table::{Bound, Entry};
use super::tuning::{Depth, PLY};
use crate::ai::gomoku::board::Cell;
use crate::ai::gomoku::net::Estimate;
use crate::ai::gomoku::score::{self, DRAW, MAX_ESTIMATE, Score, is_loss, is_proof, is_win};
use crate::ai::gomoku::vcf::Vcf;

/// A proof holds at any depth; storing it deeper also keeps it in the table for longer.
const PROOF_DEPTH_BONUS: Depth = 6 * PLY;
/// Stands for the estimate of a position that the network never had to see.
const WON_BY_FOURS: Score = MAX_ESTIMATE + 1;

impl Entry {
    /// Whether the true score is at least `score`, by this entry.
    pub(super) fn reaches(self, score: Score) -> bool {
        matches!(self.bound, Bound::AtLeast | Bound::Exact) && self.score >= score
    }

    fn stays_within(self, score: Score) -> bool {
        matches!(self.bound, Bound::AtMost | Bound::Exact) && self.score <= score
    }

    pub(super) fn settles(self, node: Node) -> bool {
        let deep_enough = self.depth >= node.depth;
        self.reaches(node.beta) && (deep_enough || is_win(self.score))
            || self.stays_within(node.alpha) && (deep_enough || is_loss(self.score))
    }

    /// The stored score if it shows `estimate` to be wrong, and else the estimate.
    pub(super) fn improve_on(self, estimate: Score) -> Score {
        let corrects = self.reaches(estimate) || self.stays_within(estimate);
        if corrects { self.score } else { estimate }
    }

    pub(super) fn is_won_by_fours(self) -> bool {
        self.estimate == WON_BY_FOURS
    }
}

impl Searcher<'_> {
    pub(super) fn recall(&self) -> Option<Entry> {
        let entry = self.table.probe(self.board.hash())?;
        Some(Entry {
            score: score::moved_on(entry.score, -(self.ply() as i32)),
            ..entry
        })
    }

    fn store(&self, entry: Entry) {
        let score = score::moved_on(entry.score, self.ply() as i32);
        self.table
            .store(self.board.hash(), Entry { score, ..entry });
    }

    /// Looks for a win by fours, and failing that asks the network.
    pub(super) fn first_visit(&mut self) -> Entry {
        let mut vcf = Vcf::new(&mut self.board);
        let win = vcf.win_within(self.vcf_plies);
        self.watch.count(vcf.nodes);
        let (score, bound, estimate) = match win {
            Some(plies) => {
                let unseen = Estimate {
                    score: WON_BY_FOURS,
                    doubt: 0,
                };
                (score::win_in(self.ply() + plies), Bound::AtLeast, unseen)
            }
            None => (DRAW, Bound::None, self.evaluator.estimate(&self.board)),
        };
        let entry = Entry {
            score,
            bound,
            depth: 0,
            best: None,
            estimate: estimate.score,
            doubt: estimate.doubt,
            was_principal: false,
        };
        self.store(entry);
        entry
    }

    /// Keeps the result of searching `node`, which was known as `old` before.
    pub(super) fn remember(&mut self, node: Node, old: Entry, score: Score, best: Option<Cell>) {
        let bound = match best {
            _ if score >= node.beta => Bound::AtLeast,
            Some(_) => Bound::Exact,
            None => Bound::AtMost,
        };
        let entry = Entry {
            score,
            bound,
            depth: node.depth + Depth::from(is_proof(score)) * PROOF_DEPTH_BONUS,
            best: best.or(old.best),
            was_principal: old.was_principal || node.is_principal(),
            ..old
        };
        let estimate = self.stack[self.ply()].estimate;
        if entry.improve_on(estimate) != estimate {
            self.history
                .correct(&self.board, score - old.estimate, node.depth);
        }
        // Another thread may have searched this node deeper in the meantime.
        let is_outdone = |now: Entry| now != old && now.depth > entry.depth;
        if is_proof(score) || !self.recall().is_some_and(is_outdone) {
            self.store(entry);
        }
    }
}
