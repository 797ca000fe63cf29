//! One game of a match.

use std::time::{Duration, Instant};

use rand::{Rng, SeedableRng};

use super::{Match, openings};
use crate::ai::{Cancel, Random};
use crate::games::{AnyGame, BySeat, ConcessionReason, Game, History, Seat};
use crate::players::{Fault, Player, PlayerSpec};

/// A finished game.
#[derive(Debug)]
pub(crate) struct Played {
    /// Its place in the match, from 0.
    pub(crate) index: u64,
    pub(crate) history: History<AnyGame>,
    /// Why the loser forfeited, if it did.
    pub(crate) fault: Option<Fault>,
    pub(super) clocks: BySeat<Clock>,
}

/// The time from request to answer, over the moves that were made.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Clock {
    pub(super) time: Duration,
    pub(super) moves: u64,
}

impl Played {
    /// The seats of P1 and P2.
    pub(crate) fn seats(&self) -> [Seat; 2] {
        seats_in(self.index)
    }
}

fn seats_in(index: u64) -> [Seat; 2] {
    match index % 2 {
        0 => [Seat::First, Seat::Second],
        _ => [Seat::Second, Seat::First],
    }
}

impl Match<'_> {
    /// Who sits where in the game at `index`.
    pub(crate) fn seating(&self, index: u64) -> BySeat<&PlayerSpec> {
        let mut seating = BySeat([&self.players[1]; 2]);
        seating[seats_in(index)[0]] = &self.players[0];
        seating
    }

    /// `None` if the match was stopped first.
    pub(super) fn play_game(&self, index: u64, stop: &Cancel) -> Option<Played> {
        let pair = index / 2;
        let random_for = |number: u64| Random::seed_from_u64(scramble(self.seed) ^ number);
        let mut random = random_for(!index);
        let mut players = BySeat(self.seating(index).0.map(|player| {
            let seated = player.seat_on(self.terms, random.next_u64());
            seated.expect("no person plays in a match")
        }));
        let mut played = Played {
            index,
            history: self.opening(pair, &mut random_for(pair)),
            fault: None,
            clocks: BySeat::default(),
        };
        match play_out(&mut players, &mut played, stop) {
            Ok(()) => {}
            Err((_, Fault::Cancelled)) => return None,
            Err((loser, fault)) => {
                let conceded = played.history.concede(loser, ConcessionReason::Forfeit);
                conceded.expect("a fault comes before the end");
                played.fault = Some(fault);
            }
        }
        Some(played)
    }

    fn opening(&self, pair: u64, random: &mut Random) -> History<AnyGame> {
        let mut history = History::new((self.start)(random.next_u64()));
        let moves = match (history.position(), self.openings.len() as u64) {
            (AnyGame::Gomoku(game), 0) => openings::seeded(game.size(), random),
            (AnyGame::Gomoku(_), count) => self.openings[(pair % count) as usize].clone(),
            _ => Vec::new(),
        };
        for point in moves {
            history.play(point.into()).expect("openings are legal");
        }
        history
    }
}

/// Keeps the matches of neighbouring seeds from sharing games.
fn scramble(seed: u64) -> u64 {
    Random::seed_from_u64(seed).next_u64()
}

fn play_out(
    players: &mut BySeat<Box<dyn Player>>,
    played: &mut Played,
    stop: &Cancel,
) -> Result<(), (Seat, Fault)> {
    let Played {
        history, clocks, ..
    } = played;
    while history.outcome().is_none() {
        let seat = history.position().to_move();
        let prepared = players[seat].prepare(history.position(), stop);
        prepared.map_err(|fault| (seat, fault))?;
        let asked = Instant::now();
        let chosen = players[seat].choose(history, stop);
        // A search that was cut short still answers, but not as it would have.
        if stop.is_cancelled() {
            return Err((seat, Fault::Cancelled));
        }
        let mv = chosen.map_err(|fault| (seat, fault))?;
        clocks[seat].time += asked.elapsed();
        clocks[seat].moves += 1;
        history
            .play(mv)
            .expect("a player answers with a legal move");
    }
    Ok(())
}
