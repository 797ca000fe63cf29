//! The value head: the chances of a win, a draw and a loss, and the loss function for them.

/// How much the draw's cross-entropy counts beside that of the expected result.
pub(super) const DRAW_WEIGHT: f32 = 0.1;

/// What the value head should say of a position.
#[derive(Clone, Copy, Default)]
pub(super) struct ValueTarget {
    /// The expected result for the side to move, with a draw counted as a half.
    pub(super) expected: f32,
    /// Whether the game ended in a draw.
    pub(super) is_draw: bool,
}

/// The odds of a win and of a loss, each against half the chance of a draw. With that half, the
/// logit of the expected result is a difference of two softplus terms, which is quick in integers.
#[derive(Clone, Copy)]
pub(super) struct Value {
    win: f32,
    loss: f32,
}

impl Value {
    pub(super) fn from_logits(logits: [f32; 2]) -> Self {
        /// Keeps the odds and their sums finite.
        const MAX_LOGIT: f32 = 40.0;
        let [win, loss] = logits.map(|logit| logit.clamp(-MAX_LOGIT, MAX_LOGIT).exp());
        Self { win, loss }
    }

    fn total(self) -> f32 {
        self.win + self.loss + 2.0
    }

    pub(super) fn expected(self) -> f32 {
        (self.win + 1.0) / self.total()
    }

    pub(super) fn draw(self) -> f32 {
        2.0 / self.total()
    }

    /// The gradient of the weighted cross-entropies, for the logits of a win and of a loss.
    pub(super) fn slopes(self, target: ValueTarget) -> [f32; 2] {
        let of_expected = self.expected() - target.expected;
        let of_draw = DRAW_WEIGHT * (f32::from(target.is_draw) - self.draw());
        let slope = |odds: f32, sign: f32| {
            sign * of_expected * odds / (odds + 1.0) + of_draw * odds / (self.win + self.loss)
        };
        [slope(self.win, 1.0), slope(self.loss, -1.0)]
    }
}
