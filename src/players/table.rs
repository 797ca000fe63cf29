//! How people sit down to a game, new or stored. The screen and plain play both start here, so the
//! same command line and seed give the same game in each.

use std::time::Duration;

use rand::Rng;

use super::{Lineup, PlayerSpec};
use crate::ai::Random;
use crate::ai::gomoku::balanced_stones;
use crate::games::AnyGame;
use crate::referee::{
    ByPlayer, Difficulty, Match, OpeningRule, Opponent, Participant, Player, Record, Regulations,
};
use crate::store::{First, new_identity};
use crate::text::{Phrase, tr};

/// The two sides of a run of games. Who opens may change from game to game; sides do not.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Matchup {
    /// A lone person is always the home side.
    pub(crate) home: PlayerSpec,
    pub(crate) guest: PlayerSpec,
    /// `Human` stands for the home side and `Computer` for the guest.
    pub(crate) first: First,
    /// Those of the home side and the guest, where they are people with names.
    pub(crate) names: [String; 2],
}

impl Matchup {
    pub(crate) const PEOPLE: ByPlayer<PlayerSpec> =
        ByPlayer([PlayerSpec::Human, PlayerSpec::Human]);

    pub(crate) fn against(level: Difficulty, first: First) -> Self {
        Self {
            home: PlayerSpec::Human,
            guest: PlayerSpec::BuiltIn(Opponent::Level(level)),
            first,
            names: Default::default(),
        }
    }

    /// With the name of the person whose program this is.
    pub(crate) fn hosted_by(mut self, name: &str) -> Self {
        name.clone_into(&mut self.names[0]);
        self
    }

    /// The matchup that keeps these players in this order.
    pub(crate) fn in_order(ByPlayer([opener, responder]): ByPlayer<PlayerSpec>) -> Self {
        let (home, guest, first) = match responder == PlayerSpec::Human && opener != responder {
            true => (responder, opener, First::Computer),
            false => (opener, responder, First::Human),
        };
        Self {
            home,
            guest,
            first,
            names: Default::default(),
        }
    }
}

/// A match, and who plays it.
pub(crate) struct Table {
    pub(crate) game: Match,
    pub(crate) lineup: Lineup,
    /// Who plays for the matchup's home side.
    pub(crate) home: Player,
}

impl Table {
    /// `start` gives the starting position for a seed.
    pub(crate) fn new(
        start: impl FnOnce(u64) -> AnyGame,
        regulations: Regulations,
        matchup: &Matchup,
        random: &mut Random,
        now: Duration,
    ) -> Self {
        let start = start(random.next_u64());
        let home = match matchup.first {
            First::Human => Player::Opener,
            First::Computer => Player::Responder,
            First::Random => Player::BOTH[(random.next_u64() % 2) as usize],
        };
        let side = |player| {
            if player == home {
                &matchup.home
            } else {
                &matchup.guest
            }
        };
        let lineup = Lineup::new(ByPlayer::from_fn(|player| side(player).clone()), random);
        let given = start
            .as_gomoku()
            .filter(|_| regulations.opening == OpeningRule::Balanced);
        let given = given.map(|game| balanced_stones(game, random));
        let mut record = lineup
            .record(start.with_home(home.first_seat()))
            .under(regulations);
        for point in given.unwrap_or_default() {
            record
                .play(point.into(), 0)
                .expect("the engine's stones are legal");
        }
        for (player, name) in [home, home.other()].into_iter().zip(&matchup.names) {
            if record.is_person(player) {
                record.names[player].clone_from(name);
            }
        }
        let identity = new_identity();
        (record.id, record.started) = (Some(identity.id), Some(identity.started));
        Self {
            game: Match::begin(record, now),
            lineup,
            home,
        }
    }

    /// A stored game. No file ever starts a command, so `stand_in` takes an outside player's
    /// place. Where both were outside players, the person takes the one who is to move.
    pub(crate) fn resume(
        record: Record,
        stand_in: Difficulty,
        random: &mut Random,
        now: Duration,
    ) -> Self {
        let both_outside = record.players.0 == [Participant::External; 2];
        let specs = ByPlayer::from_fn(|player| match record.players[player] {
            Participant::Human => PlayerSpec::Human,
            Participant::Computer(opponent) => PlayerSpec::BuiltIn(opponent),
            Participant::External if both_outside && player == record.to_act() => PlayerSpec::Human,
            Participant::External => PlayerSpec::BuiltIn(Opponent::Level(stand_in)),
        });
        let home = match Matchup::in_order(specs.clone()).first {
            First::Computer => Player::Responder,
            First::Human | First::Random => Player::Opener,
        };
        let players = specs.map(PlayerSpec::participant);
        Self {
            game: Match::resume(record, players, new_identity(), now),
            lineup: Lineup::new(specs, random),
            home,
        }
    }

    /// A game between people that is refereed elsewhere.
    pub(crate) fn following(game: Match, random: &mut Random) -> Self {
        Self {
            home: game.record().reader.unwrap_or(Player::Opener),
            lineup: Lineup::new(Matchup::PEOPLE, random),
            game,
        }
    }

    /// A notice for each level that has taken the place of one who played `before`.
    pub(crate) fn stand_ins(&self, before: ByPlayer<Participant>) -> impl Iterator<Item = Phrase> {
        let changes = before.0.into_iter().zip(self.record().players.0);
        changes.filter_map(|change| match change {
            (Participant::External, Participant::Computer(stand_in)) => {
                Some(tr!("play.outside_replaced", level = stand_in.label()))
            }
            _ => None,
        })
    }

    pub(crate) fn record(&self) -> &Record {
        self.game.record()
    }
}
