//! What a match knows of the present turn, besides its record.

use super::{Act, Player, Record};

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct TurnState {
    /// The player who has offered a draw and waits for the answer.
    pub(crate) draw_offer: Option<Player>,
    /// How long the turn had taken when the clocks were last stopped.
    pub(crate) milliseconds: u32,
    /// The acts that redo would bring back, with the next one last. They are not saved.
    pub(crate) undone: Vec<Act>,
}

impl TurnState {
    /// Does the latest undone act again in `record`. Returns whether there was one.
    pub(super) fn redo(&mut self, record: &mut Record) -> bool {
        let redone = |act: &mut Act| !record.is_over() && record.advance(*act).is_ok();
        self.undone.pop_if(redone).is_some()
    }

    /// A copy of `record` with every undone act done again.
    pub(crate) fn redo_all(&self, record: &Record) -> Record {
        let (mut turn, mut record) = (self.clone(), record.clone());
        record.ending = None;
        while turn.redo(&mut record) {}
        record
    }
}
