//! The two players of one game, and the programs among them.

use rand::Rng;

use super::program::Program;
use super::{Fault, PlayerSpec, ProgramOptions};
use crate::ai::{Cancel, Random};
use crate::games::gomoku::Gomoku;
use crate::games::{AnyGame, AnyMove};
use crate::referee::{ByPlayer, Command, Player, Record, Situation};
use crate::text::ToPhrase;

/// Who plays one game, and the seeds of their choices.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Lineup {
    pub(crate) specs: ByPlayer<PlayerSpec>,
    seeds: ByPlayer<u64>,
}

impl Lineup {
    pub(crate) fn new(specs: ByPlayer<PlayerSpec>, random: &mut Random) -> Self {
        Self {
            specs,
            seeds: ByPlayer::from_fn(|_| random.next_u64()),
        }
    }

    /// The record of a game that these two are about to play.
    pub(crate) fn record(&self, start: AnyGame) -> Record {
        let mut record = Record::new(start, self.specs.map(PlayerSpec::participant));
        record.names = self
            .specs
            .map(|spec| spec.outside_name().unwrap_or_default());
        record
    }

    /// The seed for a balanced opening.
    pub(crate) fn opening_seed(&self) -> u64 {
        self.seeds[Player::Opener] ^ self.seeds[Player::Responder]
    }

    pub(crate) fn programs(&self, program_options: &ProgramOptions) -> Programs {
        Programs(ByPlayer::from_fn(|player| {
            self.specs[player].program(program_options, self.seeds[player])
        }))
    }
}

/// The running programs of one game. Dropping it ends any process that they started.
pub(crate) struct Programs(ByPlayer<Option<Box<dyn Program>>>);

impl Programs {
    /// Lets a program load before its clock starts. Returns a forfeit if it cannot.
    pub(crate) fn prepare(
        &mut self,
        player: Player,
        situation: &Situation,
        cancel: &Cancel,
    ) -> Option<Command> {
        forfeit(self.0[player].as_mut()?.prepare(situation, cancel).err()?)
    }

    /// A legal command or a forfeit; `None` for a person, or if the request was withdrawn.
    pub(crate) fn command(
        &mut self,
        player: Player,
        situation: &Situation,
        cancel: &Cancel,
    ) -> Option<Command> {
        let program = self.0[player].as_mut()?;
        let chosen = match situation.is_offered_draw {
            true => program.answer_draw(situation, cancel),
            // No protocol has a word for a pass, so the program is not asked.
            false if situation.view.as_gomoku().is_some_and(Gomoku::must_pass) => {
                Ok(Command::Move(AnyMove::Pass))
            }
            false => program.act(situation, cancel),
        };
        // A cancelled search still gives a move, but a weaker one, so it is dropped.
        if cancel.is_cancelled() {
            return None;
        }
        chosen.map_or_else(forfeit, Some)
    }
}

fn forfeit(fault: Fault) -> Option<Command> {
    (fault != Fault::Cancelled).then(|| Command::Forfeit(fault.to_phrase()))
}
