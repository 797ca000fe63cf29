//! Principal-variation search below the root.
//!
//! A node prunes moves only once it has one that is not proved lost, and a margin never returns a
//! proof. So every win or loss that comes back has had all its defences tried.

use super::fours::Look;
use super::moves::{Candidate, Picker};
use super::table::{Bound, Entry};
use super::tuning::{self, Depth, PLY};
use super::{MAX_PLY, Searcher};
use crate::ai::gomoku::board::{Cell, OPEN_FOUR_PLIES, Urgency};
use crate::ai::gomoku::score::{self, DRAW, INFINITE, Score, is_loss, is_proof, is_win};

/// A proof holds at any depth; storing it deeper also keeps it in the table for longer.
const PROOF_DEPTH_BONUS: Depth = 6 * PLY;
/// Stands for the estimate of a position that the network never had to see.
const WON_BY_FOURS: Score = INFINITE;
/// How many of the moves that failed before a cut-off lose history for it.
const BLAMED_MOVES: usize = 8;

/// What a node is expected to turn out as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// On the best line, with an exact score.
    Principal,
    /// One move reaches beta.
    Cut,
    /// No move passes alpha.
    All,
}

/// The question that a node has to answer.
#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    pub(super) alpha: Score,
    pub(super) beta: Score,
    pub(super) depth: Depth,
    pub(super) kind: Kind,
}

impl Node {
    /// The same question from the other side of the board.
    fn child(self, depth: Depth) -> Self {
        let kind = match self.kind {
            Kind::Principal => Kind::Principal,
            Kind::Cut => Kind::All,
            Kind::All => Kind::Cut,
        };
        Self {
            alpha: -self.beta,
            beta: -self.alpha,
            depth,
            kind,
        }
    }

    /// Asks of the other side only whether a move passes alpha.
    fn scout(self, depth: Depth) -> Self {
        Self {
            alpha: -self.alpha - 1,
            beta: -self.alpha,
            depth,
            kind: Kind::Cut,
        }
    }

    fn is_principal(self) -> bool {
        self.kind == Kind::Principal
    }

    /// Whether `tried` moves are enough, with `next` the likeliest of the rest.
    pub(super) fn has_seen_enough(self, tried: usize, next: Candidate) -> bool {
        tried >= tuning::most_moves(self.depth) || next.surprise > tuning::most_surprise(self.depth)
    }
}

impl Entry {
    /// Whether the true score is at least `score`, by this entry.
    fn reaches(self, score: Score) -> bool {
        matches!(self.bound, Bound::AtLeast | Bound::Exact) && self.score >= score
    }

    fn stays_within(self, score: Score) -> bool {
        matches!(self.bound, Bound::AtMost | Bound::Exact) && self.score <= score
    }

    fn settles(self, node: Node) -> bool {
        let deep_enough = self.depth >= node.depth;
        self.reaches(node.beta) && (deep_enough || is_win(self.score))
            || self.stays_within(node.alpha) && (deep_enough || is_loss(self.score))
    }

    /// The network's estimate, corrected by what an earlier search showed.
    fn best_guess(self) -> Score {
        let corrects = self.reaches(self.estimate) || self.stays_within(self.estimate);
        if corrects { self.score } else { self.estimate }
    }
}

impl Searcher<'_> {
    pub(super) fn search(&mut self, mut node: Node) -> Score {
        let ply = self.ply();
        self.stack[ply].line.clear();
        if self.watch.has_run_out()
            || self.is_stopped()
            || self.board.is_stalled()
            || ply >= MAX_PLY
        {
            return DRAW;
        }
        match self.board.urgency() {
            Urgency::Win { plies, .. } => return score::win_in(ply + plies),
            Urgency::Lost => return score::loss_in(ply + 2),
            Urgency::Block(cell) => return self.play_forced(cell, node),
            Urgency::Free => {}
        }
        // Nothing from here can beat a five that is already nearer.
        let (worst, best) = (
            score::loss_in(ply + 2),
            score::win_in(ply + OPEN_FOUR_PLIES),
        );
        if worst >= node.beta || best <= node.alpha {
            return node.alpha.clamp(worst, best);
        }

        let entry = self.recall().unwrap_or_else(|| self.first_visit());
        self.stack[ply].estimate = entry.estimate;
        if entry.estimate == WON_BY_FOURS {
            return entry.score;
        }
        if node.depth <= 0 && !self.is_unsettled(node, entry.best_guess()) {
            return entry.best_guess();
        }
        if !node.is_principal() {
            if entry.settles(node) {
                return entry.score;
            }
            if let Some(score) = self.prune_by_margin(node, entry.best_guess()) {
                return score;
            }
        }
        if entry.best.is_none() {
            node.depth = tuning::unknown_node_depth(node.depth);
        }
        let extension = self.singular_extension(node, entry);
        let (score, best) = self.try_moves(node, Picker::new(entry.best, None), extension);
        self.remember(node, entry, score, best);
        score
    }

    /// Whether a node that is out of depth should still answer an open three before it is judged.
    fn is_unsettled(&self, node: Node, guess: Score) -> bool {
        self.board.is_threatened() && tuning::is_close_call(node.depth, guess - node.alpha)
    }

    /// The answer to a four costs no depth.
    fn play_forced(&mut self, cell: Cell, node: Node) -> Score {
        let ply = self.ply();
        self.stack[ply].estimate = ply
            .checked_sub(2)
            .map_or(DRAW, |back| self.stack[back].estimate);
        self.play(cell);
        let score = -self.search(node.child(node.depth));
        self.board.undo();
        if node.is_principal() {
            self.extend_line(cell);
        }
        score
    }

    fn recall(&self) -> Option<Entry> {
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
    fn first_visit(&mut self) -> Entry {
        let mut look = Look::new(&mut self.board);
        let win = look.win_within(self.sight);
        self.watch.count(look.nodes);
        let (score, bound, estimate) = match win {
            Some(plies) => (
                score::win_in(self.ply() + plies),
                Bound::AtLeast,
                WON_BY_FOURS,
            ),
            None => (DRAW, Bound::None, self.evaluator.value(&self.board)),
        };
        let entry = Entry {
            score,
            bound,
            depth: 0,
            best: None,
            estimate,
        };
        self.store(entry);
        entry
    }

    fn remember(&self, node: Node, old: Entry, score: Score, best: Option<Cell>) {
        if self.is_stopped() {
            return;
        }
        let bound = match best {
            _ if score >= node.beta => Bound::AtLeast,
            Some(_) => Bound::Exact,
            None => Bound::AtMost,
        };
        let depth = node.depth
            + if is_proof(score) {
                PROOF_DEPTH_BONUS
            } else {
                0
            };
        // Another thread may have searched this node deeper in the meantime.
        let is_outdone = |now: Entry| now != old && now.depth > depth;
        if !is_proof(score) && self.recall().is_some_and(is_outdone) {
            return;
        }
        self.store(Entry {
            score,
            bound,
            depth,
            best: best.or(old.best),
            estimate: old.estimate,
        });
    }

    /// Reverse futility pruning and razoring: trusts a guess that is far outside the window.
    fn prune_by_margin(&self, node: Node, guess: Score) -> Option<Score> {
        if is_proof(node.beta) || is_proof(guess) {
            return None;
        }
        let ply = self.ply();
        let improving = ply >= 2 && self.stack[ply].estimate > self.stack[ply - 2].estimate;
        if guess - tuning::futility_margin(node.depth, improving).max(0) >= node.beta {
            return Some(guess.midpoint(node.beta));
        }
        (guess + tuning::razor_margin(node.depth) <= node.alpha).then_some(guess)
    }

    /// Extra depth for a remembered move that is much better than every other.
    fn singular_extension(&mut self, node: Node, entry: Entry) -> Depth {
        const STALEST_ENTRY: Depth = 3 * PLY;
        let is_trusted = entry.best.is_some()
            && entry.reaches(entry.score)
            && !is_proof(entry.score)
            && entry.depth >= node.depth - STALEST_ENTRY;
        let Some(margin) = tuning::singular_margin(node.depth).filter(|_| is_trusted) else {
            return 0;
        };
        let beta = entry.score - margin;
        let others = Node {
            alpha: beta - 1,
            beta,
            depth: node.depth / 2,
            kind: Kind::All,
        };
        let (score, _) = self.try_moves(others, Picker::new(None, entry.best), 0);
        if score < beta {
            tuning::SINGULAR_EXTENSION
        } else {
            0
        }
    }

    /// The node's score, and the move that passed alpha if one did.
    fn try_moves(
        &mut self,
        mut node: Node,
        mut picker: Picker,
        extension: Depth,
    ) -> (Score, Option<Cell>) {
        // The moves that the picker leaves out lose to an open four.
        let mut best_score = score::loss_in(self.ply() + 1 + OPEN_FOUR_PLIES);
        let mut best_move = None;
        let mut failed = [Cell::default(); BLAMED_MOVES];
        let mut tried = 0;
        while let Some(candidate) = picker.next(self) {
            if !is_loss(best_score) && node.has_seen_enough(tried, candidate) {
                break;
            }
            let score = match tried {
                0 => self.try_first_move(node, candidate.cell, extension),
                _ => self.try_later_move(node, candidate),
            };
            if self.is_stopped() {
                return (DRAW, None);
            }
            best_score = best_score.max(score);
            if score > node.alpha {
                (node.alpha, best_move) = (score, Some(candidate.cell));
                if node.is_principal() {
                    self.extend_line(candidate.cell);
                }
                if score >= node.beta {
                    self.reward(
                        candidate.cell,
                        &failed[..tried.min(BLAMED_MOVES)],
                        node.depth,
                    );
                    break;
                }
                if is_win(score) {
                    break;
                }
            }
            if let Some(slot) = failed.get_mut(tried) {
                *slot = candidate.cell;
            }
            tried += 1;
        }
        (best_score, best_move)
    }

    pub(super) fn try_first_move(&mut self, node: Node, cell: Cell, extension: Depth) -> Score {
        let depth = node.depth - tuning::move_cost(self.board.is_threatened()) + extension;
        self.play(cell);
        let score = -self.search(node.child(depth));
        self.board.undo();
        score
    }

    /// Expects the move to fail, and searches it properly only if it does not.
    pub(super) fn try_later_move(&mut self, node: Node, candidate: Candidate) -> Score {
        let depth = node.depth - tuning::move_cost(self.board.is_threatened());
        let is_cut = node.kind == Kind::Cut;
        let reduction =
            tuning::reduction(node.depth, candidate.surprise, node.is_principal(), is_cut);
        let reduced = (depth - reduction.max(0)).max(depth.min(0));
        self.play(candidate.cell);
        let mut score = -self.search(node.scout(reduced));
        if score > node.alpha && reduced < depth {
            let kind = if is_cut { Kind::All } else { Kind::Cut };
            score = -self.search(Node {
                kind,
                ..node.scout(depth)
            });
        }
        if score > node.alpha && node.is_principal() {
            score = -self.search(node.child(depth));
        }
        self.board.undo();
        score
    }

    fn play(&mut self, cell: Cell) {
        self.table.prefetch(self.board.hash_after(cell));
        self.watch.count(1);
        self.board.play(cell);
    }

    /// Makes this node's line `cell` followed by the line of the child just searched.
    pub(super) fn extend_line(&mut self, cell: Cell) {
        let ply = self.ply();
        if let [level, child, ..] = &mut self.stack[ply..] {
            level.line.clear();
            level.line.push(cell);
            level.line.extend_from_slice(&child.line);
        }
    }
}
