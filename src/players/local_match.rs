//! A match on this machine, new or stored. The screen and plain play both use it, so the same
//! command line and seed give the same game in each.

use std::time::Duration;

use rand::Rng;

use super::{Lineup, PlayerSpec};
use crate::ai::Random;
use crate::document::{Document, FileId, ReviewResult};
use crate::referee::{
    ByPlayer, Command, Difficulty, First, GameOptions, Match, MatchEvent, Opponent, Participant,
    Player, Record, Refusal,
};
use crate::store::new_identity;
use crate::text::{Phrase, tr};

/// The two sides of a run of games. Who opens may change from game to game; sides do not.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Matchup {
    /// The side that is shown first. If only one side is a person, it is this one.
    pub(crate) home: PlayerSpec,
    pub(crate) guest: PlayerSpec,
    /// Who opens each game.
    pub(crate) first: First,
    /// The names of the home side and the guest, if they are people.
    pub(crate) names: [String; 2],
}

impl Matchup {
    pub(crate) fn against(level: Difficulty, first: First) -> Self {
        Self {
            home: PlayerSpec::Human,
            guest: PlayerSpec::BuiltIn(Opponent::Level(level)),
            first,
            names: Default::default(),
        }
    }

    /// Gives the home side the user's `name`.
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

/// A match, who plays it, and what is needed to store it.
pub(crate) struct LocalMatch {
    pub(crate) game: Match,
    pub(crate) lineup: Lineup,
    /// The player of the matchup's home side.
    pub(crate) home: Player,
    // `file`, `review` and `is_live` mean the same as in `Document`.
    pub(crate) file: Option<FileId>,
    pub(crate) review: Option<ReviewResult>,
    pub(crate) is_live: bool,
}

impl LocalMatch {
    pub(crate) fn new(
        options: GameOptions,
        matchup: &Matchup,
        random: &mut Random,
        now: Duration,
    ) -> Self {
        let (seed, home) = (random.next_u64(), matchup.first.home_player(random));
        let sides = [&matchup.guest, &matchup.home];
        let specs = ByPlayer::from_fn(|player| sides[usize::from(player == home)].clone());
        let lineup = Lineup::new(specs, random);
        let start = options.variant.start(seed, home.first_seat());
        let mut record = lineup.record(start).under(options.regulations());
        for (player, name) in [home, home.other()].into_iter().zip(&matchup.names) {
            if record.is_person(player) {
                record.names[player].clone_from(name);
            }
        }
        record.set_identity(new_identity());
        Self {
            game: Match::begin(record, now),
            lineup,
            home,
            file: None,
            review: None,
            is_live: true,
        }
    }

    /// Goes on with a stored game. A file never starts a command, so the level `stand_in` replaces
    /// an outside player. If both were outside players, the user takes the one who is to move.
    pub(crate) fn resume(
        document: Document,
        stand_in: Difficulty,
        random: &mut Random,
        now: Duration,
    ) -> Self {
        let record = document.record;
        let both_outside = record.players.0 == [Participant::External; 2];
        let specs = ByPlayer::from_fn(|player| match record.players[player] {
            Participant::Human => PlayerSpec::Human,
            Participant::Computer(opponent) => PlayerSpec::BuiltIn(opponent),
            Participant::External if both_outside && player == record.to_act() => PlayerSpec::Human,
            Participant::External => PlayerSpec::BuiltIn(Opponent::Level(stand_in)),
        });
        let mut game = Match::restore(record, document.turn, now);
        game.take_over(specs.map(PlayerSpec::participant), new_identity());
        Self {
            game,
            home: Matchup::in_order(specs.clone()).first.home_player(random),
            lineup: Lineup::new(specs, random),
            file: document.file,
            review: document.review,
            is_live: document.is_live,
        }
    }

    /// Passes a command to the referee, and notes what it means for storing the game.
    pub(crate) fn apply(
        &mut self,
        player: Player,
        command: Command,
        now: Duration,
    ) -> Result<MatchEvent, Refusal> {
        // A program moves as soon as a file is opened, so its move does not show that the user plays on.
        let is_playing_on = command == Command::Undo
            || self.record().is_person(player) && command != Command::TakeAdvice;
        let id = self.record().id.clone();
        let event = self.game.apply(player, command, now)?;
        self.is_live |= is_playing_on;
        // An undo has made a new game of a finished one.
        self.file.take_if(|_| self.game.record().id != id);
        Ok(event)
    }

    pub(crate) fn document(&self) -> Document {
        Document {
            turn: self.game.turn().clone(),
            file: self.file.clone(),
            review: self.review.clone(),
            is_live: self.is_live,
            ..self.record().clone().into()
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

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;
    use crate::document::GameFolder;
    use crate::games::Game;
    use crate::games::gomoku::Gomoku;
    use crate::testing::played;

    const NOW: Duration = Duration::ZERO;

    fn opened(moves: &str) -> LocalMatch {
        let players = ByPlayer([Participant::Human, Participant::Computer(Opponent::Random)]);
        let mut document = Document::from(Record::of(
            &played(Gomoku::default().into(), moves),
            players,
        ));
        document.record.id = Some("old".into());
        document.file = Some(FileId {
            subfolder: GameFolder::Saved,
            file_name: "won.toml".into(),
        });
        LocalMatch::resume(
            document,
            Difficulty::EASY,
            &mut Random::seed_from_u64(1),
            NOW,
        )
    }

    #[test]
    fn an_opened_game_is_live_only_once_a_person_plays() {
        let place = |name| Command::Move(Gomoku::default().parse_move(name).unwrap().into());
        let mut local = opened("h8");
        local.apply(Player::Responder, place("i9"), NOW).unwrap();
        local
            .apply(Player::Opener, Command::TakeAdvice, NOW)
            .unwrap();
        local.apply(Player::Opener, place("i9"), NOW).unwrap_err();
        assert!(!local.is_live);
        local.apply(Player::Opener, place("a1"), NOW).unwrap();
        assert!(local.is_live && local.file.is_some());
    }

    #[test]
    fn undo_in_a_game_that_was_opened_finished_leaves_its_file_alone() {
        let mut local = opened("h8 a1 i8 a2 j8 a3 k8 a4 l8");
        local.apply(Player::Opener, Command::Undo, NOW).unwrap();
        assert_eq!(local.document().file, None);
    }
}
