//! The Elo ratings that best explain all of a tournament's results at once: a Bradley-Terry model,
//! fitted by Newton's method.

use std::f64::consts::LN_10;

use super::tally::{ELO_SCALE, Z_95, expected_score};

/// The standard deviation of the prior on ratings. It keeps an unbeaten player's rating finite, and
/// hardly changes any other.
const PRIOR_SPREAD: f64 = 800.0;
/// The change in the logarithm of the odds for one Elo.
const SLOPE: f64 = LN_10 / ELO_SCALE;
/// Newton's method can overshoot when it is far from the answer, so its steps are limited.
const MAX_STEP: f64 = 400.0;
const CLOSE_ENOUGH: f64 = 1e-6;
const MAX_STEPS: usize = 200;

type Matrix = Vec<Vec<f64>>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rating {
    /// The lead over the mean of all the ratings.
    pub(crate) elo: f64,
    /// Half the width of the 95% interval.
    pub(crate) margin: f64,
}

/// Fits the ratings. `points[a][b]` is what `a` scored against `b`, with a draw as a half.
pub(super) fn fit(points: &Matrix) -> Vec<Rating> {
    let mut elo = vec![0.0; points.len()];
    let mut covariance = Matrix::new();
    for _ in 0..MAX_STEPS {
        let (gradient, information) = derivatives(points, &elo);
        covariance = inverse(information);
        let dot = |row: &Vec<f64>| row.iter().zip(&gradient).map(|(a, b)| a * b).sum();
        let steps: Vec<f64> = covariance.iter().map(dot).collect();
        let longest = steps.iter().fold(0.0, |most, step| step.abs().max(most));
        if longest < CLOSE_ENOUGH {
            break;
        }
        for (elo, step) in elo.iter_mut().zip(steps) {
            *elo += step * (MAX_STEP / longest).min(1.0);
        }
    }
    // Games do not fix the mean rating, so its share of the variance is subtracted.
    let variance_of_mean = PRIOR_SPREAD.powi(2) / points.len() as f64;
    let rating = |(player, elo): (usize, f64)| Rating {
        elo,
        margin: Z_95
            * (covariance[player][player] - variance_of_mean)
                .max(0.0)
                .sqrt(),
    };
    elo.into_iter().enumerate().map(rating).collect()
}

/// The gradient and the negative Hessian of the log-posterior.
fn derivatives(points: &Matrix, elo: &[f64]) -> (Vec<f64>, Matrix) {
    let precision = PRIOR_SPREAD.powi(-2);
    let mut gradient: Vec<f64> = elo.iter().map(|elo| -elo * precision).collect();
    let mut information = vec![vec![0.0; elo.len()]; elo.len()];
    for (a, row) in information.iter_mut().enumerate() {
        row[a] = precision;
        for b in (0..elo.len()).filter(|&b| b != a) {
            let games = points[a][b] + points[b][a];
            let expected = expected_score(elo[a] - elo[b]);
            gradient[a] += SLOPE * (points[a][b] - games * expected);
            let weight = SLOPE * SLOPE * games * expected * (1.0 - expected);
            row[a] += weight;
            row[b] = -weight;
        }
    }
    (gradient, information)
}

/// Gauss-Jordan elimination, in place. The matrix is positive definite, and so needs no pivoting.
fn inverse(mut matrix: Matrix) -> Matrix {
    for at in 0..matrix.len() {
        let mut pivot_row = std::mem::take(&mut matrix[at]);
        let pivot = std::mem::replace(&mut pivot_row[at], 1.0);
        pivot_row.iter_mut().for_each(|cell| *cell /= pivot);
        for row in matrix.iter_mut().filter(|row| !row.is_empty()) {
            let factor = std::mem::take(&mut row[at]);
            for (cell, above) in row.iter_mut().zip(&pivot_row) {
                *cell -= factor * above;
            }
        }
        matrix[at] = pivot_row;
    }
    matrix
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::proptest_config;

    #[test]
    fn expected_results_give_back_the_ratings_behind_them() {
        let truth = [-500.0, -100.0, 0.0, 250.0, 350.0];
        let row = |a: f64| truth.map(|b| 10_000.0 * expected_score(a - b)).to_vec();
        let fitted = fit(&truth.map(row).to_vec());
        assert_eq!(Vec::from_iter(fitted.iter().map(|r| r.elo.round())), truth);
    }

    /// Their difference is known to 34 Elo either way, and each is half of it from the mean.
    #[test]
    fn four_hundred_even_games_give_each_of_two_a_margin_of_17() {
        let fitted = fit(&vec![vec![0.0, 200.0], vec![200.0, 0.0]]);
        assert_eq!((fitted[0].elo, fitted[0].margin.round()), (0.0, 17.0));
    }

    proptest! {
        #![proptest_config(proptest_config(200))]

        #[test]
        fn ratings_are_finite_centred_and_in_the_order_of_the_scores(
            shares in prop::collection::vec(prop::sample::select(&[0.0, 0.0, 0.5, 1.0, 1.0][..]), 64),
            players in 2..=8usize,
            games in prop::sample::select(&[1.0, 2.0, 1e6][..]),
        ) {
            let mut points = vec![vec![0.0; players]; players];
            for (a, b) in (0..players).flat_map(|a| (0..a).map(move |b| (a, b))) {
                points[a][b] = games * shares[8 * a + b];
                points[b][a] = games - points[a][b];
            }
            let fitted = fit(&points);
            prop_assert!(fitted.iter().map(|rating| rating.elo).sum::<f64>().abs() < 0.01);
            let total = |player: usize| points[player].iter().sum::<f64>();
            for (a, rating) in fitted.iter().enumerate() {
                prop_assert!(rating.margin.is_normal());
                for b in (0..players).filter(|&b| total(b) < total(a)) {
                    prop_assert!(fitted[b].elo < rating.elo);
                }
            }
        }
    }
}
