//! How a person has fared against the levels, and which level to try next.

use crate::games::{GameKind, Outcome, Seat};
use crate::referee::{Difficulty, Variant};

/// How many results a chart can show.
const RECENT_GAMES: usize = 200;
/// A level is suggested from this many of the latest games at the current level.
const FORM_GAMES: usize = 5;
/// The suggestion is made if this many of those games had the same result.
const CLEAR_FORM: usize = 4;
/// It is also made after this many wins or losses in a row.
const CLEAR_RUN: usize = 3;

/// An outcome from one player's side, worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Verdict {
    Lost,
    Drawn,
    Won,
}

impl Verdict {
    pub(crate) fn of(outcome: Outcome, seat: Seat) -> Self {
        match outcome {
            Outcome::Win(winner) if winner == seat => Self::Won,
            Outcome::Win(_) => Self::Lost,
            Outcome::Draw => Self::Drawn,
        }
    }
}

/// One finished game of a person against a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct GameResult {
    pub(crate) variant: Variant,
    pub(crate) level: Difficulty,
    pub(crate) verdict: Verdict,
    /// Undo or hints were used.
    pub(crate) assisted: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tally {
    pub(crate) won: u32,
    pub(crate) drawn: u32,
    pub(crate) lost: u32,
    /// The wins in a row up to now.
    pub(crate) streak: u32,
    pub(crate) best_streak: u32,
}

impl Tally {
    pub(crate) fn played(&self) -> u32 {
        self.won + self.drawn + self.lost
    }

    fn with(mut self, verdict: Verdict) -> Self {
        match verdict {
            Verdict::Won => self.won += 1,
            Verdict::Drawn => self.drawn += 1,
            Verdict::Lost => self.lost += 1,
        }
        self.streak = if verdict == Verdict::Won {
            self.streak + 1
        } else {
            0
        };
        self.best_streak = self.best_streak.max(self.streak);
        self
    }
}

/// Every result, oldest first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Statistics {
    results: Vec<GameResult>,
}

impl Statistics {
    /// The games at `level`, or at all levels for `None`.
    pub(crate) fn tally(
        &self,
        variant: Variant,
        level: Option<Difficulty>,
        assisted: bool,
    ) -> Tally {
        self.results_in(variant, assisted)
            .filter(|result| level.is_none_or(|level| level == result.level))
            .fold(Tally::default(), |tally, result| tally.with(result.verdict))
    }

    /// The results of `game` in every variant, oldest first.
    pub(crate) fn results_of(&self, game: GameKind) -> impl Iterator<Item = &GameResult> {
        self.results
            .iter()
            .filter(move |result| result.variant.game() == game)
    }

    /// The usual variant of `game`, and every other that has been played.
    pub(crate) fn variants(&self, game: GameKind) -> Vec<Variant> {
        let mut variants = vec![Variant::usual(game)];
        for result in &self.results {
            if result.variant.game() == game && !variants.contains(&result.variant) {
                variants.push(result.variant);
            }
        }
        variants
    }

    /// The latest games without undo or hints, oldest first.
    pub(crate) fn recent(&self, variant: Variant) -> Vec<(Difficulty, Verdict)> {
        let latest = self.results_in(variant, false).rev().take(RECENT_GAMES);
        let mut recent: Vec<_> = latest
            .map(|result| (result.level, result.verdict))
            .collect();
        recent.reverse();
        recent
    }

    /// Suggests one level up or down, if the latest unassisted games at `current` were one-sided.
    pub(crate) fn suggestion(&self, variant: Variant, current: Difficulty) -> Option<Difficulty> {
        let at_level = self
            .results_in(variant, false)
            .filter(|result| result.level == current);
        let form: Vec<_> = at_level
            .rev()
            .take(FORM_GAMES)
            .map(|result| result.verdict)
            .collect();
        let is_clearly = |verdict: Verdict| {
            form.iter().filter(|&&other| other == verdict).count() >= CLEAR_FORM
                || form.starts_with(&[verdict; CLEAR_RUN])
        };
        // In a game that perfect play draws, never losing counts as beating the level.
        let is_unbeaten = variant.game().profile().is_drawn_by_best_play
            && form.len() == FORM_GAMES
            && !form.contains(&Verdict::Lost);
        if is_clearly(Verdict::Won) || is_unbeaten {
            Difficulty::new(current.level() + 1)
        } else if is_clearly(Verdict::Lost) {
            Difficulty::new(current.level() - 1)
        } else {
            None
        }
    }

    fn results_in(
        &self,
        variant: Variant,
        assisted: bool,
    ) -> impl DoubleEndedIterator<Item = &GameResult> {
        let results = self.results.iter();
        results.filter(move |result| result.variant == variant && result.assisted == assisted)
    }
}

impl FromIterator<GameResult> for Statistics {
    fn from_iter<I: IntoIterator<Item = GameResult>>(oldest_first: I) -> Self {
        Self {
            results: oldest_first.into_iter().collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// One letter a game, oldest first; a capital for an assisted one.
    fn statistics(game: GameKind, level: Difficulty, letters: &str) -> Statistics {
        let result = |letter: char| GameResult {
            variant: Variant::usual(game),
            level,
            verdict: match letter.to_ascii_lowercase() {
                'w' => Verdict::Won,
                'd' => Verdict::Drawn,
                _ => Verdict::Lost,
            },
            assisted: letter.is_uppercase(),
        };
        letters.chars().map(result).collect()
    }

    #[test]
    fn assisted_games_are_counted_apart() {
        let all = statistics(GameKind::Gomoku, Difficulty::HARD, "wwWwdlLw");
        let tally = |level, assisted| {
            let Tally {
                won,
                drawn,
                lost,
                streak,
                best_streak,
            } = all.tally(Variant::usual(GameKind::Gomoku), level, assisted);
            [won, drawn, lost, streak, best_streak]
        };
        assert_eq!(tally(None, false), [4, 1, 1, 1, 3]);
        assert_eq!(tally(Some(Difficulty::HARD), true), [1, 0, 1, 0, 1]);
        assert_eq!(tally(Some(Difficulty::EASY), false), [0; 5]);
        assert_eq!(
            all.tally(Variant::usual(GameKind::Bingo), None, false),
            Tally::default()
        );
    }

    #[test]
    fn the_chart_ends_with_the_latest_game() {
        let letters = "l".repeat(RECENT_GAMES) + "w";
        let recent = statistics(GameKind::Bingo, Difficulty::EASY, &letters)
            .recent(Variant::usual(GameKind::Bingo));
        assert_eq!(recent.len(), RECENT_GAMES);
        assert_eq!(recent.last(), Some(&(Difficulty::EASY, Verdict::Won)));
    }

    #[test]
    fn clear_form_suggests_the_next_level() {
        for (game, level, letters, suggested) in [
            (GameKind::Gomoku, 5, "ww", None),
            (GameKind::Gomoku, 5, "llwww", Some(6)),
            (GameKind::Gomoku, 5, "wwlww", Some(6)),
            (GameKind::Gomoku, 5, "WWWWW", None),
            (GameKind::Gomoku, 5, "wlwlw", None),
            (GameKind::Gomoku, 5, "wwlll", Some(4)),
            (GameKind::Gomoku, 1, "lllll", None),
            (GameKind::Gomoku, 5, "ddddd", None),
            (GameKind::TicTacToe, 7, "ddwdd", Some(8)),
            (GameKind::TicTacToe, 10, "ddddd", None),
            (GameKind::Bingo, 10, "dldld", None),
        ] {
            let level = Difficulty::new(level).unwrap();
            let suggestion =
                statistics(game, level, letters).suggestion(Variant::usual(game), level);
            assert_eq!(suggestion.map(Difficulty::level), suggested, "{letters}");
        }
    }
}
