//! The level that follows a player's results.
//!
//! It keeps a probability for each rating that the player may have, and updates them by Bayes' rule
//! after each game. That finds a strong player's level in a few games, and then stays near it.

use std::sync::LazyLock;

use super::{GameResult, Verdict};
use crate::referee::Difficulty;

/// Each level's Elo rating, from the scores of neighbouring Gomoku levels against each other.
const RATINGS: [f64; 10] = [
    0.0, 260.0, 480.0, 660.0, 730.0, 840.0, 960.0, 1090.0, 1200.0, 1430.0,
];
/// The ratings that a player may have: this many, at even steps from the lowest.
const HYPOTHESES: usize = 100;
const LOWEST: f64 = -400.0;
const STEP: f64 = 20.0;
/// How far a player's rating is thought to be from that of their first opponent. A newcomer could be
/// anybody, but a player who picks an opponent knows themselves.
const NEWCOMER_SPREAD: f64 = 550.0;
const CHOSEN_SPREAD: f64 = 250.0;
/// The opponent is chosen this far below the player, since a game too easy hurts less than one too hard.
const EASE: f64 = 30.0;
/// People improve, so after each game the earlier evidence counts this much.
const MEMORY: f64 = 0.97;
/// Earlier games than these count for less than a twentieth, and are left out to save time.
const REMEMBERED_GAMES: usize = 100;
/// Where perfect play draws, nobody can do better than never to lose, so a draw counts this much.
const GOOD_DRAW: f64 = 0.75;

pub(crate) struct AutoLevel {
    level: Difficulty,
    /// The logarithm of each rating's probability, plus any constant.
    log_weights: [f64; HYPOTHESES],
    /// How many of the latest games were won, or minus how many were lost.
    streak: i8,
}

fn rating_of(level: Difficulty) -> f64 {
    RATINGS[usize::from(level.level() - 1)]
}

fn hypothesis(index: usize) -> f64 {
    LOWEST + STEP * index as f64
}

/// For each level and each rating, the logarithms of the chances to win and to lose.
static LOG_CHANCES: LazyLock<[[(f64, f64); HYPOTHESES]; RATINGS.len()]> = LazyLock::new(|| {
    RATINGS.map(|opponent| {
        std::array::from_fn(|index| {
            let expected = 1.0 / (1.0 + 10_f64.powf((opponent - hypothesis(index)) / 400.0));
            (expected.ln(), (1.0 - expected).ln())
        })
    })
});

/// A win with hints or undo shows nothing, but a loss in spite of them does.
fn is_evidence(result: &GameResult) -> bool {
    result.verdict == Verdict::Lost || !result.assisted
}

impl AutoLevel {
    /// The level that `results` lead to, for a player who began at `chosen`.
    pub(crate) fn level_after<'a>(
        chosen: Option<Difficulty>,
        results: impl Iterator<Item = &'a GameResult>,
    ) -> Difficulty {
        let results = Vec::from_iter(results.filter(|result| is_evidence(result)));
        let (forgotten, remembered) =
            results.split_at(results.len().saturating_sub(REMEMBERED_GAMES));
        let start = Self::new(forgotten.last().map(|result| result.level).or(chosen));
        remembered.iter().copied().fold(start, Self::after).level
    }
    /// Starts at the level that the player has `chosen`, or else at the bottom.
    fn new(chosen: Option<Difficulty>) -> Self {
        let level = chosen.unwrap_or(Difficulty::BEGINNER);
        let spread = chosen.map_or(NEWCOMER_SPREAD, |_| CHOSEN_SPREAD);
        let prior = |index| -((hypothesis(index) - rating_of(level)) / spread).powi(2) / 2.0;
        Self {
            level,
            log_weights: std::array::from_fn(prior),
            streak: 0,
        }
    }

    fn after(mut self, result: &GameResult) -> Self {
        let score = match result.verdict {
            _ if !is_evidence(result) => return self,
            Verdict::Lost => 0.0,
            Verdict::Won => 1.0,
            Verdict::Drawn if result.variant.game().profile().is_drawn_by_best_play => GOOD_DRAW,
            Verdict::Drawn => 0.5,
        };
        let chances = &LOG_CHANCES[usize::from(result.level.level() - 1)];
        for (weight, (to_win, to_lose)) in self.log_weights.iter_mut().zip(chances) {
            *weight = MEMORY * *weight + score * to_win + (1.0 - score) * to_lose;
        }
        self.streak = match result.verdict {
            Verdict::Won => self.streak.max(0).saturating_add(1),
            Verdict::Drawn => i8::from(score > 0.5),
            Verdict::Lost => self.streak.min(0).saturating_sub(1),
        };
        self.level = self.next_level(result.level);
        self
    }

    /// The best fit that is in the direction of the streak, and no further than it is long.
    fn next_level(&self, played: Difficulty) -> Difficulty {
        let now = self.level.level();
        let allowed = match self.streak {
            1.. => {
                now..=now
                    .max(played.level())
                    .saturating_add_signed((self.streak - 1).max(1))
            }
            _ => now.saturating_add_signed(self.streak)..=now,
        };
        let rating = self.mean_rating() - EASE;
        let distance = |level: &Difficulty| (rating_of(*level) - rating).abs();
        let levels = Difficulty::all().filter(|level| allowed.contains(&level.level()));
        levels
            .min_by(|one, other| distance(one).total_cmp(&distance(other)))
            .unwrap_or(self.level)
    }

    fn mean_rating(&self) -> f64 {
        let top = self.log_weights.into_iter().fold(f64::MIN, f64::max);
        let weights = self.log_weights.map(|weight| (weight - top).exp());
        let weighted = weights
            .iter()
            .enumerate()
            .map(|(index, weight)| weight * hypothesis(index));
        weighted.sum::<f64>() / weights.iter().sum::<f64>()
    }
}

#[cfg(test)]
mod tests;
