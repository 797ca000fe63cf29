//! The formulas for every pruning margin, reduction and extension.

use super::moves::Candidate;
use super::node::{Node, NodeType};
use super::tuning::{BIT, Depth, PLY, Surprise, Tuning, WHOLE};
use crate::ai::gomoku::board::Threat;
use crate::ai::gomoku::score::{Score, is_proof};

/// The network's uncertainty in a typical position.
const DEFAULT_DOUBT: i32 = 5;

/// The static facts about a position that pruning decisions use.
#[derive(Clone, Copy, Default)]
pub(super) struct StaticInfo {
    /// The network's estimate, corrected by what earlier searches showed.
    pub(super) guess: Score,
    pub(super) doubt: u8,
    /// Whether the estimate has risen since the mover's last turn.
    pub(super) is_improving: bool,
    /// Whether the opponent has an open three.
    pub(super) is_threatened: bool,
    /// Whether the position is on the best line, or has been.
    pub(super) was_principal: bool,
}

impl StaticInfo {
    fn extra_doubt(self) -> i32 {
        i32::from(self.doubt) - DEFAULT_DOUBT
    }
}

/// A move that is not the first of its node.
#[derive(Clone, Copy)]
pub(super) struct LateMove {
    pub(super) candidate: Candidate,
    pub(super) threat: Threat,
    /// How many moves came before it.
    pub(super) tried: usize,
}

fn when(condition: bool, amount: i32) -> i32 {
    i32::from(condition) * amount
}

/// A polynomial in the depth, with its coefficients lowest first.
fn depth_polynomial([base, per_ply, per_ply_squared]: [i32; 3], depth: Depth) -> i32 {
    base + (per_ply + per_ply_squared * depth / PLY) * depth / PLY
}

/// `for_four` if the move makes a four, `for_three` if it makes an open three, and otherwise 0.
fn if_forcing(threat: Threat, for_four: i32, for_three: i32) -> i32 {
    when(threat >= Threat::Four, for_four)
        + when(
            (Threat::OpenThree..Threat::Four).contains(&threat),
            for_three,
        )
}

impl Tuning {
    /// Half the width of the first window around the last iteration's score. Large scores swing more.
    pub(super) fn aspiration_window(&self, score: Score) -> Score {
        const SWING_DIVISOR: Score = 8;
        self.aspiration_width.max(1) + score.abs() / SWING_DIVISOR
    }

    /// Widens a pruning margin when the network is less sure than usual.
    fn widened(&self, margin: Score, static_info: StaticInfo) -> Score {
        (margin * (WHOLE + self.margin_per_doubt * static_info.extra_doubt()) / WHOLE).max(0)
    }

    /// Reverse futility pruning: a guess this far above beta is trusted without a search.
    pub(super) fn futility_margin(&self, depth: Depth, static_info: StaticInfo) -> Score {
        let margin = depth_polynomial([self.futility_base, self.futility_per_ply, 0], depth)
            - when(static_info.is_improving, self.futility_improving)
            + when(static_info.is_threatened, self.futility_threatened);
        self.widened(margin, static_info)
    }

    /// Razoring: a guess this far below alpha is trusted without a search.
    pub(super) fn razor_margin(&self, depth: Depth, static_info: StaticInfo) -> Score {
        let margin = depth_polynomial(
            [
                self.razor_base,
                self.razor_per_ply,
                self.razor_per_ply_squared,
            ],
            depth,
        ) + when(static_info.is_threatened, self.razor_threatened);
        self.widened(margin, static_info)
    }

    /// Quiescence: whether a node that is out of depth should still answer an open three.
    pub(super) fn needs_quiescence(&self, node: Node, static_info: StaticInfo) -> bool {
        static_info.is_threatened
            && node.depth > -self.close_call_overdraft
            && (static_info.guess - node.alpha).abs() < self.close_call_margin
    }

    /// The depth that is left after a move that makes `threat`.
    pub(super) fn depth_after(&self, node: Node, static_info: StaticInfo, threat: Threat) -> Depth {
        /// Every move uses at least this much depth, or a line of forcing moves might never end.
        const MIN_COST: Depth = PLY / 8;
        let cost = match static_info.is_threatened {
            true => self.defence_cost,
            false => PLY - if_forcing(threat, self.four_discount, self.three_discount),
        };
        node.depth - (cost - self.depth_per_doubt * static_info.extra_doubt()).max(MIN_COST)
    }

    /// Move-count and policy pruning: whether a move is too late or too unlikely to try.
    pub(super) fn should_prune(&self, node: Node, static_info: StaticInfo, late: LateMove) -> bool {
        let depth = node.depth;
        let most_moves = depth_polynomial(
            [
                self.moves_base,
                self.moves_per_ply,
                self.moves_per_ply_squared,
            ],
            depth,
        );
        let most_surprise = depth_polynomial([self.surprise_base, self.surprise_per_ply, 0], depth)
            + when(static_info.is_threatened, self.surprise_threatened)
            + when(static_info.was_principal, self.surprise_was_principal);
        late.tried as i32 >= most_moves / WHOLE || late.candidate.surprise > most_surprise
    }

    /// Late move reduction: how much shallower a move is first searched.
    pub(super) fn late_move_reduction(
        &self,
        node: Node,
        static_info: StaticInfo,
        late: LateMove,
    ) -> Depth {
        // The logarithm of the square counts in half steps.
        let half_doublings = (late.tried + 1).pow(2).ilog2() as i32;
        let reduction = self.reduction_base
            + self.reduction_per_bit * late.candidate.surprise / BIT
            + self.reduction_per_doubling * half_doublings / 2
            + when(node.kind == NodeType::Cut, self.reduction_at_cut)
            + when(!static_info.was_principal, self.reduction_never_principal)
            + when(static_info.is_threatened, self.reduction_threatened)
            + if_forcing(late.threat, self.reduction_of_four, self.reduction_of_three);
        reduction.max(0)
    }

    /// Internal iterative reduction: a node without a best move from an earlier visit probably
    /// matters less.
    pub(super) fn internal_iterative_reduction(&self, node: Node) -> Depth {
        const MIN_DEPTH: Depth = 3 * PLY;
        when(node.depth >= MIN_DEPTH, self.unknown_node_reduction)
    }

    /// The score to return for a cut-off. It is pulled towards beta, since the best of several noisy
    /// scores tends to be too high.
    pub(super) fn damped_cutoff(&self, score: Score, beta: Score) -> Score {
        let is_exact = is_proof(score) || is_proof(beta);
        score
            - when(
                !is_exact,
                (score - beta) * self.fail_high_damping.clamp(0, WHOLE) / WHOLE,
            )
    }

    /// A bonus in move ordering for a move that makes `threat`.
    pub(super) fn forcing_bonus(&self, threat: Threat) -> Surprise {
        if_forcing(threat, self.surprise_of_four, self.surprise_of_three)
    }

    /// How far below the best move all others must be for it to be singular. `None` at shallow
    /// depths.
    pub(super) fn singular_margin(&self, depth: Depth) -> Option<Score> {
        (depth >= self.singular_depth).then_some(self.singular_margin_per_ply * depth / PLY)
    }
}
