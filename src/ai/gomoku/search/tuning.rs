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
    aspiration_width: Score = 14, step 6;
    /// The root tries the moves that a node this much deeper would.
    root_breadth: Depth = 270, step 64;

    futility_base: Score = 70, step 24;
    futility_per_ply: Score = 104, step 14;
    futility_improving: Score = 23, step 24;
    futility_threatened: Score = 68, step 40;
    margin_per_doubt: Fraction = 4, step 3;
    razor_base: Score = 144, step 40;
    razor_per_ply: Score = 77, step 24;
    razor_per_ply_squared: Score = 32, step 10;
    razor_threatened: Score = 47, step 50;
    close_call_margin: Score = 297, step 70;
    close_call_overdraft: Depth = 238, step 50;

    /// Answers to an open three are few, so they use up less depth than other moves.
    defence_cost: Depth = 8, step 12;
    four_discount: Depth = 10, step 16;
    three_discount: Depth = -12, step 12;
    depth_per_doubt: Depth = 4, step 3;

    moves_base: Fraction = 173, step 48;
    moves_per_ply: Fraction = 85, step 24;
    moves_per_ply_squared: Fraction = 20, step 6;
    surprise_base: Surprise = 158, step 50;
    surprise_per_ply: Surprise = 52, step 10;
    surprise_threatened: Surprise = 0, step 50;
    surprise_of_four: Surprise = 0, step 60;
    surprise_of_three: Surprise = 0, step 50;
    surprise_was_principal: Surprise = 0, step 50;
    surprise_per_deficit: Fraction = 0, step 16;

    reduction_base: Depth = 10, step 24;
    reduction_per_bit: Depth = 44, step 8;
    reduction_per_bit_and_ply: Fraction = 33, step 50;
    reduction_at_cut: Depth = 54, step 28;
    reduction_never_principal: Depth = 29, step 28;
    reduction_threatened: Depth = 16, step 32;
    reduction_of_four: Depth = 12, step 36;
    reduction_of_three: Depth = -85, step 28;

    fail_high_damping: Fraction = 8, step 10;
    unknown_node_reduction: Depth = 73, step 24;

    table_move_extension: Depth = 10, step 10;
    singular_depth: Depth = 495, step 80;
    singular_margin_per_ply: Score = 4, step 4;
    singular_extension: Depth = 48, step 24;

    killer_bonus: Surprise = 24, step 40;
    counter_bonus: Surprise = 149, step 40;
    history_weight: Surprise = 109, step 40;
    history_per_ply: i32 = 63, step 16;
    correction_by_threats: Fraction = 34, step 12;
    correction_by_move: Fraction = 40, step 12;
    /// The doubt at which a correction counts half.
    correction_half_doubt: Fraction = 128, step 48;
}
