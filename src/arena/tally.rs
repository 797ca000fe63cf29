//! The score of a match for its first player, P1, and the Elo difference that it suggests.

use std::f64::consts::LN_10;

use super::PlayedGame;
use super::game::ThinkingTime;
use crate::referee::Player;

/// A lead of this many Elo makes the odds ten to one.
pub(super) const ELO_SCALE: f64 = 400.0;
/// Standard errors on each side of a 95% interval.
pub(super) const Z_95: f64 = 1.959_964;
/// The variance of the score in a pair of games that are decided by coin tosses.
const COIN_VARIANCE: f64 = 0.125;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Tally {
    pub(crate) wins: u64,
    pub(crate) draws: u64,
    pub(crate) losses: u64,
    /// Games lost by a fault: P1's, then P2's.
    pub(crate) forfeits: [u64; 2],
    thinking: [ThinkingTime; 2],
    /// How many pairs gave P1 0 to 4 half-points. Two games with one opening are not independent,
    /// so the statistics use pairs.
    pairs: [u64; 5],
    /// A pair whose second game is still to come: its number, and P1's half-points so far.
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

    /// P1's share of the points, from 0 to 1, with a draw as a half. Without games it is 0.5.
    pub(crate) fn score(&self) -> f64 {
        match self.games() {
            0 => 0.5,
            games => (self.wins as f64 + self.draws as f64 / 2.0) / games as f64,
        }
    }

    /// The score used for Elo. Winning every game would give infinity, so one counts as a draw.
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

    /// The mean time of a move in milliseconds, for P1 and for P2.
    pub(crate) fn mean_move_ms(&self) -> [f64; 2] {
        self.thinking
            .map(|clock| 1000.0 * clock.time.as_secs_f64() / clock.moves.max(1) as f64)
    }

    /// Adds `imagined` coin-toss pairs to the variance, so that a few equal results do not look
    /// certain.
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

/// The mean and variance of P1's score, from 0 to 1, over the finished pairs.
pub(super) struct PairStatistics {
    pub(super) count: f64,
    pub(super) mean: f64,
    pub(super) variance: f64,
}

/// The score that a player is expected to make with a lead of `elo`.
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
