//! Every number that decides how selective the search is.

use crate::ai::gomoku::score::Score;

/// Depth counts in fractions of a move.
pub(super) type Depth = i32;
pub(super) const PLY: Depth = 64;

/// How unlikely the policy finds a move: minus the binary logarithm of its probability.
pub(super) type Surprise = i32;
pub(super) const BIT: Surprise = 64;

const ASPIRATION_WIDTH: i32 = 30;
const FUTILITY_BASE: i32 = 40;
const FUTILITY_PER_PLY: i32 = 65;
const FUTILITY_IMPROVING: i32 = 40;
const RAZOR_BASE: i32 = 120;
const RAZOR_PER_PLY: i32 = 110;
const MOVE_COST: i32 = 64;
const DEFENCE_COST: i32 = 18;
const MOVES_BASE: i32 = 160;
const MOVES_PER_PLY: i32 = 55;
const SURPRISE_BASE: i32 = 280;
const SURPRISE_PER_PLY: i32 = 28;
const REDUCTION_BASE: i32 = -16;
const REDUCTION_PER_BIT: i32 = 34;
const REDUCTION_PER_BIT_AND_PLY: i32 = 90;
const REDUCTION_AT_CUT: i32 = 48;
const REDUCTION_OFF_PRINCIPAL: i32 = 40;
const UNKNOWN_NODE_REDUCTION: i32 = 40;
const SINGULAR_DEPTH: i32 = 384;
const SINGULAR_MARGIN_PER_PLY: i32 = 8;
const SINGULAR_EXTENSION: i32 = 64;
const KILLER_BONUS: i32 = 96;
const HISTORY_WEIGHT: i32 = 64;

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
    RAZOR_BASE + RAZOR_PER_PLY * depth / PLY * (depth + 2 * PLY) / (3 * PLY)
}

/// The depth that a move uses up. Answers to an open three are few, so they come cheaper.
pub(super) fn move_cost(threatened: bool) -> Depth {
    if threatened { DEFENCE_COST } else { MOVE_COST }
}

/// How many moves a node tries at most, unless they all lose.
pub(super) fn most_moves(depth: Depth) -> usize {
    ((MOVES_BASE + MOVES_PER_PLY * depth / PLY * (depth + 4 * PLY) / (4 * PLY)) / PLY) as usize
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
    if depth >= 3 * PLY {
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

pub(super) fn singular_extension() -> Depth {
    SINGULAR_EXTENSION
}

/// How much less surprising a move is for having worked elsewhere. `history` is in 1024ths.
pub(super) fn familiarity(is_killer: bool, history: i32) -> Surprise {
    KILLER_BONUS * Surprise::from(is_killer) + HISTORY_WEIGHT * history / 1024
}
