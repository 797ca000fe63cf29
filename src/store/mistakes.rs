//! The positions that the player got wrong in their own games, kept to come back as puzzles.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use super::journal::{append, read_lines};
use super::{Store, StoreError};
use crate::coach::{Exercise, Goal, OwnPuzzle, PuzzleProgress, horizon};
use crate::formats::{self, Format, ReadOptions};
use crate::games::{Game, History};
use crate::referee::{ByPlayer, Participant, Record};

const FILE: &str = "mistakes.jsonl";
/// Only this many of the latest unsolved ones are offered.
const MAX_OFFERED: usize = 50;

#[derive(Deserialize, Serialize)]
struct Entry {
    id: String,
    /// The game up to the position, as the text of a save.
    save: String,
    /// For how many moves of both sides a defence must hold. Without it, the player had to win.
    defend: Option<u32>,
    /// A right move, and any play that follows it.
    line: Vec<String>,
}

impl Entry {
    fn of(OwnPuzzle { id, exercise }: &OwnPuzzle) -> Option<Self> {
        let record = Record::of(&exercise.history, ByPlayer([Participant::Human; 2]));
        Some(Self {
            id: id.clone(),
            save: formats::write(&record.into(), Format::Save).ok()?.text(),
            defend: match exercise.goal {
                Goal::Defend(plies) => Some(plies),
                _ => None,
            },
            line: exercise
                .line
                .iter()
                .map(|&mv| exercise.position().move_name(mv))
                .collect(),
        })
    }

    /// `None` if the entry is damaged.
    fn puzzle(self) -> Option<OwnPuzzle> {
        let opened = formats::read(self.save.as_bytes(), &ReadOptions::default()).ok()?;
        let history = opened.document.record.secret_history().clone();
        let mut played = History::new(history.position().clone());
        for name in &self.line {
            played.play(played.position().parse_move(name).ok()?).ok()?;
        }
        let (goal, line) = (
            self.defend.map_or(Goal::Win, |plies| {
                Goal::Defend(plies.min(horizon(history.position().kind())))
            }),
            played.moves().to_vec(),
        );
        (!line.is_empty()).then_some(OwnPuzzle {
            id: self.id,
            exercise: Exercise {
                history,
                goal,
                line,
            },
        })
    }
}

impl Store {
    /// The mistakes that the player has not solved yet, the latest first.
    pub(crate) fn own_puzzles(
        &self,
        progress: &PuzzleProgress,
    ) -> Result<Vec<OwnPuzzle>, StoreError> {
        let (entries, mut seen) = (
            read_lines::<Entry>(&self.folder()?.join(FILE))?,
            HashSet::new(),
        );
        let is_open =
            |entry: &Entry| !progress.is_solved(&entry.id) && seen.insert(entry.id.clone());
        let open = entries.into_iter().rev().filter(is_open);
        Ok(open.filter_map(Entry::puzzle).take(MAX_OFFERED).collect())
    }

    pub(crate) fn add_own_puzzles(&self, puzzles: &[OwnPuzzle]) -> Result<(), StoreError> {
        let (_lock, path) = (self.lock()?, self.folder()?.join(FILE));
        puzzles
            .iter()
            .rev()
            .filter_map(Entry::of)
            .try_for_each(|entry| append(&path, entry))
    }
}
