//! What the engine tells the rest of the program about a position.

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
    /// Its line is empty once the game is over.
    pub(crate) best: Candidate,
    /// The next best moves in order, as many as were asked for.
    pub(crate) runners_up: Vec<Candidate>,
    pub(crate) depth: u32,
    /// The longest line that was tried.
    pub(crate) reach: usize,
    pub(crate) nodes: u64,
}

impl From<&Variation> for Candidate {
    fn from(variation: &Variation) -> Self {
        Self {
            line: variation.line.iter().copied().map(Point::from).collect(),
            win_chance: score::win_chance(variation.score),
            score: variation.score,
            win_in: score::plies_to_win(variation.score),
            loss_in: score::plies_to_win(-variation.score),
        }
    }
}

impl Candidate {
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
    pub(super) fn new(report: &Report, nodes: u64) -> Self {
        Self {
            best: report.best().into(),
            runners_up: report.variations[1..].iter().map(Candidate::from).collect(),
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

    /// Best first. There is none once the game is over.
    pub(crate) fn candidates(&self) -> impl Iterator<Item = &Candidate> {
        let best = Some(&self.best).filter(|best| !best.line.is_empty());
        best.into_iter().chain(&self.runners_up)
    }
}
