//! Iterative deepening over the moves of the position that was asked about.

use super::moves::{Candidate, Picker};
use super::node::{Kind, Node};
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
    /// Searches ever deeper, from `first_depth` on. The side to move has a legal move.
    pub(super) fn deepen(&mut self, request: &Request, first_depth: u32) -> Report {
        if let Urgency::Win { cell, plies } = self.board.urgency() {
            return Report {
                line: vec![cell],
                score: score::win_in(plies),
                depth: 1,
            };
        }
        let mut moves = self.root_moves(request);
        let mut report = Report {
            line: moves
                .iter()
                .take(1)
                .map(|first| first.candidate.cell)
                .collect(),
            score: self.evaluator.value(&self.board),
            depth: 0,
        };
        self.stack[0].estimate = report.score;
        let mut lost_iterations = 0;
        for depth in first_depth..=request.max_depth {
            match request.win_to_beat {
                Some(alpha) => {
                    self.compare_moves(
                        &mut moves,
                        Node {
                            alpha,
                            ..Node::root(depth)
                        },
                        &mut report,
                    );
                }
                None => self.aspire(&mut moves, depth, &mut report),
            }
            self.is_lost = is_loss(report.score);
            lost_iterations += u32::from(self.is_lost);
            if self.watch.expired()
                || is_win(report.score)
                || lost_iterations > ITERATIONS_WHEN_LOST
                || depth as usize > self.board.room()
            {
                break;
            }
        }
        report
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
            if self.watch.expired() {
                return;
            }
            width *= 2;
            let reach = if is_proof(score) { 2 * INFINITE } else { width };
            if score <= node.alpha {
                node.alpha = (score - reach).max(-INFINITE);
            } else if score >= node.beta && !is_win(score) {
                node.beta = (score + reach).min(INFINITE);
            } else {
                report.depth = depth;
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
            if self.watch.expired() {
                if at > 0 && is_loss(best) && !self.is_lost {
                    // Every move so far loses, and this one at least is not known to.
                    (report.line, report.score) = (vec![candidate.cell], -MAX_ESTIMATE);
                }
                break;
            }
            best = best.max(shifted(score, bias));
            if score > own.alpha {
                node.alpha = best;
                self.extend_line(candidate.cell);
                report.line.clone_from(&self.stack[0].line);
                report.score = score;
                moves[at].candidate.surprise = candidate.surprise.min(BIT);
                moves[..=at].rotate_right(1);
                if best >= node.beta || is_win(score) {
                    break;
                }
            }
        }
        best
    }
}

/// Biases move estimates, never proofs.
fn shifted(score: Score, bias: Score) -> Score {
    if is_proof(score) { score } else { score + bias }
}
