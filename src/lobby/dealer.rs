//! Sets up the games of all rooms, so that no client ever holds a whole deal.

use rand::{Rng, SeedableRng};

use crate::ai::Random;
use crate::document::Document;
use crate::games::GameKind;
use crate::referee::{ByPlayer, First, GameOptions, Identity, Participant, Player, Record};
use crate::text::{Phrase, tr};

/// The game that a new room starts with.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum NewGame {
    Dealt(GameOptions, First),
    /// A host's stored game, and the player that the host remains. No client message can hold this.
    Stored(Box<Document>, Player),
}

impl NewGame {
    pub(crate) fn kind(&self) -> GameKind {
        match self {
            Self::Dealt(options, _) => options.variant.game(),
            Self::Stored(document, _) => document.kind(),
        }
    }
}

pub(crate) struct Dealer {
    pub(super) random: Random,
    new_identity: fn() -> Identity,
}

impl Dealer {
    /// The caller supplies `new_identity`, because it needs the date and the lobby reads no clock.
    pub(crate) fn new(seed: u64, new_identity: fn() -> Identity) -> Self {
        let random = Random::seed_from_u64(seed);
        Self {
            random,
            new_identity,
        }
    }

    /// Creates the game. Also returns which player the room's creator is.
    pub(super) fn set_up(&mut self, game: NewGame) -> Result<(Document, Player), Phrase> {
        match game {
            NewGame::Stored(document, opener) => Ok((*document, opener)),
            NewGame::Dealt(options, first) if options.variant.is_playable() => {
                let opener = first.home_player(&mut self.random);
                Ok((self.deal(options, opener).into(), opener))
            }
            NewGame::Dealt(..) => Err(tr!("table.not_here")),
        }
    }

    pub(super) fn deal(&mut self, options: GameOptions, home: Player) -> Record {
        let start = options
            .variant
            .start(self.random.next_u64(), home.first_seat());
        let mut record = Record::new(start, ByPlayer([Participant::Human; 2]));
        record.set_identity((self.new_identity)());
        record.under(options.regulations())
    }
}
