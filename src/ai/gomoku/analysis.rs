//! What the engine tells the rest of the program about a position.

use super::score::{self, Score};
use super::search::{Report, Variation};
use crate::games::gomoku::Gomoku;
use crate::games::{Game, Outcome, Point};

/// A possible move with its score and expected line, for the side that makes it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Candidate {
    /// The move, and the best play for both sides after it.
    pub(crate) line: Vec<Point>,
    /// The expected result from 0 to 1. A draw counts as a half.
    pub(crate) win_chance: f32,
    /// The engine's score, in which 200 means odds of e to 1.
    pub(crate) score: Score,
    /// If a win is proved: the most moves of both sides that it takes against any defence.
    pub(crate) win_in: Option<u32>,
    /// If a loss is proved: the most moves of both sides that it can be delayed for.
    pub(crate) loss_in: Option<u32>,
}

/// What a search found out, from the view of the side to move.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Analysis {
    /// The best move. Its line is empty if there is no legal move.
    pub(crate) best: Candidate,
    /// The next best moves in order, as many as were asked for.
    pub(crate) other_candidates: Vec<Candidate>,
    pub(crate) depth: u32,
    /// The length of the longest line that was tried.
    pub(crate) reach: usize,
    pub(crate) nodes: u64,
}

impl From<&Variation> for Candidate {
    fn from(variation: &Variation) -> Self {
        let score = score::calibrated(variation.score);
        Self {
            line: variation.line.iter().copied().map(Point::from).collect(),
            win_chance: score::win_chance(score),
            score,
            win_in: score::plies_to_win(score),
            loss_in: score::plies_to_win(-score),
        }
    }
}

impl Candidate {
    /// The winning chance in per cent. It is 0 or 100 only if the result is proved.
    pub(crate) fn percent(&self) -> u8 {
        let percent = (self.win_chance * 100.0).round() as u8;
        if score::is_proof(self.score) {
            percent
        } else {
            percent.clamp(1, 99)
        }
    }
}

impl Analysis {
    pub(super) fn new(report: &Report, nodes: u64) -> Self {
        Self {
            best: report.best().into(),
            other_candidates: report.variations[1..].iter().map(Candidate::from).collect(),
            depth: report.depth,
            reach: report.reach,
            nodes,
        }
    }

    pub(super) fn of_finished(game: &Gomoku, outcome: Outcome) -> Self {
        let win_chance = match outcome {
            Outcome::Win(winner) => f32::from(winner == game.to_move()),
            Outcome::Draw => score::win_chance(score::DRAW),
        };
        Self {
            best: Candidate {
                line: Vec::new(),
                win_chance,
                score: score::DRAW,
                win_in: None,
                loss_in: None,
            },
            other_candidates: Vec::new(),
            depth: 0,
            reach: 0,
            nodes: 0,
        }
    }

    /// This result as the other side sees it, if that side has to pass first.
    pub(super) fn before_pass(self) -> Self {
        let best = Candidate {
            line: Vec::new(),
            win_chance: 1.0 - self.best.win_chance,
            score: -self.best.score,
            win_in: self.best.loss_in.map(|plies| plies + 1),
            loss_in: self.best.win_in.map(|plies| plies + 1),
        };
        Self {
            best,
            other_candidates: Vec::new(),
            ..self
        }
    }

    /// The best move and the runners-up, in order. It is empty if there is no legal move.
    pub(crate) fn candidates(&self) -> impl Iterator<Item = &Candidate> {
        let best = Some(&self.best).filter(|best| !best.line.is_empty());
        best.into_iter().chain(&self.other_candidates)
    }
}
