//! One game of a contest.

use std::time::{Duration, Instant};

use rand::{Rng, SeedableRng};

use super::{Contest, openings};
use crate::ai::{Cancel, Random};
use crate::games::{AnyGame, Point};
use crate::players::{Lineup, PlayerSpec, Programs};
use crate::referee::{ByPlayer, Command, Happening, Match, Player, Record};

/// A finished game.
#[derive(Debug)]
pub(crate) struct Played {
    /// Its place in the contest, from 0.
    pub(crate) index: u64,
    pub(crate) record: Record,
    pub(super) clocks: ByPlayer<Clock>,
}

/// The time from request to answer, over the moves that were made.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Clock {
    pub(super) time: Duration,
    pub(super) moves: u64,
}

/// What P1 and P2 are in the game at `index`.
pub(super) fn roles_in(index: u64) -> [Player; 2] {
    match index % 2 {
        0 => [Player::Opener, Player::Responder],
        _ => [Player::Responder, Player::Opener],
    }
}

impl Contest<'_> {
    /// Who plays `player` in the game at `index`.
    pub(crate) fn entrant(&self, index: u64, player: Player) -> &PlayerSpec {
        &self.players[usize::from(roles_in(index)[0] != player)]
    }

    /// `None` if the contest was stopped first.
    pub(super) fn play_game(&self, index: u64, stop: &Cancel) -> Option<Played> {
        let pair = index / 2;
        let random_for = |number: u64| Random::seed_from_u64(scramble(self.seed) ^ number);
        let specs = ByPlayer::from_fn(|player| self.entrant(index, player).clone());
        let lineup = Lineup::new(specs, &mut random_for(!index));
        let mut random = random_for(pair);
        let start = (self.start)(random.next_u64());
        let opening = self.opening(&start, pair, &mut random);
        let mut record = lineup.record(start);
        for point in opening {
            record.play(point.into(), 0).expect("openings are legal");
        }
        let mut game = Match::begin(record, Duration::ZERO);
        let clocks = play_out(&mut game, &mut lineup.programs(self.terms), stop)?;
        Some(Played {
            index,
            record: game.into_record(),
            clocks,
        })
    }

    fn opening(&self, start: &AnyGame, pair: u64, random: &mut Random) -> Vec<Point> {
        match (start.as_gomoku(), self.openings.len() as u64) {
            (Some(game), 0) => openings::seeded(game.size(), random),
            (Some(_), count) => self.openings[(pair % count) as usize].clone(),
            (None, _) => Vec::new(),
        }
    }
}

/// Keeps the contests of neighbouring seeds from sharing games.
fn scramble(seed: u64) -> u64 {
    Random::seed_from_u64(seed).next_u64()
}

/// The referee's clock runs only while a program thinks, not while it loads.
fn play_out(game: &mut Match, programs: &mut Programs, stop: &Cancel) -> Option<ByPlayer<Clock>> {
    let (mut clocks, mut now) = (ByPlayer::<Clock>::default(), Duration::ZERO);
    while let Some(player) = game.waiting_for() {
        let view = game.view_for(player);
        let forfeit: Option<Command> = programs.prepare(player, &view, stop);
        let asked = Instant::now();
        let command =
            forfeit.or_else(|| programs.command(player, &view, game.record().moves(), stop))?;
        let taken = asked.elapsed();
        now += taken;
        let happening = game.apply(player, command, now);
        if let Happening::Moved(_) = happening.expect("a program moves legally or forfeits") {
            clocks[player].time += taken;
            clocks[player].moves += 1;
        }
    }
    Some(clocks)
}
