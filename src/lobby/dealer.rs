//! Sets up the games of all rooms, so that no client ever holds a whole deal.

use rand::{Rng, SeedableRng};

use crate::ai::Random;
use crate::document::Document;
use crate::games::GameKind;
use crate::referee::{
    ByPlayer, Difficulty, First, GameOptions, Identity, Opponent, Participant, Player, Record,
};
use crate::text::{Phrase, tr};

/// The game that a new room starts with.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum NewGame {
    Dealt(GameOptions, First),
    AgainstComputer(Difficulty, GameOptions, First),
    /// A host's stored game, and the player that the host remains. No client message can hold this.
    Stored(Box<Document>, Player),
}

impl NewGame {
    pub(crate) fn kind(&self) -> GameKind {
        match self {
            Self::Dealt(options, _) | Self::AgainstComputer(_, options, _) => {
                options.variant.game()
            }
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
        let (other, options, first) = match game {
            NewGame::Stored(document, opener) => return Ok((*document, opener)),
            NewGame::Dealt(options, first) => (Participant::Human, options, first),
            NewGame::AgainstComputer(level, options, first) => (
                Participant::Computer(Opponent::Level(level)),
                options,
                first,
            ),
        };
        if !options.variant.is_playable() {
            return Err(tr!("table.not_here"));
        }
        let home = first.home_player(&mut self.random);
        let players = ByPlayer::from_fn(|player| {
            if player == home {
                Participant::Human
            } else {
                other
            }
        });
        Ok((self.deal(options, players, home).into(), home))
    }

    pub(super) fn new_id(&self) -> String {
        (self.new_identity)().id
    }

    /// A name for a room that nobody has named. It is too long to come upon by chance.
    pub(super) fn made_up_name(&mut self) -> String {
        format!("{:012x}", self.random.next_u64() >> 16)
    }

    pub(super) fn deal(
        &mut self,
        options: GameOptions,
        players: ByPlayer<Participant>,
        home: Player,
    ) -> Record {
        let start = options
            .variant
            .start(self.random.next_u64(), home.first_seat());
        let mut record = Record::new(start, players);
        record.set_identity((self.new_identity)());
        record.under(options.regulations())
    }
}
