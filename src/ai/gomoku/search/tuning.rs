//! Every number that decides how selective the search is.

use crate::ai::gomoku::score::Score;

/// Depth counts in fractions of a move.
pub(super) type Depth = i32;
pub(super) const PLY: Depth = 64;

/// How unlikely the policy finds a move: minus the binary logarithm of its probability.
pub(super) type Surprise = i32;
pub(super) const BIT: Surprise = 64;

const ASPIRATION_WIDTH: Score = 30;

const FUTILITY_BASE: Score = 40;
const FUTILITY_PER_PLY: Score = 65;
const FUTILITY_IMPROVING: Score = 40;

/// The margin and the count of moves grow faster than the depth: twice as fast by these depths.
const RAZOR_DOUBLING: Depth = 2 * PLY;
const MOVES_DOUBLING: Depth = 4 * PLY;
const RAZOR_BASE: Score = 120;
const RAZOR_PER_PLY: Score = 110;

const CLOSE_CALL_MARGIN: Score = 260;
const CLOSE_CALL_OVERDRAFT: Depth = 150;

const MOVE_COST: Depth = PLY;
const DEFENCE_COST: Depth = 18;

/// Counts of moves, in 64ths.
const MOVES_BASE: i32 = 160;
const MOVES_PER_PLY: i32 = 55;

const SURPRISE_BASE: Surprise = 280;
const SURPRISE_PER_PLY: Surprise = 28;

const REDUCTION_BASE: Depth = -16;
const REDUCTION_PER_BIT: Depth = 34;
const REDUCTION_PER_BIT_AND_PLY: Depth = 90;
const REDUCTION_AT_CUT: Depth = 48;
const REDUCTION_OFF_PRINCIPAL: Depth = 40;
const UNKNOWN_NODE_DEPTH: Depth = 3 * PLY;
const UNKNOWN_NODE_REDUCTION: Depth = 40;

const SINGULAR_DEPTH: Depth = 6 * PLY;
const SINGULAR_MARGIN_PER_PLY: Score = 8;
pub(super) const SINGULAR_EXTENSION: Depth = PLY;

const KILLER_BONUS: Surprise = 96;
/// History scores stay between this and its negative.
pub(super) const HISTORY_LIMIT: i32 = 1024;
const HISTORY_WEIGHT: Surprise = 64;

/// Half the width of the first window around the last iteration's score. Large scores swing more.
pub(super) fn aspiration_width(score: Score) -> Score {
    const SWING_DIVISOR: Score = 8;
    ASPIRATION_WIDTH + score.abs() / SWING_DIVISOR
}

/// An estimate this far above beta is trusted without a search.
pub(super) fn futility_margin(depth: Depth, improving: bool) -> Score {
    FUTILITY_BASE + FUTILITY_PER_PLY * depth / PLY - FUTILITY_IMPROVING * Score::from(improving)
}

/// An estimate this far below alpha is trusted without a search.
pub(super) fn razor_margin(depth: Depth) -> Score {
    RAZOR_BASE + RAZOR_PER_PLY * depth / PLY * (depth + RAZOR_DOUBLING) / (PLY + RAZOR_DOUBLING)
}

/// Whether an estimate that leads alpha by `lead` is worth a look beyond the depth asked for.
pub(super) fn is_close_call(depth: Depth, lead: Score) -> bool {
    depth > -CLOSE_CALL_OVERDRAFT && lead.abs() < CLOSE_CALL_MARGIN
}

/// The depth that a move uses up. Answers to an open three are few, so they come cheaper.
pub(super) fn move_cost(threatened: bool) -> Depth {
    if threatened { DEFENCE_COST } else { MOVE_COST }
}

/// How many moves a node tries at most, unless they all lose.
pub(super) fn most_moves(depth: Depth) -> usize {
    ((MOVES_BASE + MOVES_PER_PLY * depth / PLY * (depth + MOVES_DOUBLING) / MOVES_DOUBLING) / PLY)
        as usize
}

/// The most surprising move that a node still tries, unless all others lose.
pub(super) fn most_surprise(depth: Depth) -> Surprise {
    SURPRISE_BASE + SURPRISE_PER_PLY * depth / PLY
}

/// How much shallower a move is first searched.
pub(super) fn reduction(depth: Depth, surprise: Surprise, principal: bool, cut: bool) -> Depth {
    let per_bit = REDUCTION_PER_BIT + REDUCTION_PER_BIT_AND_PLY * depth / (PLY * PLY);
    REDUCTION_BASE
        + per_bit * surprise / BIT
        + REDUCTION_AT_CUT * Depth::from(cut)
        + REDUCTION_OFF_PRINCIPAL * Depth::from(!principal)
}

/// A node without a best move from an earlier visit probably matters less.
pub(super) fn unknown_node_depth(depth: Depth) -> Depth {
    if depth >= UNKNOWN_NODE_DEPTH {
        depth - UNKNOWN_NODE_REDUCTION
    } else {
        depth
    }
}

/// How far below the best move all others must stay for it to count as the only one. Shallow
/// nodes do not ask.
pub(super) fn singular_margin(depth: Depth) -> Option<Score> {
    (depth >= SINGULAR_DEPTH).then_some(SINGULAR_MARGIN_PER_PLY * depth / PLY)
}

/// How much less surprising a move is for having worked elsewhere.
pub(super) fn familiarity(is_killer: bool, history: i32) -> Surprise {
    KILLER_BONUS * Surprise::from(is_killer) + HISTORY_WEIGHT * history / HISTORY_LIMIT
}
