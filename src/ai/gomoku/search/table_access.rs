//! What a node reads from the transposition table, and what it writes there.

use super::Searcher;
use super::node::Node;
use super::table::{Bound, Entry};
use super::tuning::{Depth, PLY};
use crate::ai::gomoku::board::Cell;
use crate::ai::gomoku::net::Estimate;
use crate::ai::gomoku::score::{self, DRAW, MAX_ESTIMATE, Score, is_loss, is_proof, is_win};
use crate::ai::gomoku::vcf::VcfSearch;

/// A proof holds at any depth; storing it deeper also keeps it in the table for longer.
const PROOF_DEPTH_BONUS: Depth = 6 * PLY;
/// A marker in place of the estimate, for a position that was won by fours before it was evaluated.
const WON_BY_FOURS: Score = MAX_ESTIMATE + 1;

impl Entry {
    /// Whether the true score is at least `score`, by this entry.
    pub(super) fn bound_reaches(self, score: Score) -> bool {
        matches!(self.bound, Bound::Lower | Bound::Exact) && self.score >= score
    }

    fn stays_within(self, score: Score) -> bool {
        matches!(self.bound, Bound::Upper | Bound::Exact) && self.score <= score
    }

    pub(super) fn allows_cutoff(self, node: Node) -> bool {
        let deep_enough = self.depth >= node.depth;
        self.bound_reaches(node.beta) && (deep_enough || is_win(self.score))
            || self.stays_within(node.alpha) && (deep_enough || is_loss(self.score))
    }

    /// The stored score if it shows `estimate` to be wrong, and else the estimate.
    pub(super) fn refine_estimate(self, estimate: Score) -> Score {
        let corrects = self.bound_reaches(estimate) || self.stays_within(estimate);
        if corrects { self.score } else { estimate }
    }

    pub(super) fn is_won_by_fours(self) -> bool {
        self.estimate == WON_BY_FOURS
    }
}

impl Searcher<'_> {
    pub(super) fn probe(&self) -> Option<Entry> {
        let entry = self.table.probe(self.board.hash())?;
        Some(Entry {
            score: score::shifted_by_plies(entry.score, -(self.ply() as i32)),
            ..entry
        })
    }

    fn store_entry(&self, entry: Entry) {
        let score = score::shifted_by_plies(entry.score, self.ply() as i32);
        self.table
            .store(self.board.hash(), Entry { score, ..entry });
    }

    /// Evaluates a new position: it looks for a win by fours, and otherwise runs the network.
    pub(super) fn evaluate_new_position(&mut self) -> Entry {
        let mut vcf = VcfSearch::new(&mut self.board);
        let win = vcf.win_within(self.vcf_plies);
        self.time.count(vcf.nodes);
        let (score, bound, estimate) = match win {
            Some(plies) => {
                let unseen = Estimate {
                    score: WON_BY_FOURS,
                    doubt: 0,
                };
                (score::win_in(self.ply() + plies), Bound::Lower, unseen)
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
        self.store_entry(entry);
        entry
    }

    /// Stores the result of searching `node`. `old` is the entry from before the search.
    pub(super) fn store(&mut self, node: Node, old: Entry, score: Score, best: Option<Cell>) {
        let bound = match best {
            _ if score >= node.beta => Bound::Lower,
            Some(_) => Bound::Exact,
            None => Bound::Upper,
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
        if entry.refine_estimate(estimate) != estimate {
            self.history
                .correct(&self.board, score - estimate, node.depth);
        }
        // Another thread may have searched this node deeper in the meantime.
        let is_outdone = |now: Entry| now != old && now.depth > entry.depth;
        if is_proof(score) || !self.probe().is_some_and(is_outdone) {
            self.store_entry(entry);
        }
    }
}
