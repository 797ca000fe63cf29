//! Principal-variation search below the root.
//!
//! A node prunes moves only once it has one that is not proved lost, and a margin never returns a
//! proof. So every win or loss that comes back has had all its defences tried.

use std::ops::ControlFlow;

use super::moves::{Candidate, Picker};
use super::selectivity::{LateMove, Outlook};
use super::table::Entry;
use super::tuning::{Depth, PLY};
use super::{MAX_PLY, Searcher};
use crate::ai::gomoku::board::{Cell, OPEN_FOUR_PLIES, Threat, Urgency};
use crate::ai::gomoku::score::{self, DRAW, MAX_ESTIMATE, Score, is_loss, is_proof, is_win};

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

    pub(super) fn is_principal(self) -> bool {
        self.kind == Kind::Principal
    }
}

impl Searcher<'_> {
    pub(super) fn search(&mut self, mut node: Node) -> Score {
        let ply = self.ply();
        self.stack[ply].line.clear();
        if self.watch.has_run_out() || self.is_stopped() || ply >= MAX_PLY {
            return DRAW;
        }
        match self.board.urgency() {
            Urgency::Win { plies, .. } => return score::win_in(ply + plies),
            Urgency::Lost => return score::loss_in(ply + 2),
            Urgency::Block(cell) => return self.play_forced(cell, node),
            Urgency::Free if self.board.is_stalled() => return DRAW,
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
        if entry.is_won_by_fours() {
            return entry.score;
        }
        let outlook = self.outlook(node, entry);
        if node.depth <= 0 && !self.tuning.is_close_call(node, outlook) {
            return outlook.guess;
        }
        if !node.is_principal() {
            if entry.settles(node) {
                return entry.score;
            }
            if let Some(score) = self.prune_by_margin(node, outlook) {
                return score;
            }
        }
        node.depth -= match entry.best {
            None => self.tuning.unknown_node(node),
            Some(_) => self.tuning.stale_principal_move(node, entry.depth),
        };
        let extension = match self.weigh_table_move(node, outlook, entry) {
            ControlFlow::Continue(extension) => extension,
            ControlFlow::Break(score) => return score,
        };
        let reduced = Node {
            depth: node.depth - self.tuning.likely_fail_high(node, outlook),
            ..node
        };
        let (score, best) =
            self.try_moves(reduced, outlook, Picker::new(entry.best, None), extension);
        if !self.is_stopped() {
            self.remember(node, entry, score, best);
        }
        score
    }

    fn outlook(&mut self, node: Node, entry: Entry) -> Outlook {
        let ply = self.ply();
        let corrected = entry.estimate + self.history.correction(&self.board, self.tuning);
        let estimate = corrected.clamp(-MAX_ESTIMATE, MAX_ESTIMATE);
        self.stack[ply].estimate = estimate;
        Outlook {
            guess: entry.improve_on(estimate),
            doubt: entry.doubt,
            is_improving: ply >= 2 && estimate > self.stack[ply - 2].estimate,
            is_threatened: self.board.is_threatened(),
            was_principal: node.is_principal() || entry.was_principal,
        }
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

    /// Reverse futility pruning and razoring: trusts a guess that is far outside the window.
    fn prune_by_margin(&self, node: Node, outlook: Outlook) -> Option<Score> {
        let guess = outlook.guess;
        if is_proof(node.beta) || is_proof(guess) {
            return None;
        }
        if guess - self.tuning.futility_margin(node.depth, outlook) >= node.beta {
            return Some(guess.midpoint(node.beta));
        }
        (guess + self.tuning.razor_margin(node.depth, outlook) <= node.alpha).then_some(guess)
    }

    /// The extension of the table's move, by a shallow search of all others. It is singular if none
    /// comes near it. If another reaches beta too, that is a multi-cut, and settles the node.
    fn weigh_table_move(
        &mut self,
        node: Node,
        outlook: Outlook,
        entry: Entry,
    ) -> ControlFlow<Score, Depth> {
        const STALEST_ENTRY: Depth = 3 * PLY;
        if entry.best.is_none() || !self.may_extend() {
            return ControlFlow::Continue(0);
        }
        let is_trusted = entry.reaches(entry.score)
            && !is_proof(entry.score)
            && entry.depth >= node.depth - STALEST_ENTRY;
        let Some(margin) = self
            .tuning
            .singular_margin(node.depth)
            .filter(|_| is_trusted)
        else {
            return ControlFlow::Continue(self.tuning.table_move_extension);
        };
        let beta = entry.score - margin;
        let others = Node {
            alpha: beta - 1,
            beta,
            depth: node.depth / 2,
            kind: Kind::All,
        };
        let (rival, _) = self.try_moves(others, outlook, Picker::new(None, entry.best), 0);
        if rival < beta {
            ControlFlow::Continue(self.tuning.singular_extension)
        } else if beta >= node.beta && !node.is_principal() && !is_proof(node.beta) {
            ControlFlow::Break(beta)
        } else {
            ControlFlow::Continue(
                -self.tuning.rival_reduction * Depth::from(entry.score >= node.beta),
            )
        }
    }

    /// Extensions stop far beyond the iteration's depth, so that every iteration ends.
    fn may_extend(&self) -> bool {
        const REACH_PER_DEPTH: usize = 3;
        self.ply() < REACH_PER_DEPTH * self.iteration as usize
    }

    /// The node's score, and the move that passed alpha if one did.
    fn try_moves(
        &mut self,
        mut node: Node,
        outlook: Outlook,
        mut picker: Picker,
        extension: Depth,
    ) -> (Score, Option<Cell>) {
        // The moves that the picker leaves out lose to an open four.
        let ply = self.ply();
        let mut best_score = score::loss_in(ply + 1 + OPEN_FOUR_PLIES);
        let mut best_move = None;
        let mut failed = [Cell::default(); BLAMED_MOVES];
        let mut tried = 0;
        self.stack[ply + 2].cutoffs = 0;
        while let Some(candidate) = picker.next(self) {
            let late = LateMove { candidate, tried };
            if !is_loss(best_score) && self.tuning.prunes(node.depth, late) {
                break;
            }
            let score = match tried {
                0 => self.try_first_move(node, outlook, candidate, extension),
                _ => self.try_late_move(node, outlook, late),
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
                    self.note_cutoff(
                        candidate.cell,
                        &failed[..tried.min(BLAMED_MOVES)],
                        node.depth,
                    );
                    break;
                }
                if is_win(score) {
                    break;
                }
                node.depth -= self.tuning.after_raising_alpha(node);
            }
            if let Some(slot) = failed.get_mut(tried) {
                *slot = candidate.cell;
            }
            tried += 1;
        }
        (best_score, best_move)
    }

    pub(super) fn try_first_move(
        &mut self,
        node: Node,
        outlook: Outlook,
        candidate: Candidate,
        extension: Depth,
    ) -> Score {
        let depth = self
            .tuning
            .depth_after(node, outlook, self.threat_of(candidate))
            + extension;
        self.play(candidate.cell);
        let score = -self.search(node.child(depth));
        self.board.undo();
        score
    }

    /// Expects the move to fail, and searches it properly only if it does not.
    pub(super) fn try_late_move(&mut self, node: Node, outlook: Outlook, late: LateMove) -> Score {
        let (threat, cutoffs) = (
            self.threat_of(late.candidate),
            self.stack[self.ply() + 1].cutoffs,
        );
        let mut depth = self.tuning.depth_after(node, outlook, threat);
        let reduction = self.tuning.reduction(node, outlook, late, threat, cutoffs);
        let reduced = (depth - reduction).max(depth.min(0));
        self.play(late.candidate.cell);
        let mut score = -self.search(node.scout(reduced));
        if score > node.alpha && reduced < depth {
            if self.may_extend() {
                depth += self.tuning.deeper_re_search(score - node.alpha);
            }
            let kind = if node.kind == Kind::Cut {
                Kind::All
            } else {
                Kind::Cut
            };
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

    fn threat_of(&self, candidate: Candidate) -> Threat {
        self.board.threat(candidate.cell, self.board.to_move())
    }

    fn note_cutoff(&mut self, best: Cell, failed: &[Cell], depth: Depth) {
        let ply = self.ply();
        self.stack[ply].killer = Some(best);
        self.stack[ply].cutoffs += 1;
        let step = self.tuning.history_per_ply * depth / PLY;
        self.history.reward(&self.board, best, failed, step);
    }

    fn play(&mut self, cell: Cell) {
        self.table.prefetch(self.board.hash_after(cell));
        self.watch.count(1);
        self.board.play(cell);
        self.reach = self.reach.max(self.ply());
    }

    /// Makes this node's line `cell` followed by the line of the child just searched.
    pub(super) fn extend_line(&mut self, cell: Cell) {
        let ply = self.ply();
        if let [frame, child, ..] = &mut self.stack[ply..] {
            frame.line.clear();
            frame.line.push(cell);
            frame.line.extend_from_slice(&child.line);
        }
    }
}
