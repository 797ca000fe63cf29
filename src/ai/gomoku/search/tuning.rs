//! Every number that decides how selective the search is. `inarow train tune` sets them.

use crate::ai::gomoku::score::Score;

/// Depth counts in fractions of a move.
pub(super) type Depth = i32;
pub(super) const PLY: Depth = 64;

/// How unlikely the policy finds a move: minus the base-2 logarithm of its probability.
pub(super) type Surprise = i32;
pub(super) const BIT: Surprise = 64;

/// Counts of moves, and other plain numbers, in 64ths.
pub(super) type Fraction = i32;
pub(super) const WHOLE: Fraction = 64;

/// Declares each number with its value, and the step by which the tuner probes it.
macro_rules! tuning {
    ($($(#[$doc:meta])* $name:ident: $unit:ty = $value:literal, step $step:literal;)*) => {
        #[derive(Clone, Debug, PartialEq, Eq)]
        pub(crate) struct Tuning {
            $($(#[$doc])* pub(super) $name: $unit,)*
        }

        impl Tuning {
            pub(crate) const SHIPPED: Self = Self { $($name: $value,)* };

            /// Each number's name, its step and the number itself.
            #[cfg(any(test, feature = "train"))]
            pub(crate) fn parameters(&mut self) -> Vec<(&'static str, i32, &mut i32)> {
                vec![$((stringify!($name), $step, &mut self.$name),)*]
            }
        }
    };
}

tuning! {
    aspiration_width: Score = 17, step 6;
    /// The root tries the moves that a node this much deeper would.
    root_breadth: Depth = 257, step 64;

    futility_base: Score = 69, step 24;
    futility_per_ply: Score = 90, step 14;
    futility_improving: Score = 51, step 24;
    futility_threatened: Score = 58, step 40;
    margin_per_doubt: Fraction = 9, step 3;
    razor_base: Score = 150, step 40;
    razor_per_ply: Score = 117, step 24;
    razor_per_ply_squared: Score = 27, step 10;
    razor_threatened: Score = 49, step 50;
    close_call_margin: Score = 225, step 70;
    close_call_overdraft: Depth = 287, step 50;

    /// Answers to an open three are few, so they use up less depth than other moves.
    defence_cost: Depth = 17, step 12;
    four_discount: Depth = 21, step 16;
    three_discount: Depth = 3, step 12;
    depth_per_doubt: Depth = 6, step 3;

    moves_base: Fraction = 156, step 48;
    moves_per_ply: Fraction = 124, step 24;
    moves_per_ply_squared: Fraction = 28, step 6;
    surprise_base: Surprise = 204, step 50;
    surprise_per_ply: Surprise = 47, step 10;
    surprise_threatened: Surprise = -57, step 50;
    surprise_of_four: Surprise = 72, step 60;
    surprise_of_three: Surprise = 73, step 50;
    surprise_was_principal: Surprise = 50, step 50;

    reduction_base: Depth = -30, step 24;
    reduction_per_bit: Depth = 38, step 8;
    /// For each doubling of the number of moves tried.
    reduction_per_doubling: Depth = 14, step 12;
    reduction_at_cut: Depth = 58, step 28;
    reduction_never_principal: Depth = 61, step 28;
    reduction_threatened: Depth = 73, step 32;
    reduction_of_four: Depth = -36, step 36;
    reduction_of_three: Depth = -112, step 28;

    fail_high_damping: Fraction = 12, step 10;
    unknown_node_reduction: Depth = 42, step 24;

    table_move_extension: Depth = 9, step 10;
    singular_depth: Depth = 529, step 80;
    singular_margin_per_ply: Score = 7, step 4;
    singular_extension: Depth = 59, step 24;

    counter_bonus: Surprise = 147, step 40;
    history_weight: Surprise = 143, step 40;
    history_per_ply: i32 = 72, step 16;
    correction_by_threats: Fraction = 37, step 12;
    correction_by_move: Fraction = 58, step 12;
    /// The doubt at which a correction counts half.
    correction_half_doubt: Fraction = 162, step 48;
}
