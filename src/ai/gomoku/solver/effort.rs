//! First guesses at the numbers of positions that have not been looked at.

use super::number_search::NumberSearch;
use super::numbers::{Child, Numbers};
use crate::ai::gomoku::board::{Cell, CellSet, Threat};
use crate::ai::gomoku::net::LAYER_SHIFT;
use crate::ai::gomoku::score::Score;

/// What an attack costs for each factor of e by which the policy prefers another. Wins that are
/// hard to see start with moves that it dislikes, so there is a limit.
const COST_PER_DISLIKE: u32 = 12;
const MOST_FOR_DISLIKE: u32 = 110;
/// For an attack that is not in line with the last one; that leaves a four unused; and that is
/// not in line with any on the path.
const JUMP_COST: u32 = 15;
const WASTED_FOUR_COST: u32 = 29;
const LOOSE_COST: u32 = 16;
/// A path this costly doubles the efforts at its end. Fours leave the defender no choice, so without
/// this every order of them would be tried before any three.
const DOUBLING_COST: u32 = 250;
const MOST_DOUBLINGS: u32 = 5;
const EFFORT_PER_PLY: u32 = 3;

/// The network's score for an attack that is as good as won, and how far below it counts.
const CONFIDENT: Score = 1_150;
const MOST_GLOOM: u32 = 1_500;
/// How much gloom makes one more position to prove, before an attack and before a defence.
const GLOOM_PER_ATTACK_EFFORT: u32 = 12;
const GLOOM_PER_DEFENCE_EFFORT: u32 = 40;
/// How much less of it makes one more position to refute.
const CHEER_PER_REFUTING_EFFORT: u32 = 210;
/// Likewise, for a defence that the policy dislikes.
const REFUTING_EFFORT_PER_DISLIKE: u32 = 5;
const MOST_REFUTING_EFFORT: u32 = 28;

impl NumberSearch<'_> {
    pub(super) fn guess_at_attacks(&mut self, cells: &CellSet) -> Vec<Child> {
        let (gloom, simulated, path) = (self.gloom(), self.win_without_detour(), self.path);
        let to_refute = 1 + (MOST_GLOOM - gloom) / CHEER_PER_REFUTING_EFFORT;
        let disliked = self.dislikes(cells, COST_PER_DISLIKE);
        let guess = |(cell, dislike): (Cell, u32)| {
            if simulated == Some(cell) {
                return Child::new(cell, Numbers::open(to_refute, 1));
            }
            let cost = self.cost_of_shape(cell) + dislike.min(MOST_FOR_DISLIKE);
            let effort =
                cost + EFFORT_PER_PLY * path.plies as u32 + gloom / GLOOM_PER_ATTACK_EFFORT;
            Child {
                cell,
                numbers: Numbers::open(to_refute, doubled(effort, path.cost)),
                cost,
            }
        };
        disliked.into_iter().map(guess).collect()
    }

    pub(super) fn guess_at_defences(&mut self, cells: &CellSet) -> Vec<Child> {
        let to_prove = 1 + self.gloom() / GLOOM_PER_DEFENCE_EFFORT;
        let guess = |(cell, dislike): (Cell, u32)| {
            Child::new(
                cell,
                Numbers::open(to_prove, MOST_REFUTING_EFFORT.min(1 + dislike)),
            )
        };
        self.dislikes(cells, REFUTING_EFFORT_PER_DISLIKE)
            .into_iter()
            .map(guess)
            .collect()
    }

    /// The weaker a threat, and the less it has to do with those before it, the more it costs.
    fn cost_of_shape(&self, cell: Cell) -> u32 {
        let board = &self.prover.board;
        let mut earlier = (1..self.path.plies)
            .step_by(2)
            .filter_map(|back| board.recent_move(back));
        let aloofness = match earlier.position(|attack| attack.may_share_a_five_with(cell)) {
            _ if self.path.plies == 0 => 0,
            Some(0) => 0,
            found => {
                JUMP_COST
                    + WASTED_FOUR_COST * u32::from(self.path.ends_in_block)
                    + LOOSE_COST * u32::from(found.is_none())
            }
        };
        aloofness
            + match board.threat(cell, self.attacker) {
                Threat::OpenThreeAndLead | Threat::DoubleThree | Threat::FourThree => 5,
                Threat::FourAndLead => 20,
                Threat::Four => 30,
                Threat::OpenThree => 40,
                Threat::TwoLeads => 80,
                _ => 100,
            }
    }

    /// How far the network thinks the attacker is from a win.
    fn gloom(&mut self) -> u32 {
        let board = &self.prover.board;
        let score = self.evaluator.estimate(board).score;
        let score = if board.to_move() == self.attacker {
            score
        } else {
            -score
        };
        MOST_GLOOM.min((CONFIDENT - score).max(0).unsigned_abs())
    }

    /// The legal moves among `cells`, each with `weight` for every factor of e by which the policy
    /// prefers its favourite.
    fn dislikes(&mut self, cells: &CellSet, weight: u32) -> Vec<(Cell, u32)> {
        let (board, mut rated) = (&self.prover.board, Vec::new());
        self.evaluator.rate_moves(board, cells, &mut rated);
        rated.retain(|&(cell, _)| board.allows(cell, board.to_move()));
        let top = rated.iter().map(|&(_, logit)| logit).max().unwrap_or(0);
        rated
            .into_iter()
            .map(|(cell, logit)| (cell, (top.abs_diff(logit) * weight) >> LAYER_SHIFT))
            .collect()
    }
}

/// `effort`, doubled for each [`DOUBLING_COST`] in `cost`, with straight lines in between.
fn doubled(effort: u32, cost: u32) -> u32 {
    const MOST: u32 = 8_000;
    let between = effort + effort * (cost % DOUBLING_COST) / DOUBLING_COST;
    MOST.min(between << (cost / DOUBLING_COST).min(MOST_DOUBLINGS))
}
