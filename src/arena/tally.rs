//! The score of a match of two from the side of the first, P1, and what it says about the players' strength.

use std::f64::consts::LN_10;

use super::PlayedGame;
use super::game::ThinkingTime;
use crate::referee::Player;

/// A lead of this many Elo makes the odds ten to one.
pub(super) const ELO_SCALE: f64 = 400.0;
/// Standard errors on each side of a 95% interval.
pub(super) const Z_95: f64 = 1.959_964;
/// Of the score in a pair of coin tosses.
const COIN_VARIANCE: f64 = 0.125;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Tally {
    pub(crate) wins: u64,
    pub(crate) draws: u64,
    pub(crate) losses: u64,
    /// Games lost by a fault: P1's, then P2's.
    pub(crate) forfeits: [u64; 2],
    thinking: [ThinkingTime; 2],
    /// Whole pairs, by the half-points that P1 took from them. The two games of a pair share
    /// their luck, so pairs are the independent samples.
    pairs: [u64; 5],
    /// The number of a pair that has had one game, and P1's half-points from that.
    open_pair: Option<(u64, usize)>,
}

impl Tally {
    pub(crate) fn add(&mut self, played: &PlayedGame) {
        for player in Player::BOTH {
            let side = played.entrants[player];
            self.thinking[side].time += played.thinking[player].time;
            self.thinking[side].moves += played.thinking[player].moves;
            if side == 0 {
                self.add_result(played.index, played.half_points(player));
            }
        }
        for (side, _) in played.forfeits() {
            self.forfeits[side] += 1;
        }
    }

    pub(super) fn add_result(&mut self, index: u64, half_points: usize) {
        *[&mut self.losses, &mut self.draws, &mut self.wins][half_points] += 1;
        match self.open_pair.take() {
            Some((pair, earlier)) if pair == index / 2 => self.pairs[earlier + half_points] += 1,
            _ => self.open_pair = Some((index / 2, half_points)),
        }
    }

    pub(crate) fn games(&self) -> u64 {
        self.wins + self.draws + self.losses
    }

    /// From 0 to 1, a draw counting half. Even before the first game.
    pub(crate) fn score(&self) -> f64 {
        match self.games() {
            0 => 0.5,
            games => (self.wins as f64 + self.draws as f64 / 2.0) / games as f64,
        }
    }

    /// A clean sweep would be infinite, so it is rated as if one game had been drawn.
    fn rated_score(&self) -> f64 {
        let half_a_game = 0.5 / self.games().max(2) as f64;
        self.score().clamp(half_a_game, 1.0 - half_a_game)
    }

    pub(crate) fn elo(&self) -> f64 {
        let score = self.rated_score();
        ELO_SCALE * (score / (1.0 - score)).log10()
    }

    /// Half the width of the 95% interval around [`elo`](Self::elo).
    pub(crate) fn elo_margin(&self) -> f64 {
        let score = self.rated_score();
        let elo_per_score = ELO_SCALE / (LN_10 * score * (1.0 - score));
        let pairs = self.pair_statistics(1.0);
        Z_95 * (pairs.variance / pairs.count.max(1.0)).sqrt() * elo_per_score
    }

    /// P1's, then P2's.
    pub(crate) fn mean_move_ms(&self) -> [f64; 2] {
        self.thinking
            .map(|clock| 1000.0 * clock.time.as_secs_f64() / clock.moves.max(1) as f64)
    }

    /// The variance counts some imagined pairs, so that a few equal results do not pass for
    /// certainty.
    pub(super) fn pair_statistics(&self, imagined: f64) -> PairStatistics {
        let sum_of = |value: &dyn Fn(f64) -> f64| -> f64 {
            let scores = [0.0, 0.25, 0.5, 0.75, 1.0].into_iter().zip(self.pairs);
            scores
                .map(|(score, count)| value(score) * count as f64)
                .sum()
        };
        let count = sum_of(&|_| 1.0);
        let mean = sum_of(&|score| score) / count.max(1.0);
        let spread = sum_of(&|score| (score - mean).powi(2)) + imagined * COIN_VARIANCE;
        PairStatistics {
            count,
            mean,
            variance: spread / (count + imagined),
        }
    }
}

/// Of the scores, from 0 to 1, that P1 made in whole pairs.
pub(super) struct PairStatistics {
    pub(super) count: f64,
    pub(super) mean: f64,
    pub(super) variance: f64,
}

/// The score that a lead of `elo` leads one to expect.
pub(super) fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / ELO_SCALE))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tally(pattern: &[usize], games: u64) -> Tally {
        let mut tally = Tally::default();
        for (index, &half_points) in (0..games).zip(pattern.iter().cycle()) {
            tally.add_result(index, half_points);
        }
        tally
    }

    #[test]
    fn three_quarters_is_191_elo() {
        let tally = tally(&[2, 2, 2, 0], 400);
        assert_eq!((tally.wins, tally.losses, tally.score()), (300, 100, 0.75));
        assert_eq!(tally.elo().round(), 191.0);
    }

    #[test]
    fn four_hundred_even_games_give_34_elo_either_way() {
        let independent = tally(&[2, 2, 2, 0, 0, 2, 0, 0], 400);
        assert_eq!(independent.elo(), 0.0);
        assert_eq!(independent.elo_margin().round(), 34.0);
    }

    #[test]
    fn a_sweep_and_an_empty_match_have_finite_figures() {
        assert_eq!(tally(&[2], 100).elo().round(), 920.0);
        for tally in [
            tally(&[2], 100),
            tally(&[0], 1),
            tally(&[1], 10),
            Tally::default(),
        ] {
            assert!(tally.elo().is_finite() && tally.elo_margin().is_normal());
        }
    }
}
