//! A stored game: its record, its review, and the file that it belongs to.

mod file_id;
mod review;

pub(crate) use file_id::{FileId, Fingerprint, GameFolder};
pub(crate) use review::{BadMove, ReviewResult};

use crate::games::GameKind;
use crate::referee::{Record, TurnState};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Document {
    pub(crate) record: Record,
    /// How the turn stood when the game was stored, so that a match can go on from there.
    pub(crate) turn: TurnState,
    /// The latest review. Moves may have changed since, so read it through [`Self::review`].
    pub(crate) review: Option<ReviewResult>,
    /// The file that this was opened from, or last saved as.
    pub(crate) file: Option<FileId>,
    /// A game is autosaved from the first move that a person makes in it. Until then this is false.
    pub(crate) is_live: bool,
    /// It was made on the analysis board, and opens there.
    pub(crate) is_analysis: bool,
    /// The hash of `file` when it was read, if the analysis board may write back to that file.
    pub(crate) fingerprint: Option<Fingerprint>,
    /// The id of the analysis board that has it open. Two boards may show the same file.
    pub(crate) board: Option<String>,
}

impl From<Record> for Document {
    fn from(record: Record) -> Self {
        Self {
            record,
            turn: TurnState::default(),
            review: None,
            file: None,
            is_live: false,
            is_analysis: false,
            fingerprint: None,
            board: None,
        }
    }
}

impl Document {
    pub(crate) fn kind(&self) -> GameKind {
        self.record.kind()
    }

    /// Whether every move and comment of `other` is here too, so that replacing it loses nothing.
    pub(crate) fn covers(&self, other: &Self) -> bool {
        self.record.covers(&other.record)
    }
    /// The review, if it is about the moves that the game has now.
    pub(crate) fn review(&self) -> Option<&ReviewResult> {
        let is_current = |review: &&ReviewResult| review.moves == self.record.moves();
        self.review.as_ref().filter(is_current)
    }

    /// Whether this is a later state of `earlier`: it lacks at most the moves that were undone.
    pub(crate) fn follows(&self, earlier: &Self) -> bool {
        self.turn.redo_all(&self.record).covers(&earlier.record)
    }
}
