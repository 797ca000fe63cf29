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
    root_breadth: Depth = 196, step 64;

    futility_base: Score = 85, step 24;
    futility_per_ply: Score = 80, step 14;
    futility_improving: Score = 39, step 24;
    futility_threatened: Score = 25, step 40;
    margin_per_doubt: Fraction = 10, step 3;
    razor_base: Score = 131, step 40;
    razor_per_ply: Score = 99, step 24;
    razor_per_ply_squared: Score = 36, step 10;
    razor_threatened: Score = 72, step 50;
    close_call_margin: Score = 215, step 70;
    close_call_overdraft: Depth = 244, step 50;

    /// Answers to an open three are few, so they use up less depth than other moves.
    defence_cost: Depth = 21, step 12;
    four_discount: Depth = 22, step 16;
    three_discount: Depth = -8, step 12;
    depth_per_doubt: Depth = 5, step 3;

    moves_base: Fraction = 208, step 48;
    moves_per_ply: Fraction = 77, step 24;
    moves_per_ply_squared: Fraction = 24, step 6;
    surprise_base: Surprise = 228, step 50;
    surprise_per_ply: Surprise = 54, step 10;
    surprise_threatened: Surprise = -32, step 50;
    surprise_of_four: Surprise = 51, step 60;
    surprise_of_three: Surprise = 67, step 50;
    surprise_was_principal: Surprise = 17, step 50;
    surprise_per_deficit: Fraction = 9, step 16;

    reduction_base: Depth = -11, step 24;
    reduction_per_bit: Depth = 47, step 8;
    reduction_per_bit_and_ply: Fraction = 12, step 50;
    reduction_at_cut: Depth = 69, step 28;
    reduction_never_principal: Depth = 31, step 28;
    reduction_threatened: Depth = 29, step 32;
    reduction_of_four: Depth = -6, step 36;
    reduction_of_three: Depth = -112, step 28;

    fail_high_damping: Fraction = 3, step 10;
    unknown_node_reduction: Depth = 60, step 24;

    table_move_extension: Depth = 11, step 10;
    singular_depth: Depth = 534, step 80;
    singular_margin_per_ply: Score = 2, step 4;
    singular_extension: Depth = 74, step 24;

    killer_bonus: Surprise = 5, step 40;
    counter_bonus: Surprise = 170, step 40;
    history_weight: Surprise = 137, step 40;
    history_per_ply: i32 = 75, step 16;
    correction_by_threats: Fraction = 36, step 12;
    correction_by_move: Fraction = 64, step 12;
    /// The doubt at which a correction counts half.
    correction_half_doubt: Fraction = 187, step 48;
}
