//! The softplus function, ln(1 + eˣ), on scores. A table keeps floating point out of the search.

use crate::ai::gomoku::score::{SCORE_PER_LOGIT, Score};

/// From this far away from zero, the function rounds to `max(x, 0)`.
const REACH: usize = 6 * SCORE_PER_LOGIT as usize;

/// How far the function lies above `max(x, 0)`, by the distance of `x` from zero.
pub(super) struct Softplus([u8; REACH + 1]);

impl Softplus {
    pub(super) fn new() -> Self {
        let unit = f64::from(SCORE_PER_LOGIT);
        Self(std::array::from_fn(|distance| {
            (unit * (-(distance as f64) / unit).exp().ln_1p()).round() as u8
        }))
    }

    #[inline(always)]
    pub(super) fn of(&self, x: Score) -> Score {
        x.max(0) + Score::from(self.0[REACH.min(x.unsigned_abs() as usize)])
    }
}
