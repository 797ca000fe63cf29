//! Iterative deepening over the moves of the position that was asked about.

use std::cmp::Reverse;
use std::collections::VecDeque;

use super::moves::{Candidate, MAX_SURPRISE, MovePicker};
use super::node::{Node, NodeType};
use super::selectivity::StaticInfo;
use super::soft_limit::SoftLimit;
use super::tuning::{BIT, Depth, PLY};
use super::{Observer, Report, Request, Searcher, Variation};
use crate::ai::gomoku::board::{Cell, CellSet, ForcedPlay};
use crate::ai::gomoku::score::{self, INFINITE, MAX_ESTIMATE, Score, is_loss, is_proof, is_win};

const FIRST_ASPIRATION_DEPTH: u32 = 4;
/// Once every result is proved, this many more iterations look for the longest defence.
const ITERATIONS_WHEN_LOST: u32 = 3;

struct RootMove {
    candidate: Candidate,
    /// Added to the move's score when moves are compared.
    bias: Score,
    /// Its result from the last time that it was among the best moves, or was proved lost.
    variation: Variation,
    /// The iteration that gave `variation`.
    searched_at: u32,
}

impl RootMove {
    /// Whether something has been proved of this move that makes `ranking` wrong.
    fn contradicts_ranking(&self, ranking: &Report) -> bool {
        let score = self.variation.score;
        let is_this_move = |ranked: &&Variation| ranked.first_move() == self.candidate.cell;
        match ranking.variations.iter().find(is_this_move) {
            Some(ranked) => is_proof(score) && score != ranked.score,
            None => is_win(score),
        }
    }
}

impl Node {
    fn root(depth: u32) -> Self {
        Self {
            alpha: -INFINITE,
            beta: INFINITE,
            depth: depth as Depth * PLY,
            kind: NodeType::Principal,
        }
    }
}

impl Searcher<'_> {
    /// Runs iterative deepening. The side to move must have a legal move.
    pub(super) fn iterative_deepening(&mut self, request: &Request, observer: Observer) -> Report {
        let mut moves = self.root_moves(request);
        let wanted = request.variations.clamp(1, moves.len());
        move_to_front(&mut moves, request.known_wins.clone(), 0);
        let (mut finished, mut lost_iterations, mut pace) = (0, 0, SoftLimit::default());
        let mut ranking = None;
        for depth in 1..=request.max_depth {
            let finished_before = finished;
            if !self.shared.has_finished(depth) {
                self.iterate(&mut moves, wanted, depth, request.win_to_beat);
                if !self.is_stopped() {
                    finished = depth;
                    self.shared.share(&self.report(&moves[..wanted], finished));
                }
            }
            if let Some(deeper) = self.shared.result_beyond(finished) {
                finished = deeper.depth;
                move_to_front(&mut moves, deeper.variations, deeper.chosen_at);
            }
            if wanted > 1 && finished > finished_before {
                ranking = Some(self.report(&moves[..wanted], finished));
            }
            if finished > depth {
                continue;
            }
            let report = self.report(&moves[..wanted], finished);
            let scores = || report.variations.iter().map(|variation| variation.score);
            lost_iterations += u32::from(scores().all(is_proof));
            let is_only_move = moves[wanted..]
                .iter()
                .all(|root| is_loss(root.variation.score));
            let percent_of_limit = if is_only_move {
                0
            } else {
                pace.after(report.best())
            };
            if finished < depth
                || observer(&report, self.time).is_break()
                || scores().all(is_win)
                || lost_iterations > ITERATIONS_WHEN_LOST
                || depth as usize > self.board.room()
                || self.time.is_past_soft_limit(percent_of_limit)
            {
                break;
            }
        }
        // An unfinished iteration leaves bounds and scores of two depths, which cannot be ranked.
        ranking
            .filter(|ranking| !moves.iter().any(|root| root.contradicts_ranking(ranking)))
            .unwrap_or_else(|| self.report(&moves[..wanted], finished))
    }

    fn report(&self, best: &[RootMove], depth: u32) -> Report {
        let mut variations: Vec<_> = best.iter().map(|root| root.variation.clone()).collect();
        variations.sort_by_key(|variation| Reverse(variation.score));
        Report {
            variations,
            depth,
            reach: self.reach,
            chosen_at: best[0].searched_at,
        }
    }

    /// Finds the best move, then the best of the rest, and so on: multi-PV.
    fn iterate(
        &mut self,
        moves: &mut [RootMove],
        wanted: usize,
        depth: u32,
        win_to_beat: Option<Score>,
    ) {
        self.iteration = depth;
        for rank in 0..wanted {
            let rest = &mut moves[rank..];
            match win_to_beat {
                Some(alpha) => {
                    _ = self.compare_moves(
                        rest,
                        Node {
                            alpha,
                            ..Node::root(depth)
                        },
                    )
                }
                None if is_win(rest[0].variation.score) => {}
                None => self.aspiration_search(rest, depth),
            }
            if self.is_stopped() {
                return;
            }
        }
        moves[..wanted].sort_by_key(|root| Reverse(root.variation.score));
    }

    /// The moves worth comparing, likeliest first, and all others if the best is not enough.
    fn root_moves(&mut self, request: &Request) -> Vec<RootMove> {
        let forced_play = self.board.forced_play();
        let wants_all = request.variations > 1 || !request.excluded.is_empty();
        let mut candidates = Vec::new();
        let certain = |cell| Candidate { cell, surprise: 0 };
        match forced_play {
            ForcedPlay::Win { cell, .. } => candidates.push(certain(cell)),
            ForcedPlay::Block(blocks) => candidates.extend(blocks.iter().map(certain)),
            ForcedPlay::Free | ForcedPlay::Lost => {}
        }
        if forced_play == ForcedPlay::Free
            || matches!(forced_play, ForcedPlay::Win { .. }) && wants_all
        {
            let mut picker = MovePicker::new(None, candidates.first().map(|win| win.cell));
            candidates.extend(std::iter::from_fn(|| picker.next(self)));
        }
        if candidates.is_empty() {
            candidates.extend(self.board.best_losing_move().map(certain));
        }
        if wants_all {
            let listed: CellSet = candidates.iter().map(|candidate| candidate.cell).collect();
            let mut others: Vec<_> = self
                .board
                .legal_cells()
                .filter(|&cell| !listed.contains(cell))
                .collect();
            others.sort_by_key(|&cell| cell.distance(candidates[0].cell));
            candidates.extend(others.into_iter().map(|cell| Candidate {
                cell,
                surprise: MAX_SURPRISE,
            }));
        }
        candidates.retain(|candidate| !request.excluded.contains(&candidate.cell));
        self.stack[0].estimate = self.evaluator.estimate(&self.board).score;
        let unsearched = |candidate: Candidate| RootMove {
            candidate,
            bias: request.bias_of(candidate.cell),
            variation: Variation {
                line: vec![candidate.cell],
                score: self.initial_score(forced_play, candidate.cell),
            },
            searched_at: 0,
        };
        let mut moves: Vec<_> = candidates.into_iter().map(unsearched).collect();
        moves.sort_by_key(|root| Reverse(root.variation.score));
        moves
    }

    /// A root move's score before any search.
    fn initial_score(&self, forced_play: ForcedPlay, cell: Cell) -> Score {
        match forced_play {
            _ if self.board.makes_five(cell) => score::win_in(1),
            ForcedPlay::Win {
                cell: winner,
                plies,
            } if winner == cell => score::win_in(plies),
            ForcedPlay::Block(blocks) if !blocks.contains(cell) => score::loss_in(2),
            ForcedPlay::Lost => score::loss_in(2),
            _ => self.stack[0].estimate,
        }
    }

    /// Runs one iteration with an aspiration window, which widens until the score is inside it.
    fn aspiration_search(&mut self, moves: &mut [RootMove], depth: u32) {
        let last = moves[0].variation.score;
        let mut width = self.tuning.aspiration_window(last);
        let mut node = Node::root(depth);
        if depth >= FIRST_ASPIRATION_DEPTH && !is_proof(last) {
            (node.alpha, node.beta) = (last - width, last + width);
        }
        loop {
            let score = self.compare_moves(moves, node);
            if self.is_stopped() {
                return;
            }
            width *= 2;
            let reach = if is_proof(score) { 2 * INFINITE } else { width };
            if score <= node.alpha {
                node.alpha = (score - reach).max(-INFINITE);
            } else if score >= node.beta && !is_win(score) {
                node.beta = (score + reach).min(INFINITE);
            } else {
                return;
            }
        }
    }

    /// Searches the root moves for the best biased score. A move that beats alpha goes first.
    fn compare_moves(&mut self, moves: &mut [RootMove], mut node: Node) -> Score {
        let static_info = StaticInfo {
            guess: moves[0].variation.score,
            doubt: self.evaluator.estimate(&self.board).doubt,
            is_improving: false,
            is_threatened: self.board.is_threatened(),
            was_principal: true,
        };
        let mut best = -INFINITE;
        let mut queue: VecDeque<_> = moves
            .iter()
            .map(|root| root.candidate)
            .enumerate()
            .collect();
        let mut deferrable = queue.len();
        while let Some((tried, candidate)) = queue.pop_front() {
            let may_defer = tried > 0 && deferrable > 0;
            deferrable = deferrable.saturating_sub(1);
            let late = self.late_move(candidate, tried);
            let broader = Node {
                depth: node.depth + self.tuning.root_breadth,
                ..node
            };
            if !is_loss(best) && self.tuning.should_prune(broader, static_info, late) {
                continue;
            }
            if may_defer && self.is_busy(candidate, node) {
                queue.push_back((tried, candidate));
                continue;
            }
            let at = position_of(moves, candidate.cell).expect("every root move stays in the list");
            let bias = moves[at].bias;
            let own = Node {
                alpha: apply_bias(node.alpha, -bias),
                beta: apply_bias(node.beta, -bias),
                ..node
            };
            let score = match tried {
                0 => self.try_first_move(own, static_info, candidate, 0),
                _ => self.try_late_move(own, static_info, late),
            };
            if self.is_stopped() {
                self.avoid_proved_loss(moves);
                break;
            }
            best = best.max(apply_bias(score, bias));
            if score > own.alpha {
                node.alpha = best;
                self.extend_line(candidate.cell);
                let line = self.stack[0].line.clone();
                promote(moves, at, Variation { line, score }, self.iteration);
                if best >= node.beta || is_win(score) {
                    break;
                }
            } else if is_loss(score) {
                moves[at].variation = Variation {
                    line: vec![candidate.cell],
                    score,
                };
            }
        }
        best
    }

    /// When time runs out just as the best move is found to lose, takes one that is not known to.
    fn avoid_proved_loss(&self, moves: &mut [RootMove]) {
        if let Some(at @ 1..) = moves.iter().position(|root| !is_loss(root.variation.score)) {
            let line = vec![moves[at].candidate.cell];
            let score = -MAX_ESTIMATE;
            promote(moves, at, Variation { line, score }, self.iteration);
        }
    }
}

/// Makes a move the first to be tried. Once it has been the best, it is never reduced much.
fn promote(moves: &mut [RootMove], at: usize, variation: Variation, iteration: u32) {
    let root = &mut moves[at];
    root.candidate.surprise = BIT.min(root.candidate.surprise);
    (root.variation, root.searched_at) = (variation, iteration);
    moves[..=at].rotate_right(1);
}

fn position_of(moves: &[RootMove], cell: Cell) -> Option<usize> {
    moves.iter().position(|root| root.candidate.cell == cell)
}

/// Puts variations that were found elsewhere in front, in their order.
fn move_to_front(moves: &mut [RootMove], variations: Vec<Variation>, iteration: u32) {
    for variation in variations.into_iter().rev() {
        if let Some(at) = position_of(moves, variation.first_move()) {
            promote(moves, at, variation, iteration);
        }
    }
}

/// Adds `bias` to an estimate. A proved score is left unchanged.
fn apply_bias(score: Score, bias: Score) -> Score {
    if is_proof(score) { score } else { score + bias }
}
