//! How much a node and each of its moves deserve: the formulas behind every margin, reduction and
//! extension.

use super::moves::Candidate;
use super::node::{Kind, Node};
use super::tuning::{BIT, Depth, Fraction, PLY, Tuning, WHOLE};
use crate::ai::gomoku::board::Threat;
use crate::ai::gomoku::score::Score;

/// The doubt of an ordinary position.
const USUAL_DOUBT: i32 = 5;

/// What is known of a position before any of its moves is tried.
#[derive(Clone, Copy, Default)]
pub(super) struct Outlook {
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

impl Outlook {
    fn unusual_doubt(self) -> i32 {
        i32::from(self.doubt) - USUAL_DOUBT
    }

    /// The less the network trusts its estimate, the wider a margin around it must be.
    fn widen(self, margin: Score, per_doubt: Fraction) -> Score {
        (margin * (WHOLE + per_doubt * self.unusual_doubt()) / WHOLE).max(0)
    }
}

/// A move that is not the first of its node.
#[derive(Clone, Copy)]
pub(super) struct LateMove {
    pub(super) candidate: Candidate,
    /// How many moves came before it.
    pub(super) tried: usize,
}

fn when(condition: bool, amount: i32) -> i32 {
    i32::from(condition) * amount
}

/// A polynomial in the depth, with its coefficients lowest first.
fn grown([base, per_ply, per_ply_squared]: [i32; 3], depth: Depth) -> i32 {
    base + (per_ply + per_ply_squared * depth / PLY) * depth / PLY
}

/// One of two amounts, for a move that makes a four or an open three.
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

    /// Reverse futility pruning: a guess this far above beta is trusted without a search.
    pub(super) fn futility_margin(&self, depth: Depth, outlook: Outlook) -> Score {
        let margin = grown([self.futility_base, self.futility_per_ply, 0], depth)
            - when(outlook.is_improving, self.futility_improving)
            + when(outlook.is_threatened, self.futility_threatened);
        outlook.widen(margin, self.futility_per_doubt)
    }

    /// Razoring: a guess this far below alpha is trusted without a search.
    pub(super) fn razor_margin(&self, depth: Depth, outlook: Outlook) -> Score {
        let margin = grown(
            [
                self.razor_base,
                self.razor_per_ply,
                self.razor_per_ply_squared,
            ],
            depth,
        ) + when(outlook.is_threatened, self.razor_threatened);
        outlook.widen(margin, self.razor_per_doubt)
    }

    /// Quiescence: whether a node that is out of depth should still answer an open three.
    pub(super) fn is_close_call(&self, node: Node, outlook: Outlook) -> bool {
        outlook.is_threatened
            && node.depth > -self.close_call_overdraft
            && (outlook.guess - node.alpha).abs() < self.close_call_margin
    }

    /// The depth that is left after a move that makes `threat`.
    pub(super) fn depth_after(&self, node: Node, outlook: Outlook, threat: Threat) -> Depth {
        /// Without it a line of forcing moves might never end.
        const LEAST_COST: Depth = PLY / 8;
        let cost = match outlook.is_threatened {
            true => self.defence_cost,
            false => PLY - if_forcing(threat, self.four_discount, self.three_discount),
        };
        node.depth - (cost - self.depth_per_doubt * outlook.unusual_doubt()).max(LEAST_COST)
    }

    /// Move-count and policy pruning: whether a move is too late or too unlikely to try.
    pub(super) fn prunes(&self, depth: Depth, late: LateMove) -> bool {
        let most_moves = grown(
            [
                self.moves_base,
                self.moves_per_ply,
                self.moves_per_ply_squared,
            ],
            depth,
        );
        let most_surprise = grown([self.surprise_base, self.surprise_per_ply, 0], depth);
        late.tried as i32 >= most_moves / WHOLE || late.candidate.surprise > most_surprise
    }

    /// Late move reduction: how much shallower a move is first searched. `cutoffs` counts how
    /// often the moves before it were refuted.
    pub(super) fn reduction(
        &self,
        node: Node,
        outlook: Outlook,
        late: LateMove,
        threat: Threat,
        cutoffs: u32,
    ) -> Depth {
        const MANY_CUTOFFS: u32 = 3;
        const MOST_MOVES_COUNTED: usize = 8;
        const LARGEST_DEFICIT: Score = 400;
        let per_bit =
            self.reduction_per_bit + self.reduction_per_bit_and_ply * node.depth / (PLY * WHOLE);
        let deficit = (node.alpha - outlook.guess).clamp(-LARGEST_DEFICIT, LARGEST_DEFICIT);
        let reduction = self.reduction_base
            + per_bit * late.candidate.surprise / BIT
            + self.reduction_per_move * late.tried.min(MOST_MOVES_COUNTED) as i32
            + self.reduction_per_deficit * deficit / WHOLE
            + when(node.kind == Kind::Cut, self.reduction_at_cut)
            + when(!node.is_principal(), self.reduction_off_principal)
            + when(!outlook.was_principal, self.reduction_never_principal)
            + when(outlook.is_threatened, self.reduction_threatened)
            + when(cutoffs > MANY_CUTOFFS, self.reduction_after_cutoffs)
            + if_forcing(threat, self.reduction_of_four, self.reduction_of_three);
        reduction.max(0)
    }

    /// Internal iterative reduction: a node without a best move from an earlier visit probably
    /// matters less.
    pub(super) fn unknown_node(&self, node: Node) -> Depth {
        const LEAST_DEPTH: Depth = 3 * PLY;
        when(node.depth >= LEAST_DEPTH, self.unknown_node_reduction)
    }

    /// A principal move that was last searched far less deeply catches up in steps.
    pub(super) fn stale_principal_move(&self, node: Node, searched_to: Depth) -> Depth {
        const MOST: Depth = 3 * PLY;
        let staleness = (node.depth - searched_to).max(0);
        when(
            node.is_principal(),
            (self.stale_move_reduction * staleness / WHOLE).clamp(0, MOST),
        )
    }

    /// A node that is expected to fail high, and looks like it, needs less proof.
    pub(super) fn likely_fail_high(&self, node: Node, outlook: Outlook) -> Depth {
        let is_likely =
            node.kind == Kind::Cut && outlook.guess >= node.beta + self.fail_high_margin;
        when(is_likely, self.fail_high_reduction)
    }

    /// Once one move has raised alpha, the others are less likely to.
    pub(super) fn after_raising_alpha(&self, node: Node) -> Depth {
        const DEPTHS: std::ops::Range<Depth> = 2 * PLY..12 * PLY;
        when(DEPTHS.contains(&node.depth), self.alpha_raised_reduction)
    }

    /// A reduced move that passes alpha by `lead` is searched again, and deeper if that is much.
    pub(super) fn deeper_re_search(&self, lead: Score) -> Depth {
        when(lead > self.deeper_margin, self.deeper_extension)
    }

    /// How far below the best move all others must stay for it to count as the only one. Shallow
    /// nodes do not ask.
    pub(super) fn singular_margin(&self, depth: Depth) -> Option<Score> {
        (depth >= self.singular_depth).then_some(self.singular_margin_per_ply * depth / PLY)
    }
}
