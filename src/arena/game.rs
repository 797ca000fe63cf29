//! One game of a contest.

use std::time::Duration;

use rand::{Rng, SeedableRng};

use super::{Contest, Fixture};
use crate::ai::{Cancel, Random};
use crate::games::Outcome;
use crate::players::{Lineup, Programs, Timekeeper};
use crate::referee::{ByPlayer, Command, Ending, Happening, Match, Participant, Player, Record};

/// A finished game.
#[derive(Debug)]
pub(crate) struct Played {
    /// Its place in the contest, from 0.
    pub(crate) index: u64,
    /// Who played, by their places in the list of entrants.
    pub(crate) entrants: ByPlayer<usize>,
    pub(crate) record: Record,
    /// It was played before this run began.
    pub(crate) is_recalled: bool,
    pub(super) thinking: ByPlayer<Thinking>,
}

impl Played {
    pub(super) fn recalled(index: u64, fixture: Fixture, record: Record) -> Self {
        Self {
            index,
            entrants: fixture.entrants,
            record,
            is_recalled: true,
            thinking: ByPlayer::default(),
        }
    }

    /// 2 for a win, 1 for a draw.
    pub(super) fn half_points(&self, player: Player) -> usize {
        match self.record.outcome() {
            Some(Outcome::Win(winner)) if winner == self.record.seat_of(player) => 2,
            Some(Outcome::Win(_)) => 0,
            Some(Outcome::Draw) | None => 1,
        }
    }

    /// The entrant who forfeited or lost on time, if one did.
    pub(crate) fn forfeiter(&self) -> Option<usize> {
        match self.record.ending()? {
            Ending::Forfeit(loser, _) | Ending::Time(loser) => Some(self.entrants[*loser]),
            Ending::Resignation(_) | Ending::Agreement => None,
        }
    }
}

/// The time from request to answer, over the moves that were made.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Thinking {
    pub(super) time: Duration,
    pub(super) moves: u64,
}

impl Contest<'_> {
    /// The game at `index` as it stands when its players take over.
    pub(crate) fn beginning(&self, index: u64) -> Record {
        self.set_up(index, &self.fixture(index)).1
    }

    /// The names of those who play the game at `index`.
    pub(crate) fn names_in(&self, index: u64) -> ByPlayer<&str> {
        let entrants = self.fixture(index).entrants;
        entrants.map(|&entrant| self.entrants[entrant].name.as_str())
    }

    /// `None` if the contest was stopped first.
    pub(super) fn play_game(&self, index: u64, stop: &Cancel) -> Option<Played> {
        let fixture = self.fixture(index);
        let (lineup, record) = self.set_up(index, &fixture);
        let mut game = Match::begin(record, Duration::ZERO);
        let thinking = play_out(&mut game, &mut lineup.programs(&self.terms), stop)?;
        Some(Played {
            index,
            entrants: fixture.entrants,
            record: game.into_record(),
            is_recalled: false,
            thinking,
        })
    }

    fn set_up(&self, index: u64, fixture: &Fixture) -> (Lineup, Record) {
        let random_for = |number: u64| Random::seed_from_u64(scramble(self.seed) ^ number);
        let entrants = fixture.entrants.map(|&entrant| &self.entrants[entrant]);
        let specs = entrants.map(|entrant| entrant.spec.clone());
        let lineup = Lineup::new(specs, &mut random_for(!index));
        let mut random = random_for(fixture.deal);
        let start = (self.start)(random.next_u64());
        let opening = self.openings.choose(&start, fixture.deal, &mut random);
        let mut record = lineup.record(start).under(self.regulations);
        for player in Player::BOTH {
            if record.players[player] == Participant::External {
                record.names[player].clone_from(&entrants[player].name);
            }
        }
        for point in opening {
            record.play(point.into(), 0).expect("openings are legal");
        }
        (lineup, record)
    }
}

/// Keeps the contests of neighbouring seeds from sharing games.
fn scramble(seed: u64) -> u64 {
    Random::seed_from_u64(seed).next_u64()
}

/// The referee's clock runs only while a program thinks, not while it loads.
fn play_out(
    game: &mut Match,
    programs: &mut Programs,
    stop: &Cancel,
) -> Option<ByPlayer<Thinking>> {
    let (mut thinking, mut now) = (ByPlayer::<Thinking>::default(), Duration::ZERO);
    let timekeeper = Timekeeper::start(game.clocks(now).is_some());
    while let Some(player) = game.program_to_ask() {
        let situation = game.situation(player, now);
        let forfeit: Option<Command> = programs.prepare(player, &situation, stop);
        let asked = timekeeper.now();
        let command = forfeit.or_else(|| programs.command(player, &situation, stop))?;
        let taken = timekeeper.now() - asked;
        // An answer to an offer is not thought out on the other's clock.
        now += taken * u32::from(!situation.is_offered_draw);
        let happening = game.apply(player, command, now);
        if let Happening::Acted(_) = happening.expect("a program acts legally or forfeits") {
            thinking[player].time += taken;
            thinking[player].moves += 1;
        }
    }
    Some(thinking)
}
