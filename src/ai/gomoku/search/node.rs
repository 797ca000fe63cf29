//! Principal-variation search below the root.
//!
//! A node prunes moves only once it has one that is not proved lost, and a margin never returns a
//! proof. So every win or loss that comes back has had all its defences tried.

use std::ops::ControlFlow;

use super::moves::{Candidate, MovePicker};
use super::selectivity::{LateMove, StaticInfo};
use super::table::Entry;
use super::tuning::{Depth, PLY};
use super::{MAX_PLY, Searcher};
use crate::ai::gomoku::board::{Blocks, Cell, ForcedPlay, OPEN_FOUR_PLIES, Threat};
use crate::ai::gomoku::score::{
    self, DRAW, INFINITE, MAX_ESTIMATE, Score, is_loss, is_proof, is_win,
};

/// After a cut-off, at most this many of the moves tried before it get a history penalty.
const BLAMED_MOVES: usize = 8;

/// The expected node type: PV, cut or all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum NodeType {
    /// On the best line, with an exact score.
    Principal,
    /// One move reaches beta.
    Cut,
    /// No move passes alpha.
    All,
}

/// The window, depth and type that a node is searched with.
#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    pub(super) alpha: Score,
    pub(super) beta: Score,
    pub(super) depth: Depth,
    pub(super) kind: NodeType,
}

impl Node {
    /// The node after a move, with the window negated.
    fn child(self, depth: Depth) -> Self {
        let kind = match self.kind {
            NodeType::Principal => NodeType::Principal,
            NodeType::Cut => NodeType::All,
            NodeType::All => NodeType::Cut,
        };
        Self {
            alpha: -self.beta,
            beta: -self.alpha,
            depth,
            kind,
        }
    }

    /// The node after a move, with a null window: it asks only whether the move beats alpha.
    fn null_window_child(self, depth: Depth) -> Self {
        Self {
            alpha: -self.alpha - 1,
            beta: -self.alpha,
            depth,
            kind: NodeType::Cut,
        }
    }

    pub(super) fn is_principal(self) -> bool {
        self.kind == NodeType::Principal
    }
}

impl Searcher<'_> {
    pub(super) fn search(&mut self, mut node: Node) -> Score {
        let ply = self.ply();
        self.stack[ply].line.clear();
        if self.time.should_stop() || self.is_stopped() || ply >= MAX_PLY {
            return DRAW;
        }
        match self.board.forced_play() {
            ForcedPlay::Win { plies, .. } => return score::win_in(ply + plies),
            ForcedPlay::Lost => return score::loss_in(ply + 2),
            ForcedPlay::Block(blocks) => return self.answer_four(blocks, node),
            ForcedPlay::Free if self.board.has_no_legal_move() => return DRAW,
            ForcedPlay::Free => {}
        }
        // Mate distance pruning: nothing here can beat a five that is already nearer.
        let worst = score::loss_in(ply + 2);
        let best = score::win_in(ply + OPEN_FOUR_PLIES);
        if worst >= node.beta || best <= node.alpha {
            return node.alpha.clamp(worst, best);
        }

        if node.depth > 0 {
            self.policies.prefetch(self.board.hash());
        }
        let entry = self.probe().unwrap_or_else(|| self.evaluate_new_position());
        if entry.is_won_by_fours() {
            return entry.score;
        }
        let static_info = self.static_info(node, entry);
        if node.depth <= 0 && !self.tuning.needs_quiescence(node, static_info) {
            return static_info.guess;
        }
        if !node.is_principal() {
            if entry.allows_cutoff(node) {
                return entry.score;
            }
            if let Some(score) = self.prune_by_margin(node, static_info) {
                return score;
            }
        }
        if entry.best.is_none() {
            node.depth -= self.tuning.internal_iterative_reduction(node);
        }
        let extension = match self.singular_extension(node, static_info, entry) {
            ControlFlow::Continue(extension) => extension,
            ControlFlow::Break(score) => return score,
        };
        let (score, best) = self.try_moves(
            node,
            static_info,
            MovePicker::new(entry.best, None),
            extension,
        );
        if !self.is_stopped() {
            self.store(node, entry, score, best);
        }
        score
    }

    fn static_info(&mut self, node: Node, entry: Entry) -> StaticInfo {
        let ply = self.ply();
        let correction = self
            .history
            .correction(&self.board, entry.doubt, self.tuning);
        let estimate = (entry.estimate + correction).clamp(-MAX_ESTIMATE, MAX_ESTIMATE);
        self.stack[ply].estimate = estimate;
        StaticInfo {
            guess: entry.refine_estimate(estimate),
            doubt: entry.doubt,
            is_improving: ply >= 2 && estimate > self.stack[ply - 2].estimate,
            is_threatened: self.board.is_threatened(),
            was_principal: node.is_principal() || entry.was_principal,
        }
    }

    /// Tries the answers to a four. That costs no depth.
    fn answer_four(&mut self, blocks: Blocks, mut node: Node) -> Score {
        let ply = self.ply();
        self.stack[ply].estimate = ply
            .checked_sub(2)
            .map_or(DRAW, |back| self.stack[back].estimate);
        let mut best = -INFINITE;
        for cell in blocks.iter() {
            self.play(cell);
            let score = -self.search(node.child(node.depth));
            self.board.undo();
            if score > best && node.is_principal() {
                self.extend_line(cell);
            }
            best = best.max(score);
            if best >= node.beta {
                break;
            }
            node.alpha = node.alpha.max(best);
        }
        best
    }

    /// Reverse futility pruning and razoring: trusts a guess that is far outside the window.
    fn prune_by_margin(&self, node: Node, static_info: StaticInfo) -> Option<Score> {
        let guess = static_info.guess;
        if is_proof(node.beta) || is_proof(guess) {
            return None;
        }
        if guess - self.tuning.futility_margin(node.depth, static_info) >= node.beta {
            return Some(guess.midpoint(node.beta));
        }
        (guess + self.tuning.razor_margin(node.depth, static_info) <= node.alpha).then_some(guess)
    }

    /// Singular extension: a shallow search of all other moves decides whether the table's move is
    /// extended. If another move reaches beta too, that is a multi-cut, and the node ends.
    fn singular_extension(
        &mut self,
        node: Node,
        static_info: StaticInfo,
        entry: Entry,
    ) -> ControlFlow<Score, Depth> {
        const STALEST_ENTRY: Depth = 3 * PLY;
        if entry.best.is_none() || !self.may_extend() {
            return ControlFlow::Continue(0);
        }
        let is_trusted = entry.bound_reaches(entry.score)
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
            kind: NodeType::All,
        };
        let (rival, _) = self.try_moves(others, static_info, MovePicker::new(None, entry.best), 0);
        if rival < beta {
            ControlFlow::Continue(self.tuning.singular_extension)
        } else if beta >= node.beta && !node.is_principal() && !is_proof(node.beta) {
            ControlFlow::Break(beta)
        } else {
            ControlFlow::Continue(0)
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
        static_info: StaticInfo,
        mut picker: MovePicker,
        extension: Depth,
    ) -> (Score, Option<Cell>) {
        // The moves that the picker leaves out lose to an open four.
        let ply = self.ply();
        let mut best_score = score::loss_in(ply + 1 + OPEN_FOUR_PLIES);
        let mut best_move = None;
        let mut failed = [Cell::default(); BLAMED_MOVES];
        let mut tried = 0;
        self.stack[ply].deferred.clear();
        while let Some(late) = picker.next_to_search(self, node, static_info, !is_loss(best_score))
        {
            let candidate = late.candidate;
            let score = match late.tried {
                0 => self.try_first_move(node, static_info, candidate, extension),
                _ => self.try_late_move(node, static_info, late),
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
                    return (self.tuning.damped_cutoff(score, node.beta), best_move);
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

    pub(super) fn try_first_move(
        &mut self,
        node: Node,
        static_info: StaticInfo,
        candidate: Candidate,
        extension: Depth,
    ) -> Score {
        let depth = self
            .tuning
            .depth_after(node, static_info, self.threat_of(candidate))
            + extension;
        self.play(candidate.cell);
        let score = -self.search(node.child(depth));
        self.board.undo();
        score
    }

    /// Searches a late move with reduced depth, and again in full only if it beats alpha.
    pub(super) fn try_late_move(
        &mut self,
        node: Node,
        static_info: StaticInfo,
        late: LateMove,
    ) -> Score {
        let depth = self.tuning.depth_after(node, static_info, late.threat);
        let reduction = self.tuning.late_move_reduction(node, static_info, late);
        let reduced = (depth - reduction).max(depth.min(0));
        self.play(late.candidate.cell);
        let _busy = self.shared.mark_busy(self.board.hash(), node.depth);
        let mut score = -self.search(node.null_window_child(reduced));
        if score > node.alpha && reduced < depth {
            let kind = if node.kind == NodeType::Cut {
                NodeType::All
            } else {
                NodeType::Cut
            };
            score = -self.search(Node {
                kind,
                ..node.null_window_child(depth)
            });
        }
        if score > node.alpha && node.is_principal() {
            score = -self.search(node.child(depth));
        }
        self.board.undo();
        score
    }

    /// Whether another thread is searching this move of `node`.
    pub(super) fn is_busy(&self, candidate: Candidate, node: Node) -> bool {
        (self.shared).is_busy(self.board.hash_after(candidate.cell), node.depth)
    }

    pub(super) fn late_move(&self, candidate: Candidate, tried: usize) -> LateMove {
        LateMove {
            candidate,
            threat: self.threat_of(candidate),
            tried,
        }
    }

    fn threat_of(&self, candidate: Candidate) -> Threat {
        self.board.threat(candidate.cell, self.board.to_move())
    }

    fn note_cutoff(&mut self, best: Cell, failed: &[Cell], depth: Depth) {
        let step = self.tuning.history_per_ply * depth / PLY;
        self.history.reward(&self.board, best, failed, step);
    }

    fn play(&mut self, cell: Cell) {
        self.table.prefetch(self.board.hash_after(cell));
        self.time.count(1);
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
