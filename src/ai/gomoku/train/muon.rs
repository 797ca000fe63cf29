//! Muon (Jordan et al., 2024): momentum, with each step made orthogonal. The inputs of our layers
//! are sums that all rise and fall together, and Adam is slow to learn what sets them apart.

use super::layer::{add_scaled, each};

const MOMENTUM: f32 = 0.9;
/// The size of a step's entries, as a share of the learning rate.
const STEP_SIZE: f32 = 0.3;
const WEIGHT_DECAY: f32 = 0.03;
const NEWTON_SCHULZ_STEPS: usize = 5;
/// The paper's quintic, which pushes every singular value to about one.
const QUINTIC: [f32; 3] = [3.4445, -4.775, 2.0315];

pub(super) struct Muon<const OUT: usize> {
    velocity: Vec<[f32; OUT]>,
}

impl<const OUT: usize> Muon<OUT> {
    pub(super) fn new(inputs: usize) -> Self {
        Self {
            velocity: vec![[0.0; OUT]; inputs],
        }
    }

    /// Takes one gradient step on `weights`, and clears `slopes` for the next batch.
    pub(super) fn step(
        &mut self,
        weights: &mut [[f32; OUT]],
        slopes: &mut [[f32; OUT]],
        rate: f32,
    ) {
        let with_momentum = |velocity, slope| MOMENTUM * velocity + slope;
        for (velocity, slope) in self.velocity.iter_mut().zip(&mut *slopes) {
            *velocity = each(velocity, slope, with_momentum);
            *slope = each(velocity, slope, with_momentum);
        }
        orthogonalise(slopes);
        let size = rate * STEP_SIZE * (weights.len().max(OUT) as f32).sqrt();
        for (row, slope) in weights.iter_mut().zip(slopes) {
            *row = each(row, slope, |weight, slope| {
                weight * (1.0 - rate * WEIGHT_DECAY) - size * slope
            });
            slope.fill(0.0);
        }
    }
}

fn orthogonalise<const N: usize>(matrix: &mut [[f32; N]]) {
    let numbers = matrix.as_flattened_mut();
    let norm = numbers
        .iter()
        .map(|number| number * number)
        .sum::<f32>()
        .sqrt();
    numbers
        .iter_mut()
        .for_each(|number| *number /= norm + f32::MIN_POSITIVE);
    let [linear, cubic, quintic] = QUINTIC;
    for _ in 0..NEWTON_SCHULZ_STEPS {
        let gram: Vec<_> = (0..N)
            .map(|column| mix(matrix.iter().map(|row| row[column]), matrix))
            .collect();
        let powers = |row: &[f32; N]| {
            each(row, &mix(*row, &gram), |once, twice| {
                cubic * once + quintic * twice
            })
        };
        let factor: Vec<_> = gram.iter().map(powers).collect();
        for row in &mut *matrix {
            *row = each(row, &mix(*row, &factor), |own, rest| linear * own + rest);
        }
    }
}

/// The sum of `rows`, each times its share.
#[inline(always)]
fn mix<const N: usize>(shares: impl IntoIterator<Item = f32>, rows: &[[f32; N]]) -> [f32; N] {
    let mut sum = [0.0; N];
    for (share, row) in shares.into_iter().zip(rows) {
        add_scaled(&mut sum, row, share);
    }
    sum
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn weak_and_strong_directions_come_out_about_equal() {
        let mut matrix = [[50.0, 0.0], [0.0, -1.0], [0.0, 0.0]];
        orthogonalise(&mut matrix);
        assert!(
            (0.6..1.3).contains(&matrix[0][0]) && (0.6..1.3).contains(&-matrix[1][1]),
            "{matrix:?}"
        );
    }
}
