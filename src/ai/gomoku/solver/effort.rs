//! Initial proof and disproof numbers for positions that have not been expanded yet.

use super::number_search::ProofNumberSearch;
use super::numbers::{Child, ProofNumbers};
use crate::ai::gomoku::board::{Cell, CellSet, Threat};
use crate::ai::gomoku::net::LAYER_SHIFT;
use crate::ai::gomoku::score::Score;

/// The cost of an attack for each factor of e by which the policy prefers another move. It is
/// capped, because hard wins start with moves that the policy dislikes.
const COST_PER_DISLIKE: u32 = 12;
const MAX_FOR_DISLIKE: u32 = 110;
/// The costs of an attack that is not in line with the last one, that leaves a four unused, or that
/// is not in line with any attack on the path.
const JUMP_COST: u32 = 15;
const WASTED_FOUR_COST: u32 = 29;
const LOOSE_COST: u32 = 16;
/// A path of this cost doubles the numbers at its end. Fours leave the defender no choice, so
/// without this every order of them would be tried before any three.
const DOUBLING_COST: u32 = 250;
const MAX_DOUBLINGS: u32 = 5;
const EFFORT_PER_PLY: u32 = 3;

/// The network's score for an attack that is as good as won, and the largest shortfall that counts.
const CONFIDENT: Score = 1_150;
const MAX_SHORTFALL: u32 = 1_500;
/// The shortfall that adds one to the proof number, before an attack and before a defence.
const SHORTFALL_PER_ATTACK_EFFORT: u32 = 12;
const SHORTFALL_PER_DEFENCE_EFFORT: u32 = 40;
/// The disproof number grows by one each time that the shortfall is this much smaller.
const SCORE_PER_REFUTING_EFFORT: u32 = 210;
/// The disproof number grows by this for a defence that the policy dislikes.
const REFUTING_EFFORT_PER_DISLIKE: u32 = 5;
const MAX_REFUTING_EFFORT: u32 = 28;

impl ProofNumberSearch<'_> {
    pub(super) fn estimate_attacks(&mut self, cells: &CellSet) -> Vec<Child> {
        let (score_shortfall, simulated, path) =
            (self.score_shortfall(), self.win_by_simulation(), self.path);
        let to_refute = 1 + (MAX_SHORTFALL - score_shortfall) / SCORE_PER_REFUTING_EFFORT;
        let disliked = self.policy_penalties(cells, COST_PER_DISLIKE);
        let guess = |(cell, dislike): (Cell, u32)| {
            if simulated == Some(cell) {
                return Child::new(cell, ProofNumbers::open(to_refute, 1));
            }
            let cost = self.attack_proof_number(cell) + dislike.min(MAX_FOR_DISLIKE);
            let effort = cost
                + EFFORT_PER_PLY * path.plies as u32
                + score_shortfall / SHORTFALL_PER_ATTACK_EFFORT;
            Child {
                cell,
                numbers: ProofNumbers::open(to_refute, scale_effort(effort, path.cost)),
                cost,
            }
        };
        disliked.into_iter().map(guess).collect()
    }

    pub(super) fn estimate_defences(&mut self, cells: &CellSet) -> Vec<Child> {
        let to_prove = 1 + self.score_shortfall() / SHORTFALL_PER_DEFENCE_EFFORT;
        let guess = |(cell, dislike): (Cell, u32)| {
            Child::new(
                cell,
                ProofNumbers::open(to_prove, MAX_REFUTING_EFFORT.min(1 + dislike)),
            )
        };
        self.policy_penalties(cells, REFUTING_EFFORT_PER_DISLIKE)
            .into_iter()
            .map(guess)
            .collect()
    }

    /// The cost of an attack. It is higher for a weak threat, or one far from earlier attacks.
    fn attack_proof_number(&self, cell: Cell) -> u32 {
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

    /// How far the network's score is below that of a won attack.
    fn score_shortfall(&mut self) -> u32 {
        let board = &self.prover.board;
        let score = self.evaluator.estimate(board).score;
        let score = if board.to_move() == self.attacker {
            score
        } else {
            -score
        };
        MAX_SHORTFALL.min((CONFIDENT - score).max(0).unsigned_abs())
    }

    /// The legal moves among `cells`, each with a penalty of `weight` for every factor of e by
    /// which the policy prefers its best move.
    fn policy_penalties(&mut self, cells: &CellSet, weight: u32) -> Vec<(Cell, u32)> {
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

/// `effort`, doubled for each [`DOUBLING_COST`] in `cost`, and interpolated linearly in between.
fn scale_effort(effort: u32, cost: u32) -> u32 {
    const MOST: u32 = 8_000;
    let between = effort + effort * (cost % DOUBLING_COST) / DOUBLING_COST;
    MOST.min(between << (cost / DOUBLING_COST).min(MAX_DOUBLINGS))
}
