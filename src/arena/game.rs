//! One game of a contest.

use std::time::Duration;

use rand::{Rng, SeedableRng};

use super::{Contest, Pairing};
use crate::ai::{Cancel, Random};
use crate::games::{AnyGame, AnyMove, Outcome};
use crate::players::{Lineup, MatchClock, Programs};
use crate::referee::{ByPlayer, Command, Ending, Match, MatchEvent, Participant, Player, Record};
use crate::text::{Phrase, tr};

/// A finished game.
#[derive(Debug)]
pub(crate) struct PlayedGame {
    /// The game's index in the contest, from 0.
    pub(crate) index: u64,
    /// Who played, by their places in the list of entrants.
    pub(crate) entrants: ByPlayer<usize>,
    pub(crate) record: Record,
    /// It was played before this run began.
    pub(crate) was_saved: bool,
    pub(super) thinking: ByPlayer<ThinkingTime>,
}

impl PlayedGame {
    pub(super) fn from_saved(index: u64, pairing_of: Pairing, record: Record) -> Self {
        Self {
            index,
            entrants: pairing_of.entrants,
            record,
            was_saved: true,
            thinking: ByPlayer::default(),
        }
    }

    /// 2 for a win, 1 for a draw.
    pub(super) fn half_points(&self, player: Player) -> usize {
        match self.record.outcome() {
            _ if matches!(self.record.ending(), Some(Ending::DoubleForfeit(_))) => 0,
            Some(Outcome::Win(winner)) if winner == self.record.seat_of(player) => 2,
            Some(Outcome::Win(_)) => 0,
            Some(Outcome::Draw) | None => 1,
        }
    }

    /// Each entrant who forfeited or lost on time, and why.
    pub(crate) fn forfeits(&self) -> Vec<(usize, Phrase)> {
        match self.record.ending() {
            Some(Ending::Forfeit(loser, why)) => {
                vec![(self.entrants[*loser], why.clone().unwrap_or_default())]
            }
            Some(Ending::DoubleForfeit(why)) => {
                self.entrants.0.into_iter().zip(why.0.clone()).collect()
            }
            Some(Ending::Time(loser)) => vec![(self.entrants[*loser], tr!("fault.flag_fell"))],
            Some(Ending::Resignation(_) | Ending::Agreement) | None => Vec::new(),
        }
    }
}

/// The starting position and opening moves that both games of a pair share.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct StartPosition {
    start: AnyGame,
    opening: Vec<AnyMove>,
}

impl StartPosition {
    pub(crate) fn of(record: &Record) -> Self {
        Self {
            start: record
                .public_history()
                .expect("a finished game has no secrets, nor has one between programs")
                .position_after(0),
            opening: record
                .moves()
                .iter()
                .take(record.prescribed)
                .copied()
                .collect(),
        }
    }
}

/// The outside player who has won by a forfeit without making a move, if there is one.
pub(crate) fn winner_without_a_move(record: &Record) -> Option<Player> {
    let Some(&Ending::Forfeit(loser, _)) = record.ending() else {
        return None;
    };
    let has_moved = record
        .tree()
        .main_line()
        .skip(record.prescribed)
        .any(|step| step.by != loser);
    (!has_moved && record.players[loser.other()] == Participant::External).then_some(loser.other())
}

/// A player that won without moving may be as broken as the loser. This asks it for a move, and
/// returns a double forfeit if it fails too.
fn double_forfeit(record: &Record, programs: &mut Programs, stop: &Cancel) -> Option<Ending> {
    let winner = winner_without_a_move(record)?;
    let first_fault = record.ending()?.fault()?.clone();
    let mut trial = record.clone();
    trial.undo();
    let legal = trial.position_for(Some(winner.other())).legal_moves();
    trial.play(*legal.first()?, 0).ok()?;
    let trial = Match::begin(trial, Duration::ZERO);
    trial.waiting_for().filter(|&player| player == winner)?;
    let Command::Forfeit(second_fault) =
        programs.command(winner, &trial.situation(winner, Duration::ZERO), stop)?
    else {
        return None;
    };
    let mut faults = ByPlayer([first_fault.clone(), first_fault]);
    faults[winner] = second_fault;
    Some(Ending::DoubleForfeit(faults))
}

/// The total time that a player has taken, and the number of its moves.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct ThinkingTime {
    pub(super) time: Duration,
    pub(super) moves: u64,
}

impl Contest<'_> {
    /// The game at `index` as it stands when its players take over.
    pub(crate) fn beginning(&self, index: u64) -> Record {
        self.set_up(index, &self.pairing_of(index), None).1
    }

    /// The names of those who play the game at `index`.
    pub(crate) fn names_in(&self, index: u64) -> ByPlayer<&str> {
        let entrants = self.pairing_of(index).entrants;
        entrants.map(|&entrant| self.entrants[entrant].name.as_str())
    }

    /// Plays the game at `index`, from `beginning` if given. `None` if the contest was stopped.
    pub(super) fn play_game(
        &self,
        index: u64,
        beginning: Option<StartPosition>,
        stop: &Cancel,
    ) -> Option<PlayedGame> {
        let pairing_of = self.pairing_of(index);
        let (lineup, record) = self.set_up(index, &pairing_of, beginning);
        let mut game = Match::begin(record, Duration::ZERO);
        let mut programs = lineup.programs(&self.program_options);
        let thinking = play_out(&mut game, &mut programs, stop)?;
        let mut record = game.into_record();
        if self.tests_idle_winners
            && let Some(both) = double_forfeit(&record, &mut programs, stop)
        {
            record.undo();
            record.end(both).expect("the forfeit has been taken back");
        }
        (!stop.is_cancelled() || !self.tests_idle_winners).then_some(PlayedGame {
            index,
            entrants: pairing_of.entrants,
            record,
            was_saved: false,
            thinking,
        })
    }

    fn set_up(
        &self,
        index: u64,
        pairing_of: &Pairing,
        beginning: Option<StartPosition>,
    ) -> (Lineup, Record) {
        let random_for = |number: u64| Random::seed_from_u64(mix_seed(self.seed) ^ number);
        let entrants = pairing_of.entrants.map(|&entrant| &self.entrants[entrant]);
        let specs = entrants.map(|entrant| entrant.spec.clone());
        let lineup = Lineup::new(specs, &mut random_for(!index));
        let StartPosition { start, opening } = beginning.unwrap_or_else(|| {
            let mut random = random_for(pairing_of.deal);
            let start = (self.start)(random.next_u64());
            let opening = self.openings.choose(&start, pairing_of.deal, &mut random);
            StartPosition {
                start,
                opening: opening.into_iter().map(AnyMove::from).collect(),
            }
        });
        let mut record = lineup.record(start).under(self.regulations);
        for player in Player::BOTH {
            if record.players[player] == Participant::External {
                record.names[player].clone_from(&entrants[player].name);
            }
        }
        record.prescribed = opening.len();
        for mv in opening {
            record.play(mv, 0).expect("openings are legal");
        }
        (lineup, record)
    }
}

/// Mixes the seed, so that contests with neighbouring seeds do not share games.
fn mix_seed(seed: u64) -> u64 {
    Random::seed_from_u64(seed).next_u64()
}

/// Plays a match to its end. A program's clock runs only while it thinks, not while it loads.
fn play_out(
    game: &mut Match,
    programs: &mut Programs,
    stop: &Cancel,
) -> Option<ByPlayer<ThinkingTime>> {
    let (mut thinking, mut now) = (ByPlayer::<ThinkingTime>::default(), Duration::ZERO);
    let match_clock = MatchClock::start(game.clocks(now).is_some());
    let mut asked = Duration::ZERO;
    while let Some(player) = game.program_to_ask() {
        let situation = game.situation(player, now);
        let forfeit: Option<Command> = programs.prepare(player, &situation, stop);
        // Reading the time costs as much as a quick move, and a built-in player loads nothing.
        if game.record().players[player] == Participant::External {
            asked = match_clock.now();
        }
        let command = forfeit.or_else(|| programs.command(player, &situation, stop))?;
        let taken = match_clock.now() - asked;
        asked += taken;
        // The time for answering a draw offer must not count on the other player's clock.
        now += taken * u32::from(!situation.is_offered_draw);
        let event = game.apply(player, command, now);
        if let MatchEvent::Acted(_) = event.expect("a program acts legally or forfeits") {
            thinking[player].time += taken;
            thinking[player].moves += 1;
        }
    }
    Some(thinking)
}
