//! What the engine tells the rest of the program about a position.

use super::board::Board;
use super::score::{self, Score};
use super::search::{Report, Variation};
use crate::games::gomoku::Gomoku;
use crate::games::{Game, Outcome, Point};

/// A move and what comes of it, from the view of the side that makes it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Candidate {
    /// The move, and the best play for both sides after it.
    pub(crate) line: Vec<Point>,
    /// From 0 to 1, a draw counting half.
    pub(crate) win_chance: f32,
    /// The same in the engine's own unit, which is 200 for odds of e to 1.
    pub(crate) score: Score,
    /// Where a win is proved, the moves of both sides that no defence outlasts.
    pub(crate) win_in: Option<u32>,
    /// Likewise, where a loss is proved.
    pub(crate) loss_in: Option<u32>,
}

/// What a search found out, from the view of the side to move.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Analysis {
    /// Its line is empty if there is no point to play.
    pub(crate) best: Candidate,
    /// The next best moves in order, as many as were asked for.
    pub(crate) runners_up: Vec<Candidate>,
    pub(crate) depth: u32,
    /// The longest line that was tried.
    pub(crate) reach: usize,
    pub(crate) nodes: u64,
}

/// The share of an estimate that results bear out. A board that fills up without a proved win
/// is heading for a draw, whatever the network makes of it.
pub(super) fn trust(board: &Board) -> f32 {
    /// Shares of the board that hold stones.
    const OPEN: f32 = 0.1;
    const CROWDED: f32 = 0.5;
    /// Enough to show the order of the moves.
    const LEAST: f32 = 0.02;
    let filled = board.stones() as f32 / (board.stones() + board.room()) as f32;
    ((CROWDED - filled) / (CROWDED - OPEN)).clamp(LEAST, 1.0)
}

impl Candidate {
    pub(super) fn new(variation: &Variation, board: &Board) -> Self {
        let score = if score::is_proof(variation.score) {
            variation.score
        } else {
            (variation.score as f32 * trust(board)).round() as Score
        };
        Self {
            line: variation.line.iter().copied().map(Point::from).collect(),
            win_chance: score::win_chance(score),
            score,
            win_in: score::plies_to_win(score),
            loss_in: score::plies_to_win(-score),
        }
    }

    /// The winning chance to show. Only a proof deserves 0 or 100.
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
    pub(super) fn new(report: &Report, board: &Board, nodes: u64) -> Self {
        let candidate = |variation| Candidate::new(variation, board);
        Self {
            best: candidate(report.best()),
            runners_up: report.variations[1..].iter().map(candidate).collect(),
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
            runners_up: Vec::new(),
            depth: 0,
            reach: 0,
            nodes: 0,
        }
    }

    /// The same verdict for the other side, who has to pass first.
    pub(super) fn before_a_pass(self) -> Self {
        let best = Candidate {
            line: Vec::new(),
            win_chance: 1.0 - self.best.win_chance,
            score: -self.best.score,
            win_in: self.best.loss_in.map(|plies| plies + 1),
            loss_in: self.best.win_in.map(|plies| plies + 1),
        };
        Self {
            best,
            runners_up: Vec::new(),
            ..self
        }
    }

    /// Best first. There is none if there is no point to play.
    pub(crate) fn candidates(&self) -> impl Iterator<Item = &Candidate> {
        let best = Some(&self.best).filter(|best| !best.line.is_empty());
        best.into_iter().chain(&self.runners_up)
    }
}
