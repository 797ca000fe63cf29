//! Tunes the search by simultaneous perturbation (SPSA).
//!
//! Every number is moved a step up or down at random, the result plays a pair of games against its
//! mirror image, and all the numbers move a little towards the winner.

use std::collections::BTreeMap;

use rand::{RngExt, SeedableRng};

use crate::ai::Random;
use crate::ai::gomoku::search::Tuning;

/// How far one won game moves a number, as a share of its step, at the start and at the end.
const FIRST_RATE: f64 = 0.024;
const LAST_RATE: f64 = 0.003;

/// The numbers of a [`Tuning`] by name, as its file holds them.
pub(crate) type Numbers = BTreeMap<String, i32>;

impl Tuning {
    /// The shipped tuning with `numbers` in place of its own. The error is the first unknown name.
    pub(crate) fn with(numbers: &Numbers) -> Result<Self, &str> {
        let mut tuning = Self::SHIPPED;
        for (name, &number) in numbers {
            let slot = tuning.parameters().into_iter().find(|slot| slot.0 == name);
            *slot.ok_or(name.as_str())?.2 = number;
        }
        Ok(tuning)
    }

    pub(crate) fn numbers(mut self) -> Numbers {
        self.parameters()
            .into_iter()
            .map(|(name, _, number)| (name.to_owned(), *number))
            .collect()
    }
}

pub(crate) struct Tuner {
    numbers: Vec<f64>,
    pairs: u64,
    pairs_done: u64,
}

/// Two tunings that are perturbed in opposite directions, to play each other.
pub(crate) struct Probe {
    steps: Vec<f64>,
    pub(crate) plus: Tuning,
    pub(crate) minus: Tuning,
}

impl Tuner {
    /// For a run of so many `pairs`.
    pub(crate) fn new(mut start: Tuning, pairs: u64) -> Self {
        let numbers = start
            .parameters()
            .into_iter()
            .map(|(.., number)| f64::from(*number));
        Self {
            numbers: numbers.collect(),
            pairs,
            pairs_done: 0,
        }
    }

    pub(crate) fn probe(&self, seed: u64) -> Probe {
        // Invert the seed, so that these draws differ from those of the opening.
        let mut random = Random::seed_from_u64(!seed);
        let signed = |(_, step, _)| f64::from(step) * if random.random() { 1.0 } else { -1.0 };
        let steps: Vec<_> = { Tuning::SHIPPED }
            .parameters()
            .into_iter()
            .map(signed)
            .collect();
        Probe {
            plus: self.shifted(|at| steps[at]),
            minus: self.shifted(|at| -steps[at]),
            steps,
        }
    }

    /// Updates the numbers, given the `points` out of 2 that the probe's `plus` side won.
    pub(crate) fn learn(&mut self, probe: &Probe, points: f64) {
        let progress = self.pairs_done as f64 / self.pairs as f64;
        let rate = FIRST_RATE * (LAST_RATE / FIRST_RATE).powf(progress);
        let lead = 2.0 * (points - 1.0);
        for (number, step) in self.numbers.iter_mut().zip(&probe.steps) {
            *number += rate * lead * step;
        }
        self.pairs_done += 1;
    }

    pub(crate) fn tuning(&self) -> Tuning {
        self.shifted(|_| 0.0)
    }

    fn shifted(&self, by: impl Fn(usize) -> f64) -> Tuning {
        let mut tuning = Tuning::SHIPPED;
        for (at, (.., number)) in tuning.parameters().into_iter().enumerate() {
            *number = (self.numbers[at] + by(at)).round() as i32;
        }
        tuning
    }
}
