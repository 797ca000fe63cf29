//! A game being played.

use std::time::Duration;

use super::{
    Appraisal, ByPlayer, Command, Ending, GameId, Happening, Identity, Participant, Player, Record,
    Refusal,
};
use crate::games::{AnyView, IllegalMove};

/// Every `now` is the time on one steady clock of the caller's, which may start anywhere.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Match {
    record: Record,
    turn_began: Duration,
    /// For a game that was over when it was opened: the new game that an undo would make of it.
    /// The finished one has been counted, and stays as it is.
    sequel: Option<(Identity, ByPlayer<Participant>)>,
}

impl Match {
    /// A new game, which is live from its first moment.
    pub(crate) fn begin(mut record: Record, now: Duration) -> Self {
        record.is_live = true;
        Self {
            record,
            turn_began: now,
            sequel: None,
        }
    }

    /// A stored game, in which `players` go on. It takes `identity` if it needs one.
    pub(crate) fn resume(
        mut record: Record,
        players: ByPlayer<Participant>,
        identity: Identity,
        now: Duration,
    ) -> Self {
        record.is_study = false;
        record.id.get_or_insert_with(|| identity.id.clone());
        record
            .started
            .get_or_insert_with(|| identity.started.clone());
        let sequel = record.is_over().then_some((identity, players));
        if sequel.is_none() {
            seat(&mut record, players);
        }
        Self {
            record,
            turn_began: now,
            sequel,
        }
    }

    pub(crate) fn record(&self) -> &Record {
        &self.record
    }

    pub(crate) fn into_record(self) -> Record {
        self.record
    }

    /// Who must move; nobody once the game is over.
    pub(crate) fn waiting_for(&self) -> Option<Player> {
        (!self.record.is_over()).then(|| self.record.to_act())
    }

    /// All that `player` may see.
    pub(crate) fn view_for(&self, player: Player) -> AnyView {
        self.record.view_for(Some(player))
    }

    /// Either player may give a command at any time. A refused one changes nothing.
    pub(crate) fn apply(
        &mut self,
        player: Player,
        command: Command,
        now: Duration,
    ) -> Result<Happening, Refusal> {
        let is_wilful = self.record.is_person(player) || command == Command::Undo;
        let happening = match command {
            Command::Move(_) if self.waiting_for() == Some(player.other()) => {
                return Err(Refusal::NotYourTurn);
            }
            Command::Move(mv) => {
                let taken = now.saturating_sub(self.turn_began).as_millis();
                self.record.play(mv, taken.try_into().unwrap_or(u32::MAX))?;
                Happening::Moved(mv)
            }
            Command::Undo => self.undo()?,
            Command::Redo => self.redo()?,
            Command::Resign => self.end(Ending::Resignation(player))?,
            Command::Forfeit(why) => self.end(Ending::Forfeit(player, Some(why)))?,
            Command::TakeAdvice if self.record.is_over() => {
                return Err(IllegalMove::GameOver.into());
            }
            Command::TakeAdvice => {
                self.record.assisted = true;
                return Ok(Happening::Advised);
            }
        };
        // A program answers as soon as a file is opened, so its move shows no wish to play on.
        self.record.is_live |= is_wilful;
        self.turn_began = now;
        Ok(happening)
    }

    /// For what no command shows: an onlooker tells two programs to play on, or the player deletes
    /// the autosave.
    pub(crate) fn set_live(&mut self, is_live: bool) {
        self.record.is_live = is_live;
    }

    /// The game has been saved as `file`, or its file has been renamed to that.
    pub(crate) fn keep_as(&mut self, file: GameId) {
        self.record.file = Some(file);
    }

    /// Keeps a review with the game.
    pub(crate) fn keep_appraisal(&mut self, appraisal: Appraisal) {
        self.record.appraisal = Some(appraisal);
    }

    fn end(&mut self, ending: Ending) -> Result<Happening, Refusal> {
        self.record.end(ending)?;
        Ok(Happening::Ended)
    }

    fn undo(&mut self) -> Result<Happening, Refusal> {
        let mut earlier = self.record.clone();
        if let Some((identity, players)) = self.sequel.clone() {
            (earlier.id, earlier.started) = (Some(identity.id), Some(identity.started));
            earlier.file = None;
            seat(&mut earlier, players);
        }
        // Whoever takes back a resignation wants the game as it stood.
        let had_resigned = matches!(earlier.ending(), Some(Ending::Resignation(_)))
            || earlier.stated_only().is_some();
        while earlier.undo() {
            if had_resigned || may_rest(&earlier) {
                let moves = self.record.moves().len() - earlier.moves().len();
                earlier.assisted = true;
                (self.record, self.sequel) = (earlier, None);
                return Ok(Happening::Undone { moves });
            }
        }
        Err(Refusal::NothingToUndo)
    }

    fn redo(&mut self) -> Result<Happening, Refusal> {
        if !self.record.redo() {
            return Err(Refusal::NothingToRedo);
        }
        while !may_rest(&self.record) && self.record.redo() {}
        Ok(Happening::Redone)
    }
}

/// Undo and redo pass over a program's turn, which it would only take again.
fn may_rest(record: &Record) -> bool {
    !record.has_person() || record.is_person(record.to_act())
}

/// A stand-in does not inherit the name of the player whom it replaces.
fn seat(record: &mut Record, players: ByPlayer<Participant>) {
    for player in Player::BOTH {
        if record.players[player] != players[player] {
            record.players[player] = players[player];
            record.names[player].clear();
        }
    }
}
