//! The sequential probability ratio test, which stops a match as soon as it is decided.

use super::Tally;
use super::tally::expected_score;

/// The chance of each wrong verdict.
const ERROR_RATE: f64 = 0.05;
/// Imaginary pairs that are added to the variance, so that an early streak does not end the test.
const IMAGINED_PAIRS: f64 = 16.0;

/// Tests whether the first player leads by `elo1`, rather than by the smaller `elo0`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Sprt {
    pub(crate) elo0: f64,
    pub(crate) elo1: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    Stronger,
    NotStronger,
}

impl Sprt {
    /// The test is decided when the ratio reaches this, or its negative.
    pub(crate) fn bound() -> f64 {
        ((1.0 - ERROR_RATE) / ERROR_RATE).ln()
    }

    pub(crate) fn log_likelihood_ratio(self, tally: &Tally) -> f64 {
        let pairs = tally.pair_statistics(IMAGINED_PAIRS);
        let [low, high] = [self.elo0, self.elo1].map(expected_score);
        pairs.count * (high - low) * (2.0 * pairs.mean - low - high) / (2.0 * pairs.variance)
    }

    pub(crate) fn verdict(self, tally: &Tally) -> Option<Verdict> {
        let ratio = self.log_likelihood_ratio(tally);
        if ratio.abs() < Self::bound() {
            None
        } else if ratio > 0.0 {
            Some(Verdict::Stronger)
        } else {
            Some(Verdict::NotStronger)
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::ai::Random;

    #[test]
    fn wrong_verdicts_are_about_as_rare_as_promised() {
        const MATCHES: u64 = 2000;
        let test = Sprt {
            elo0: 0.0,
            elo1: 50.0,
        };
        let mut random = Random::seed_from_u64(1);
        for (elo, right) in [(0.0, Verdict::NotStronger), (50.0, Verdict::Stronger)] {
            let is_wrong = |_: &u64| {
                let mut tally = Tally::default();
                let verdict = (0..).find_map(|index| {
                    let won = random.random_bool(expected_score(elo));
                    tally.add_result(index, 2 * usize::from(won));
                    test.verdict(&tally)
                });
                verdict != Some(right)
            };
            let wrong = (0..MATCHES).filter(is_wrong).count();
            assert!((60..=125).contains(&wrong), "{wrong} of {MATCHES} at {elo}");
        }
    }
}
