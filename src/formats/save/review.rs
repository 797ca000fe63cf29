//! The `[review]` table of a save. It can be worked out again, so one that does not fit the game
//! is dropped rather than refused.

use serde::{Deserialize, Serialize};

use crate::formats::as_text::Text;
use crate::games::{AnyGame, AnyMove, Game, History};
use crate::referee::{Appraisal, Flaw, Slip};

#[derive(Deserialize, Serialize)]
pub(super) struct Review {
    effort: u8,
    /// The moves that it is about, so that an edited game loses it.
    of: String,
    /// In ten-thousandths.
    chances: Vec<u16>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    marks: Vec<Mark>,
}

#[derive(Deserialize, Serialize)]
struct Mark {
    #[serde(rename = "move")]
    number: usize,
    mark: Text<Flaw>,
    better: String,
    missed_win: bool,
    punishment: String,
}

impl Review {
    pub(super) fn of(appraisal: &Appraisal, history: &History<AnyGame>) -> Self {
        let names = |line: &[AnyMove]| {
            Vec::from_iter(line.iter().map(|&mv| history.position().move_name(mv))).join(" ")
        };
        let mark = |slip: &Slip| Mark {
            number: slip.index + 1,
            mark: Text(slip.flaw),
            better: names(&slip.better),
            missed_win: slip.missed_win,
            punishment: names(&slip.punishment),
        };
        Self {
            effort: appraisal.effort,
            of: names(history.moves()),
            chances: appraisal
                .chances
                .iter()
                .map(|chance| (chance * Appraisal::PRECISION).round() as u16)
                .collect(),
            marks: appraisal.slips.iter().map(mark).collect(),
        }
    }

    pub(super) fn appraisal(self, history: &History<AnyGame>) -> Option<Appraisal> {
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
        let slip = |mark: Mark| {
            let index = mark.number.checked_sub(1).filter(|&index| index < moves)?;
            Some(Slip {
                index,
                flaw: mark.mark.0,
                better: line_after(index, &mark.better).filter(|line| !line.is_empty())?,
                missed_win: mark.missed_win,
                punishment: line_after(index + 1, &mark.punishment)?,
            })
        };
        fits.then_some(())?;
        Some(Appraisal {
            effort: self.effort,
            chances: self
                .chances
                .iter()
                .map(|&parts| (f32::from(parts) / Appraisal::PRECISION).min(1.0))
                .collect(),
            slips: self.marks.into_iter().map(slip).collect::<Option<_>>()?,
        })
    }
}
