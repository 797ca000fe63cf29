//! Iterative deepening over the moves of the position that was asked about.

use super::moves::{Candidate, Picker};
use super::node::{Kind, Node};
use super::team;
use super::tuning::{self, BIT, Depth, PLY};
use super::{Report, Request, Searcher};
use crate::ai::gomoku::board::Urgency;
use crate::ai::gomoku::score::{self, INFINITE, MAX_ESTIMATE, Score, is_loss, is_proof, is_win};

/// The root tries the moves that a node this much deeper would.
const ROOT_BREADTH: Depth = 2 * PLY;
const FIRST_ASPIRATION_DEPTH: u32 = 4;
/// Iterations after a loss is proved, in search of the longest defence.
const ITERATIONS_WHEN_LOST: u32 = 3;

struct RootMove {
    candidate: Candidate,
    /// Added to the move's score when moves are compared.
    bias: Score,
}

impl Node {
    fn root(depth: u32) -> Self {
        Self {
            alpha: -INFINITE,
            beta: INFINITE,
            depth: depth as Depth * PLY,
            kind: Kind::Principal,
        }
    }
}

impl Searcher<'_> {
    /// Searches ever deeper, as thread number `thread`. The side to move has a legal move.
    pub(super) fn deepen(&mut self, request: &Request, thread: usize) -> Report {
        if let Urgency::Win { cell, plies } = self.board.urgency() {
            return Report::new(vec![cell], score::win_in(plies), 1);
        }
        let mut moves = self.root_moves(request);
        let likeliest = moves.iter().take(1).map(|first| first.candidate.cell);
        let mut report = Report::new(likeliest.collect(), self.evaluator.value(&self.board), 0);
        self.stack[0].estimate = report.score;
        let mut lost_iterations = 0;
        for depth in team::iterations(thread, request.max_depth) {
            self.catch_up(&mut moves, &mut report);
            if self.team.has_finished(depth) {
                continue;
            }
            self.iterate(&mut moves, depth, request.win_to_beat, &mut report);
            self.team.share(&report);
            lost_iterations += u32::from(is_loss(report.score));
            if self.watch.expired()
                || is_win(report.score)
                || lost_iterations > ITERATIONS_WHEN_LOST
                || report.depth as usize > self.board.room()
            {
                break;
            }
        }
        report
    }

    /// Goes on from the deepest iteration that another thread has finished.
    fn catch_up(&self, moves: &mut [RootMove], report: &mut Report) {
        let Some(deeper) = self.team.result_beyond(report.depth) else {
            return;
        };
        let is_best = |root: &RootMove| deeper.line.first() == Some(&root.candidate.cell);
        if let Some(at) = moves.iter().position(is_best) {
            promote(moves, at);
        }
        *report = deeper;
    }

    fn iterate(
        &mut self,
        moves: &mut [RootMove],
        depth: u32,
        win_to_beat: Option<Score>,
        report: &mut Report,
    ) {
        (self.iteration, self.is_lost) = (depth, is_loss(report.score));
        match win_to_beat {
            Some(alpha) => {
                let node = Node {
                    alpha,
                    ..Node::root(depth)
                };
                self.compare_moves(moves, node, report);
            }
            None => self.aspire(moves, depth, report),
        }
        if !self.is_stopped() {
            report.depth = depth;
        }
    }

    /// The moves worth comparing, likeliest first.
    fn root_moves(&mut self, request: &Request) -> Vec<RootMove> {
        let mut candidates = Vec::new();
        match self.board.urgency() {
            Urgency::Block(cell) => candidates.push(Candidate { cell, surprise: 0 }),
            Urgency::Free => {
                let mut picker = Picker::new(None, None);
                candidates.extend(std::iter::from_fn(|| picker.next(self)));
            }
            Urgency::Win { .. } | Urgency::Lost => {}
        }
        if candidates.is_empty() {
            candidates.extend(
                self.board
                    .last_stand()
                    .map(|cell| Candidate { cell, surprise: 0 }),
            );
        }
        let biased = |candidate: Candidate| RootMove {
            candidate,
            bias: request.bias_of(candidate.cell),
        };
        candidates.into_iter().map(biased).collect()
    }

    /// One iteration, in a window around the last score that widens until the score fits.
    fn aspire(&mut self, moves: &mut [RootMove], depth: u32, report: &mut Report) {
        let mut width = tuning::aspiration_width(report.score);
        let mut node = Node::root(depth);
        if depth >= FIRST_ASPIRATION_DEPTH && !is_proof(report.score) {
            (node.alpha, node.beta) = (report.score - width, report.score + width);
        }
        loop {
            let score = self.compare_moves(moves, node, report);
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

    /// Gives the best biased score. A move that passes alpha goes to the front and into `report`.
    fn compare_moves(
        &mut self,
        moves: &mut [RootMove],
        mut node: Node,
        report: &mut Report,
    ) -> Score {
        let mut best = -INFINITE;
        for at in 0..moves.len() {
            let RootMove { candidate, bias } = moves[at];
            let breadth = Node {
                depth: node.depth + ROOT_BREADTH,
                ..node
            };
            if !is_loss(best) && breadth.has_seen_enough(at, candidate) {
                continue;
            }
            let own = Node {
                alpha: shifted(node.alpha, -bias),
                beta: shifted(node.beta, -bias),
                ..node
            };
            let score = match at {
                0 => self.try_first_move(own, candidate.cell, 0),
                _ => self.try_later_move(own, candidate),
            };
            if self.is_stopped() {
                if at > 0 && is_loss(best) && !self.is_lost {
                    // Every move so far loses, and this one at least is not known to.
                    (report.line, report.score) = (vec![candidate.cell], -MAX_ESTIMATE);
                    report.chosen_at = report.depth + 1;
                }
                break;
            }
            best = best.max(shifted(score, bias));
            if score > own.alpha {
                node.alpha = best;
                self.extend_line(candidate.cell);
                report.line.clone_from(&self.stack[0].line);
                (report.score, report.chosen_at) = (score, self.iteration);
                promote(moves, at);
                if best >= node.beta || is_win(score) {
                    break;
                }
            }
        }
        best
    }
}

/// Makes a move the first to be tried. Once it has been the best, it is never reduced much.
fn promote(moves: &mut [RootMove], at: usize) {
    let surprise = &mut moves[at].candidate.surprise;
    *surprise = BIT.min(*surprise);
    moves[..=at].rotate_right(1);
}

/// Biases move estimates, never proofs.
fn shifted(score: Score, bias: Score) -> Score {
    if is_proof(score) { score } else { score + bias }
}
