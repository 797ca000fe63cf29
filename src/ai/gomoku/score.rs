//! How good a position is for the side to move.
//!
//! A score is either an estimate or a proved result. An estimate never grows into the proved range.

pub(super) type Score = i32;

/// An estimate of this much means odds of e to 1.
pub(super) const SCORE_PER_LOGIT: Score = 200;
/// Fitted to the results of the engine's own games.
const CALIBRATION_PERCENT: Score = 120;
pub(super) const MAX_ESTIMATE: Score = 6_000;
pub(super) const DRAW: Score = 0;
/// The score of a five on this move. A later five scores one less for each move until then.
const WIN: Score = 30_000;
/// More moves than any board has room for.
const MAX_GAME: Score = 1_000;
pub(super) const INFINITE: Score = WIN + 1;

pub(super) fn win_in(plies: usize) -> Score {
    WIN - plies as Score
}

pub(super) fn loss_in(plies: usize) -> Score {
    -win_in(plies)
}

pub(super) fn is_win(score: Score) -> bool {
    score >= WIN - MAX_GAME
}

pub(super) fn is_loss(score: Score) -> bool {
    is_win(-score)
}

pub(super) fn is_proof(score: Score) -> bool {
    is_win(score.abs())
}

/// The moves up to the five, if `score` is a win.
pub(super) fn plies_to_win(score: Score) -> Option<u32> {
    is_win(score).then(|| WIN.abs_diff(score))
}

/// `score` as seen `plies` moves later in the game, or earlier if `plies` is negative.
pub(super) fn shifted_by_plies(score: Score, plies: i32) -> Score {
    if is_proof(score) {
        score + score.signum() * plies
    } else {
        score
    }
}

/// A score of the search as it is reported. The network learns partly from its own short searches,
/// so its estimates lie nearer to even than the results of games do.
pub(super) fn calibrated(score: Score) -> Score {
    scaled(score, CALIBRATION_PERCENT, 100)
}

/// The score of the search that is reported as `score`, which a user may have typed.
pub(super) fn uncalibrated(score: Score) -> Score {
    scaled(score.clamp(-WIN, WIN), 100, CALIBRATION_PERCENT)
}

fn scaled(score: Score, numerator: Score, denominator: Score) -> Score {
    if is_proof(score) {
        score
    } else {
        score * numerator / denominator
    }
}

/// The expected result from 0 to 1, a draw counting half.
pub(super) fn win_chance(score: Score) -> f32 {
    if is_proof(score) {
        return f32::from(is_win(score));
    }
    1.0 / (1.0 + (-score as f32 / SCORE_PER_LOGIT as f32).exp())
}
