//! The `[review]` table of a save. It can be worked out again, so one that does not fit the game
//! is dropped rather than refused.

use serde::{Deserialize, Serialize};

use crate::document::{BadMove, ReviewResult};
use crate::formats::as_text::Text;
use crate::games::{AnyGame, AnyMove, Game, History};
use crate::referee::Severity;

#[derive(Deserialize, Serialize)]
pub(super) struct Review {
    effort: u8,
    /// The moves that were reviewed. If the game has been edited since, the review is dropped.
    of: String,
    /// The first seat's chance after each move, in ten-thousandths.
    chances: Vec<u16>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    marks: Vec<Mark>,
}

#[derive(Deserialize, Serialize)]
struct Mark {
    #[serde(rename = "move")]
    number: usize,
    mark: Text<Severity>,
    better: String,
    missed_win: bool,
    punishment: String,
}

impl Review {
    pub(super) fn of(appraisal: &ReviewResult, history: &History<AnyGame>) -> Self {
        let names = |line: &[AnyMove]| {
            Vec::from_iter(line.iter().map(|&mv| history.position().move_name(mv))).join(" ")
        };
        let mark = |bad_move: &BadMove| Mark {
            number: bad_move.index + 1,
            mark: Text(bad_move.severity),
            better: names(&bad_move.better),
            missed_win: bad_move.missed_win,
            punishment: names(&bad_move.punishment),
        };
        Self {
            effort: appraisal.effort,
            of: names(history.moves()),
            chances: appraisal
                .chances
                .iter()
                .map(|chance| (chance * ReviewResult::PRECISION).round() as u16)
                .collect(),
            marks: appraisal.bad_moves.iter().map(mark).collect(),
        }
    }

    pub(super) fn result(self, history: &History<AnyGame>) -> Option<ReviewResult> {
        let moves = history.moves().len();
        let fits = self.of == history.move_names().join(" ")
            && self.chances.len() == moves + 1
            && self
                .marks
                .is_sorted_by(|one, next| one.number < next.number);
        let line_after = |played: usize, names: &str| -> Option<Vec<AnyMove>> {
            let mut position = history.position_after(played);
            let play = |name| {
                position
                    .parse_move(name)
                    .ok()
                    .filter(|&mv| position.play(mv).is_ok())
            };
            names.split_whitespace().map(play).collect()
        };
        let bad_move = |mark: Mark| {
            let index = mark.number.checked_sub(1).filter(|&index| index < moves)?;
            Some(BadMove {
                index,
                severity: mark.mark.0,
                better: line_after(index, &mark.better).filter(|line| !line.is_empty())?,
                missed_win: mark.missed_win,
                punishment: line_after(index + 1, &mark.punishment)?,
            })
        };
        fits.then_some(())?;
        Some(ReviewResult {
            moves: history.moves().to_vec(),
            effort: self.effort,
            chances: self
                .chances
                .iter()
                .map(|&parts| (f32::from(parts) / ReviewResult::PRECISION).min(1.0))
                .collect(),
            bad_moves: self
                .marks
                .into_iter()
                .map(bad_move)
                .collect::<Option<_>>()?,
        })
    }
}
